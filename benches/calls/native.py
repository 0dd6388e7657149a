"""Every call of the Python package, and every command that works on data.

Usage: native.py FOLDER CURSORPRINT
"""

import json
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from time import perf_counter

import cursorprint

FOLDER = Path(sys.argv[1])
SIZES = {
    "minutes": (1, 60),
    "people": (3, 10_000),
    "accounts": (10, 10_000),
    "samples": (10, 600),
    "recordings": (40, 4000),
    "scores": (400, 4_000_000),
}
OWNER = "simulated-01"

# A call, the input that it gets more of, whether it has to work through all of that, and the job.
Row = tuple[str, str, bool, Callable[[], object]]


def timed(job: Callable[[], object]) -> float:
    """The mean time of a job, over a fifth of a second or a single run."""
    start, runs = perf_counter(), 0
    while runs == 0 or perf_counter() - start < 0.2:
        job()
        runs += 1
    return (perf_counter() - start) / runs


def session(minutes: int) -> Path:
    return FOLDER / f"sessions/{OWNER}/session_{minutes}min.csv"


def python_calls(size: int) -> Iterator[Row]:
    minutes, _, accounts, samples, recordings, _ = (it[size] for it in SIZES.values())
    matcher, template = cursorprint.Matcher.load(), None
    for minute in cursorprint.cut(session(60), window=50)[:minutes]:
        template = matcher.enrol(cursorprint.sample(minute), template, force=True)
    assert template
    sample, events = cursorprint.sample(session(1)), cursorprint.read(session(minutes))
    pieces = cursorprint.cut(session(60), window=5)[:samples]
    visit = [(cursorprint.sample(it), 5000 * place) for place, it in enumerate(pieces)]
    site = [path.read_bytes() for path in (FOLDER / f"{accounts}-templates").iterdir()]
    yield "Matcher.load", "minutes", False, cursorprint.Matcher.load
    yield "enrol", "minutes", False, lambda: matcher.enrol(sample, template, force=True)
    yield "verify", "minutes", False, lambda: matcher.verify(sample, template)
    yield "Matcher.inspect", "minutes", False, lambda: matcher.inspect(template)
    yield "Matcher.embed", "minutes", False, lambda: matcher.embed(sample)
    yield "join", "samples", True, lambda: matcher.join(visit)
    yield "measure", "accounts", True, lambda: matcher.measure(site)
    yield "calibrate", "accounts", True, lambda: matcher.calibrate(site)
    yield "sample", "minutes", True, lambda: cursorprint.sample(events)

    data = FOLDER / f"{recordings}-recordings"
    table = cursorprint.read(data)
    yield "simulate", "recordings", True, lambda: cursorprint.simulate(recordings // 2, [40, 20])
    yield "read", "recordings", True, lambda: cursorprint.read(data)
    for call in (cursorprint.inspect, cursorprint.cut, cursorprint.features, cursorprint.embed):
        yield call.__name__, "recordings", True, partial(call, table)
    yield "evaluate", "recordings", True, lambda: cursorprint.evaluate(table, protocol="claims")


def commands(size: int) -> Iterator[Row]:
    minutes, people, accounts, _, recordings, _ = (it[size] for it in SIZES.values())
    data, out, scores = FOLDER / f"{recordings}-recordings", FOLDER / "out", FOLDER / "s.parquet"
    gallery = shutil.copy(FOLDER / f"{people}.cpg", FOLDER / "gallery.cpg")
    known = ["--gallery", gallery]
    rows: list[tuple[str, str, list[object]]] = [
        ("simulate", "recordings", ["--people", recordings // 2, "--seconds", "40,20", "-o", out]),
        ("inspect", "recordings", [data]),
        ("features", "recordings", [data]),
        ("defend", "recordings", [data, "--defence", "shield", "-o", out]),
        ("train", "recordings", [data, "-o", out]),
        ("eval", "recordings", [data]),
        ("eval --protocol paper", "recordings", [data]),
        ("eval --protocol unseen", "recordings", [data]),
        ("eval --protocol visits", "recordings", [data]),
        ("eval --protocol claims", "recordings", [data, "--scores", scores]),
        ("score", "scores", [scores]),
        ("compare", "scores", [scores, scores]),
        ("sample", "minutes", [session(minutes), "-o", out]),
        ("calibrate", "accounts", [FOLDER / f"{accounts}-templates", "-o", out]),
        ("people", "people", [gallery]),
        ("identify", "people", [session(1), *known]),
        ("verify", "people", [session(1), "--user", OWNER, *known]),
        ("enrol", "people", [session(1), "--user", "new", "--replace", "-o", gallery]),
    ]

    def run(arguments: list[object]) -> None:
        if out.is_dir():
            shutil.rmtree(out)
        out.unlink(missing_ok=True)
        subprocess.run([sys.argv[2], *map(str, arguments)], check=True, capture_output=True)

    # Each command reads its whole input.
    for call, kind, arguments in rows:
        yield call, kind, True, partial(run, [*call.split(), *arguments])


for who, rows in {"Python": python_calls, "Command line": commands}.items():
    small, large = ([(*row[:3], timed(row[3])) for row in rows(size)] for size in (0, 1))
    for (call, kind, linear, seconds), (*_, later) in zip(small, large, strict=True):
        row = {"job": "call", "who": who, "call": call, "input": kind, "linear": linear}
        print(json.dumps(row | {"sizes": SIZES[kind], "seconds": [seconds, later]}))
