"""What a `Guard` answers: the results of `cursorprint/server`, with names in snake_case."""

from dataclasses import dataclass
from typing import Literal

from ._results import Measurement, Rates


@dataclass(frozen=True, slots=True)
class Check:
    """Whether an action needs a second proof, and why. Only `ask` belongs in the browser."""

    ask: bool
    would_ask: bool
    """What `ask` would be outside shadow mode."""
    reason: str
    explanation: str
    """The reason, as a sentence for support staff."""
    repeated: bool
    """Whether this is an earlier answer, given again."""
    against: Literal["anyone", "remote"]
    """The impostor whom it held against. After an absence that is `anyone`."""
    false_accept: float
    after_absence: bool
    seconds: float
    score: float | None
    """None unless the movement was judged, as are the four fields after it."""
    threshold: float | None
    hand: float | None
    computer: float | None
    setup: str | None
    model: str
    at: int
    """When it was decided, in Unix milliseconds."""
    sign_in: str
    """The first eight hexadecimal digits of the SHA-256 of the sign-in."""
    action: str
    proven: bool
    """Whether a proof has been given for it since."""

    def __bool__(self) -> bool:
        # Otherwise `if guard.check(...)` would let everybody in.
        raise TypeError("a check has no truth value; read its `ask`")


@dataclass(frozen=True, slots=True)
class Proof:
    """What a second proof has taught the guard."""

    enrolled: bool
    setup: str | None
    """The id of the set-up that took the movement."""
    reason: str | None
    """Why none did."""


@dataclass(frozen=True, slots=True)
class Setup:
    """One computer with its mouse or trackpad. Times are in Unix milliseconds."""

    id: str
    seconds: float
    sessions: int
    first_used: int
    last_used: int


@dataclass(frozen=True, slots=True)
class Status:
    """Where an account stands."""

    agreed: bool
    seconds_needed: float
    """The activity that must still be enrolled before any movement can be accepted."""
    asks: str | None
    """Why every new check asks at present, if it does."""


@dataclass(frozen=True, slots=True)
class Adoption:
    """Whether the site's own model decides from now on. Too few accounts give no rates."""

    adopted: bool
    before: Measurement | None
    after: Measurement | None


@dataclass(frozen=True, slots=True)
class RatesAt:
    """The measured rates at one asked-for share of impostors."""

    false_accept: float
    accounts: int
    anyone: Rates
    remote: Rates


@dataclass(frozen=True, slots=True)
class GuardReport:
    """The checks of all accounts that still agree, and the model's rates on them."""

    accounts: int
    unreadable: int
    checks: int
    saved: int
    """The checks that needed no second proof."""
    proofs: int
    reasons: dict[str, int]
    """How many checks asked, for each reason."""
    model: str
    calibrated: bool
    rates: list[RatesAt]
