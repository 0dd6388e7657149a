"""`Matcher`, and that it agrees with Node and the command line on the same bytes."""

import dataclasses
import json
import multiprocessing
import pickle
import subprocess
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from conftest import ROOT, run

import cursorprint
from cursorprint import Arrival, Matcher, Refusal

# Enrols and calibrates for Python to open, and verifies with what each of the three wrote.
IN_NODE = """
import { readFileSync, writeFileSync } from 'node:fs';
import { Matcher } from 'cursorprint/server';

const path = (name) => `${process.argv[1]}/${name}`;
const read = (name) => readFileSync(path(name));
const shipped = await Matcher.load();
writeFileSync(path('node.cpt'), shipped.enrol(read('first.cps')));
const site = Array.from({ length: 10 }, (_, at) => read(`site/${at}.cpt`));
writeFileSync(path('node.cpm'), shipped.calibrate(site).model);
const answers = [];
for (const [sample, template, model] of JSON.parse(process.argv[2])) {
  const matcher = await Matcher.load({ model: read(model) });
  const answer = matcher.verify(read(sample), read(template), { against: 'remote' });
  answers.push({ ...answer, template: undefined });
}
console.log(JSON.stringify(answers));
"""


def test_python_node_and_the_command_line_agree_and_open_each_others_files(
    matcher: Matcher, samples: list[bytes], templates: list[bytes], tmp_path: Path
) -> None:
    files = {f"site/{at}.cpt": template for at, template in enumerate(templates)}
    files |= dict(zip(["owner.cps", "first.cps", "other.cps"], samples, strict=False))
    files |= {"python.cpt": templates[0], "python.cpm": matcher.calibrate(templates).model}
    (tmp_path / "site").mkdir()
    for name, contents in files.items():
        (tmp_path / name).write_bytes(contents)
    run("enrol", tmp_path / "first.cps", "--template", tmp_path / "cli.cpt")
    run("calibrate", tmp_path / "site", "-o", tmp_path / "cli.cpm")
    cases = [
        (sample, f"{maker}.cpt", f"{maker}.cpm")
        for maker in ("python", "node", "cli")
        for sample in ("owner.cps", "other.cps")
    ]
    node = ["node", "--input-type=module", "--eval", IN_NODE, str(tmp_path), json.dumps(cases)]
    accepted = []
    for case, nodes in zip(cases, json.loads(subprocess.check_output(node, cwd=ROOT)), strict=True):
        sample, template, model = (tmp_path / name for name in case)
        claim = sample.read_bytes(), template.read_bytes()
        ours = Matcher.load(model).verify(*claim, against="remote")
        flags = ["--template", template, "--model", model, "--against", "remote"]
        for theirs in (nodes, run("verify", sample, *flags)):
            assert (ours.decision, ours.model) == (theirs["decision"], theirs["model"])
            assert np.float32(ours.score) == np.float32(theirs["score"])
        accepted.append(ours.decision == "accept")
    assert accepted == [True, False] * 3


def test_a_refusal_has_a_reason_and_survives_pickling(
    matcher: Matcher, samples: list[bytes], templates: list[bytes]
) -> None:
    with pytest.raises(Refusal, match="^there is too little") as short:
        matcher.enrol(cursorprint.sample(cursorprint.simulate(1, [2])))
    copy = pickle.loads(pickle.dumps(short.value))
    assert copy.reason == "too-little-movement" and copy.seconds_needed > 0
    with pytest.raises(Refusal) as other:
        matcher.enrol(samples[2], templates[0])
    assert (other.value.reason, other.value.seconds_needed) == ("another-hand", None)
    assert matcher.inspect(matcher.enrol(samples[2], templates[0], force=True)).sessions == 2
    assert matcher.inspect(matcher.enrol(samples[2], templates[0], replace=True)).sessions == 1


def test_a_template_learns_unless_told_not_to(
    matcher: Matcher, samples: list[bytes], templates: list[bytes]
) -> None:
    results = [matcher.verify(samples[0], templates[0], learn=it) for it in (True, False)]
    assert [matcher.inspect(it.template).sessions for it in results] == [2, 1]


def test_a_verification_cannot_be_mistaken_for_true(
    matcher: Matcher, samples: list[bytes], templates: list[bytes]
) -> None:
    with pytest.raises(TypeError, match="decision"):
        bool(matcher.verify(samples[2], templates[0]))


def test_joined_samples_hold_the_movement_of_each(matcher: Matcher, templates: list[bytes]) -> None:
    windows = cursorprint.cut(cursorprint.simulate(1), window=15, sessions="*1min")[:2]
    first, second = map(cursorprint.sample, windows)
    joined = matcher.join([Arrival(first, 0), Arrival(second, 20_000.5)])
    assert joined == matcher.join([(first, 0), {"sample": second, "received_at": 20_000}])
    assert matcher.verify(joined, templates[0]).seconds == pytest.approx(30, abs=1)
    now = datetime.now(UTC).replace(microsecond=0)
    assert joined == matcher.join([(first, now), (second, now + timedelta(seconds=20))])
    with pytest.raises(ValueError, match="in seconds"):
        matcher.join([(first, now.timestamp())])
    with pytest.raises(ValueError, match="received_at"):
        matcher.join([(first, float("nan"))])


def test_calibrating_reports_what_measuring_finds(matcher: Matcher, templates: list[bytes]) -> None:
    site = matcher.calibrate(iter(templates))
    assert site.report.before == matcher.measure(templates)
    assert site.report.after.remote.impostors_accepted.claims > 0
    assert pickle.loads(pickle.dumps(Matcher.load(site.model))).id == site.report.after.model
    with pytest.raises(ValueError, match="at least 8 accounts"):
        matcher.calibrate(templates[:3])
    with pytest.raises(ValueError, match=r"templates\[1\]"):
        matcher.measure([templates[0], b"junk"])


def test_bad_arguments_are_named(
    matcher: Matcher, samples: list[bytes], templates: list[bytes]
) -> None:
    good: dict[str, Any] = {"sample": memoryview(samples[0]), "template": bytearray(templates[0])}
    cases: list[tuple[dict[str, Any], type[Exception], str]] = [
        ({"sample": samples[0][:-1]}, ValueError, "sample"),
        ({"sample": bytes(50_000_000)}, ValueError, "sample"),
        ({"sample": "text"}, TypeError, "sample must be bytes"),
        ({"template": samples[0]}, ValueError, "template"),
        ({"template": None}, TypeError, "template must be bytes"),
        ({"against": "nobody"}, ValueError, "against"),
        ({"false_accept": float("nan")}, ValueError, "share of impostors"),
        ({"learn": "no"}, TypeError, "bool"),
    ]
    for change, kind, message in cases:
        with pytest.raises(kind, match=message):
            matcher.verify(**good | change)
    with pytest.raises(ValueError, match="model"):
        Matcher.load(b"junk")
    assert matcher.verify(**good).decision == "accept"


def test_threads_share_a_matcher(
    matcher: Matcher, samples: list[bytes], templates: list[bytes]
) -> None:
    def verify(sample: bytes) -> object:
        return dataclasses.replace(matcher.verify(sample, templates[0]), template=b"")

    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(verify, samples * 5)) == list(map(verify, samples)) * 5


def test_a_forked_worker_can_make_long_calls(matcher: Matcher, templates: list[bytes]) -> None:
    expected = matcher.measure(templates)
    with multiprocessing.get_context("fork").Pool(1) as workers:
        assert workers.apply_async(matcher.measure, [templates]).get(timeout=300) == expected
