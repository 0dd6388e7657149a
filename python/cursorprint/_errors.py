"""What the package raises, beside Python's own exceptions."""

import re

# The messages are the command line's, whose flags are keyword arguments here.
_FLAG = re.compile(r"(?<![\w`-])--([a-z]+(?:-[a-z]+)*)")


class Refusal(ValueError):
    """Movement that must not be enrolled.

    `reason` is `too-little-movement`, `another-hand`, `scripted`, `forged` or `touch-only`. With
    the first, `seconds_needed` says how much more activity would do.
    """

    def __init__(self, message: str, reason: str, seconds_needed: int | None = None) -> None:
        super().__init__(message, reason, seconds_needed)
        self.reason = reason
        self.seconds_needed = seconds_needed

    def __str__(self) -> str:
        return str(self.args[0])


class ReadError(ValueError):
    """Data that cannot be understood. The message says where, and what would cure it."""

    def __init__(self, message: str) -> None:
        super().__init__(_FLAG.sub(lambda flag: f"`{flag[1].replace('-', '_')}`", message))


class ReadWarning(UserWarning):
    """Rows were dropped, or files were skipped. `inspect` gives the whole account."""
