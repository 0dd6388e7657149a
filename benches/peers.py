"""The peers: the paper's study in pandas and scikit-learn, and a search in numpy.

    peers.py paper EVENTS.parquet | search FOLDER

Each prints one measurement as JSON. Starting Python and importing are not timed.
"""

import json
import sys
from pathlib import Path
from time import perf_counter

import numpy as np
import pandas as pd
import pyarrow
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import precision_recall_fscore_support, roc_auc_score
from sklearn.model_selection import GridSearchCV, train_test_split

SEEDS = range(5)
CHUNKS = 5
MIN_CHUNK_EVENTS = 50
IDLE_MS = 500
DEFAULT_WIDTH = 1920
COLUMNS = ["timestamp", "x", "y", "screen_width"]


def timed(job):
    start = perf_counter()
    result = job()
    return perf_counter() - start, result


def report(job, who, seconds, accuracy):
    print(json.dumps({"job": job, "who": who, "seconds": seconds, "accuracy": accuracy}))


def summary(values):
    if len(values) == 0:
        return [0, 0, 0, 0]
    return [values.mean(), values.std(ddof=1) if len(values) > 1 else 0, values.max(), values.min()]


def features(events):
    """The paper's 22 features of rows of time, x, y and width."""
    t, x, y, width = events[np.diff(events[:, 0], prepend=-np.inf) > 0].T
    dt, dx, dy = np.diff(t), np.diff(x), np.diff(y)
    distance = np.hypot(dx, dy)
    speed, moved, idle = distance / dt, distance > 0, dt > IDLE_MS
    step = (dx + 1j * dy)[moved]
    turn = np.abs(np.angle(step[1:] * step[:-1].conj()))
    series = [speed, np.diff(speed) / dt[1:], turn, turn / distance[moved][1:]]
    zones = np.bincount(np.clip(3 * x // width, 0, 2).astype(int), minlength=3) / len(t)
    rests = [idle.sum() / max(len(dt), 1), idle.sum(), dt[~idle].sum()]
    return [*(value for values in series for value in summary(values)), *zones, *rests]


def chunk_features(events):
    """A row of features for each chunk of a data frame's sessions, and whose each is."""
    events = events[["session_id", *COLUMNS]].dropna(subset=["x", "y"])
    rows, labels = [], []
    for person, (_, session) in enumerate(events.groupby("session_id")):
        session = session[COLUMNS].sort_values("timestamp", kind="stable")
        session = session.ffill().bfill().fillna(DEFAULT_WIDTH).to_numpy(float)
        size = len(session) // CHUNKS
        if size >= MIN_CHUNK_EVENTS:
            rows += map(features, np.split(session, size * np.arange(1, CHUNKS)))
            labels += [person] * CHUNKS
    return rows, labels


def paper_protocol(path, seed):
    """The paper's seven metrics."""
    rows, labels = chunk_features(pd.read_parquet(path, columns=["session_id", *COLUMNS]))
    x, x_test, y, truth = train_test_split(
        np.array(rows), np.array(labels), test_size=1 / CHUNKS, stratify=labels, random_state=seed
    )
    grid = {"n_estimators": [100, 200], "max_depth": [None, 10, 20]}
    forest = RandomForestClassifier(random_state=seed)
    search = GridSearchCV(forest, grid, cv=3, scoring="roc_auc_ovr").fit(x, y)
    scores = search.predict_proba(x_test)
    ranked = search.classes_[np.argsort(-scores, axis=1, kind="stable")]
    tops = [(ranked[:, :top] == truth[:, None]).any(axis=1).mean() for top in (1, 3, 5)]
    macro = precision_recall_fscore_support(truth, ranked[:, 0], average="macro", zero_division=0)
    return [*tops, *macro[:3], roc_auc_score(truth, scores, multi_class="ovr")]


def paper(path):
    pyarrow.set_cpu_count(1)
    seconds, metrics = zip(*(timed(lambda: paper_protocol(path, seed)) for seed in SEEDS))
    report("paper", "scikit-learn", seconds, [top1 for top1, *_ in metrics])


def search(folder):
    rounds = json.loads((folder / "probes.json").read_text())
    dimensions = len(rounds[0]["rows"][0])
    templates = np.fromfile(folder / "templates.f32", "<f4").reshape(-1, dimensions)
    seconds, accuracy = [], []
    for probes in rounds:
        rows = np.array(probes["rows"], np.float32)
        elapsed, answers = timed(lambda: [(templates @ row).argmax() for row in rows])
        seconds.append(elapsed / len(rows))
        accuracy.append(np.mean(np.array(answers) == probes["labels"]))
    report("search", "numpy", seconds, accuracy)


if __name__ == "__main__":
    {"paper": paper, "search": search}[sys.argv[1]](Path(sys.argv[2]))
