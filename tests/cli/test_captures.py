# SPDX-License-Identifier: GPL-3.0-or-later
"""The readers of frame and device captures."""

import pytest
from rows import check, environment, notes, refusal, show, show_all

PRESENTMON = "Application,ProcessID,SwapChainAddress,"
SYSTEM = "os,cpu,gpu,ram,kernel,driver\nLinux,CPU,GPU,1,6.1,\n"


@pytest.fixture
def captures(data):
    return data / "captures"


def test_presentmon_streams_are_never_pooled(tare, captures):
    path = captures / "presentmon.csv"
    rows = show(tare, path)
    check(rows.pop(("game.exe", "Frame time")), runs=1, samples=3, mean=14e6)
    check(rows.pop(("game.exe (2)", "Frame time")), samples=1)
    assert not rows
    rows = show_all(tare, path)
    check(rows["dwm.exe", "Frame time"], mean=16.7e6)
    check(rows["game.exe", "GPU busy"], mean=5e6)
    assert "did not render" in notes(tare, path) and "Vertical sync" not in notes(tare, path)


@pytest.mark.parametrize("columns, cells", [
    ("msBetweenPresents", "12"), ("FrameTime,CPUBusy,CPUWait", "12,1,1"), ("CPUBusy,CPUWait", "11.5,0.5"),
])
def test_presentmon_releases(tare, columns, cells):
    path = tare.write("a.csv", f"\ufeff{PRESENTMON}{columns}\ngame.exe,1,0x1,{cells}\n")
    check(show(tare, path)["game.exe", "Frame time"], mean=12e6)


def test_presentmon_hardware_of_ocat_and_capframex(tare):
    ocat = tare.write("ocat.csv", f'{PRESENTMON}MsBetweenPresents,Motherboard,GPU\ng,1,0x1,10,"A, B",Card\ng,1,0x1,20')
    legacy = tare.write("old.csv", f"//GPU=Card\n{PRESENTMON}MsBetweenPresents\ng,1,0x1,10\ng,1,0x1,0\ng,1,0x1,20\n")
    for path in ocat, legacy:
        check(show(tare, path)["g", "Frame time"], samples=2, mean=15e6)
        assert environment(tare, path)["gpu"] == "Card"


def test_capframex(tare, captures):
    path = captures / "capframex.json"
    rows = show_all(tare, path)
    check(rows.pop(("game.exe", "Frame time")), runs=2, samples=5, mean=14e6)
    assert not rows
    assert "Vertical sync" in notes(tare, path)


def test_mangohud(tare, captures):
    path = tare.write("my_game_2026-03-01_10-00-00.csv", (captures / "mangohud.csv").read_text() + "1000,1")
    check(show(tare, path)["my_game", "Frame time"], samples=3, median=12.5e6)
    assert {metric for _, metric in show_all(tare, path)} == {"Frame time", "cpu_load", "gpu_load"}
    assert environment(tare, path)["gpu"] == "Example GPU (radeonsi, navi21)"
    assert "snapshots" not in notes(tare, path)


@pytest.mark.parametrize("table, note", [
    ("fps,frametime,elapsed\n100,10000,100000000\n100,10000,200000000\n", "snapshots"),
    ("fps,frametime,elapsed\n0,10000,100000000\n0,10000,200000000\n", "snapshots"),
    ("fps,cpu_load,elapsed\n100,5,100000\n", "smoothed"),
])
def test_mangohud_older_releases(tare, table, note):
    path = tare.write("game.csv", SYSTEM + table)
    check(show(tare, path)["game", "Frame time"], mean=10e6)
    assert note in notes(tare, path)


def test_captures_of_different_tools_compare(tare, captures):
    [row] = tare.report("compare", captures / "mangohud.csv", captures / "capframex.json")["rows"]
    assert (row["baseline"]["samples"], row["candidate"]["samples"]) == (3, 5)


def test_macrobenchmark(tare, captures):
    name = "example.Feed.scroll[mode=COLD]"
    rows = show(tare, captures / "macrobenchmark.json")
    check(rows.pop((name, "timeToInitialDisplayMs")), runs=3, median=210e6, better="lower")
    check(rows.pop((name, "memoryHeapSizeMaxKb")), mean=2048, unit="B")
    check(rows.pop((name, "frameDurationCpuMs")), runs=2, samples=5, mean=6e6)
    check(rows.pop((name, "frameOverrunMs")), mean=-10e6)
    assert not rows
    check(show_all(tare, captures / "macrobenchmark.json")[name, "frameCount"], better=None)


def test_microbenchmark_is_one_process(tare):
    benchmark = {"className": "A", "name": "b", "metrics": {"timeNs": {"runs": [1, 3]}}}
    path = tare.write("a.json", {"benchmarks": [benchmark]})
    check(show(tare, path)["A.b", "timeNs"], runs=1, samples=2)


def test_unreal(tare, captures):
    path = captures / "unreal.csv"
    rows = show_all(tare, path)
    check(rows.pop(("unreal", "FrameTime")), samples=3, mean=18e6)
    check(rows.pop(("unreal", "GameThreadTime")), samples=2, min=2e6)
    check(rows.pop(("unreal", "GPUTime")), samples=1, mean=8e6)
    assert not rows
    facts = environment(tare, path)
    assert (facts["platform"], facts["cpu"]) == ("Windows", "Example CPU")
    assert "private" not in str(facts)
    assert "interrupted" not in notes(tare, path)


def test_unreal_without_its_footer(tare):
    path = tare.write("a.csv", "EVENTS,FrameTime,Other\n,16,1\n,18,1\n,1")
    check(show(tare, path)["a", "FrameTime"], samples=2, mean=17e6)
    assert "interrupted" in notes(tare, path)


@pytest.mark.parametrize("text, cause", [
    ("0.1% Min FPS,1% Min FPS,Average FPS\n30,40,60\n", "MangoHud summary"),
    (f"{PRESENTMON}Runtime\ng,1,0x1,DXGI\n", "no column of frame times"),
    (f"{PRESENTMON}FrameTime\ng,1,0x1,slow\n", "a.csv:2:"),
])
def test_refusals_name_the_cause(tare, text, cause):
    assert cause in refusal(tare, tare.write("a.csv", text))
