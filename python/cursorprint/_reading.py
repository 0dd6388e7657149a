"""From a path or a table to a dataset, by the readers that the command line has."""

import json
import warnings
from collections.abc import Mapping, Sequence
from os import PathLike, fspath
from typing import Any, Literal, TypeAlias, TypedDict

from . import _native
from ._errors import ReadWarning
from ._recording import EVENT_COLUMNS, Recording
from ._tables import Columns, Table

Data: TypeAlias = str | PathLike[str] | Table | Recording

# The readers take no row without a person, so this stands in while they read.
_NOBODY = "(nobody)"

_RENAMED = {
    "time_unit": "unit",
    "label_column": "labels",
    "ignore_column": "ignored",
    "rename_column": "renamed",
    "event_word": "words",
    "button_word": "buttons",
}


class ReadOptions(TypedDict, total=False):
    """How to read what is not recognised by itself: the command line's flags, as keywords."""

    sessions: str
    skip_flagged: bool
    layout: str
    units: Literal["pixels", "height", "share", "norm"]
    screen: str
    header: Sequence[str]
    time_column: str
    x_column: str
    y_column: str
    event_column: str
    button_column: str
    pressed_column: str
    user_column: str
    session_column: str
    width_column: str
    height_column: str
    device_column: str
    label_column: Sequence[str]
    ignore_column: Sequence[str]
    rename_column: Mapping[str, str]
    time_unit: Literal["s", "ms", "us", "100ns", "ns"]
    decimal: Literal["point", "comma"]
    event_word: Mapping[str, str]
    button_word: Mapping[str, str]


def names(given: Sequence[str]) -> list[str]:
    """A list of names, from a list or from one text with commas."""
    return [it.strip() for it in given.split(",")] if isinstance(given, str) else list(given)


def open_data(data: Data, options: ReadOptions) -> _native.Dataset:
    if unknown := options.keys() - ReadOptions.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    mapping: dict[str, Any] = {
        _RENAMED.get(name, name.removesuffix("_column")): value
        for name, value in options.items()
        if value is not None
    }
    mapping |= {
        key: names(mapping[key]) for key in ("header", "labels", "ignored") if key in mapping
    }
    skip_flagged = mapping.pop("skip_flagged", False)
    if isinstance(data, str | PathLike):
        return _native.Dataset.from_path(fspath(data), json.dumps(mapping), skip_flagged)

    table, nobody = Columns(data.events if isinstance(data, Recording) else data), None
    if set(EVENT_COLUMNS.values()) <= set(table.names):
        # It came from `read`, so none of its labels may be taken for a role.
        mapping, nobody = EVENT_COLUMNS | {"pressed": "", "device": ""} | mapping, _NOBODY

    settings, columns = json.dumps(mapping), []
    for name, is_needed in _native.wanted_columns(table.names, table.rows, settings):
        if column := table.decode(name, is_needed):
            if nobody and name == EVENT_COLUMNS["user"] and isinstance(column[1], list):
                # A null's code is one past the last name.
                column[1].append(nobody)
            columns.append((name, column))
    return _native.Dataset.from_table(table.names, columns, nobody, settings, skip_flagged)


def load(data: Data, options: ReadOptions) -> _native.Dataset:
    """As `open_data`, and warns the caller's caller of what was left out."""
    dataset = open_data(data, options)
    dropped, skipped = json.loads(dataset.losses())
    losses = [f"dropped {rows} rows as {reason}" for reason, rows in dropped.items()]
    if skipped:
        losses.append(f"skipped {len(skipped)} files, such as {skipped[0]['file']}")
    if losses:
        warnings.warn(f"{'; '.join(losses)}. See cursorprint.inspect", ReadWarning, stacklevel=3)
    return dataset
