"""Reading paths and tables, and what is computed from them."""

import pickle
import shutil
from pathlib import Path
from typing import Any
from uuid import UUID

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from conftest import ROOT, public, run

import cursorprint
from cursorprint import ReadError, ReadWarning

MOVES = {"t": [0, 16, 32, 48], "x": [1.0, 2.0, 4.0, 8.0], "y": [5, 5, 6, 6]}


def checksum(data: Any) -> str:
    return str(cursorprint.inspect(data)["checksum"])


def test_events_come_back_unchanged_through_every_kind_of_table(folder: Path) -> None:
    events = cursorprint.read(folder)
    words = ["user", "session", "event", "button"]
    frame, polars = events.to_pandas(), pl.DataFrame(events)
    tables = [
        events.to_reader(max_chunksize=999),
        frame,
        frame.astype(dict.fromkeys(words, "category")),
        frame.set_axis(np.arange(len(frame)) ** 2),
        polars,
        polars.with_columns(pl.col(words).cast(pl.Categorical)),
    ]
    for table in tables:
        assert cursorprint.read(table).equals(events)
    assert checksum(events) == run("inspect", folder)["checksum"]


@pytest.mark.filterwarnings("ignore::cursorprint.ReadWarning")
@pytest.mark.parametrize("name", ["sapimouse", "adserp", "paper-schema/mouse.parquet"])
def test_so_do_the_public_datasets(name: str) -> None:
    assert checksum(cursorprint.read(public(name))) == checksum(public(name))


@pytest.mark.filterwarnings("ignore::cursorprint.ReadWarning")
@pytest.mark.parametrize("name", ["rrweb.json", "jspsych.json", "psychopy.csv", "evtrack.csv"])
def test_so_do_sessions_of_nobody(name: str) -> None:
    path = ROOT / "tests/inputs" / name
    assert checksum(cursorprint.read(path)) == checksum(path)


def test_an_impostors_session_stays_a_claim(folder: Path, tmp_path: Path) -> None:
    for place in ("training_files/ann/own", "test_files/ann/theirs"):
        (tmp_path / place).parent.mkdir(parents=True)
        shutil.copy(folder / "simulated-01/session_32s.csv", tmp_path / place)
    (tmp_path / "public_labels.csv").write_text("filename,is_illegal\ntheirs,1\n")
    events = cursorprint.read(tmp_path)
    assert events["claim"].unique().to_pylist() == [None, "impostor"]
    assert checksum(events) == checksum(tmp_path)


def test_a_layouts_labels_reach_the_features() -> None:
    events = cursorprint.read(ROOT / "tests/inputs/nested", layout="{user}/{day}/{session}")
    days = cursorprint.features(events, set="paper")["day"]
    assert days.to_pylist() == ["day1", "day2"] * 2


def test_dates_long_identifiers_flags_and_lists_are_read() -> None:
    times = cursorprint.read(MOVES)["time_ms"]
    for unit in ("ms", "ns"):
        dated = pd.DataFrame(MOVES).assign(t=np.array(MOVES["t"], "M8[ms]").astype(f"M8[{unit}]"))
        assert cursorprint.read(dated)["time_ms"] == times
    people = [2**60, 2**60, 2**60 + 1, 2**60 + 1]
    assert cursorprint.inspect(MOVES | {"user": people})["users"] == 2
    held = cursorprint.read(MOVES | {"pressed": [False, True, True, False]})
    assert {"press", "release"} <= set(held["event"].to_pylist())
    assert cursorprint.read({name: [cells] for name, cells in MOVES.items()})["time_ms"] == times


def test_a_frames_named_index_is_read_and_an_unreadable_spare_column_is_passed_over() -> None:
    frame = pd.DataFrame(MOVES | {"notes": [1, "a", object(), None]}).set_index("t")
    assert cursorprint.read(frame).equals(cursorprint.read(MOVES))
    with pytest.raises(ReadError, match="column `notes`"):
        cursorprint.read(frame, user_column="notes")


def test_uuids_name_people_and_an_unused_column_may_hold_anything() -> None:
    people = [UUID(int=1), UUID(int=1), UUID(int=2), UUID(int=2)]
    expected = checksum(MOVES | {"user": list(map(str, people))})
    odd = [object(), {1}, 1j, 10**30]
    tables = [
        MOVES | {"user": people, "odd": odd, "note": 7},
        pd.DataFrame(MOVES | {"user": people, "odd": odd, "z": [1j] * 4}),
        pl.DataFrame(MOVES).with_columns(
            pl.Series("user", people, pl.Object), pl.Series("odd", [1] * 4, pl.Int128)
        ),
        pa.table(MOVES | {"user": pa.array([it.bytes for it in people], pa.uuid())}),
    ]
    assert [checksum(table) for table in tables] == [expected] * len(tables)


def test_a_frame_needs_no_arrow_interface_as_before_pandas_2_2(
    monkeypatch: pytest.MonkeyPatch,
) -> None:
    monkeypatch.delattr(pd.DataFrame, "__arrow_c_stream__", raising=False)
    assert checksum(pd.DataFrame(MOVES)) == checksum(MOVES)


def test_a_table_that_pandas_wrote_twice_or_gzipped_is_the_frame(tmp_path: Path) -> None:
    frame = pd.DataFrame(MOVES | {"user": "ann", "session": "a"})
    for _ in range(2):
        frame.to_parquet(tmp_path / "parts", partition_cols=["user"])
    frame.to_parquet(tmp_path / "df.parquet.gzip", compression="gzip")
    assert checksum(tmp_path / "parts") == checksum(tmp_path / "df.parquet.gzip") == checksum(frame)


def test_a_questions_answers_are_keyword_arguments() -> None:
    path = ROOT / "tests/inputs/person-code.csv"
    with pytest.raises(ReadError, match='give `user_column="participant_code"`') as raised:
        cursorprint.read(path)
    [question] = pickle.loads(pickle.dumps(raised.value)).questions
    assert question["columns"] == [{"name": "participant_code", "values": ["k3v9", "q7m2"]}]
    accounts = [cursorprint.inspect(path, **it["options"]) for it in question["answers"]]
    assert [it["sessions"] for it in accounts] == [2, 2, 2, 1]


def test_the_account_of_reading_names_each_column_and_each_loss() -> None:
    table = {"when": MOVES["t"], "x": [1, None, 4, 8], "y": MOVES["y"], "blob": [b"\xff"] * 4}
    with pytest.raises(ReadError, match="Name them with `time_column`"):
        cursorprint.read(table)
    with pytest.warns(ReadWarning, match="dropped 1 row") as warned:
        assert len(cursorprint.read(table, time_column="when")) == 3
    assert warned[0].filename == __file__
    [reading] = cursorprint.inspect(table, time_column="when")["readings"]
    assert (reading["columns"][0], reading["ignored"]) == (["when", "time"], ["blob"])


@pytest.mark.parametrize(
    ("data", "options", "kind", "message"),
    [
        ("no/such/folder", {}, FileNotFoundError, "no/such/folder"),
        (ROOT / "tests/inputs/bad-cell.csv", {}, ReadError, "line"),
        (ROOT / "tests/inputs/damaged-page.parquet", {}, ReadError, "Parquet"),
        (7, {}, TypeError, "a path or a table"),
        ({}, {}, ReadError, "no column"),
        (pa.table(MOVES)[:0], {}, ReadError, "no events"),
        (MOVES | {"x": [b"\xff"] * 4}, {}, ReadError, "column `x`"),
        (MOVES, {"colour": "red"}, TypeError, "colour"),
        (MOVES, {"time_unit": "days"}, ValueError, "days"),
        (MOVES, {"skip_flagged": True}, ValueError, "flagged"),
        (MOVES, {"set": "all"}, ValueError, "feature set"),
        (MOVES, {"window": 0}, ValueError, "window"),
        (MOVES, {"window": 1, "chunks": True}, ValueError, "not both"),
    ],
)
def test_bad_input_gets_a_clear_exception(
    data: Any, options: Any, kind: type[Exception], message: str, capfd: pytest.CaptureFixture[str]
) -> None:
    with pytest.raises(kind, match=message):
        cursorprint.features(data, **options)
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({}, ""),
        ({"window": 10}, "--window 10"),
        ({"set": "paper", "chunks": True}, "--set paper --chunks"),
    ],
)
def test_features_are_the_command_lines(folder: Path, options: Any, flags: str) -> None:
    found = cursorprint.features(cursorprint.read(folder).to_pandas(), **options)
    assert found.to_pylist() == run("features", folder, *flags.split())


def test_no_window_gives_no_row() -> None:
    assert cursorprint.features(MOVES, set="paper", window=10).shape == (0, 3 + 22)
    assert len(cursorprint.embed(MOVES, window=10)) == 0


@pytest.mark.parametrize("span", ["session", "recent"])
def test_a_sample_is_the_command_lines(folder: Path, tmp_path: Path, span: Any) -> None:
    recording = folder / "simulated-02/session_45s.csv"
    run("sample", recording, "--span", span, "-o", tmp_path / "a.cps")
    assert cursorprint.sample(recording, span=span) == (tmp_path / "a.cps").read_bytes()
    with pytest.raises(ValueError, match="has 8"):
        cursorprint.sample(folder)


def test_embeddings_lie_nearest_to_the_same_persons(
    folder: Path, matcher: cursorprint.Matcher
) -> None:
    points = cursorprint.embed(folder).to_pandas().filter(like="embedding_").to_numpy()
    own = matcher.embed(cursorprint.sample(cursorprint.cut(folder)[0]))
    np.testing.assert_allclose(points[0], own, atol=0.05)
    distances = np.linalg.norm(points[::2, None] - points[None, 1::2], axis=2)
    assert distances.argmin(axis=1).tolist() == [0, 1, 2, 3]
