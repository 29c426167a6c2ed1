# SPDX-License-Identifier: GPL-3.0-or-later
"""The readers of benchmark harnesses, on files recorded from the real tools and on small written ones."""

import json
import math

import pytest
from rows import check, environment, failures, notes, refusal, show, show_all


@pytest.fixture
def recorded(data):
    return data / "harnesses" / "recorded"


@pytest.fixture
def written(data):
    return data / "harnesses" / "written"


def load(path):
    return json.loads(path.read_text())


def google(*rows, **context):
    return {"context": context, "benchmarks": [{"time_unit": "ns", **row} for row in rows]}


@pytest.mark.parametrize("kind", ["repeated", "aggregates"])
def test_google_benchmark_agrees_with_its_aggregates(tare, recorded, kind):
    path = recorded / f"google-benchmark-{kind}.json"
    stored = {row["name"]: row.get("real_time") for row in load(path)["benchmarks"]}
    rows = show(tare, path)
    for name, factor in ("Sum/64", 1), ("Sum/4096", 1), ("SumInMicroseconds/65536", 1e3):
        check(rows.pop((name, "Time")), runs=1, samples=4, unit="ns", better="lower",
              mean=stored[name + "_mean"] * factor, median=stored[name + "_median"] * factor)
    assert set(rows) <= {("Broken", "Time")}


def test_google_benchmark_counters_are_extra(tare, recorded):
    rows = show_all(tare, recorded / "google-benchmark-repeated.json")
    check(rows["Sum/64", "misses"], mean=3, better=None)
    check(rows["Sum/64", "bytes_per_second"], unit="B/s", better="higher")
    check(rows["Sum/64", "CPU time"], samples=4)
    assert ("Sum/64", "iterations") not in rows


def test_google_benchmark_error_is_a_failure(tare, recorded):
    assert "no device" in failures(tare, recorded / "google-benchmark-single.json")["Broken"]


def test_google_benchmark_names_the_flag_for_samples(tare, recorded):
    single, aggregates = (recorded / f"google-benchmark-{kind}.json" for kind in ("single", "aggregates"))
    assert "--benchmark_repetitions" in str(tare.report("compare", single, single))
    assert "--benchmark_report_aggregates_only" in str(tare.report("compare", aggregates, aggregates))


def test_google_benchmark_keeps_the_good_repetitions(tare):
    path = tare.write("a.json", google({"name": "A", "real_time": 0, "error_occurred": True},
                                       {"name": "B", "real_time": 1},
                                       {"name": "A", "real_time": 2, "time_unit": "us"},
                                       {"name": "A", "real_time": 4000}))
    check(show(tare, path)["A", "Time"], samples=2, mean=3000)
    assert not failures(tare, path)
    assert "Some repetitions of “A” failed" in notes(tare, path)


def test_google_benchmark_without_run_types(tare):
    names = ["A", "A", "A_mean", "A_median", "A_stddev", "A_BigO", "find_median"]
    rows = show(tare, tare.write("a.json", google(*({"name": name, "real_time": 5} for name in names))))
    assert {name: row["candidate"]["samples"] for (name, _), row in rows.items()} == {"A": 2, "find_median": 1}


def test_google_benchmark_threads_changed_meaning(tare):
    rows = [{"name": name, "real_time": 5} for name in ("A/threads:1", "A/threads:4")]
    old = tare.write("old.json", google(*rows))
    new = tare.write("new.json", google(*rows, library_version="v1.10.0"))
    report = tare.report("compare", old, new)
    assert [row["name"] for row in report["rows"] if row["verdict"] == "incomparable"] == ["A/threads:4"]


def test_google_benchmark_outputs_in_one_file_are_runs(tare, recorded):
    text = (recorded / "google-benchmark-repeated.json").read_text()
    check(show(tare, tare.write("a.txt", f"Starting\n{text}Again\n{text}"))["Sum/64", "Time"], runs=2, samples=8)


def test_google_benchmark_with_unescaped_windows_path(tare):
    text = '{"context": {"executable": "C:\\users\\x\\bench.exe"}, "benchmarks": [{"name": "A", "real_time": 5}]}'
    check(show(tare, tare.write("a.json", text))["A", "Time"], mean=5)


@pytest.mark.parametrize("file", ["pytest-benchmark.json", "pytest-benchmark-saved.json"])
def test_pytest_benchmark_agrees_with_its_statistics(tare, recorded, file):
    rows = show(tare, recorded / file)
    for benchmark in load(recorded / file)["benchmarks"]:
        stats = benchmark["stats"]
        check(rows[benchmark["fullname"], "Time"], runs=1, samples=12, mean=stats["mean"] * 1e9,
              median=stats["median"] * 1e9)
    assert "commit" not in environment(tare, recorded / file)


def test_pytest_benchmark_data_cut_short(tare, recorded):
    content = load(recorded / "pytest-benchmark.json")
    first = content["benchmarks"][0]
    del first["stats"]["data"][2:]
    path = tare.write("a.json", content)
    check(show(tare, path)[first["fullname"], "Time"], samples=12, mean=first["stats"]["mean"] * 1e9)
    assert "fewer samples" in notes(tare, path)


def test_jmh(tare, written):
    rows = show(tare, written / "jmh.json")
    get, put = "example.Maps.get (kind=hash, size=10)", "example.Maps.put (threads=4)"
    check(rows.pop((get, "Throughput")), runs=2, samples=3, mean=110, unit="ops/ms", better="higher")
    check(rows.pop((get, "gc.alloc.rate.norm")), max=0.00012, unit="B")
    check(rows.pop((put, "Time")), mean=2500, better="lower")
    check(rows.pop((put, "gc.alloc.rate.norm (avgt)")), mean=24)
    check(rows.pop((put, "Sampled time")), samples=2, min=2000, max=4000)
    assert not rows
    assert {metric for name, metric in show_all(tare, written / "jmh.json") if name == get} == {
        "Throughput", "gc.alloc.rate.norm", "gc.count"}


def test_jmh_without_raw_data_recovers_the_deviation(tare):
    from scipy import stats

    def write(name, score):
        error = stats.t.ppf(0.9995, 9) * 2 / math.sqrt(10)
        return tare.write(name, [{"benchmark": "A", "mode": "avgt", "forks": 2, "measurementIterations": 5,
                                  "primaryMetric": {"score": score, "scoreError": error, "scoreUnit": "ms/op",
                                                    "rawData": []}}])

    [row] = tare.report("compare", write("a.json", 10), write("b.json", 12))["rows"]
    assert row["welch"]["p"] == pytest.approx(stats.ttest_ind_from_stats(10, 2, 10, 12, 2, 10, False).pvalue)


def test_benchmarkdotnet(tare, written):
    path = written / "benchmarkdotnet.json"
    rows = show(tare, path)
    generated = "Example.Text.Join(N: 10) [Runtime=.NET 8.0, LaunchCount=2]"
    check(rows.pop((generated, "Time")), runs=2, samples=3, mean=12, max=14)
    check(rows.pop((generated, "Allocated")), mean=48, unit="B")
    check(rows.pop(("Example.Text.Join(N: 10) [.NET 9.0]", "Time")), runs=1, samples=3, median=0)
    check(rows.pop(("Text.Trim(N=5)", "Time")), samples=20, mean=7.5, median=7)
    assert [name for name, _ in rows] == list(failures(tare, path)) == ["Example.Text.Split"]
    assert "runtime" not in environment(tare, path)
    assert "outliers" in str(tare.report("compare", path, path))


def test_pyperf(tare, written):
    check(show(tare, written / "pyperf.json")["startup", "Time"], runs=2, samples=4, mean=13e6, max=16e6)
    assert environment(tare, written / "pyperf.json")["cpu"] == "Example CPU"


def test_pyperf_version_5_memory(tare):
    benchmark = {"common_metadata": {"name": "A", "unit": "byte"}, "runs": [{"samples": [10, 30]}]}
    check(show(tare, tare.write("a.json", {"version": 5, "benchmarks": [benchmark]}))["A", "Memory"], mean=20, unit="B")


def test_nanobench(tare, written):
    rows = show_all(tare, written / "nanobench.json")
    check(rows.pop(("hashing/fnv", "Time")), runs=1, samples=3, mean=3, median=2)
    check(rows.pop(("hashing/fnv", "instructions")), mean=4)
    check(rows.pop(("sort/64", "Time")), mean=5000)
    assert not rows


def test_catch2(tare, recorded):
    from xml.etree import ElementTree

    means = [float(mean.get("value")) for mean in ElementTree.parse(recorded / "catch2.xml").iter("mean")]
    rows = show(tare, recorded / "catch2.xml")
    check(rows["Strings/short/fill", "Time"], samples=20, mean=means[0])
    check(rows["Strings/long & <large>/fill", "Time"], samples=20, mean=means[1])
    assert "no device" in failures(tare, recorded / "catch2.xml")["Devices/open"]


def test_vitest(tare, written):
    check(show(tare, written / "vitest.json")["sort.bench.ts > sorting > native", "Time"], samples=250, mean=2e6)
    assert list(failures(tare, written / "vitest.json")) == ["sort.bench.ts > sorting > throws"]
    rows = show(tare, written / "vitest-reporter.json")
    check(rows["sorting > native", "Time"], samples=3, max=3e6)
    check(rows["sorting > by hand", "Time"], samples=64, median=4.5e6)


@pytest.mark.parametrize("content, cause", [
    ('<Catch2TestRun><TestCase name="a"/></Catch2TestRun>', "Catch2 report without benchmarks"),
    ({"testResults": [{"assertionResults": []}]}, "vitest bench"),
    (google(), "no results"),
    (google({"real_time": 1}), "no “name”"),
])
def test_refusals_name_the_cause(tare, content, cause):
    assert cause in refusal(tare, tare.write("file", content))
