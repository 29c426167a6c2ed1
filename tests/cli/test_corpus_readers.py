# SPDX-License-Identifier: GPL-3.0-or-later
"""Real files of other projects against their own stored statistics and their peers' outputs."""

import csv
import gzip
import json
import re
import statistics
from collections import Counter
from xml.etree import ElementTree

import pytest
from rows import by_key, check, refusal, show, show_all

NANOSECONDS = {"ns": 1, "us": 1e3, "ms": 1e6, "s": 1e9}


@pytest.fixture
def corpus(shared):
    return shared / "corpus"


def load_all(folder, pattern="*.json*"):
    paths = sorted(folder.glob(pattern))
    assert paths
    for path in paths:
        content = path.read_bytes()
        yield path, json.loads(gzip.decompress(content) if path.suffix == ".gz" else content)


def test_google_benchmark(tare, corpus):
    for path, content in load_all(corpus / "google-benchmark"):
        rows = show(tare, path)
        counts = Counter(row["name"] for row in content["benchmarks"])
        for row in content["benchmarks"]:
            name, _, statistic = row["name"].rpartition("_")
            if statistic in ("stddev", "cv", "min", "max", "BigO", "RMS"):
                assert (row["name"], "Time") not in rows
            elif statistic in ("mean", "median"):
                check(rows[name, "Time"], **{statistic: row["real_time"] * NANOSECONDS[row["time_unit"]]})
            elif not row.get("error_occurred"):
                check(rows[row["name"], "Time"], samples=counts[row["name"]])


def test_google_benchmark_planted_changes(tare, corpus):
    folder = corpus / "google-benchmark"
    report = tare.report("compare", folder / "planted-before.json", folder / "planted-after.json")
    assert [report["counts"][key] for key in ("failed", "added", "removed", "incomparable")] == [1, 1, 1, 0]
    assert all(abs(row["welch"]["change"]) < 0.5 for row in report["rows"] if row["decided_by"] == "welch")


def test_hyperfine(tare, corpus):
    for path, content in load_all(corpus / "hyperfine"):
        rows = show_all(tare, path)
        assert len(rows) == len(content["results"])
        for result in content["results"]:
            check(rows[result["command"], "Time"], runs=len(result["times"]), mean=result["mean"] * 1e9,
                  median=result["median"] * 1e9)


def test_pytest_benchmark(tare, corpus):
    for path, content in load_all(corpus / "pytest-benchmark"):
        rows = show(tare, path)
        for benchmark in content["benchmarks"]:
            stats = benchmark["stats"]
            check(rows[benchmark["fullname"], "Time"], samples=stats["rounds"], mean=stats["mean"] * 1e9,
                  median=stats["median"] * 1e9)


def test_jmh(tare, corpus):
    for path, results in load_all(corpus / "jmh"):
        rows = [row for row in show(tare, path).values() if not row["metric"].startswith("gc.")]
        assert len(rows) == len(results)
        means = sorted(row["candidate"]["mean"] for row in rows if row["metric"] != "Sampled time")
        scores = [result["primaryMetric"] for result in results if result["mode"] != "sample"]
        assert means == pytest.approx(sorted(
            score["score"] * NANOSECONDS.get(score["scoreUnit"].split("/")[0], 1) for score in scores))


def test_benchmarkdotnet(tare, corpus):
    for path, content in load_all(corpus / "benchmarkdotnet"):
        rows = [row for row in show(tare, path).values() if row["metric"] == "Time"]
        assert len(rows) == len(content["Benchmarks"])
        found = [row["candidate"] for row in rows if row["candidate"] and row["candidate"]["samples"]]
        stored = [benchmark["Statistics"] for benchmark in content["Benchmarks"] if benchmark["Statistics"]]
        for ours, theirs in ("samples", "N"), ("mean", "Mean"), ("median", "Median"):
            assert sorted(side[ours] for side in found) == pytest.approx(sorted(side[theirs] for side in stored))


def test_criterion(tare, corpus):
    for path, estimates in load_all(corpus / "criterion", "**/new/estimates.json"):
        name = json.loads((path.parent / "benchmark.json").read_text())["full_id"]
        tree = corpus / "criterion" / path.relative_to(corpus / "criterion").parts[0]
        for source in tree, path.parent / "sample.json", path.parent / "raw.csv":
            check(show(tare, source)[name, "Time"], runs=1, mean=estimates["mean"]["point_estimate"],
                  median=estimates["median"]["point_estimate"])


def test_pyperf(tare, corpus):
    for path, content in load_all(corpus / "pyperf"):
        rows = {name: row for (name, _), row in show(tare, path).items()}
        for benchmark in content["benchmarks"]:
            metadata = {**content["metadata"], **benchmark.get("metadata", {})}
            runs = [run["values"] for run in benchmark["runs"] if "values" in run]
            factor = 1 if metadata.get("unit") == "byte" else 1e9
            check(rows[metadata["name"]], runs=len(runs), mean=statistics.mean(sum(runs, [])) * factor)


def test_go_medians_equal_benchstat(tare, corpus):
    folder = corpus / "go"
    rows = by_key(tare.report("compare", folder / "encode-old.txt", folder / "encode-new.txt"))
    expected = [cells for cells in csv.reader((folder / "encode.expected.csv").open()) if "format=" in cells[0]]
    assert len(rows) == len(expected)
    for cells in expected:
        row = rows["testdata.Benchmark" + cells[0].removesuffix("-48"), "ns/op"]
        assert (row["baseline"]["median"], row["candidate"]["median"]) == pytest.approx(
            (float(cells[1]) * 1e9, float(cells[3]) * 1e9))

    rows = show(tare, folder / "crc-old.txt")
    expected = re.findall(r"^(CRC\S+)-8 +([\d.]+)([nµ]) ±", (folder / "crc.expected.txt").read_text(), re.M)
    assert len(rows) == len(expected)
    for name, median, prefix in expected:
        assert rows["crc32.Benchmark" + name, "ns/op"]["candidate"]["median"] == pytest.approx(
            float(median) * (1 if prefix == "n" else 1e3), rel=1e-3)


def test_go_packages_stay_apart(tare, corpus):
    rows = show(tare, corpus / "go" / "same-name-two-packages.txt")
    assert [row["candidate"]["samples"] for row in rows.values()] == [1] * 12


def test_unity_xml(tare, corpus):
    for path in (corpus / "unity-xml").glob("v*.xml"):
        rows = show(tare, path)
        outputs = "\n".join(output.text or "" for output in ElementTree.parse(path).iterfind(".//test-case/output"))
        results = [json.loads(line) for line in re.findall(r"##performancetestresult2?:(.*)", outputs)]
        assert len(rows) == sum(len(result["SampleGroups"]) for result in results) > 0
        for result in results:
            for group in result["SampleGroups"]:
                about = group.get("Definition", group)
                factor = [1, 1e3, 1e6, 1e9, 1, 1e3, 1e6, 1e9, 1][about.get("Unit", about.get("SampleUnit"))]
                check(rows[result.get("Name", result.get("TestName")), about["Name"]], runs=1,
                      samples=len(group["Samples"]), mean=group["Average"] * factor)


def test_calibrated_record(tare, corpus):
    path = corpus / "calibrated" / "intmap.log"
    logged = json.loads("{" + path.read_text().partition("{")[2])
    [row] = tare.report("compare", path)["rows"]
    assert [row["calibrated"][key] for key in ("ratio", "low", "high")] == pytest.approx(
        [logged["Comparison"]["Ratio"], logged["RatioLower95"], logged["RatioUpper95"]], rel=1e-9)
    assert row["verdict"] == "inconclusive"


def test_presentmon(tare, corpus):
    for path in [*(corpus / "presentmon").glob("*.csv"), *(corpus / "capframex").glob("*.csv")]:
        lines = [line for line in path.read_text(encoding="utf-8-sig").splitlines() if not line.startswith("//")]
        streams = {}
        for cells in csv.DictReader([lines[0].lower(), *lines[1:]]):
            time = float(cells.get("msbetweenpresents") or cells.get("frametime")
                         or float(cells["cpubusy"]) + float(cells["cpuwait"]))
            if time > 0:
                streams.setdefault((cells["processid"], cells["swapchainaddress"]), []).append(time * 1e6)
        means = [row["candidate"]["mean"] for row in show_all(tare, path).values() if row["metric"] == "Frame time"]
        assert sorted(means) == pytest.approx(sorted(map(statistics.mean, streams.values())))


def test_capframex(tare, corpus):
    for path, content in load_all(corpus / "capframex"):
        times = content["Runs"][0]["CaptureData"]["MsBetweenPresents"]
        check(show(tare, path)[content["Info"]["ProcessName"], "Frame time"], samples=len(times),
              mean=statistics.mean(times) * 1e6)


def test_mangohud(tare, corpus):
    times = [float(cells["frametime"]) for path in (corpus / "mangohud").glob("*.csv")
             for cells in csv.DictReader(path.read_text().splitlines()[2:])]
    report = tare.report("show", corpus / "mangohud")
    [row] = report["rows"]
    check(row, runs=3, samples=len(times), mean=statistics.mean(times) * 1e6)
    assert "snapshots" in str(report["notes"])


def test_macrobenchmark(tare, corpus):
    for path, content in load_all(corpus / "macrobenchmark"):
        rows = show_all(tare, path)
        for benchmark in content["benchmarks"]:
            for metric, stored in {**benchmark["metrics"], **benchmark.get("sampledMetrics", {})}.items():
                factor = {"Ms": 1e6, "Kb": 1024}.get(metric[-2:], 1)
                # Early releases round the median that they store.
                median = stored["P50"] if "P50" in stored else statistics.median(stored["runs"])
                check(rows[f"{benchmark['className']}.{benchmark['name']}", metric], runs=len(stored["runs"]),
                      median=median * factor)


@pytest.mark.parametrize("file, cause", [
    ("unity-xml/no-markers-failed.xml", "NUnit report"),
    ("go/crc.expected.txt", "benchstat"),
    ("go/encode.expected.csv", "benchstat"),
    ("hyperfine/v120-memory.expected.md", "--export-json"),
    ("unity-helpers/metrics-empty-baseline.json", "is empty"),
    ("criterion/flat/big_file_tail/new/estimates.json", "sample.json"),
])
def test_look_alikes_are_explained(tare, corpus, file, cause):
    assert cause in refusal(tare, corpus / file)
