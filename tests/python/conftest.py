"""Simulated people, and the command line, which must be on the path."""

import json
import os
import subprocess
from pathlib import Path
from typing import Any

import pytest

import cursorprint

ROOT = Path(__file__).parents[2]


def run(*arguments: object) -> Any:
    """The JSON that a command prints: one value, or a list of those on several lines."""
    words = ["cursorprint", *map(str, arguments), "--json"]
    values = [json.loads(it) for it in subprocess.check_output(words, text=True).splitlines()]
    return values[0] if len(values) == 1 else values


def public(path: str) -> Path:
    found = Path(os.environ.get("CURSORPRINT_DATA", ROOT)) / path
    if not found.exists():
        pytest.skip(f"CURSORPRINT_DATA has no {path}")
    return found


@pytest.fixture(scope="session")
def folder(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """Four people, with a session of 45 s and one of 32 s."""
    folder = tmp_path_factory.mktemp("data") / "people"
    run("simulate", "--people", 4, "--seconds", "45,32", "-o", folder)
    return folder


@pytest.fixture(scope="session")
def matcher() -> cursorprint.Matcher:
    return cursorprint.Matcher.load()


@pytest.fixture(scope="session")
def samples() -> list[bytes]:
    """Each of ten people's short session, and then their long one."""
    return [cursorprint.sample(it) for it in cursorprint.cut(cursorprint.simulate(people=10))]


@pytest.fixture(scope="session")
def templates(matcher: cursorprint.Matcher, samples: list[bytes]) -> list[bytes]:
    return [matcher.enrol(sample) for sample in samples[1::2]]
