"""`Guard` and `sql_store`. The rules themselves are tested in Rust."""

import json
import os
import sqlite3
import subprocess
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any
from urllib.request import Request, urlopen

import pytest

import cursorprint
from cursorprint import Guard, Store


def query(file: Path, sql: str, values: Sequence[object]) -> list[Any]:
    with closing(sqlite3.connect(file, timeout=60)) as database, database:
        return database.execute(sql, values).fetchall()


@pytest.fixture
def store(tmp_path: Path, samples: list[bytes]) -> Store:
    """It knows Ada, whose later sample is the first."""
    store = cursorprint.sql_store(partial(query, tmp_path / "guard.sqlite"))
    guard = Guard.open(store, now=lambda: 1234)
    assert guard.agree("ada")
    assert guard.check("ada", "enrolling", "order", samples[1]).ask
    assert guard.proven("ada", "enrolling", "order").enrolled
    return store


def test_each_call_gives_its_answer(store: Store, samples: list[bytes]) -> None:
    guard = Guard.open(store, shadow=True, false_accept=0.05, now=lambda: 2345.0)
    assert guard.observe("ada", "home", memoryview(samples[0]))
    check = guard.check("ada", "home", "order", samples[0], against="remote")
    assert (check.ask, check.would_ask, check.false_accept, check.at) == (True, False, 0.05, 2345)
    assert guard.checks("ada")[0] == check
    assert guard.check("ada", "home", "next", None).reason == "no-sample"
    assert guard.report().reasons == {"shadow": 1, "no-sample": 1, "still-learning": 1}
    assert guard.calibrate() == cursorprint.Adoption(False, None, None)
    [setup] = guard.setups("ada")
    assert (setup.first_used, setup.last_used) == (1234, 2345)
    assert guard.revoke("ada", setup.id) and guard.status("ada").asks == "still-learning"
    assert guard.withdraw("ada") and list(store.keys()) == []


def test_calibrating_gives_rates(store: Store, templates: list[bytes]) -> None:
    guard = Guard.open(store)
    for place, template in enumerate(templates[1:]):
        guard.agree(str(place), template=template)
    before = guard.calibrate().before
    assert before and before.accounts == guard.report().rates[0].accounts == len(templates)


def test_of_six_copies_in_six_threads_one_is_accepted(store: Store, samples: list[bytes]) -> None:
    check = partial(Guard.open(store).check, "ada", action="a", sample=samples[0], against="remote")
    with ThreadPoolExecutor(6) as threads:
        assert sorted(it.ask for it in threads.map(check, "abcdef")) == [False] + [True] * 5


def test_mistakes_and_failures_raise(store: Store, samples: list[bytes], tmp_path: Path) -> None:
    guard = Guard.open(store)
    with pytest.raises(TypeError, match="no truth value"):
        bool(guard.check("ada", "home", "order", None))
    with pytest.raises(ValueError, match="must not be empty"):
        guard.check("ada", "", "order", samples[0])
    with pytest.raises(ValueError, match="milliseconds"):
        Guard.open(store, now=time.time)
    query(tmp_path / "guard.sqlite", "DROP TABLE cursorprint", ())
    with pytest.raises(sqlite3.OperationalError):
        guard.check("ada", "home", "next", samples[0])


def test_the_service_shares_the_table(store: Store, samples: list[bytes], tmp_path: Path) -> None:
    command = "cursorprint guard --json --listen 127.0.0.1:0 --database guard.sqlite".split()
    env = os.environ | {"CURSORPRINT_TOKEN": "test"}
    with subprocess.Popen(command, cwd=tmp_path, env=env, stdout=subprocess.PIPE) as service:
        try:
            assert service.stdout
            address = json.loads(service.stdout.readline())["address"]
            address += "/accounts/ada/check?signIn=home&action=order&against=remote"
            answer = urlopen(Request(address, samples[0], {"Authorization": "Bearer test"}))
            assert json.load(answer)["reason"] == "recognised"
        finally:
            service.terminate()
    assert Guard.open(store).check("ada", "home", "order", None, against="remote").repeated
