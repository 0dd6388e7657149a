"""Our features in a scikit-learn pipeline. This module needs scikit-learn 1.6 or later."""

from collections.abc import Iterable
from os import PathLike
from typing import Any, Self, TypeGuard, cast

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, TransformerMixin

from . import _native
from ._data import FeatureSet, feature_rows, only_recording, recordings
from ._reading import Data, load
from ._recording import Recording
from ._tables import is_table

__all__ = ["Features"]


class Features(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Turns recordings into rows of the `full` features or the `paper`'s. It learns nothing.

    `X` is a list of recordings, as a text vectoriser's is a list of documents. Each is one of
    `cut`'s, or a path or a table of one session. A single path or table gives a row for each of
    its sessions, in `cut`'s order. A feature that a recording cannot show is NaN.

    >>> import cursorprint
    >>> from sklearn.ensemble import RandomForestClassifier
    >>> from sklearn.pipeline import make_pipeline
    >>> chunks = cursorprint.cut(cursorprint.simulate(people=3, seconds=[30]), chunks=True)
    >>> model = make_pipeline(Features(set="paper"), RandomForestClassifier(10))
    >>> model.fit(chunks, [chunk.user for chunk in chunks]).predict(chunks).shape
    (15,)
    """

    def __init__(self, set: FeatureSet = "full") -> None:
        self.set = set

    def fit(self, X: Data | Iterable[Data], y: object = None) -> Self:
        """Only checks the name of the set."""
        self.get_feature_names_out()
        return self

    def transform(self, X: Data | Iterable[Data]) -> NDArray[np.float64]:
        """A row of features for each recording."""
        if _is_dataset(X):
            # With `set_output`, the rows would else be given the index of a frame's events.
            return self.transform(recordings(load(X, {})))
        return feature_rows(
            [_recording(it) for it in cast(Any, X)], self.set, progress=False
        ).copy()

    def get_feature_names_out(self, input_features: object = None) -> NDArray[np.object_]:
        """The features' names, in the order of the columns."""
        return np.array(_native.feature_names(self.set), dtype=object)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.requires_fit = tags.input_tags.two_d_array = False
        return tags


def _is_dataset(given: object) -> TypeGuard[Data]:
    # A pandas Series of recordings has Arrow's interface too, but it is no table.
    is_column = getattr(given, "ndim", None) == 1
    return isinstance(given, str | PathLike | Recording) or (is_table(given) and not is_column)


def _recording(given: Any) -> Recording:
    return given if isinstance(given, Recording) else only_recording(load(given, {}))
