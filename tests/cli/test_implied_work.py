# SPDX-License-Identifier: GPL-3.0-or-later
"""A rate of bytes says how much work an iteration did."""

import pytest

NOISE = [0.99, 1.0, 1.01, 1.0]


def go(size, time):
    return "".join(f"BenchmarkA-8 100 {time * n:.4g} ns/op {size / time / n * 1000:.2f} MB/s\n" for n in NOISE)


def libtest(size, time):
    return f"test a ... bench: {time:,.2f} ns/iter (+/- 3.00) = {size * 1000 // int(time)} MB/s\n"


def google(size, time):
    return {"context": {}, "benchmarks": [{"name": "A", "real_time": time * n, "cpu_time": time * n * 0.97,
                                           "bytes_per_second": size / (time * n * 0.97e-9)} for n in NOISE]}


def compare(tare, before, after):
    return tare.report("compare", tare.write("a", before), tare.write("b", after))["rows"][0]


@pytest.mark.parametrize("write", [go, libtest, google])
def test_twice_the_bytes_are_judged_by_their_throughput(tare, write):
    row = compare(tare, write(1024, 1000), write(2048, 1600))
    assert row["change"] == pytest.approx(-0.2, abs=0.002) and "declared work" in str(row["notes"])


@pytest.mark.parametrize("write", [go, libtest, google])
@pytest.mark.parametrize("size, time", [(1024, 1000), (3, 700), (1234567, 4321), (64, 2.5)])
def test_rounding_is_no_change_of_work(tare, write, size, time):
    row = compare(tare, write(size, time), write(size, time * 1.5))
    assert row["change"] == pytest.approx(0.5, abs=0.002) and "declared work" not in str(row["notes"])


def test_a_total_that_ignores_the_iterations_hides_no_regression(tare):
    assert compare(tare, google(1e6 / 701, 1000), google(1e6 / 349, 2000))["change"] == pytest.approx(1)
