"""Recognise people by how they move the mouse.

A back end needs only `Matcher`. Research starts with `read`, `features` and `evaluate`, which
take a path or a table. Here, simulated people stand in for a page's visitors:

>>> import cursorprint
>>> people = cursorprint.simulate(people=2)
>>> later, first, stranger, _ = map(cursorprint.sample, cursorprint.cut(people))
>>> matcher = cursorprint.Matcher.load()
>>> template = matcher.enrol(first)
>>> [matcher.verify(sample, template).decision == "accept" for sample in (later, stranger)]
[True, False]
"""

from importlib import import_module
from typing import TYPE_CHECKING

from ._data import cut, embed, features, inspect, read, sample, simulate
from ._errors import ReadError, ReadWarning, Refusal
from ._evaluation import Evaluation, Results, compare, evaluate, score
from ._matcher import Arrival, Matcher
from ._native import __version__
from ._reading import ReadOptions
from ._recording import Recording
from ._results import Calibration, Inspection, Measurement, Rate, Rates, Report, Verification

__all__ = [
    "Arrival",
    "Calibration",
    "Evaluation",
    "Inspection",
    "Matcher",
    "Measurement",
    "Rate",
    "Rates",
    "ReadError",
    "ReadOptions",
    "ReadWarning",
    "Recording",
    "Refusal",
    "Report",
    "Results",
    "Verification",
    "__version__",
    "compare",
    "cut",
    "embed",
    "evaluate",
    "features",
    "inspect",
    "read",
    "sample",
    "score",
    "simulate",
]

if TYPE_CHECKING:
    from . import sklearn as sklearn
else:

    def __getattr__(name: str) -> object:
        # scikit-learn is optional, and slow to import.
        if name == "sklearn":
            return import_module(".sklearn", __name__)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
