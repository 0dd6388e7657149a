"""Events, and what is computed from them."""

import json
from collections.abc import Sequence
from typing import Any, Literal, TypeAlias, Unpack

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from . import _native
from ._matcher import Matcher, Model, as_matcher
from ._progress import Progress, finish
from ._reading import Data, ReadOptions, load, open_data
from ._recording import Recording, events_of, keys_of, labels_of

FeatureSet: TypeAlias = Literal["full", "paper"]


def read(data: Data, **options: Unpack[ReadOptions]) -> pa.Table:
    """The cleaned events of a file, a folder or a table, in order of person, session and time.

    Every other call takes the result, or a part of it. Labels such as `task` follow these columns:

    >>> read({"t": [0, 16, 32], "mouseX": [5, 9, 14], "mouseY": [7, 7, 8]}).column_names
    ['user', 'session', 'time_ms', 'x', 'y', 'event', 'button', 'viewport_width']
    """
    return events_of(recordings(load(data, options)))


def inspect(data: Data, **options: Unpack[ReadOptions]) -> dict[str, Any]:
    """How data is understood, and what is dropped or flagged, as `inspect --json` prints it.

    >>> inspect({"t": [0, 16, 32], "x": [5, None, 14], "y": [7, 7, 8]})["dropped"]
    {'no-position': 1}
    """
    account: dict[str, Any] = json.loads(open_data(data, options).inspect())
    return account


def simulate(people: int = 24, seconds: Sequence[int] = (180, 60), *, seed: int = 0) -> pa.Table:
    """The events of simulated people, with a session of each length. They say nothing of real ones.

    >>> simulate(people=2)["user"].unique().to_pylist()
    ['simulated-01', 'simulated-02']
    """
    return events_of(recordings(_native.Dataset.simulate(people, seconds, seed)))


def cut(
    data: Data, *, window: float | None = None, chunks: bool = False, **options: Unpack[ReadOptions]
) -> list[Recording]:
    """Each session, each `window` with so many seconds of activity, or the paper's five `chunks`.

    >>> len(cut(simulate(people=2, seconds=[30]), chunks=True))
    10
    """
    return recordings(load(data, options), window, chunks)


def features(
    data: Data,
    set: FeatureSet = "full",
    *,
    window: float | None = None,
    chunks: bool = False,
    progress: Progress = None,
    **options: Unpack[ReadOptions],
) -> pa.Table:
    """A row of features for each stretch that `cut` gives. One that it cannot show is null.

    >>> features(simulate(people=1), set="paper", window=10).column_names[:4]
    ['user', 'session', 'start_ms', 'speed_mean']
    """
    names, dataset = _native.feature_names(set), load(data, options)
    parts = recordings(dataset, window, chunks)
    columns = dict(zip(names, feature_rows(parts, set, progress).T, strict=True))
    return _keyed(columns, parts, dataset, is_cut=chunks or window is not None)


def embed(
    data: Data,
    *,
    model: Matcher | Model | None = None,
    window: float | None = None,
    chunks: bool = False,
    progress: Progress = None,
    **options: Unpack[ReadOptions],
) -> pa.Table:
    """A point in a model's space for each stretch that `cut` gives, as `Matcher.embed` finds it.

    >>> embed(simulate(people=1)).column_names[:4]
    ['user', 'session', 'embedding_0', 'embedding_1']
    """
    matcher, dataset = as_matcher(model), load(data, options)
    parts = recordings(dataset, window, chunks)
    rows = finish(_native.embeddings([it._packed for it in parts], matcher._native), progress)
    axes = np.frombuffer(rows, np.float32).reshape(len(parts), -1).T if parts else np.empty(0)
    columns = {f"embedding_{place}": axis for place, axis in enumerate(axes)}
    return _keyed(columns, parts, dataset, is_cut=chunks or window is not None)


def sample(
    data: Data, *, span: Literal["session", "recent"] = "session", **options: Unpack[ReadOptions]
) -> bytes:
    """One session as the sample that a page would send: all of it, or only its recent movement.

    >>> template = Matcher.load().enrol(sample(simulate(people=1), sessions="*3min"))
    """
    if not isinstance(data, Recording) or options:
        data = only_recording(load(data, options))
    return _native.sample(data._packed, span)


class Drawing(str):
    """The text of an SVG file. As a notebook cell's last value, it shows the picture."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)


def plot(data: Data, **options: Unpack[ReadOptions]) -> Drawing:
    """The pointer's trail in one recording or session, with a dot for each click.

    >>> plot(cut(simulate(people=1), window=10)[0])[:4]
    '<svg'
    """
    if not isinstance(data, Recording) or options:
        data = only_recording(load(data, options))
    return Drawing(_native.plot(data.user, data._packed))


def recordings(
    dataset: _native.Dataset, window: float | None = None, chunks: bool = False
) -> list[Recording]:
    return [Recording(*fields) for fields in dataset.cut(window, chunks)]


def only_recording(dataset: _native.Dataset) -> Recording:
    first, *others = recordings(dataset)
    if others:
        raise ValueError(f"one session is needed, and this data has {len(others) + 1}; see `cut`")
    return first


def feature_rows(parts: Sequence[Recording], set: str, progress: Progress) -> NDArray[np.float64]:
    rows = finish(_native.features([it._packed for it in parts], set), progress)
    return np.frombuffer(rows).reshape(len(parts), len(_native.feature_names(set)))


def _keyed(
    values: dict[str, Any], parts: Sequence[Recording], dataset: _native.Dataset, is_cut: bool
) -> pa.Table:
    """The values, after the columns that the command line's `features` has before its own."""
    keys = keys_of(parts)
    if is_cut:
        keys["start_ms"] = pa.array([it.start_ms for it in parts], pa.int64())
    labels = [it for it in dataset.chosen_labels() if it not in keys and it not in values]
    columns = {name: pa.array(column, from_pandas=True) for name, column in values.items()}
    return pa.table(keys | labels_of(parts, labels) | columns)
