"""The code in the docs and the example run as they stand."""

import os
import re
import subprocess
import sys
from pathlib import Path

from conftest import ROOT


def python(folder: Path, *arguments: str | Path) -> str:
    return subprocess.check_output([sys.executable, *arguments], cwd=folder, text=True)


def snippets(text: str) -> str:
    return "\n".join(re.findall(r"```python\n(.*?)```", text, re.DOTALL))


def test_the_readmes_example_accepts_the_owner(tmp_path: Path) -> None:
    code = snippets((ROOT / "README.md").read_text())
    assert python(tmp_path, "-c", code).startswith("accept\n")


def test_the_guide_to_research_runs(folder: Path, tmp_path: Path) -> None:
    (tmp_path / "people").symlink_to(folder)
    guide = (ROOT / "docs/python.md").read_text().partition("## Events and features")[2]
    python(tmp_path, "-c", snippets(guide))
    assert (tmp_path / "det.svg").read_text().startswith("<svg")


def test_the_study_gives_its_figures_and_a_plot(folder: Path, tmp_path: Path) -> None:
    printed = subprocess.check_output(
        [sys.executable, ROOT / "examples/study.py"],
        cwd=tmp_path,
        env=os.environ | {"STUDY_DATA": str(folder)},
        text=True,
    )
    assert "4 simulated people, the paper's experiment" in printed
    assert all(name in printed for name in ("Hold time", "Paper", "Manhattan"))
    assert (tmp_path / "det.png").read_bytes().startswith(b"\x89PNG")
