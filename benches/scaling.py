"""How time, memory and model size grow with ten times the people, who are simulated.

    scaling.py CURSORPRINT
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

PEOPLE = [566, 5660]
SECONDS = 30
COMMANDS = ["train --set paper", "train --set full", "eval --protocol paper"]
BYTES_IN_RSS_UNIT = 1 if sys.platform == "darwin" else 1024


def run(*arguments):
    """The seconds and peak bytes of memory that a command takes."""
    start = perf_counter()
    process = subprocess.Popen([sys.argv[1], *map(str, arguments)], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{process.args} failed")
    return perf_counter() - start, usage.ru_maxrss * BYTES_IN_RSS_UNIT


for people in PEOPLE:
    with TemporaryDirectory() as scratch:
        data, model = Path(scratch, "people"), Path(scratch, "model.cpm")
        run("simulate", "--people", people, "--seconds", SECONDS, "--output", data)
        for command in COMMANDS:
            trains = command.startswith("train")
            seconds, memory = run(*command.split(), data, *(["--output", model] if trains else []))
            size = model.stat().st_size if trains else None
            measured = {"seconds": seconds, "memory": memory, "size": size}
            print(json.dumps({"job": "scaling", "who": command, "people": people, **measured}))
