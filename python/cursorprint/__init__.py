"""Recognise people by how they move the mouse.

A back end needs only `Guard`. Research starts with `read`, `features` and `evaluate`, which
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

from ._errors import ReadError, ReadWarning, Refusal
from ._guard import Guard
from ._guard_results import Adoption, Check, GuardReport, Proof, RatesAt, Setup, Status
from ._matcher import Arrival, Matcher
from ._native import __version__
from ._results import Calibration, Inspection, Measurement, Rate, Rates, Report, Verification
from ._store import Store, sql_store

__all__ = [
    "Adoption",
    "Arrival",
    "Calibration",
    "Check",
    "Drawing",
    "EvalOptions",
    "Evaluation",
    "Guard",
    "GuardReport",
    "Inspection",
    "Matcher",
    "Measurement",
    "Proof",
    "Rate",
    "Rates",
    "RatesAt",
    "ReadError",
    "ReadOptions",
    "ReadWarning",
    "Recording",
    "Refusal",
    "Report",
    "Results",
    "Setup",
    "Status",
    "Store",
    "Verification",
    "__version__",
    "compare",
    "cut",
    "embed",
    "evaluate",
    "features",
    "inspect",
    "plot",
    "read",
    "sample",
    "score",
    "simulate",
    "sql_store",
]

# These are imported when first used. A back end needs none of them, and numpy and pyarrow can hang
# in a sub-interpreter, such as mod_wsgi's.
_MODULES = {
    "._data": (
        "Drawing",
        "cut",
        "embed",
        "features",
        "inspect",
        "plot",
        "read",
        "sample",
        "simulate",
    ),
    "._evaluation": ("EvalOptions", "Evaluation", "Results", "compare", "evaluate", "score"),
    "._reading": ("ReadOptions",),
    "._recording": ("Recording",),
}

if TYPE_CHECKING:
    from . import sklearn as sklearn
    from ._data import Drawing, cut, embed, features, inspect, plot, read, sample, simulate
    from ._evaluation import EvalOptions, Evaluation, Results, compare, evaluate, score
    from ._reading import ReadOptions
    from ._recording import Recording
else:

    def __getattr__(name: str) -> object:
        if name == "sklearn":
            return import_module(".sklearn", __name__)
        for module, names in _MODULES.items():
            if name in names:
                return globals().setdefault(name, getattr(import_module(module, __name__), name))
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
