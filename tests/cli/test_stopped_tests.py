# SPDX-License-Identifier: GPL-3.0-or-later
"""A test that fails or is skipped stands for the benchmarks that the other side knows it to hold."""

import pytest
from test_harness_values import catch2, catch2_benchmark, compare, vitest

TASKS = [{"name": name, "latency": {"mean": 2, "sd": 0.1, "samplesCount": 60}} for name in ("small", "large")]
REQUIRE = '<Expression success="false" type="REQUIRE"><Original>is_open</Original></Expression>'


@pytest.mark.parametrize("after, verdict, words", [
    (vitest(status="failed", failureMessages=["Error: bad header\n    at c.bench.ts:3"]),
     "failed", "“Error: bad header”"),
    (vitest(status="skipped"), "removed", "skipped"),
    ({"testResults": [{"name": "/repo/c.bench.ts", "status": "failed", "message": "No module",
                       "assertionResults": []}]}, "failed", "“No module”"),
], ids=["throws", "skipped", "file"])
def test_vitest(tare, after, verdict, words):
    rows = compare(tare, vitest(TASKS), after)
    assert {name: row["verdict"] for (name, _), row in rows.items()} == {
        "decode > small": verdict, "decode > large": verdict}
    assert all(words in row["reason"] for row in rows.values())


@pytest.mark.parametrize("stop, verdict, words", [
    ("<Skip>\n no GPU\n</Skip>", "removed", "skipped with “no GPU”"),
    ("<Exception>out of range</Exception>", "failed", "“out of range”"),
    (REQUIRE, "failed", "“is_open”"),
])
def test_catch2(tare, stop, verdict, words):
    def report(second):
        return catch2(f'<Section name="a">{catch2_benchmark(500)}</Section><Section name="b">{second}</Section>')

    rows = compare(tare, report(catch2_benchmark(7)), report(stop))
    assert {name: row["verdict"] for (name, _), row in rows.items()} == {"T/a/fill": "no-change", "T/b/fill": verdict}
    assert words in rows["T/b/fill", "Time"]["reason"]
