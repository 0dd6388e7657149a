"""Prints the measurements as Markdown tables.

    table.py RESULTS.jsonl
"""

import json
import sys
from pathlib import Path
from statistics import mean, median, quantiles

OURS = "cursorprint"

# How a ratio is given: how many times faster we are, or our cost as a multiple or a share.
FASTER, COST, SHARE = "faster", "cost", "share"

FEW_LISTENED_FOR = ("listening-3", "3 people")

# Title, our job, the peer's job and name, and the kind of ratio.
ROWS = [
    ("The `paper` protocol", "paper", ("paper", "scikit-learn"), FASTER),
    ("Fit, the paper's shape", "fit-chunks", ("fit-chunks", "scikit-learn"), FASTER),
    ("The same", "fit-chunks", ("fit-chunks", "smartcore"), FASTER),
    ("The same, in wasm", "wasm-fit", ("fit-chunks", "scikit-learn"), FASTER),
    ("Fit, windows", "fit-windows", ("fit-windows", "scikit-learn"), FASTER),
    ("The same, two threads", "threads", ("threads", "one thread"), FASTER),
    ("Classify a window, in wasm", "classify", ("classify", "ml-random-forest"), FASTER),
    ("The listener", "listener", ("listener", "an empty listener"), COST),
    ("The collector's listener", "collector", ("collector", "an empty listener"), COST),
    ("A verdict, in wasm", "verdict", ("verdict", "a 60 Hz frame"), SHARE),
    ("The same, naming one of 96", "naming", ("verdict", "a 60 Hz frame"), SHARE),
    ("A visitor's minute on the main thread", "main-thread", ("main-thread", "rrweb"), COST),
    ("The same, in scripts alone", "main-scripts", ("main-scripts", "rrweb"), COST),
    ("The same", "main-scripts", ("main-scripts", "an empty listener"), COST),
    ("A second with a `verification` listener, 300 people", "listening-300", FEW_LISTENED_FOR, COST),
    ("The same, 10,000 people", "listening-10000", FEW_LISTENED_FOR, COST),
    ("A verification, in Node", "server", ("server", "JSON.parse"), COST),
    ("Features of a data frame", "python-features", ("python-features", "pandas"), FASTER),
    ("The same", "python-features", ("python-features", "pandas and numpy"), FASTER),
    ("The same, short sessions", "python-short", ("python-short", "pandas"), FASTER),
    ("The same", "python-short", ("python-short", "pandas and numpy"), FASTER),
    ("A verification, in Python", "python-verify", ("python-verify", "the Rust call"), COST),
    ("Search 100,000 simulated people", "search", ("search", "numpy"), FASTER),
]


def figure(value):
    return f"{value:.0f}" if value >= 100 else f"{value:#.3g}".rstrip(".")


def duration(seconds):
    scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "µs")
    return f"{figure(seconds * scale)} {unit}"


def side(measured):
    text = duration(median(measured["seconds"]))
    if top1 := measured.get("accuracy"):
        text += f", {mean(top1):.1%} ({100 * min(top1):.1f}–{100 * max(top1):.1f})"
    return text


def comparison(title, ours, peer, kind):
    pairs = [(our, their) for our in ours["seconds"] for their in peer["seconds"]]
    ratios = [their / our if kind == FASTER else our / their for our, their in pairs]
    ratio, (low, *_, high) = median(ratios), quantiles(ratios, n=10, method="inclusive")
    scale, unit = {FASTER: (1, "× as fast"), COST: (1, "× the time"), SHARE: (100, "%")}[kind]
    spread = f"**{figure(scale * ratio)}{unit}** ({figure(scale * low)}–{figure(scale * high)})"
    if peer.get("accuracy") and max(ours["accuracy"]) < min(peer["accuracy"]):
        spread = "**void: less accurate**"
    return [title, side(ours), f"{peer['who']}: {side(peer)}", spread]


def growth(few, many):
    def change(key, show):
        if few[key] is None:
            return ""
        return f"{show(few[key])} → {show(many[key])} ({many[key] / few[key]:.1f}×)"

    megabytes = (change(key, lambda it: f"{figure(it / 1e6)} MB") for key in ("memory", "size"))
    return [f"`{few['who']}`", change("seconds", duration), *megabytes]


def excess(call):
    """How many times as much a call's time grows as its job does."""
    (small, large), (few, many) = call["seconds"], call["sizes"]
    return large / small / (many / few if call["linear"] else 1)


def call_row(call):
    sizes = "{:,} → {:,} ".format(*call["sizes"]) + call["input"]
    times = " → ".join(map(duration, call["seconds"]))
    work = "Linear" if call["linear"] else "Constant"
    return [call["who"], f"`{call['call']}`", sizes, times, work, f"{excess(call):.2f}"]


def print_table(header, rows):
    if rows:
        print()
        for row in [header, ["---"] * len(header), *rows]:
            print("|", " | ".join(row), "|")


results = [json.loads(line) for line in Path(sys.argv[1]).read_text().splitlines()]
scaling = [result for result in results if result["job"] == "scaling"]
calls = [result for result in results if result["job"] == "call"]
found = {}
for result in (result for result in results if result not in scaling + calls):
    first = found.setdefault((result["job"], result["who"]), result)
    if first is not result:
        first["seconds"] += result["seconds"]
        first["accuracy"] += result["accuracy"]
print_table(
    ["Job", "Ours: time, top-1", "Peer: time, top-1", "Ratio"],
    [
        comparison(title, found[job, OURS], found[peer], kind)
        for title, job, peer, kind in ROWS
        if (job, OURS) in found and peer in found
    ],
)
print()
for result in found.values():
    if result.get("note"):
        print(f"- {result['job']}: {result['note']}")

print_table(
    ["Through", "Call", "Input", "Time", "The job", "Excess"],
    list(map(call_row, sorted(calls, key=excess, reverse=True))),
)

if scaling:
    few, many = scaling[: len(scaling) // 2], scaling[len(scaling) // 2 :]
    people = f"{few[0]['people']:,} → {many[0]['people']:,} simulated people"
    print_table([people, "Time", "Peak memory", "Model file"], list(map(growth, few, many)))
