"""The transformer, in scikit-learn's own machinery."""

import pickle
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline

import cursorprint


def test_every_form_of_input_gives_the_rows_of_features(folder: Path) -> None:
    expected = cursorprint.features(folder).drop_columns(["user", "session"]).to_pandas()
    frame, recordings = cursorprint.read(folder).to_pandas(), cursorprint.cut(folder)
    forms = [
        folder,
        frame,
        pickle.loads(pickle.dumps(recordings)),
        pd.Series(recordings),
        sorted(folder.glob("*/*.csv")),
        [session for _, session in frame.groupby(["user", "session"])],
    ]
    transformer = cursorprint.sklearn.Features()
    for form in forms:
        np.testing.assert_array_equal(transformer.fit_transform(form), expected)
    for form in (recordings, frame):
        named = transformer.set_output(transform="pandas").fit_transform(form)
        pd.testing.assert_frame_equal(named, expected)


def test_a_grid_search_chooses_between_the_sets(folder: Path) -> None:
    windows = cursorprint.cut(folder, window=10)
    model = make_pipeline(
        cursorprint.sklearn.Features(), RandomForestClassifier(20, random_state=0)
    )
    search = GridSearchCV(model, {"features__set": ["paper", "full"]}, cv=2, error_score="raise")
    search.fit(windows, [window.user for window in windows])
    assert min(search.cv_results_["mean_test_score"]) > 0.5
