"""The example runs, and `score` agrees with scikit-learn. Needs `cursorprint` on the path."""

import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn import metrics

EXAMPLE = Path(__file__).parents[2] / "examples" / "own_model.py"


class Scores(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def run_here(self, *command: str | Path) -> str:
        return subprocess.check_output(command, cwd=self.folder, text=True)

    def assert_equal_to_scikit_learns(self, file: str) -> None:
        table = pd.read_csv(self.folder / file)
        wide = table.pivot(index=["probe", "truth"], columns="candidate", values="score")
        truth, first = wide.index.get_level_values("truth"), wide.idxmax(axis=1)
        macro = metrics.precision_recall_fscore_support(
            truth, first, average="macro", zero_division=0
        )
        expected = {
            f"top{k}": metrics.top_k_accuracy_score(truth, wide, k=k, labels=wide.columns)
            for k in (1, 3, 5)
        }
        expected |= dict(zip(["precision", "recall", "f1"], macro[:3], strict=True))
        aucs = [metrics.roc_auc_score(truth == name, wide[name]) for name in truth.unique()]
        expected["auc"] = np.mean(aucs)
        found = json.loads(self.run_here("cursorprint", "score", file, "--json"))
        for metric, value in expected.items():
            self.assertAlmostEqual(found[metric], value, delta=1e-9, msg=metric)

    def test_the_example_gives_a_plot_and_scikit_learns_metrics(self) -> None:
        self.run_here("cursorprint", "simulate", "--people", "8", "--seconds", "45,32")
        self.assertIn(
            "8 simulated people", self.run_here(sys.executable, EXAMPLE, "simulated", "r")
        )
        self.assertTrue((self.folder / "r/differences.png").read_bytes().startswith(b"\x89PNG"))
        self.assert_equal_to_scikit_learns("r/yours.csv")

    def test_so_do_poor_scores_of_any_size_with_people_who_are_never_true(self) -> None:
        random = np.random.default_rng(0)
        rows = [
            (probe, f"p{truth}", f"p{candidate}", random.normal(float(truth == candidate)))
            for probe, truth in enumerate(random.integers(9, size=200))
            for candidate in range(12)
        ]
        table = pd.DataFrame(rows, columns=["probe", "truth", "candidate", "score"])
        for scores in (table["score"], 1 + table["score"] * 1e-9, np.exp(table["score"] - 300)):
            shuffled = table.assign(score=scores).sample(frac=1, random_state=0)
            shuffled.to_csv(self.folder / "scores.csv", index=False)
            self.assert_equal_to_scikit_learns("scores.csv")
