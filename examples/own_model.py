"""Compares a scikit-learn model with Cursorprint's, on the same split of the same features.

cursorprint simulate -o people
python examples/own_model.py people results
"""

import argparse
import json
import subprocess
from pathlib import Path
from typing import Any

import pandas as pd
from matplotlib.figure import Figure
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

KEYS = ["user", "session", "start_ms"]


def cursorprint(*arguments: str | Path) -> list[dict[str, Any]]:
    """Runs a command, and gives the JSON objects that it prints."""
    printed = subprocess.check_output(["cursorprint", *arguments, "--json"], text=True)
    return [json.loads(line) for line in printed.splitlines()]


def score_probes(windows: pd.DataFrame, features: list[str]) -> pd.DataFrame:
    """Fits on the training windows, and gives a row for each candidate of each probe."""
    train, probes = (windows[windows["role"] == role] for role in ("train", "probe"))
    model = make_pipeline(
        SimpleImputer(keep_empty_features=True),
        StandardScaler(),
        LogisticRegression(max_iter=1000),
    )
    model.fit(train[features], train["user"])
    wide = pd.DataFrame(model.predict_proba(probes[features]), columns=model.classes_)
    wide.index = pd.MultiIndex.from_frame(probes[["probe", "user"]], names=["probe", "truth"])
    return wide.melt(var_name="candidate", value_name="score", ignore_index=False).reset_index()


def plot(comparison: dict[str, Any], title: str, file: Path) -> None:
    """Draws each metric's difference with its interval."""
    figure = Figure(figsize=(6.5, 3.2), layout="constrained")
    axes = figure.subplots()
    for metric, difference in comparison["differences"].items():
        axes.plot(comparison["intervals"][metric], [metric] * 2, color="teal")
        axes.plot([difference], [metric], "o", color="teal")
    axes.axvline(0, color="grey", linestyle="--")
    axes.invert_yaxis()
    axes.set(title=title, xlabel="Yours less Cursorprint's, with 95% intervals")
    figure.savefig(file, dpi=150)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="people with two sessions or more")
    parser.add_argument("results", type=Path, help="a folder for the tables and the plot")
    arguments = parser.parse_args()
    data, results = arguments.data, arguments.results
    ours, yours = results / "ours.parquet", results / "yours.csv"
    features, splits = results / "features.parquet", results / "splits.parquet"

    cursorprint("features", data, "--window", "10", "-o", features)
    [summary] = cursorprint("eval", data, "--scores", ours, "--splits", splits)
    names = [feature["name"] for feature in cursorprint("features", "--describe")]

    windows = pd.read_parquet(splits).merge(pd.read_parquet(features), on=KEYS)
    score_probes(windows, names).to_csv(yours, index=False)

    [comparison] = cursorprint("compare", ours, yours)
    title = f"{comparison['users']} {'simulated ' if summary['simulated'] else ''}people"
    plot(comparison, title, results / "differences.png")
    print(
        f"{title}, top-1: ours {comparison['a']['top1']:.1%}, yours {comparison['b']['top1']:.1%}"
    )


if __name__ == "__main__":
    main()
