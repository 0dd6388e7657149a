"""`evaluate`, its report, and stopping it."""

import html
import json
import re
import shlex
import signal
import subprocess
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np
import pyarrow.parquet as pq
import pytest
from conftest import run

import cursorprint
from cursorprint import Recording


def test_results_are_the_command_lines(folder: Path, tmp_path: Path) -> None:
    scores, splits = tmp_path / "scores.parquet", tmp_path / "splits.parquet"
    flags = ["--protocol", "claims", "--method", "manhattan", "--seed", 3, "--without", "clicks"]
    flags += ["--false-accept", 0.2, "--test-last", "--scores", scores, "--splits", splits]
    results = cursorprint.evaluate(
        cursorprint.read(folder),
        "claims",
        method="manhattan",
        seed=3,
        without="clicks",
        false_accept=0.2,
        test_last=True,
        report=False,
    )
    assert results.figures == run("eval", folder, *flags)
    assert results.scores.equals(pq.read_table(scores))
    assert results.splits.equals(pq.read_table(splits))
    assert cursorprint.score(results.scores).figures == run("score", scores) | {"simulated": True}
    assert cursorprint.compare(results.scores, scores) == run("compare", scores, scores)


def test_a_report_shows_itself_and_its_command_gives_its_figures(
    folder: Path, tmp_path: Path, matcher: cursorprint.Matcher, templates: list[bytes]
) -> None:
    model = tmp_path / "site.cpm"
    model.write_bytes(matcher.calibrate(templates).model)
    results = cursorprint.evaluate(folder, "claims", model=model, against="remote")
    assert results.report and html.escape(results.report) in (results._repr_html_() or "")
    [command] = re.findall("<pre><code>(.*?)</code>", results.report)
    printed = subprocess.check_output(
        [*shlex.split(html.unescape(command)), "--json"], cwd=tmp_path
    )
    assert json.loads(printed) == results.figures
    assert {"det", "roc", "map"} <= results.charts.keys()
    for svg in results.charts.values():
        assert ElementTree.fromstring(svg).tag == "{http://www.w3.org/2000/svg}svg"
    det = results.curves["det"].to_pydict()
    assert (det["false_accept"][0], det["false_reject"][0], det["false_reject"][-1]) == (0, 1, 0)


def test_progress_is_told_and_ctrl_c_stops_the_work(
    folder: Path, capfd: pytest.CaptureFixture[str]
) -> None:
    told = []

    def interrupt(stage: str, done: float) -> None:
        told.append((stage, done))
        signal.raise_signal(signal.SIGINT)

    # A job in the background inherits no handler.
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        cursorprint.evaluate(folder, ablate=True, progress=interrupt)
    signal.signal(signal.SIGINT, usual)
    [(stage, done)] = told
    assert stage and 0 <= done <= 1
    assert cursorprint.evaluate(folder, "claims", report=False).figures["users"] == 4
    assert capfd.readouterr().err == ""


def test_a_function_gets_recordings_and_its_scores_are_the_tables(folder: Path) -> None:
    def lengths(enrolments: list[Recording], probes: list[Recording]) -> np.ndarray:
        assert len({it.user for it in enrolments}) == len(enrolments) == 4
        return np.add.outer([len(it.events) for it in probes], [0.1, 0.2, 0.3, 0.4])

    scores = cursorprint.evaluate(folder, "claims", method=lengths).scores["score"].to_numpy()
    assert scores[0] > 100 and scores[:4] % 1 == pytest.approx([0.1, 0.2, 0.3, 0.4])


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"protocol": "best"}, ValueError, "`best`, expected one of `paper`"),
        ({"colour": "red"}, TypeError, "colour"),
        ({"method": lambda enrolments, probes: [1]}, ValueError, "a row for each probe"),
        ({"method": lambda enrolments, probes: 1 / 0}, ZeroDivisionError, "zero"),
    ],
)
def test_errors_reach_the_caller(folder: Path, options: Any, error: Any, message: str) -> None:
    with pytest.raises(error, match=message):
        cursorprint.evaluate(folder, **options)


def test_a_trail_shows_itself(folder: Path) -> None:
    drawing = cursorprint.plot(cursorprint.cut(folder)[0])
    shapes = {it.tag.rpartition("}")[2] for it in ElementTree.fromstring(drawing._repr_svg_())}
    assert {"polyline", "circle"} <= shapes
