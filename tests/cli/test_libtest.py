# SPDX-License-Identifier: GPL-3.0-or-later
"""What `cargo bench` prints: libtest's lines and JSON, and Criterion's bencher format."""

import json
import re

import pytest
from rows import check, failures, notes, refusal, show, show_all


def bench(name, figure):
    return f"test {name} ... bench: {figure:>11} ns/iter (+/- 5)\n"


def test_recorded_text(tare, data):
    path = data / "libtest" / "cargo.txt"
    medians = [float(text.replace(",", "")) for text in re.findall(r"([\d,.]+) ns/iter", path.read_text())]
    rows = show_all(tare, path)
    for name, median in zip(["large::fill", "sum [binary=sums]", "sum [binary=wide]"], medians):
        check(rows[name, "Time"], runs=1, median=median)
    check(rows["large::fill", "Throughput"], mean=int(re.search(r"(\d+) MB/s", path.read_text())[1]))
    assert "is_no_benchmark" not in str(rows) and "needs a GPU" in str(rows["shaded", "Time"])
    [(name, reason)] = failures(tare, path).items()
    assert name == "broken" and "no device" in reason


def test_recorded_json(tare, data):
    path = data / "libtest" / "cargo.jsonl"
    events = [event for event in map(json.loads, path.read_text().splitlines()) if event["type"] == "bench"]
    rows = show_all(tare, path)
    for name, event in zip(["large::fill", "sum", "sum (2)"], events):
        check(rows[name, "Time"], median=event["median"])
        check(rows[name, "Spread"], median=event["deviation"])
    assert "no device" in failures(tare, path)["broken"]


@pytest.mark.parametrize("figure, value", [("1,234.50", 1234.5), ("1,234,567", 1234567), ("1,234", 1234), ("0", 0)])
def test_number_formats(tare, figure, value):
    check(show(tare, tare.write("a.txt", bench("parse", figure)))["parse", "Time"], mean=value, unit="ns")


def test_criterion_with_a_warning_amid_its_line(tare):
    text = "test lex/a b/64 ... \nWarning: Unable to complete 100 samples\nbench:  70 ns/iter (+/- 1)\n"
    row = show(tare, tare.write("a.txt", text))["lex/a b/64", "Time"]
    check(row, mean=70)
    assert row["parameters"] == {"name": "lex", "function": "a b", "value": "64"}


def test_appended_outputs_are_runs(tare):
    path = tare.write("a.txt", "".join(f"{bench('a', n)}test result: ok. 1 measured\n" for n in (1, 2, 6)))
    check(show(tare, path)["a", "Time"], runs=3, mean=3)
    assert "further runs" in notes(tare, path)


def test_a_benchmark_that_never_ends_has_failed(tare):
    assert list(failures(tare, tare.write("a.txt", bench("a", 1) + "test b ... error: bench failed\n"))) == ["b"]


def test_refusals(tare):
    assert "cargo bench" in refusal(tare, tare.write("a.txt", "test a ... ok\ntest result: ok. 0 measured\n"))
    assert "a.txt:2:" in refusal(tare, tare.write("a.txt", bench("a", 1) + bench("b", "1,5")))
