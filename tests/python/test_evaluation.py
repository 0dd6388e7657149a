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

import pyarrow.parquet as pq
import pytest
from conftest import run

import cursorprint


@pytest.mark.parametrize("protocol", ["paper", "claims", "visits"])
def test_results_are_the_command_lines(folder: Path, tmp_path: Path, protocol: Any) -> None:
    scores, splits = tmp_path / "scores.parquet", tmp_path / "splits.parquet"
    flags = ["--protocol", protocol, "--seed", 3, "--scores", scores, "--splits", splits]
    results = cursorprint.evaluate(cursorprint.read(folder), protocol, seed=3, report=False)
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


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"protocol": "best"}, "protocol must be"),
        ({"protocol": "unseen"}, "at least 8 people"),
        ({"without": "colour"}, "no family `colour`"),
        ({"test_last": True, "train_sessions": "*"}, "test_last"),
    ],
)
def test_bad_choices_are_refused(folder: Path, options: Any, message: str) -> None:
    with pytest.raises(ValueError, match=message):
        cursorprint.evaluate(folder, **options)
