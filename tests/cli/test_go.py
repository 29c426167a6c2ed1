# SPDX-License-Identifier: GPL-3.0-or-later
"""Go's benchmark text, plain and inside `go test -json`."""

import json
import re
import statistics

import pytest
from rows import by_key, check, environment, failures, notes, refusal, show, show_all


def names(tare, text):
    return {name for name, _ in show(tare, tare.write("go.txt", text))}


@pytest.mark.parametrize("file", ["go.txt", "go.jsonl"])
def test_recorded_output(tare, data, file):
    path = data / "harnesses" / "recorded" / file
    text = path.read_text()
    if file.endswith("jsonl"):
        text = "".join(json.loads(line).get("Output", "") for line in text.splitlines())
    times = [float(time) for time in re.findall(r"([\d.]+) ns/op", text)]

    rows = show_all(tare, path)
    order = ["other.BenchmarkChatty", "text.BenchmarkRepeat/size-16", "text.BenchmarkRepeat/size-1024",
             "text.BenchmarkChatty"]
    for index, name in enumerate(order):
        check(rows[name, "ns/op"], runs=1, samples=4, mean=statistics.mean(times[4 * index:4 * index + 4]))
    check(rows[order[2], "B/op"], mean=1024, unit="B")
    check(rows[order[2], "MB/s"], better="higher")
    check(rows[order[2], "copies/op"], mean=2, better=None)
    assert {metric for _, metric in show(tare, path)} == {"ns/op", "B/op", "allocs/op"}
    [(name, reason)] = failures(tare, path).items()
    assert name == "text.BenchmarkBroken" and "no device" in reason
    assert "malformed" not in notes(tare, path)


def test_processor_counts_stay_apart(tare, data):
    text = (data / "harnesses" / "recorded" / "go-cpus.txt").read_text()
    assert names(tare, text) == {f"text.BenchmarkRepeat/size-{end}" for end in ("16", "16-4", "1024", "1024-4")}
    assert names(tare, "BenchmarkA/size-1024 1 5 ns/op\n") == {"BenchmarkA/size-1024"}


def test_machines_of_different_sizes_match_with_a_note(tare):
    files = [tare.write(f"{count}.txt", f"BenchmarkA-{count} 1 5 ns/op\n") for count in (8, 16)]
    report = tare.report("compare", *files)
    assert list(by_key(report)) == [("BenchmarkA", "ns/op")]
    assert "GOMAXPROCS=16" in str(report["notes"])


def test_packages_are_named_as_briefly_as_is_clear(tare):
    text = "".join(f"pkg: {package}\nBenchmarkA 1 5 ns/op\n" for package in ("m/a/util", "m/b/util", "m/fiber/v3"))
    assert names(tare, text) == {"m/a/util.BenchmarkA", "m/b/util.BenchmarkA", "fiber.BenchmarkA"}


def test_appended_outputs_are_runs(tare):
    path = tare.write("go.txt", "goos: linux\npkg: p\nBenchmarkA 1 5 ns/op\nBenchmarkA 1 7 ns/op\nPASS\n" * 3)
    check(show(tare, path)["p.BenchmarkA", "ns/op"], runs=3, samples=6)


def test_labels_are_builds(tare):
    text = "Unit size better=lower assume=exact\nnote: old\nBenchmarkA 1 100 size\nnote: new\nBenchmarkA 1 105 size\n"
    report = tare.report("compare", tare.write("go.txt", text))
    assert report["baseline"]["label"] == "old"
    check(report["rows"][0], verdict="regression", decided_by="exact")


def test_contradictory_unit_lines(tare):
    path = tare.write("go.txt", "Unit x better=lower\nUnit x better=higher\nBenchmarkA 1 5 x\n")
    assert "go.txt:2:" in refusal(tare, path)


def test_log_lines_are_neither_results_nor_facts(tare):
    path = tare.write("go.txt", "go: downloading x\nBenchmark results follow\nBenchmarking 5 9 files\ngoos: linux\n"
                                "BenchmarkA 1 5 ns/op\nlevel: 3\n  BenchmarkA 1 900 ns/op\nBenchmarkA 1 7 ns/op\n")
    check(show(tare, path)["BenchmarkA", "ns/op"], samples=2, mean=6)
    assert not {"go", "level"} & set(environment(tare, path))
    assert notes(tare, path) == "[]"


def test_damaged_lines_are_left_out(tare):
    path = tare.write("go.txt", "BenchmarkA 1 5 ns/op\nBenchmarkA 1 900\nBenchmarkA 1 9 ns/")
    rows = show_all(tare, path)
    check(rows.pop(("BenchmarkA", "ns/op")), samples=1)
    assert not rows
    assert "malformed" in notes(tare, path)


@pytest.mark.parametrize("text, name", [
    ("--- FAIL: BenchmarkB\n    b_test.go:1: boom\nFAIL\nFAIL\tm/q\t0.1s\n", "q.BenchmarkB"),
    ("--- FAIL: BenchmarkB\n    boom\ngoos: linux\npkg: m/q\nBenchmarkC-8 1 5 ns/op\nFAIL\tm/q\t0.1s\n",
     "q.BenchmarkB"),
    ("pkg: m/q\nBenchmarkB-8   \t--- FAIL: BenchmarkB-8\n    boom\n", "q.BenchmarkB"),
    ("pkg: m/q\nBenchmarkB-8   \tpanic: boom\n\nexit status 2\nFAIL\tm/q\t0.1s\n", "q.BenchmarkB"),
    ("pkg: m/q\n--- FAIL: BenchmarkB/x\n    boom\n--- FAIL: BenchmarkB\n", "q.BenchmarkB/x"),
])
def test_failures_belong_to_their_package(tare, text, name):
    found = failures(tare, tare.write("go.txt", "pkg: m/p\nBenchmarkA-8 1 5 ns/op\nok  \tm/p\t0.1s\n" + text))
    assert list(found) == [name]
    assert "boom" in found[name]


@pytest.mark.parametrize("text", ["PASS\nok  \tm/p\t0.1s\n", "# m/p\na.go:1:1: oops\nFAIL\tm/p [build failed]\n"])
def test_output_without_benchmarks(tare, text):
    assert "-bench=." in refusal(tare, tare.write("go.txt", text))


@pytest.mark.parametrize("prefix", [
    "    ", "> ", "{n}: ", "#{n} {n}.25 ", "bench-1  | ", "[12:00:{n}] ", "2026-03-01T10:00:00.{n}Z ",
    "job\tstep {n}\t2026-03-01T10:00:00.{n}Z ", "2026-03-01T10:00:00.{n}Z 01O ", "[2026-03-01T10:00:00.{n}Z] ",
])
def test_text_in_front_of_every_line(tare, data, prefix):
    path = data / "harnesses" / "recorded" / "go.txt"
    lines = [prefix.format(n=n) + line for n, line in enumerate(path.read_text().splitlines(True))]
    assert show_all(tare, tare.write("log", "".join(lines))) == show_all(tare, path)


def test_tabs_turned_into_spaces(tare, data):
    path = data / "harnesses" / "recorded" / "go.txt"
    pasted = tare.write("pasted", path.read_text().replace("\t", "    "))
    times = [{key: row["candidate"] for key, row in show(tare, source).items()} for source in (path, pasted)]
    assert times[0] == times[1]
    assert failures(tare, pasted) == failures(tare, path)


def test_too_many_units(tare):
    line = "BenchmarkA 1 " + " ".join(f"1 unit{number}" for number in range(201))
    assert "more units" in refusal(tare, tare.write("go.txt", line))
