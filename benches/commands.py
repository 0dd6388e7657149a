"""The processor time of two commands on real data, which have no peer.

Usage: commands.py CURSORPRINT DATA
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

ROUNDS = 7


def processor_seconds(*arguments: str | Path) -> float:
    before = os.times()
    subprocess.run([sys.argv[1], *arguments], check=True, capture_output=True)
    after = os.times()
    return sum(after[2:4]) - sum(before[2:4])


with TemporaryDirectory() as scratch:
    data, model = Path(sys.argv[2]), Path(scratch, "model.cpm")
    subprocess.run(["tar", "-xf", data / "sites.tar.xz", "-C", scratch, "sites/survey"], check=True)
    commands: dict[str, list[str | Path]] = {
        "train on SapiMouse": ["train", data / "sapimouse", "--sessions", "*3min", "-o", model],
        "claims on survey": ["eval", Path(scratch, "sites/survey"), "--protocol", "claims"],
    }
    for job, arguments in commands.items():
        seconds = [processor_seconds(*arguments) for _ in range(ROUNDS)]
        note = f"{median(seconds):.2f} s ({min(seconds):.2f}–{max(seconds):.2f})"
        print(json.dumps({"job": job, "who": "cursorprint", "seconds": seconds, "note": note}))
