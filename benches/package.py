"""The features of a data frame, beside pandas and numpy.

Usage: package.py EVENTS.parquet
"""

import sys
from collections.abc import Callable
from time import process_time
from typing import Any

import numpy as np
import pandas as pd
from peers import SEEDS, chunk_features, report

import cursorprint


def processor_seconds(job: Callable[[], object]) -> float:
    start = process_time()
    job()
    return process_time() - start


frame = pd.read_parquet(sys.argv[1])
sides: dict[str, Callable[[], Any]] = {
    "cursorprint": lambda: cursorprint.features(frame, set="paper", chunks=True),
    "pandas and numpy": lambda: chunk_features(frame),
}
ours, (theirs, _) = (side() for side in sides.values())
np.testing.assert_allclose(ours["speed_mean"], np.array(theirs)[:, 0], rtol=1e-4)
rounds = [[processor_seconds(side) for side in sides.values()] for _ in SEEDS]
for who, seconds in zip(sides, zip(*rounds, strict=True), strict=True):
    report("python-features", who, seconds, [])
