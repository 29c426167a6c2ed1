# SPDX-License-Identifier: GPL-3.0-or-later
"""The Unity package in data/unity. Its uploads to a real server are in test_sinks.py."""

import json
import random
import re

import numpy
import pytest
from devices import ROOT, WARM_UP, Device, compile_recorder

PACKAGE = ROOT / "data" / "unity"
CHECKS = re.findall(r"public static void (\w+)", (ROOT / "tests" / "recorder" / "Checks.cs").read_text())


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    return compile_recorder(tmp_path_factory.mktemp("recorder"))


@pytest.fixture
def device(program, tmp_path):
    return Device(program, tmp_path / "device")


@pytest.mark.parametrize("name", CHECKS)
def test_check(device, name):
    device.run(name)


def test_a_summary_holds_every_figure_also_in_german(device):
    frames = [0.25 + i / 10 for i in random.Random(1).sample(range(600), 600)]
    build = 'ü "1.5"\\\n\t🙂'

    done = device.record([(build, "p1", 2, WARM_UP + frames + [999] * 5)], allocated=48, env={"LC_ALL": "de_DE.UTF-8"})

    assert done.stdout == ",\n"
    [run] = device.read_waiting()
    assert re.fullmatch("[0-9a-f]{32}", run.pop("event_id"))
    assert 0 < run.pop("memory_mb") < 100
    assert run == {
        "build": build, "pair_id": "p1", "order": 2, "scenario": "combat", "scene": "arena", "device": "Pixel 8",
        "platform": "Android", "origin": "device", "p95_ms": pytest.approx(sorted(frames)[570 - 1]), "samples": 600,
        "expected_samples": 600, "frame_budget_ms": 1000 / 60, "scene_load_ms": 1234.5,
        "over_budget_share": sum(frame > 1000 / 60 for frame in frames) / 600,
        "gc_alloc_bytes": 600 * 48, "gc_alloc_available": True}


def test_an_early_end_keeps_the_expected_count_and_ranks_what_there_is(device):
    generator = random.Random(2)
    captures = [[generator.uniform(5, 40) for _ in range(count)] for count in (1, 2, 19, 20, 21, 60, 100, 599)]

    device.record([("a", "p1", 1, WARM_UP + frames) for frames in captures])

    for frames, run in zip(captures, device.read_waiting(), strict=True):
        assert run["p95_ms"] == pytest.approx(numpy.percentile(frames, 95, method="inverted_cdf"))
        assert (run["samples"], run["expected_samples"]) == (len(frames), 600)
        assert run["gc_alloc_available"] is False and "gc_alloc_bytes" not in run


def test_tare_reads_a_spool_with_runs_that_fell_short(device, tare):
    whole = [16] * 600
    captures = {"whole": whole, "short": [16] * 300, "broken": ["NaN", -1, "Infinity"] * 100 + [16] * 300, "none": []}
    device.record([("a", pair, 1, WARM_UP + whole) for pair in captures])
    device.record([("b", pair, 2, WARM_UP + frames) for pair, frames in captures.items()])

    tare.run("import", device.waiting)

    assert [run["samples"] for run in device.read_waiting()] == [600] * 5 + [300, 300, 0]
    [row] = tare.report("compare", "@a", "@b")["rows"]
    assert (row["bootstrap"]["pairs"], row["bootstrap"]["excluded"], row["bootstrap"]["coverage"]) == (3, 1, 0.5)


def test_the_package_is_complete():
    """Unity ignores whatever has no .meta file in a package from git, and all below a folder whose name ends in ~."""
    imported = [path for path in PACKAGE.rglob("*") if "~" not in str(path.relative_to(PACKAGE))]
    metas = [path for path in imported if path.suffix == ".meta"]
    guids = {re.search("^guid: ([0-9a-f]{32})$", path.read_text(), re.M)[1] for path in metas}
    assemblies = [json.loads(path.read_text()) for path in PACKAGE.rglob("*.asmdef")]

    assert {path.with_suffix("") for path in metas} == set(imported) - set(metas)
    assert len(guids) == len(metas)
    assert {name for each in assemblies for name in each.get("references", [])} < {each["name"] for each in assemblies}
    for sample in json.loads((PACKAGE / "package.json").read_text())["samples"]:
        assert list((PACKAGE / sample["path"]).glob("*.cs"))
