"""Enrolling and verifying a page's samples."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from math import isfinite
from os import PathLike, fspath
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Self, TypeAlias

from . import _native
from ._results import Calibration, Inspection, Measurement, Report, Verification, parse

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Bytes: TypeAlias = bytes | bytearray | memoryview
Model: TypeAlias = str | PathLike[str] | Bytes
Against: TypeAlias = Literal["anyone", "remote"]


class Arrival(NamedTuple):
    """A sample, and when the server got it: a date, or milliseconds by the server's clock."""

    sample: Bytes
    received_at: float | datetime


class Matcher:
    """Enrols and verifies a page's samples. It keeps nothing: templates are bytes to store.

    Threads may share one, and its calls release the interpreter's lock. Bytes that are no sample
    or no template raise a `ValueError` that says why.

    >>> import cursorprint
    >>> later, first = map(cursorprint.sample, cursorprint.cut(cursorprint.simulate(people=1)))
    >>> matcher = cursorprint.Matcher.load()
    >>> result = matcher.verify(later, matcher.enrol(first), against="remote")
    >>> result.decision
    'accept'
    >>> matcher.verify(later, result.template).reason
    'replayed'
    """

    def __init__(self, model: Model | None = None) -> None:
        self._file: str | None = None
        if isinstance(model, str | PathLike):
            self._file, model = fspath(model), Path(model).read_bytes()
        self._model = None if model is None else _bytes("model", model)
        self._native = _native.Matcher(self._model)

    @classmethod
    def load(cls, model: Model | None = None) -> Self:
        """The shipped model, or the one at a path or in some bytes."""
        return cls(model)

    @property
    def id(self) -> str:
        """What results call this model."""
        return self._native.id()

    def __repr__(self) -> str:
        return f"<Matcher {self.id}>"

    def __reduce__(self) -> tuple[type[Self], tuple[bytes | None]]:
        return type(self), (self._model,)

    def enrol(
        self,
        sample: Bytes,
        template: Bytes | None = None,
        *,
        replace: bool = False,
        force: bool = False,
    ) -> bytes:
        """A new template, or the given one with one more session.

        Once a template can decide, it takes only movement that it accepts, unless a second proof
        lets you pass `force`. `replace` discards what it holds. Raises a `Refusal` for movement
        that must not be enrolled.
        """
        earlier = None if template is None else _bytes("template", template)
        return self._native.enrol(_bytes("sample", sample), earlier, replace, force)

    def verify(
        self,
        sample: Bytes,
        template: Bytes,
        *,
        against: Against = "anyone",
        false_accept: float = 0.01,
        learn: bool = True,
    ) -> Verification:
        """Decides whether a sample is from the template's owner.

        Anything but `accept` is a reason to ask again, and `accept` is no login. `false_accept` is
        the share of impostors to let in, and `against` says whether they may sit at the owner's
        computer. With `learn`, the result's template has learnt from a clear accept.
        """
        answer, updated = self._native.verify(
            _bytes("sample", sample), _bytes("template", template), against, false_accept, learn
        )
        return Verification(**parse(answer), template=updated)

    def join(self, samples: Iterable[tuple[Bytes, float | datetime] | Mapping[str, Any]]) -> bytes:
        """One sample from those of one sign-in, each an `Arrival`, or its fields as a pair or dict.

        It holds the movement since the last absence or change of hand, as of the last arrival. So
        the last must have come with the request that is to be decided.
        """
        arrivals = [Arrival(**it) if isinstance(it, Mapping) else Arrival(*it) for it in samples]
        return self._native.join([(_bytes("sample", it), _milliseconds(at)) for it, at in arrivals])

    def inspect(self, template: Bytes) -> Inspection:
        """What a template holds, and what it still needs before it can decide."""
        return Inspection(**parse(self._native.inspect(_bytes("template", template))))

    def measure(self, templates: Iterable[Bytes], *, false_accept: float = 0.01) -> Measurement:
        """This model's rates on your accounts, with intervals. Too few claims give no rate."""
        return Measurement._of(parse(self._native.measure(_each(templates), false_accept)))

    def calibrate(self, templates: Iterable[Bytes], *, same_computer: bool = False) -> Calibration:
        """A model of your own site, from eight accounts or more. It holds no name or template.

        Pass `same_computer` only if the people all use one computer, as at a kiosk.
        """
        model, report = self._native.calibrate(_each(templates), same_computer)
        fields = parse(report)
        before, after = (Measurement._of(fields[side]) for side in ("before", "after"))
        return Calibration(model, Report(before, after, fields["adopted"]))

    def embed(self, sample: Bytes) -> "NDArray[np.float32]":
        """A sample's point in this model's space. It means nothing in another model's."""
        import numpy as np

        return np.frombuffer(self._native.embed(_bytes("sample", sample)), np.float32).copy()


def as_matcher(model: Matcher | Model | None) -> Matcher:
    return model if isinstance(model, Matcher) else Matcher(model)


def _bytes(name: str, value: object) -> bytes:
    # Database drivers give memoryviews.
    if isinstance(value, bytes | bytearray | memoryview):
        return bytes(value)
    raise TypeError(f"{name} must be bytes, not {type(value).__name__}")


def _milliseconds(time: float | datetime) -> int:
    milliseconds = 1000 * time.timestamp() if isinstance(time, datetime) else time
    if not isfinite(milliseconds):
        raise ValueError("received_at must be a number of milliseconds, or a datetime")
    return int(milliseconds)


def _each(templates: Iterable[Bytes]) -> list[bytes]:
    return [_bytes(f"templates[{place}]", it) for place, it in enumerate(templates)]
