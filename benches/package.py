"""The Python package: features of a data frame beside pandas, and one verification.

Usage: package.py features EVENTS.parquet | verify FOLDER
"""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from runpy import run_path
from statistics import median
from time import process_time
from typing import Any
from unittest.mock import Mock, patch

import numpy as np
import pandas as pd
from peers import SEEDS, chunk_features, report, timed

import cursorprint

BASELINE = Path(os.environ.get("CURSORPRINT_DATA", ""), "../baseline/paper_baseline.py")
CALLS = 301
# The events in a session of the paper's own data, on average.
PAPERS_SESSION = 344


def processor_seconds(job: Callable[[], object]) -> float:
    start = process_time()
    job()
    return process_time() - start


def features(path: Path) -> None:
    frame = pd.read_parquet(path)
    compare("python-features", frame)
    part = frame.groupby("session_id").cumcount() // PAPERS_SESSION
    compare("python-short", frame.assign(session_id=frame["session_id"] + "/" + part.astype(str)))


def compare(job: str, frame: pd.DataFrame) -> None:
    sides: dict[str, Callable[[], Any]] = {
        "cursorprint": lambda: cursorprint.features(frame, set="paper", chunks=True),
        "pandas and numpy": lambda: chunk_features(frame),
    }
    ours, (theirs, _) = (side() for side in sides.values())
    np.testing.assert_allclose(ours["speed_mean"], np.array(theirs)[:, 0], rtol=1e-4)
    if BASELINE.exists():
        sides["pandas"] = partial(baseline_features, run_path(str(BASELINE))["run_paper"], frame)
    rounds = [[processor_seconds(side) for side in sides.values()] for _ in SEEDS]
    for who, seconds in zip(sides, zip(*rounds, strict=True), strict=True):
        report(job, who, seconds, [])


def baseline_features(run_paper: Any, frame: pd.DataFrame) -> None:
    """The baseline's own code, from a data frame up to its table of features."""
    stop = Mock(side_effect=StopIteration)
    with (
        patch("pandas.read_parquet", return_value=frame),
        patch.dict(run_paper.__globals__, train_test_split=stop),
        suppress(StopIteration),
    ):
        run_paper(None)
    stop.assert_called_once()


def verify(folder: Path) -> None:
    matcher, person = cursorprint.Matcher.load(), cursorprint.simulate(1, [180, 32])
    sample, first = map(cursorprint.sample, cursorprint.cut(person))
    template = matcher.enrol(first)
    # An early refusal would be quicker than a real decision.
    assert matcher.verify(sample, template).decision == "accept"
    (folder / "probe.cps").write_bytes(sample)
    (folder / "owner.cpt").write_bytes(template)

    def seconds() -> float:
        return median(timed(lambda: matcher.verify(sample, template))[0] for _ in range(CALLS))

    report("python-verify", "cursorprint", [seconds() for _ in SEEDS], [])


if __name__ == "__main__":
    {"features": features, "verify": verify}[sys.argv[1]](Path(sys.argv[2]))
