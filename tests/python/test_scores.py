"""`score` agrees with scikit-learn."""

from collections.abc import Callable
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
    impostors, owners, _ = metrics.roc_curve(
        table["truth"] == table["candidate"], table["score"], drop_intermediate=False
    )
    return expected | {
        "auc": np.mean(aucs),
        "eer": np.interp(1, impostors + owners, impostors),
        "owners_accepted": owners[impostors <= false_accept].max(),
    }


@pytest.mark.parametrize(
    "rescale", [lambda it: it, lambda it: 1 + it * 1e-9, lambda it: np.exp(it - 300)]
)
def test_scores_of_any_size_get_scikit_learns_figures(
    table: Any, rescale: Callable[[Any], Any]
) -> None:
    table = table.assign(score=rescale(table["score"]))
    found = cursorprint.score(table, false_accept=0.05).figures
    for name, value in scikit_learns(table, 0.05).items():
        assert found[name] == pytest.approx(value, abs=1e-9), name
    for name in ("eer", "owners_accepted"):
        low, high = found[f"{name}_interval"]
        assert low < found[name] < high


def test_better_scores_have_a_lower_equal_error_rate_beyond_doubt(table: Any) -> None:
    better = table.assign(score=table["score"] + (table["truth"] == table["candidate"]))
    intervals = cursorprint.compare(table, pl.from_pandas(better[::-1]))["intervals"]
    assert intervals["eer"][1] < 0 < intervals["owners_accepted"][0]
    with pytest.raises(cursorprint.ReadError, match="no column `truth`"):
        cursorprint.score(table.drop(columns="truth"))
