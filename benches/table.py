"""Prints the measurements as a Markdown table, and fails if a call outgrows its job.

    table.py RESULTS.jsonl
"""

import json
import sys
from pathlib import Path
from statistics import mean, median, quantiles

OURS = "cursorprint"

# How a ratio is given: how many times faster we are, or our cost as a multiple or a share.
FASTER, COST, SHARE = "faster", "cost", "share"

# A call of the wrong order has an excess of 60 or more, less its fixed cost. One of the right order
# can reach 8, since a template of an hour has five parts where that of a minute has one.
MOST_EXCESS = 12

# Title, our job, the peer's job and name, and the kind of ratio.
ROWS = [
    ("The `paper` protocol", "paper", ("paper", "scikit-learn"), FASTER),
    ("Features of a data frame", "python-features", ("python-features", "pandas and numpy"), FASTER),
    ("Search 100,000 simulated people", "search", ("search", "numpy"), FASTER),
    ("A visitor's minute on the main thread", "main-thread", ("main-thread", "rrweb"), COST),
    ("The same, in scripts alone", "main-scripts", ("main-scripts", "rrweb"), COST),
    ("A verdict, in wasm", "verdict", ("verdict", "a 60 Hz frame"), SHARE),
    ("A verification, in Node", "server", ("server", "JSON.parse"), COST),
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


def excess(call):
    """How many times as much a call's time grows as its job does."""
    (small, large), (few, many) = call["seconds"], call["sizes"]
    return large / small / (many / few if call["linear"] else 1)


def growth(call):
    sizes = "{:,} → {:,} ".format(*call["sizes"]) + call["input"]
    times = " → ".join(map(duration, call["seconds"]))
    return f"{call['who']}, `{call['call']}`: {sizes} take {times}, an excess of {excess(call):.1f}"


def print_table(header, rows):
    if rows:
        print()
        for row in [header, ["---"] * len(header), *rows]:
            print("|", " | ".join(row), "|")


results = [json.loads(line) for line in Path(sys.argv[1]).read_text().splitlines()]
calls = [result for result in results if result["job"] == "call"]
found = {}
for result in (result for result in results if result["job"] != "call"):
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

if calls:
    print(f"- the worst of {len(calls)} calls: {growth(max(calls, key=excess))}")
if outgrown := [growth(call) for call in calls if excess(call) > MOST_EXCESS]:
    sys.exit("\n".join(["These calls grow faster than their jobs:", *outgrown]))
