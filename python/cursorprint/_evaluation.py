"""Measuring recognition, ours or anybody's."""

import html
import io
import json
from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike, fspath
from pathlib import Path
from typing import Any, Literal, Unpack

import numpy as np
import pyarrow as pa

from . import _native
from ._data import FeatureSet
from ._matcher import Against, Matcher, Model, as_matcher
from ._progress import Progress, finish
from ._reading import Data, ReadOptions, load, names
from ._tables import Columns, Table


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
    """Each candidate's score for each probe. Under `claims` and `visits`, it is what decided."""
    splits: pa.Table
    """Each stretch that trained, enrolled or probed."""


def evaluate(
    data: Data,
    protocol: Literal[
        "paper", "cross-session", "unseen", "balabit", "claims", "visits"
    ] = "cross-session",
    *,
    set: FeatureSet | None = None,
    seed: int = 0,
    train_sessions: str | None = None,
    test_sessions: str | None = None,
    test_last: bool = False,
    model: Matcher | Model | None = None,
    circumstance: str = "plain",
    false_accept: float = 0.01,
    against: Against | None = None,
    calibrate: bool = False,
    same_computer: bool = False,
    without: Sequence[str] = (),
    ablate: bool = False,
    by: str | None = None,
    report: bool = True,
    progress: Progress = None,
    **options: Unpack[ReadOptions],
) -> Evaluation:
    """Runs a protocol, as the command line's `eval` does with the flags of the same names.

    `report=False` spares the report's charts, which take a further fit under some protocols.

    >>> import cursorprint
    >>> results = evaluate(cursorprint.simulate(people=4, seconds=[45, 32]), protocol="claims")
    >>> results.figures["users"], results.scores.column_names
    (4, ['probe', 'truth', 'candidate', 'score'])
    """
    if test_last and (train_sessions or test_sessions):
        raise ValueError("test_last cannot be used with train_sessions or test_sessions")
    matcher = None if model is None else as_matcher(model)
    choices = {
        "protocol": protocol,
        "set": set,
        "seed": seed,
        "train_sessions": train_sessions,
        "test_sessions": test_sessions,
        "test_last": test_last,
        "model": matcher and matcher._native,
        "model_file": matcher and matcher._file,
        "circumstance": circumstance,
        "false_accept": false_accept,
        "against": against,
        "calibrate": calibrate,
        "same_computer": same_computer,
        "without": names(without),
        "ablate": ablate,
        "by": by,
        "report": report,
    }
    done: _native.Evaluation = finish(
        _native.Evaluation.start(load(data, options), choices), progress
    )
    figures = json.loads(done.figures()) | {"simulated": done.is_simulated()}
    page, charts = done.report() if report else (None, {})
    scores, splits = (
        pa.concat_tables([pa.table(it.take()) for it in batches()], promote_options="default")
        for batches in (done.scores, done.splits)
    )
    return Evaluation(figures, page, charts, scores, splits)


def score(
    scores: str | PathLike[str] | Table, *, false_accept: float = 0.01, seed: int = 0
) -> Results:
    """Our figures for anybody's table of `probe`, `truth`, `candidate` and `score`.

    They include the equal error rate, and the owners accepted at `false_accept`.

    >>> score({"probe": [1, 1], "truth": ["a", "a"], "candidate": ["a", "b"], "score": [2, -1]})
    <Results of 2 people: top-1 100.0%, EER 0.0%>
    """
    table = _open_scores(scores, "scores")
    figures, (page, charts) = table.score(false_accept, seed)
    return Results(json.loads(figures) | {"simulated": table.is_simulated()}, page, charts)


def compare(
    a: str | PathLike[str] | Table,
    b: str | PathLike[str] | Table,
    *,
    false_accept: float = 0.01,
    seed: int = 0,
) -> dict[str, Any]:
    """Two tables' figures on the same probes, and `b`'s less `a`'s, with paired intervals.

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
