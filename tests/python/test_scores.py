"""`score` agrees with scikit-learn."""

from typing import Any

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn import metrics

import cursorprint


@pytest.fixture(scope="module")
def table() -> Any:
    """Poor scores, in no order, with people who are never true."""
    random = np.random.default_rng(0)
    rows = [
        (probe, f"p{truth}", f"p{candidate}", random.normal(float(truth == candidate)))
        for probe, truth in enumerate(random.integers(9, size=200))
        for candidate in range(12)
    ]
    table = pd.DataFrame(rows, columns=["probe", "truth", "candidate", "score"])
    return table.sample(frac=1, random_state=0)


def scikit_learns(table: Any, false_accept: float) -> dict[str, float]:
    wide = table.pivot(index=["probe", "truth"], columns="candidate", values="score")
    truth, first = wide.index.get_level_values("truth"), wide.idxmax(axis=1)
    macro = metrics.precision_recall_fscore_support(truth, first, average="macro", zero_division=0)
    expected = {
        f"top{k}": metrics.top_k_accuracy_score(truth, wide, k=k, labels=wide.columns)
        for k in (1, 3, 5)
    }
    expected |= dict(zip(["precision", "recall", "f1"], macro[:3], strict=True))
    aucs = [metrics.roc_auc_score(truth == name, wide[name]) for name in truth.unique()]
    is_owner = table["truth"] == table["candidate"]
    impostors, owners, thresholds = metrics.roc_curve(
        is_owner, table["score"], drop_intermediate=False
    )
    threshold = thresholds[impostors <= false_accept].min()
    errors = metrics.confusion_matrix(is_owner, table["score"] >= threshold, normalize="true")
    return expected | {
        "auc": np.mean(aucs),
        "pooled_auc": metrics.roc_auc_score(is_owner, table["score"]),
        "eer": np.interp(1, impostors + owners, impostors),
        "threshold": threshold,
        "owners_accepted": errors[1, 1],
        "false_match": errors[0, 1],
        "false_non_match": errors[1, 0],
    }


def test_the_figures_are_scikit_learns(table: Any) -> None:
    found = cursorprint.score(table, false_accept=0.05).figures
    [verification] = found["verification"]
    found |= {name: verification[name]["rate"] for name in ("false_match", "false_non_match")}
    found["pooled_auc"] = verification["auc"]
    for name, value in scikit_learns(table, 0.05).items():
        assert found[name] == pytest.approx(value, abs=1e-9), name
    for name in ("eer", "owners_accepted"):
        low, high = found[f"{name}_interval"]
        assert low < found[name] < high


def test_any_frame_is_a_table_and_one_without_a_column_is_refused(table: Any) -> None:
    assert cursorprint.compare(table, pl.from_pandas(table[::-1]))["intervals"]["eer"] == [0, 0]
    with pytest.raises(cursorprint.ReadError, match="no column `truth`"):
        cursorprint.score(table.drop(columns="truth"))
