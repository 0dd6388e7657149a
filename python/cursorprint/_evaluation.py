"""Measuring recognition, ours or anybody's."""

import html
import io
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from os import PathLike, fspath
from pathlib import Path
from typing import Any, Literal, TypeAlias, Unpack, cast

import numpy as np
import pyarrow as pa
from numpy.typing import ArrayLike

from . import _native
from ._data import FeatureSet
from ._matcher import Against, Matcher, Model, as_matcher
from ._progress import Progress, finish
from ._reading import Data, ReadOptions, load, names
from ._recording import Recording
from ._tables import Columns, Table

Method: TypeAlias = Callable[[list[Recording], list[Recording]], ArrayLike]


@dataclass(frozen=True, repr=False)
class Results:
    """Figures, curves and a report. As a notebook cell's last value, it shows the report."""

    figures: dict[str, Any]
    """What the command line prints with `--json`."""
    report: str | None
    """A self-contained HTML page."""
    charts: dict[str, str]
    """The SVG of each of its charts, such as `det`."""

    @property
    def curves(self) -> dict[str, pa.Table]:
        """The points of `roc`, `det`, `rank`, `by_people`, `by_seconds` and `calibration`."""
        curves = self.figures["curves"]
        false_accept, true_accept = np.reshape(curves["roc"], (-1, 2)).T
        people, top1 = zip(*curves["by_people"], strict=True)
        return {
            "roc": pa.table({"false_accept": false_accept, "true_accept": true_accept}),
            "det": pa.table({"false_accept": false_accept, "false_reject": 1 - true_accept}),
            "rank": pa.table({"rank": range(1, len(curves["rank"]) + 1), "found": curves["rank"]}),
            "by_people": pa.table({"people": people, "top1": top1}),
            "by_seconds": pa.Table.from_pylist(self.figures.get("by_seconds", [])),
            "calibration": pa.Table.from_pylist(curves["calibration"]),
        }

    def __repr__(self) -> str:
        figures = self.figures
        people = f"{figures['users']} {'simulated ' if figures['simulated'] else ''}people"
        eer = "" if figures.get("eer") is None else f", EER {figures['eer']:.1%}"
        return f"<{type(self).__name__} of {people}: top-1 {figures['top1']:.1%}{eer}>"

    def _repr_html_(self) -> str | None:
        # In a frame, so that its style sheet leaves the notebook alone.
        return self.report and (
            f'<iframe sandbox title="Cursorprint report" srcdoc="{html.escape(self.report)}" '
            'style="width: 100%; height: 80vh; border: 0"></iframe>'
        )


@dataclass(frozen=True, repr=False)
class Evaluation(Results):
    """A protocol's results, and the tables behind them."""

    scores: pa.Table
    """The score of each trial, which is one probe against one candidate."""
    splits: pa.Table
    """Each stretch that trained, enrolled or probed."""


class EvalOptions(ReadOptions, total=False):
    """The flags of the command line's `eval`, as keywords. Their defaults are the same."""

    set: FeatureSet | None
    seed: int
    train_sessions: str | None
    test_sessions: str | None
    test_last: bool
    circumstance: str
    false_accept: float
    against: Against | None
    calibrate: bool
    same_computer: bool
    without: Sequence[str]
    ablate: bool
    by: str | None


def evaluate(
    data: Data,
    protocol: Literal[
        "paper", "cross-session", "unseen", "balabit", "claims", "visits"
    ] = "cross-session",
    *,
    method: Method | Literal["cursorprint", "paper", "manhattan"] = "cursorprint",
    model: Matcher | Model | None = None,
    report: bool = True,
    progress: Progress = None,
    **options: Unpack[EvalOptions],
) -> Evaluation:
    """Runs a protocol, as the command line's `eval` does with the flags of the same names.

    `method` may be a function of the enrolments, one for each person, and the probes. It gives a
    row of scores for each probe, and higher is more alike. `report=False` spares the report's
    charts, which take a further fit under some protocols.

    >>> import cursorprint
    >>> results = evaluate(cursorprint.simulate(people=4, seconds=[45, 32]), protocol="claims")
    >>> results.figures["users"], results.scores.column_names
    (4, ['probe', 'truth', 'candidate', 'score'])
    """
    reading: dict[str, Any] = dict(options)
    own = (EvalOptions.__optional_keys__ - ReadOptions.__optional_keys__) & reading.keys()
    matcher = None if model is None else as_matcher(model)
    choices = {name: reading.pop(name) for name in own}
    choices |= {
        "protocol": protocol,
        "method": None if callable(method) else method,
        "model_file": matcher and matcher._file,
        "without": names(choices.get("without", ())),
        "charts": bool(report),
    }
    given = {name: value for name, value in choices.items() if value is not None}
    questions = _native.Questions()
    job = _native.Evaluation.start(
        load(data, cast(ReadOptions, reading)),
        json.dumps(given, default=lambda it: np.asarray(it).item()),
        None if matcher is None else matcher._native,
        questions if callable(method) else None,
    )
    attend = (lambda: _answer(questions, method)) if callable(method) else None
    done: _native.Evaluation = finish(job, progress, attend)
    page, charts = done.report() if report else (None, {})
    scores, splits = (
        pa.concat_tables([pa.table(it.take()) for it in batches()], promote_options="default")
        for batches in (done.scores, done.splits)
    )
    return Evaluation(json.loads(done.figures()), page, charts, scores, splits)


def _answer(questions: _native.Questions, method: Method) -> None:
    """Calls the method, if the protocol is waiting for its scores."""
    if not (asked := questions.take()):
        return
    enrolments, probes = ([Recording(*fields) for fields in side] for side in asked[:2])
    shape = len(probes), len(enrolments)
    scores = np.asarray(method(enrolments, probes), np.float64)
    if scores.shape != shape:
        raise ValueError(
            f"the method must give a row for each probe and a column for each enrolment, "
            f"which is the shape {shape}, and it gave {scores.shape}"
        )
    asked[2].give(scores.tobytes())


def score(
    scores: str | PathLike[str] | Table, *, false_accept: float = 0.01, seed: int = 0
) -> Results:
    """Our figures for anybody's table of `probe`, `truth`, `candidate` and `score`.

    They include the equal error rate, and the owners accepted at `false_accept`.

    >>> score({"probe": [1, 1], "truth": ["a", "a"], "candidate": ["a", "b"], "score": [2, -1]})
    <Results of 2 people: top-1 100.0%, EER 0.0%>
    """
    figures, (page, charts) = _open_scores(scores, "scores").score(false_accept, seed)
    return Results(json.loads(figures), page, charts)


def compare(
    a: str | PathLike[str] | Table,
    b: str | PathLike[str] | Table,
    *,
    false_accept: float = 0.01,
    seed: int = 0,
) -> dict[str, Any]:
    """Two tables' figures on the same claims, and `b`'s less `a`'s, with paired intervals.

    >>> claims = {"probe": [1, 1], "truth": ["a", "a"], "candidate": ["a", "b"]}
    >>> compare(claims | {"score": [0, 1]}, claims | {"score": [1, 0]})["differences"]["eer"]
    -1.0
    """
    compared = _open_scores(a, "a").compare(_open_scores(b, "b"), false_accept, seed)
    figures: dict[str, Any] = json.loads(compared)
    return figures


def _open_scores(scores: str | PathLike[str] | Table, name: str) -> _native.Scores:
    if isinstance(scores, str | PathLike):
        return _native.Scores(fspath(scores), Path(scores).read_bytes())
    # Imported here, since it is slow to import and seldom needed.
    from pyarrow.parquet import write_table

    table, file = Columns(scores), io.BytesIO()
    write_table(pa.table(list(map(table.column, table.names)), table.names), file)
    return _native.Scores(name, file.getvalue())
