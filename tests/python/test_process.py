"""What the package does to the process that holds it."""

import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

BACK_END = """
import sys, cursorprint
matcher = cursorprint.Matcher.load()
sample = open({path!r}, "rb").read()
assert matcher.verify(sample, matcher.enrol(sample)).reason == "replayed"
assert not {{"numpy", "pyarrow"}} & sys.modules.keys()
"""

DAEMON = """
import threading, time, cursorprint
events = cursorprint.simulate(people=4, seconds=[45, 32])
frame = events[:20].to_pandas().assign(notes=[[it] for it in range(20)])
def work():
    while True:
        {call}
for _ in range(8):
    threading.Thread(target=work, daemon=True).start()
time.sleep(0.5)
"""


def python(code: str) -> None:
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.fixture
def back_end(samples: list[bytes], tmp_path: Path) -> str:
    (tmp_path / "sample").write_bytes(samples[1])
    return BACK_END.format(path=str(tmp_path / "sample"))


def test_a_back_end_imports_neither_numpy_nor_pyarrow(back_end: str) -> None:
    python(back_end)


@pytest.mark.skipif(not find_spec("_testcapi"), reason="this Python has no _testcapi")
def test_a_back_end_runs_in_a_sub_interpreter_as_under_mod_wsgi(back_end: str) -> None:
    python(f"import _testcapi; assert _testcapi.run_in_subinterp({back_end!r}) == 0")


@pytest.mark.parametrize(
    "call",
    [
        "cursorprint.read(events[:20])",
        "cursorprint.inspect(frame)",
        "cursorprint.features(events, progress=lambda *_: time.sleep(0.01))",
        "cursorprint.evaluate(events, protocol='claims', report=False)",
    ],
)
def test_python_exits_while_daemon_threads_are_at_work(call: str) -> None:
    python(DAEMON.format(call=call))
