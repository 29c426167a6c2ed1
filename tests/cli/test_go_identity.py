# SPDX-License-Identifier: GPL-3.0-or-later
"""Which Go results are one benchmark: processors, configuration, units, and those that gave no result."""

import json

import pytest
from rows import by_key, check, environment, failures, notes, refusal, show, show_all


def lines(*names, time=100, rest=""):
    return "".join(f"Benchmark{name}\t1000\t{time + step} ns/op{rest}\n" for name in names for step in (-1, 0, 1))


def compare(tare, before, after):
    return tare.report("compare", tare.write("a.txt", before), tare.write("b.txt", after))


def changes(report):
    """The ratio of the means of each row, or its verdict where a side is absent."""
    return {row["name"].replace("Benchmark", ""):
            row["verdict"] if row["verdict"] in ("added", "removed")
            else round(row["candidate"]["mean"] / row["baseline"]["mean"], 6) for row in report["rows"]}


def parameters(tare, text):
    return {name: row["parameters"] for (name, _), row in show(tare, tare.write("go.txt", text)).items()}


def skips(tare, path):
    sets = json.loads(tare.run("export", path).stdout)
    return {series["name"]: series["skip_reason"] for series in sets["series"] if "skip_reason" in series}


@pytest.mark.parametrize("name", ["A", "A/x", "A/len-64", "A/len-4", "A/size=8"])
def test_a_list_of_processors_matches_like_with_like(tare, name):
    one, four = lines(name, time=300), lines(f"{name}-4")
    assert changes(compare(tare, four, one + four)) == {name: "added", f"{name}-4": 1}
    assert changes(compare(tare, one + four, four)) == {name: "removed", f"{name}-4": 1}
    assert changes(compare(tare, one, one + four)) == {name: 1, f"{name}-4": "added"}


@pytest.mark.parametrize("names", [
    ["A/len-64"], ["A/block-32"], ["A/len-64", "B/len-64"], ["A/len-4", "A/len-64"], ["A/p-16", "A/p-1024"],
    ["A", "B/p-4"], ["A/fast", "A/fast-16", "A/slow", "A/plain"], ["A/p-16", "A/q-32"],
])
def test_numbers_that_end_a_name_survive_one_processor(tare, names):
    one, four = lines(*names), lines(*(f"{name}-4" for name in names))
    for report in compare(tare, one, four), compare(tare, four, one):
        assert changes(report) == dict.fromkeys(names, 1)


def test_a_few_sized_benchmarks_are_from_the_machine_of_the_whole_suite(tare):
    assert environment(tare, tare.write("go.txt", lines("A/4B-2", "A/4KB-2")))["runtime"] == "GOMAXPROCS=2"


def test_a_size_is_no_number_of_processors(tare):
    report = compare(tare, lines("A/len-64"), lines("A/len-64-4"))
    assert report["baseline"]["environment"]["runtime"] == "GOMAXPROCS=1"
    assert "64" not in str(report["notes"])
    assert "32" not in str(compare(tare, lines("A/p-32", "A/q-32"), lines("A/p-32-4", "A/q-32-4"))["notes"])
    report = compare(tare, lines("A/small-8"), lines("A/small-16"))
    assert changes(report) == {"A/small": 1} and "16" in str(report["notes"])
    assert environment(tare, tare.write("go.txt", lines("A-768", "B/x-768")))["runtime"] == "GOMAXPROCS=768"


def test_parameters(tare):
    text = "corpus: small\npkg: m/p\n" + lines("A/impl=swar/json/name=x/64-8")
    assert parameters(tare, text) == {"p.BenchmarkA/impl=swar/json/name=x/64": {
        "name": "BenchmarkA", "impl": "swar", "arg1": "json", "name_": "x", "arg2": "64", "processors": "8",
        "package": "m/p", "corpus": "small"}}


def test_a_package_that_gains_a_namesake_still_matches(tare):
    first, second = "pkg: m/a/util\n" + lines("A", time=900), "pkg: m/b/util\n" + lines("A")
    assert changes(compare(tare, second, first + second)) == {"m/a/util.A": "added", "m/b/util.A": 1}


@pytest.mark.parametrize("key", ["corpus", "goarch", "cpu", "host"])
@pytest.mark.parametrize("between", ["", "PASS\nok  \tm/p\t1s\n"])
def test_a_key_that_varies_splits_rows(tare, key, between):
    def text(small):
        return f"{key}: small\n{lines('A', time=small)}{between}{key}: large\n{lines('A', time=9000)}"

    assert changes(compare(tare, text(300), text(600))) == {f"A [{key}=small]": 2, f"A [{key}=large]": 1}


def test_a_configuration_that_is_added_leaves_the_other_matched(tare):
    small, large = "corpus: small\n" + lines("A"), "corpus: large\n" + lines("A", time=900)
    assert changes(compare(tare, small, large + small)) == {"A [corpus=small]": 1, "A [corpus=large]": "added"}


def test_a_key_that_only_a_later_run_declares(tare):
    run = f"goos: linux\n{lines('A')}PASS\nok  \tm/p\t1s\n"
    assert set(parameters(tare, f"{run}pgo: on\n{run}")) == {"BenchmarkA", "BenchmarkA [pgo=on]"}


def test_what_differs_on_every_run_parts_no_runs(tare):
    def run(n):
        return (f"remote: Total {n}\nChecking out\ndate: day {n}\nstarted: 2026-03-0{n}T10:00:00Z\ngoos: linux\n"
                f"{lines('A')}ok  \tm/p\t1s\n")

    for n in 1, 2, 3:
        tare.write(f"runs/{n}.txt", run(n).replace("goos", f"commit: c{n}\nhost: h{n}\ndir: /tmp/{n}\ngoos"))
    check(show(tare, "runs")["BenchmarkA", "ns/op"], runs=3)


@pytest.mark.parametrize("text", [
    "sum: 0\ngoarch: arm\n" + "".join(f"BenchmarkA-8 \tsum: {n}\nsum: {n}0\n 100\t 5 ns/op\n" for n in (1, 2, 3)),
    "goos: linux\nBenchmarkA\n" + "".join(f"sum: {n}\nBenchmarkA-8 \t100\t 5 ns/op\n" for n in (1, 2, 3)),
    "BenchmarkA 1 5 ns/op\nlevel: 3\nBenchmarkA 1 5 ns/op\nBenchmarkA 1 5 ns/op\n",
])
def test_output_of_the_program_is_no_configuration(tare, text):
    row = show(tare, tare.write("go.txt", text))["BenchmarkA", "ns/op"]
    check(row, runs=1, samples=3)
    assert not {"sum", "level"} & set(row["parameters"])


def test_too_many_keys_are_mentioned(tare):
    text = "".join(f"key{n}: 1\n" for n in range(65)) + lines("A")
    assert "first 64 configuration keys" in notes(tare, tare.write("go.txt", text))


@pytest.mark.parametrize("declared, written", [
    ("sec/frame", "ns/frame"), ("ns/frame", "sec/frame"), ("B/frame", "MB/frame"), ("p99-sec", "p99-ns"),
])
def test_a_unit_line_holds_for_each_spelling(tare, declared, written):
    def text(value):
        return f"Unit {declared} better=lower\n" + "".join(
            f"BenchmarkA 1 900 ns/op {value + step} {written}\n" for step in (-1, -0.5, 0, 0.5, 1))

    row = by_key(compare(tare, text(50), text(90)))["BenchmarkA", written]
    assert row["verdict"] == "regression"
    assert row["candidate"]["mean"] / row["baseline"]["mean"] == pytest.approx(1.8)


def test_spellings_of_a_unit_are_one_metric(tare):
    path = tare.write("go.txt", "BenchmarkA 1 2e9 ns/frame 1 x/ns\nBenchmarkA 1 4 sec/frame 1 x/sec\n")
    rows = show_all(tare, path)
    check(rows.pop(("BenchmarkA", "ns/frame")), runs=1, samples=2, mean=3e9)
    assert {metric for _, metric in rows} == {"x/ns", "x/sec"}
    assert "go.txt:2:" in refusal(tare, tare.write("go.txt", "Unit ns/x better=lower\nUnit sec/x better=higher\n"
                                                             + lines("A")))


@pytest.mark.parametrize("file", ["skips.txt", "skips-verbose.txt", "skips.jsonl"])
def test_skipped_benchmarks(tare, data, file):
    path = data / "go" / file
    expected = {"Late": "too slow here"}
    if file != "skips.txt":
        expected.update({"First": "needs a GPU", "Repeat/wide-32": "needs AVX-512", "Silent": ""})
    found = {name.removeprefix("skips.Benchmark"): reason.rpartition(": ")[2]
             for name, reason in skips(tare, path).items()}
    assert found == expected
    assert list(failures(tare, path)) == ["skips.BenchmarkBroken"]
    check(show(tare, path)["skips.BenchmarkRepeat/len-64", "ns/op"], runs=1, samples=2)


def test_a_skip_covers_every_number_of_processors(tare):
    text = lines("A", "A-4") + "BenchmarkB/len-4\n--- SKIP: BenchmarkB/len-4\n"
    assert set(skips(tare, tare.write("go.txt", text))) == {"BenchmarkB/len-4", "BenchmarkB/len-4-4"}


@pytest.mark.parametrize("death", ["panic: boom", "signal: killed"])
def test_a_crash_in_json_fails_the_benchmark_that_ran(tare, death):
    output = ["BenchmarkA\n", "BenchmarkA-8 \t", "1\t5 ns/op\n", "BenchmarkB\n", f"{death}\n"]
    events = [{"Action": "start"}, *({"Action": "output", "Output": piece} for piece in output)]
    found = failures(tare, tare.write("go.jsonl", "".join(json.dumps(event) + "\n" for event in events)))
    assert list(found) == ["BenchmarkB"] and death in found["BenchmarkB"]
