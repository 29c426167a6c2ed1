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
    check(rows.pop(("game.exe", "Frame time")), runs=1, samples=3, mean=43e6 / 3)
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


def presents(columns, *rows):
    return f"{PRESENTMON}{columns}\n" + "".join(f"g,1,0x1,{row}\n" for row in rows)


@pytest.mark.parametrize("columns, generated, own", [
    ("MsBetweenPresents,MsBetweenAppStart", "12,0", "12,26"),
    ("MsBetweenPresents,MsCPUBusy,MsCPUWait", "12,0,0", "12,25,1"),
    ("FrameTime", "0", "26"),
    ("MsBetweenPresents", "12", "14"),
])
def test_generated_frames_do_not_shorten_the_applications(tare, columns, generated, own):
    frames = [f"Intel XeSS-FG,{generated}", f"Application,{own}"] * 3
    path = tare.write("a.csv", presents(f"FrameType,{columns}", *frames))
    check(show(tare, path)["g", "Frame time"], samples=3, min=26e6, max=26e6)


@pytest.mark.parametrize("content", [
    presents("MsBetweenPresents,MsBetweenDisplayChange", "10,3", "10,0", "10,NA", "10,17"),
    presents("FrameTime,DisplayedTime", "10,3", "10,NA", "10,17"),
    presents("FrameType,MsBetweenPresents,MsBetweenDisplayChange", "AMD AFMF,5,3", "Application,5,17"),
    {"Info": {"ProcessName": "g"},
     "Runs": [{"CaptureData": {"MsBetweenPresents": [10, 10, 10], "MsBetweenDisplayChange": [3, 0, 17]}}]},
])
def test_display_changes_are_an_extra_metric(tare, content):
    path = tare.write("a", content)
    check(show_all(tare, path)["g", "Display change"], samples=2, min=3e6, max=17e6)
    assert list(show(tare, path)) == [("g", "Frame time")]


@pytest.mark.parametrize("summary", [
    "Duration,Total Frames,Average FPS,Minimum FPS\n0.480,30,62.50,60.62\n",
    "\ufeffFile,Application Name,Compositor,Date and Time,Average FPS (Application)\na.csv,g,DWM,20260301-100000,62\n",
])
def test_summaries_beside_captures_are_skipped(tare, summary):
    folder = tare.write("runs/a.csv", presents("MsBetweenPresents", 10)).parent
    path = tare.write("runs/a-stats.csv", summary)
    assert list(show_all(tare, folder)) == [("g", "Frame time")]
    assert "a-stats.csv" in notes(tare, folder) and "summary from PresentMon" in refusal(tare, path)


@pytest.mark.parametrize("frames, totals, footer", [
    (presents("MsBetweenPresents", 10, 20), "Total,,,30\nAverage,1,#DIV/0!,15\n", ""),
    (presents("MsBetweenPresents", 10, 20), "Summe,,,30\n,,,15\n", ""),
    (SYSTEM + "fps,frametime,elapsed\n100,10,10000000\n50,20,30000000\n", "Total,30,\n", ""),
    ("EVENTS,FrameTime\nTotal,10\n,20\n", "Total,30\nMax,20\n", ""),
    ("EVENTS,FrameTime\n,10\n,20\n", "TOTAL,30\n", "EVENTS,FrameTime\n[HasHeaderRowAtEnd],1\n"),
])
def test_totals_are_no_frames(tare, frames, totals, footer):
    [row] = show_all(tare, tare.write("a.csv", frames + totals + footer)).values()
    check(row, samples=2, mean=15e6)


def swap_chains(*lengths):
    return PRESENTMON + "MsBetweenPresents\n" + "".join(
        f"g,1,0x{index},{100 / length}\n" * length for index, length in enumerate(lengths))


def test_swap_chains_match_only_where_their_place_is_certain(tare):
    before, after = tare.write("a.csv", swap_chains(2, 20, 5)), tare.write("b.csv", swap_chains(20, 2))
    rows = tare.report("compare", before, after)["rows"]
    [matched] = [row for row in rows if row["verdict"] not in ("added", "removed")]
    assert matched["parameters"] == {"name": "g", "application": "g", "swap_chain": "longest"}
    check(matched, name="g", mean=5e6)
    assert "changed places" not in notes(tare, before)
    assert "changed places" in notes(tare, tare.write("c.csv", swap_chains(10, 8)))


def test_ocat_headset_log_is_no_second_run(tare):
    folder = tare.write("runs/a.csv", presents("MsBetweenPresents", 10)).parent
    tare.write("runs/a_SteamVR.csv", "Application,ProcessID,MsBetweenAppPresents,MsBetweenReprojections\ng,1,22,11\n")
    rows = show(tare, folder)
    check(rows["g", "Frame time"], runs=1, mean=10e6)
    check(rows["g", "Headset frame time"], runs=1, mean=22e6)


def test_unreal_zeros_are_unset_statistics(tare):
    path = tare.write("a.csv", "EVENTS,FrameTime,GPUTime\n,16,0\n,18,8\n[HasHeaderRowAtEnd],1,[vsyncenabled],1")
    check(show(tare, path)["a", "GPUTime"], samples=1, mean=8e6)
    assert "Vertical sync" in notes(tare, path)


def test_macrobenchmark_metric_names(tare):
    main = {"powerTotalUw": "µW", "energyTotalUws": "µJ", "batteryDiffMah": "mAh", "gfxFrameJankPercent": "%"}
    extra = {"batteryEndMah": None, "majorPageFaults": "lower", "gfxFrameTotalCount": None}
    metrics = {name: {"runs": [1, 2]} for name in [*main, *extra]}
    path = tare.write("a.json", {"benchmarks": [{"className": "A", "name": "b", "metrics": metrics}]})
    assert {metric: row["unit"] for (_, metric), row in show(tare, path).items()} == main
    assert {metric: row["better"] for (_, metric), row in show_all(tare, path).items()} == {
        **dict.fromkeys(main, "lower"), **extra}


def test_macrobenchmark_parameters_and_namesakes(tare):
    cases = [("b[mode=COLD]", {"mode": "COLD"}), ("c[3, size=8]", {}), ("d", {"n": "1"}), ("d", {"n": "2"}),
             ("e", {}), ("e", {})]
    path = tare.write("a.json", {"benchmarks": [
        {"className": "A", "name": name, "params": params, "metrics": {"xMs": {"runs": [1]}}} for name, params in cases
    ]})
    assert {name: row["parameters"] for (name, _), row in show(tare, path).items()} == {
        "A.b[mode=COLD]": {"name": "A.b", "mode": "COLD"},
        "A.c[3, size=8]": {"name": "A.c", "arg1": "3", "size": "8"},
        "A.d [n=1]": {"name": "A.d", "n": "1"},
        "A.d [n=2]": {"name": "A.d", "n": "2"},
        "A.e": {"name": "A.e", "occurrence": "1 of 2"},
        "A.e (2)": {"name": "A.e", "occurrence": "2 of 2"},
    }


def test_unreal_with_its_events_last(tare):
    path = tare.write("a.csv", "FrameTime,EVENTS\n16,\n18,Hit,7\nFrameTime,EVENTS,GPUTime\n[HasHeaderRowAtEnd],1")
    check(show(tare, path)["a", "FrameTime"], samples=2, mean=17e6)
