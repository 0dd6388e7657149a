"""What the package raises, beside Python's own exceptions."""

import json
from typing import Any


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
    """Data that cannot be understood. The message says where, and what would cure it.

    Each of its `questions` has a `problem`, the `columns` that it is about with some of their
    `values`, and the `answers` that it takes. An answer's `options` are keyword arguments, of which
    those that only you can know are None.
    """

    def __init__(
        self, message: str, file: str = "table", line: int | None = None, questions: str = "[]"
    ) -> None:
        super().__init__(message, file, line, questions)
        self.file = file
        self.line = line
        self.questions: list[dict[str, Any]] = json.loads(questions)
        for answer in (it for question in self.questions for it in question["answers"]):
            answer["options"] = dict(_keyword(*option) for option in answer["options"])

    def __str__(self) -> str:
        return str(self.args[0])


def _keyword(option: str, value: str | None) -> tuple[str, object]:
    name = option.replace("-", "_")
    if value is not None and name in ("label_column", "ignore_column"):
        return name, [value]
    if value is not None and name in ("event_word", "button_word"):
        word, _, meaning = value.rpartition("=")
        return name, {word: meaning}
    return name, value


class ReadWarning(UserWarning):
    """Rows were dropped, or files were skipped. `inspect` gives the whole account."""
