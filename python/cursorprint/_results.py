"""What a `Matcher` answers: the results of `cursorprint/server`, with names in snake_case."""

import json
import re
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Literal, Self


@dataclass(frozen=True, slots=True)
class Verification:
    """Whether a sample is from a template's owner."""

    decision: Literal["accept", "reject", "undecided"]
    reason: str | None
    """Why it is undecided, or is rejected whatever its score."""
    score: float
    """Roughly a log-likelihood ratio. 0 is no evidence."""
    threshold: float | None
    """The score from which the claim is accepted."""
    seconds: float
    """The activity behind the decision."""
    hand: float | None
    computer: float | None
    new_setup: bool
    """Whether the movement is from a computer or a device that the template lacks."""
    model: str
    """The `id` of the matcher that decided."""
    template: bytes = field(repr=False)
    """Store it in place of the one given, whatever the decision: it remembers this sample."""

    def __bool__(self) -> bool:
        # Otherwise `if matcher.verify(...)` would let everybody in.
        raise TypeError("a verification has no truth value; compare its decision with 'accept'")


@dataclass(frozen=True, slots=True)
class Inspection:
    """What a template holds. Times are in Unix milliseconds."""

    seconds: float
    sessions: int
    setups: int
    first_used: int | None
    last_used: int | None
    seconds_needed: float
    """The activity that it lacks before it can decide."""


@dataclass(frozen=True, slots=True)
class Rate:
    """A share of claims, with its 95% interval. Without any claim, `rate` is None."""

    rate: float | None
    interval: tuple[float, float]
    claims: int


@dataclass(frozen=True, slots=True)
class Rates:
    """How claims went against one kind of impostor, with 1% of them asked for."""

    owners_accepted: Rate
    owners_rejected: Rate
    impostors_accepted: Rate

    @classmethod
    def _of(cls, fields: dict[str, Any]) -> Self:
        rates = {k: Rate(v["rate"], tuple(v["interval"]), v["claims"]) for k, v in fields.items()}
        return cls(**rates)


@dataclass(frozen=True, slots=True)
class Measurement:
    """A model's rates on some accounts."""

    model: str
    accounts: int
    anyone: Rates
    remote: Rates

    @classmethod
    def _of(cls, fields: dict[str, Any]) -> Self:
        anyone, remote = Rates._of(fields["anyone"]), Rates._of(fields["remote"])
        return cls(fields["model"], fields["accounts"], anyone, remote)


@dataclass(frozen=True, slots=True)
class Report:
    """The rates with the model that was given, and with the new one.

    Unless the site's own space was `adopted`, the new model judges as the given one did.
    """

    before: Measurement
    after: Measurement
    adopted: bool


@dataclass(frozen=True, slots=True)
class Calibration:
    """A site's model, for `Matcher.load`, and what it gains."""

    model: bytes = field(repr=False)
    report: Report


@cache
def _snake_case(name: str) -> str:
    return re.sub("(?=[A-Z])", "_", name).lower()


parse = json.JSONDecoder(
    object_pairs_hook=lambda pairs: {_snake_case(name): value for name, value in pairs}
).decode
