# SPDX-License-Identifier: GPL-3.0-or-later
"""`tare rank`, and `tare compare --by`."""

import json
import re

import numpy as np
import pytest
from samples import pairs, runs, steady, table
from scipy import stats

SIZES = [4, 16, 64, 256, 1024]
COSTS = {"loop": lambda size: 5 * size, "swar": lambda size: 5 * size, "simd": lambda size: 40 + size / 2}


def go(levels, n_runs=4, count=5):
    """Go's output for a level of each benchmark. All scatter alike, so equal levels tie."""
    return "".join(
        "goos: linux\n"
        + "".join(f"Benchmark{name}-2 1000 {value:.4f} ns/op\n"
                  for name, level in levels.items() for value in steady(level * (1 + run / 200), count, seed=run))
        + "PASS\n" for run in range(n_runs))


def sweep(without=()):
    return {f"Find/impl={impl}/size={size}": cost(size)
            for impl, cost in COSTS.items() for size in SIZES if (impl, size) not in without}


def rank(tare, *arguments):
    return tare.report("rank", *arguments)


def by_variant(case):
    return {variant["variant"]: variant for variant in case["variants"]}


def test_a_sweep_needs_no_flags(tare):
    path = tare.write("run.txt", go(sweep()))
    report = rank(tare, path)
    assert (report["format"], report["evidence"], report["provisional"]) == (1, "repeated", False)
    assert report["headline"] == "simd is fastest from size 16 up; below that, loop and swar tie."
    assert [(case["name"], case["parameters"], case["best"]) for case in report["cases"]] == [
        ("BenchmarkFind", {"size": str(size)}, ["loop", "swar"] if size == 4 else ["simd"]) for size in SIZES]
    for case, size in zip(report["cases"], SIZES):
        best = min(cost(size) for cost in COSTS.values())
        for name, variant in by_variant(case).items():
            assert variant["ratio"] == pytest.approx(COSTS[name](size) / best, rel=1e-4)
            assert variant["low"] <= variant["ratio"] <= variant["high"]
    assert report == rank(tare, path, "--by", "impl", "--over", "size")
    assert "by impl, over size · picked by Tare" in tare.run("rank", path).stdout


def test_holm_keeps_a_narrow_gap_in_first_place(tare):
    scatter = np.array([-3, -1, 0, 1, 3])
    levels = {"a": 100 + scatter, "b": 103.6 + scatter, "c": 103.7 + scatter, "d": 110 + scatter}
    for name, values in levels.items():
        tare.write(name, table(runs("Sort", *[[value] for value in values])))
    tests = {name: stats.ttest_ind(levels["a"], levels[name], equal_var=False).pvalue for name in "bcd"}
    assert 0.025 < tests["c"] < tests["b"] < 0.05
    case, = rank(tare, *levels, "--threshold", "0.1%")["cases"]
    found = by_variant(case)
    assert case["best"] == ["a", "b", "c"]
    assert [found[name]["p"] for name in "dcb"] == pytest.approx([3 * tests["d"], 2 * tests["c"], 2 * tests["c"]])
    assert [found[name]["place"] for name in "abcd"] == [1, 1, 1, 4]
    assert rank(tare, "a", "b", "--threshold", "0.1%")["cases"][0]["best"] == ["a"]


def test_pairs_cancel_a_drift_that_hides_the_winner(tare):
    drift = np.linspace(100, 300, 12)
    for name, factor in {"old": 1.1, "new": 1, "same": 1.001}.items():
        tare.write(name, table(pairs("Sort", drift * factor)))
    case, = rank(tare, "old", "new", "same")["cases"]
    assert (case["evidence"], case["best"]) == ("paired", ["new", "same"])
    assert by_variant(case)["old"]["ratio"] == pytest.approx(1.1)


def test_one_run_is_provisional_and_screened(tare):
    rng = np.random.default_rng(4)
    levels = {f"Find/impl={impl}/size={2 ** size}": 2 ** size * factor * rng.lognormal(0, 0.05)
              for impl, factor in {"a": 1, "b": 1, "slow": 2}.items() for size in range(4, 12)}
    report = rank(tare, tare.write("run.txt", go(levels, n_runs=1)))
    assert report["provisional"]
    assert all(sorted(case["best"]) == ["a", "b"] for case in report["cases"])
    assert any(variant["may_be_luck"] for case in report["cases"] for variant in case["variants"])
    assert "Provisional" in tare.run("rank", "run.txt").stdout


def test_a_lead_that_only_the_screen_doubts_is_no_tie(tare):
    path = tare.write("run.txt", "".join(
        f"BenchmarkSum/{name} 9 {level * (1 + step / 50)} ns/op\n"
        for name, level in {"a": 100, "b": 120, "c": 900}.items() for step in range(10)))
    assert rank(tare, path)["headline"] == "a leads, but it takes more runs to tell it from b."


def test_gaps_among_equals_are_no_change_of_lead(tare):
    path = tare.write("run.txt", go({f"Find/impl={impl}/size={size}": size for impl in "abc" for size in SIZES
                                     if (impl, size) != ("a", SIZES[-1])}))
    assert rank(tare, path)["headline"] == "All variants tie wherever they have a value."


def test_many_variants_at_few_sizes_get_a_line_each(tare):
    path = tare.write("run.txt", go({f"Find/impl={impl}/size={size}": size * (place + 1) ** 2
                                     for place, impl in enumerate("abcdefgh") for size in (10, 100)}))
    markdown = tare.run("rank", path, "--format", "markdown").stdout
    assert "| Variant | `size 10` | `size 100` |" in markdown and "\n| `h` |" in markdown


def test_the_instances_of_a_template_are_rivals(tare):
    rows = [{"name": f"BM_{task}<std::{kind}<int>>/{size}", "iterations": 9, "real_time": size * cost,
             "cpu_time": size * cost, "time_unit": "ns"}
            for task in ("Add", "Find") for kind, cost in (("set", 1), ("list", 9)) for size in (8, 64)]
    cases = rank(tare, tare.write("run.json", {"context": {}, "benchmarks": rows}))["cases"]
    assert {(case["name"], *case["best"]) for case in cases} == {
        ("BM_Add<*>", "std::set<int>"), ("BM_Find<*>", "std::set<int>")}


@pytest.mark.parametrize("factors, expected", [
    ([1, 1.1, 1.2, 1.4, 2], [("BenchmarkFind/size=1024", "to +100.0% at 1024.")]),
    ([1.5] * 5, []), ([1, 2, 1, 1, 1.2], []), ([2, 1.4, 1.2, 1.1, 1], [])])
def test_a_change_that_grows_with_size_is_noted(tare, factors, expected):
    for name, side in ("old", [1] * 5), ("new", factors):
        tare.write(name, go({f"Find/size={size}": size * factor for size, factor in zip(SIZES, side)}))
    rows = tare.report("compare", "old", "new")["rows"]
    notes = [(row["name"], note) for row in rows for note in row["notes"] if "grows with size" in note]
    assert [(name, note[note.index("to +"):]) for name, note in notes] == expected


def test_one_value_each_separates_only_a_large_gap(tare):
    path = tare.write("run.txt", go({"Sum/a": 10, "Sum/b": 15, "Sum/c": 90}, n_runs=1, count=1))
    assert rank(tare, path)["cases"][0]["best"] == ["a", "b"]


def test_gaps_are_marked_and_can_fail_a_gate(tare):
    text = go(sweep(without=[("simd", 64), ("swar", 256)]))
    path = tare.write("run.txt", text.replace("PASS", "--- FAIL: BenchmarkFind/impl=swar/size=256\nFAIL"))
    cases = {case["parameters"]["size"]: by_variant(case) for case in rank(tare, path)["cases"]}
    assert [(cases[size][name]["status"], cases[size][name]["value"]) for name, size in
            [("simd", "64"), ("swar", "256")]] == [("missing", None), ("failed", None)]
    shown = tare.run("rank", path, "--fail-on", "failed", status=1).stdout
    assert shown.startswith("Gate failed")
    assert re.search(r"^64 .* missing$", shown, re.M) and re.search(r"^256 .* failed ", shown, re.M)
    tare.run("rank", path, "--fail-on", "incomparable")
    assert "no baseline" in tare.run("rank", path, "--fail-on", "regression", status=2).stderr


@pytest.mark.parametrize("command", [["rank", "--by"], ["rank", "--over"], ["compare", "--by"]])
def test_an_unknown_key_lists_the_known(tare, command):
    error = tare.run(*command, "kind", tare.write("run.txt", go(sweep(), n_runs=1)), status=2).stderr
    assert "“kind”" in error and "impl (loop, swar, simd)" in error and "size (4, 16, 64, 256, …)" in error


def test_two_variants_are_compared(tare):
    path = tare.write("run.txt", go(sweep()))
    rows = tare.report("compare", path, "--by", "impl", "--baseline-build", "loop", "--candidate-build", "simd")["rows"]
    assert {row["name"]: row["verdict"] for row in rows} == {
        f"BenchmarkFind/size={size}": "regression" if size == 4 else "improvement" for size in SIZES}
    assert "“simd”" in tare.run("compare", path, "--by", "impl", "--baseline-build", "x", status=2).stderr


def test_two_benchmarks_are_compared_under_their_names(tare):
    path = tare.write("run.txt", go({"Loop": 10, "Swar": 20, "Simd": 5}))
    row, = tare.report("compare", path, "--by", "name", "--baseline-build", "BenchmarkLoop",
                       "--candidate-build", "BenchmarkSimd")["rows"]
    assert row["verdict"] == "improvement" and "BenchmarkSimd" in row["name"]


def test_ranking_is_offered_only_for_variants(tare):
    tare.write("run.txt", go(sweep(), n_runs=1))
    tare.write("plain.txt", go({"Parse/small": 1, "Parse/large": 9, "Sort": 3, "Load": 4}, n_runs=1))
    assert tare.run("show", "run.txt").stdout.endswith("\n  tare rank run.txt\n")
    assert "tare rank run.txt" in tare.run("compare", "run.txt", status=2).stderr
    assert "tare rank" not in tare.run("show", "plain.txt").stdout


def test_a_scan_of_hyperfine_and_a_rate(tare):
    scan = [{"command": f"{tool} -n {n}", "parameters": {"n": n}, "times": steady(level * size, 10)}
            for tool, level in [("xz", 3), ("gzip", 1)] for n, size in [("1k", 1), ("512", 0.5)]]
    report = rank(tare, tare.write("scan.json", {"results": scan}))
    assert [(case["parameters"]["n"], case["best"]) for case in report["cases"]] == [
        ("512", ["gzip -n {n}"]), ("1k", ["gzip -n {n}"])]
    for name, level in [("slow", 10), ("fast", 40)]:
        tare.write(name, table(runs("Copy", *[steady(level, seed=run) for run in range(3)], unit="MB/s")))
    case, = rank(tare, "slow", "fast")["cases"]
    assert (case["best"], by_variant(case)["slow"]["ratio"]) == (["fast"], pytest.approx(0.25))


def test_markdown_keeps_names_as_text_and_plots_are_drawn(tare):
    levels = {f"Find/impl={impl}/size={size}": size * cost
              for impl, cost in [("a|b", 1), ("@x<b>", 3)] for size in SIZES}
    path = tare.write("run.txt", go(levels))
    tare.run("rank", path, "-o", "report.md", "--plots", "plots")
    markdown = (tare.project / "report.md").read_text()
    assert "| `size` | `a\\|b` | `@x<b>` |\n|:--|--:|--:|\n" in markdown
    assert [plot.name for plot in (tare.project / "plots").iterdir()] == ["BenchmarkFind-ns_op-ranking.svg"]
    assert "another file" in tare.run("rank", path, "-o", path, status=2).stderr


def test_too_many_variants_and_too_few(tare):
    many = tare.write("many.txt", go({f"Sum/impl=v{index}": 1 for index in range(201)}, n_runs=1, count=1))
    assert "at most 200 variants" in tare.run("rank", many, status=2).stderr
    assert "nothing to rank" in tare.run("rank", tare.write("one.txt", go({"Sum": 1})), status=2).stderr


@pytest.mark.parametrize("name, by, over", [
    ("jmh/params-thrpt.json", "computeType", None), ("benchmarkdotnet/two-jobs.json", "job", None),
    ("go/crc-new.txt", "poly", "size"), ("pytest-benchmark/v523-data-params.json", "name", "num_workers"),
    ("hyperfine/two-commands.json", "name", None)])
def test_the_keys_of_real_files(tare, shared, name, by, over):
    cases = json.loads(tare.run("rank", shared / "corpus" / name, "--format", "json").stdout)["cases"]
    assert {(case["by"], case["over"]) for case in cases} == {(by, over)}


@pytest.mark.parametrize("format", ["text", "markdown", "json"])
def test_home_folders_in_the_parameters_of_commands_stay_private(tare, format):
    results = [{"command": f"{tool} x {file}", "times": list(steady(level, 10)), "mean": level,
                "parameters": {"tool": tool, "file": file}}
               for tool, level in (("grep", 2), ("rg", 1)) for file in ("/home/ann/a.txt", "/home/ann/b.txt")]
    arguments = ["rank", tare.write("run.json", json.dumps({"results": results})), "--by", "tool", "--format", format]
    assert "/home/ann" not in tare.run(*arguments).stdout
    assert "/home/ann" in tare.run(*arguments, "--include-private").stdout


def test_no_growth_is_read_from_an_unsettled_row(tare):
    def write(name, factors):
        runs = ({f"Find/size={size}": size * factor(pair) for size, factor in factors.items()} for pair in range(20))
        tare.write(name, "".join(go(levels, n_runs=1) for levels in runs))

    def notes(smallest):
        write("new", {1: smallest, 8: lambda pair: 1.5, 64: lambda pair: 2 + pair / 1000})
        rows = tare.report("compare", "old", "new", "--pair-by", "order", "--find", 3)["rows"]
        return [note for row in rows for note in row["notes"] if "grows with" in note]

    write("old", dict.fromkeys((1, 8, 64), lambda pair: 1))
    assert len(notes(lambda pair: 1 + pair / 10000)) == 1
    assert notes(lambda pair: (0.9, 1.1)[pair % 2]) == []
