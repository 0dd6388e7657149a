"""Prints, as JSON, the moves that HumanCursor or pyclick makes through a list of targets.

Usage: curves.py GENERATOR SEED < targets.json. The libraries run unchanged, against a stand-in
for the desktop or the WebDriver that notes where they put the pointer and how long they sleep.
"""

import json
import random
import sys
from collections.abc import Callable, Sequence
from typing import Any
from unittest.mock import Mock

import numpy as np

Point = list[int]
SCREEN = (1920, 1080)


class Desktop:
    """The part of PyAutoGUI that the libraries call."""

    PAUSE = 0.0

    def __init__(self, start: Point) -> None:
        self.points = [start]

    def size(self) -> tuple[int, int]:
        return SCREEN

    def position(self) -> Point:
        return self.points[-1]

    def moveTo(self, point: Sequence[float]) -> None:  # noqa: N802
        self.points.append([int(point[0]), int(point[1])])

    def move_by_offset(self, x: int, y: int) -> None:
        """As in Selenium's ActionChains."""
        self.moveTo([self.position()[0] + x, self.position()[1] + y])

    def perform(self) -> None:
        """As in Selenium's ActionChains."""


class Driver:
    """The part of a Selenium driver that HumanCursor calls."""

    def get_window_size(self) -> dict[str, int]:
        return {"width": SCREEN[0], "height": SCREEN[1]}


def mover(generator: str, desktop: Desktop) -> Callable[[Point], object]:
    """Imports the libraries only once the stand-ins are in place: they look for a display."""
    modules: dict[str, Any] = sys.modules
    modules["pyautogui"] = desktop
    selenium = Mock(Chrome=Driver, Edge=Mock, Firefox=Mock, Safari=Mock)
    selenium.ActionChains.return_value = desktop
    for name in ("", ".common.action_chains", ".remote.webelement"):
        modules[f"selenium.webdriver{name}"] = selenium
    modules["selenium.common.exceptions"] = selenium

    from humancursor import SystemCursor, WebCursor
    from pyclick import HumanClicker

    web = WebCursor(Driver()).human
    movers: dict[str, Callable[[Point], object]] = {
        "humancursor": SystemCursor().move_to,
        "humancursor-steady": lambda to: SystemCursor().move_to(to, steady=True),
        "humancursor-web": lambda to: web.move_to(to, list(desktop.position())),
        "pyclick": HumanClicker().move,
        "pyclick-quick": lambda to: HumanClicker().move(to, random.uniform(0.3, 1.2)),
    }
    return movers[generator]


def main(generator: str, seed: int) -> None:
    random.seed(seed)
    np.random.seed(seed)
    start, *targets = json.load(sys.stdin)
    desktop = Desktop(start)
    move_to = mover(generator, desktop)
    moves = []
    for target in targets:
        desktop.points, desktop.PAUSE = [desktop.position()], 0.0
        move_to(target)
        moves.append({"points": desktop.points[1:], "sleepMs": desktop.PAUSE * 1000})
    json.dump(moves, sys.stdout)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
