"""Stretches of cleaned events, and the tables that are made of them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pyarrow as pa

from . import _native

PACKED = np.dtype([("time", "<i8"), ("x", "<f4"), ("y", "<f4"), ("width", "<u2"), ("kind", "u1")])

# The columns of a table of events, by their roles.
EVENT_COLUMNS = {
    "user": "user",
    "session": "session",
    "time": "time_ms",
    "x": "x",
    "y": "y",
    "event": "event",
    "button": "button",
    "width": "viewport_width",
}


@dataclass(frozen=True, slots=True)
class Recording:
    """A session or a part of one, as `cut` gives it. Its events need no reading again."""

    user: str | None
    session: str
    start_ms: int
    """From the session's first event to its own."""
    labels: dict[str, str]
    _packed: bytes = field(repr=False)

    @property
    def events(self) -> pa.Table:
        """Its events, in the columns that `read` gives."""
        return events_of([self])


def keys_of(recordings: Sequence[Recording]) -> dict[str, Any]:
    return {
        "user": pa.array([it.user for it in recordings], pa.string()),
        "session": pa.array([it.session for it in recordings], pa.string()),
    }


def labels_of(recordings: Sequence[Recording], names: Iterable[str]) -> dict[str, Any]:
    return {
        name: pa.array([it.labels.get(name) for it in recordings], pa.string()) for name in names
    }


def events_of(recordings: Sequence[Recording]) -> pa.Table:
    events = np.frombuffer(b"".join(it._packed for it in recordings), PACKED)
    counts = [len(it._packed) // PACKED.itemsize for it in recordings]
    owners = np.repeat(np.arange(len(recordings)), counts)
    words, buttons = (pa.array(it).take(events["kind"]) for it in zip(*_native.KINDS, strict=True))
    own = [
        *(keys.take(owners) for keys in keys_of(recordings).values()),
        pa.array(events["time"]),
        *(pa.array(events[axis], from_pandas=True) for axis in "xy"),
        words,
        buttons,
        pa.array(events["width"].astype(np.int32), mask=events["width"] == 0),
    ]
    columns = dict(zip(EVENT_COLUMNS.values(), own, strict=True))
    names = sorted({name for it in recordings for name in it.labels} - columns.keys())
    labels = {name: values.take(owners) for name, values in labels_of(recordings, names).items()}
    return pa.table(columns | labels)
