# SPDX-License-Identifier: GPL-3.0-or-later
"""Figures that a harness writes but does not mean as they stand, and benchmarks that it did not measure."""

import pytest
from rows import by_key, check, notes, refusal, show

NOISE = [0.99, 1.0, 1.01, 1.0]


def compare(tare, before, after):
    return by_key(tare.report("compare", tare.write("before", before), tare.write("after", after)))


def google(*rows, **context):
    return {"context": context, "benchmarks": [{"name": "A", "real_time": 5, **row} for row in rows]}


def catch2(content, tags=""):
    return f'<Catch2TestRun><TestCase name="T" tags="{tags}">{content}</TestCase></Catch2TestRun>'


def catch2_benchmark(mean, deviation=1, level=0.95):
    return (f'<BenchmarkResults name="fill" samples="100"><mean value="{mean}" ci="{level}"/>'
            f'<standardDeviation value="{deviation}" ci="{level}"/></BenchmarkResults>')


def vitest(tasks=(), path="/repo/c.bench.ts", **test):
    return {"testResults": [{"name": path, "assertionResults": [
        {"fullName": "decode", "benchmarks": [{"tasks": list(tasks)}], **test}]}]}


@pytest.mark.parametrize("iterations, threads, covered", [(7, 1, 7), (5000, 1, 16), (12, 4, 3)])
def test_google_memory_totals_are_divided(tare, iterations, threads, covered):
    rows = show(tare, tare.write("a", google({
        "iterations": iterations, "threads": threads, "max_bytes_used": 4096, "total_allocated_bytes": 4096 * covered,
        "net_heap_growth": 8 * covered})))
    for metric, mean in ("max_bytes_used", 4096), ("total_allocated_bytes", 4096), ("net_heap_growth", 8):
        check(rows["A", metric], mean=mean)


def test_google_skip_is_no_failure(tare):
    skipped = {"real_time": 0, "skipped": True, "skip_message": "needs AVX-512"}
    row = compare(tare, google({}), google(skipped))["A", "Time"]
    assert row["verdict"] != "failed" and "skipped with “needs AVX-512”" in row["reason"]
    assert "Some repetitions of “A” were skipped" in notes(tare, tare.write("a", google({}, skipped)))


def test_catch2_without_analysis_has_no_deviation(tare):
    before, after = (catch2(catch2_benchmark(mean, 0, 0)) for mean in (2013, 2045))
    assert compare(tare, before, after)["T/fill", "Time"]["verdict"] == "inconclusive"


def test_unit_tests_alone_are_refused_however_they_end(tare):
    assert "without benchmarks" in refusal(tare, tare.write("a", catch2("<Skip>later</Skip>")))
    assert "without benchmarks" in refusal(tare, tare.write("a", vitest(path="/r/a.test.ts", status="failed")))


def test_vitest_samples_have_no_order(tare):
    content = vitest([{"name": "small", "latency": {"samples": [1 + i / 200 for i in range(60)]}}])
    assert "drift" not in tare.run("show", tare.write("a", content), "--plots", "plots").stdout
    plots = [path.name for path in tare.project.glob("plots/*")]
    assert plots and not any("run-order" in name for name in plots)


def jmh(mode, score, unit, allocated):
    def scores(value, unit):
        return {"score": value, "scoreUnit": unit, "rawData": [[value * noise for noise in NOISE]] * 3}

    return [{"benchmark": "A", "mode": mode, "measurementTime": "1 s", "primaryMetric": scores(score, unit),
             "secondaryMetrics": {"gc.alloc.rate.norm": scores(allocated, "B/op")}}]


@pytest.mark.parametrize("mode, score, unit, before, after, verdict", [
    ("avgt", 0.2, "ms/op", 0.097, 0.101, "no-change"),
    ("avgt", 2, "ms/op", 7, 14, "no-change"),
    ("thrpt", 500, "ops/s", 7, 14, "no-change"),
    ("ss", 2, "ms/op", 480, 6900, "no-change"),
    ("avgt", 2, "us/op", 7, 14, "regression"),
    ("thrpt", 500, "ops/ms", 7, 14, "regression"),
    ("avgt", 2, "ms/op", 7, 55, "regression"),
])
def test_jmh_allocations_are_judged_beyond_its_own(tare, mode, score, unit, before, after, verdict):
    row = compare(tare, jmh(mode, score, unit, before), jmh(mode, score, unit, after))["A", "gc.alloc.rate.norm"]
    check(row, verdict=verdict, mean=after)


def dotnet(times, operations):
    return {"HostEnvironmentInfo": {"ChronometerFrequency": {"Hertz": 10_000_000}}, "Benchmarks": [
        {"FullName": "A", "Statistics": {"N": len(times)}, "Measurements": [
            {"IterationMode": "Workload", "IterationStage": "Result", "Operations": operations,
             "Nanoseconds": time * operations} for time in times]}]}


@pytest.mark.parametrize("times, operations, verdict", [
    ([0.02, 0.021, 0.02, 0.019], 1 << 20, "no-change"),
    ([2, 2.1, 2, 1.9], 1 << 20, "regression"),
    ([100, 0, 100, 100], 1, "no-change"),
])
def test_benchmarkdotnet_cannot_resolve_a_cycle_or_a_tick(tare, times, operations, verdict):
    assert compare(tare, dotnet([0] * 4, operations), dotnet(times, operations))["A", "Time"]["verdict"] == verdict


@pytest.mark.parametrize("make", [
    lambda cores: google({}, num_cpus=cores),
    lambda cores: {**dotnet([1, 2], 1), "HostEnvironmentInfo": {"ProcessorName": "CPU", "LogicalCoreCount": cores}},
    lambda cores: {"machine_info": {"cpu": {"count": cores}}, "benchmarks": [{"name": "A", "stats": {"data": [1]}}]},
    lambda cores: {"version": 6, "metadata": {"name": "A", "cpu_count": cores},
                   "benchmarks": [{"runs": [{"values": [1]}]}]},
], ids=["google", "benchmarkdotnet", "pytest-benchmark", "pyperf"])
def test_another_number_of_cores_is_noted(tare, make):
    many, few = tare.write("runs/many.json", make(16)), tare.write("runs/few.json", make(4))
    text = tare.run("compare", many, few).stdout
    assert "(Cores): “16” in the baseline, “4” in the candidate" in text and "same environment" not in text
    assert "Cores" not in tare.run("compare", many, many).stdout
    assert "differ in “cores”" in notes(tare, "runs")
