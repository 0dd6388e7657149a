"""Showing how far a long call has come."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Any, TypeAlias

from ._native import Job

Show: TypeAlias = Callable[[str, float], object]
Progress: TypeAlias = bool | Show | None

_QUIET_SECONDS = 1
_WIDTH = 36


def finish(job: Job, progress: Progress, attend: Callable[[], None] | None = None) -> Any:
    """A job's result. An exception, from Ctrl-C, `progress` or `attend`, ends the job."""
    try:
        with _shown(progress) as show:
            while True:
                news, result = job.poll()
                if show and news:
                    show(*news)
                if attend:
                    attend()
                if result is not None:
                    return result
    finally:
        job.cancel()


@contextmanager
def _shown(progress: Progress) -> Iterator[Show | None]:
    """The caller's own function, or a line on standard error, which is cleared at the end."""
    if progress is None:
        progress = "ipykernel" in sys.modules or bool(sys.stderr and sys.stderr.isatty())
    if callable(progress) or not progress:
        yield progress or None
        return
    start, is_drawn = monotonic(), False

    def show(stage: str, done: float) -> None:
        nonlocal is_drawn
        if monotonic() - start >= _QUIET_SECONDS:
            is_drawn = True
            _draw(f"{stage} {done:.0%}")

    try:
        yield show
    finally:
        if is_drawn:
            _draw("")


def _draw(text: str) -> None:
    print(f"{text:{_WIDTH}}", end="\r", file=sys.stderr, flush=True)
