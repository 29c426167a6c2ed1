# SPDX-License-Identifier: GPL-3.0-or-later
"""Sets of version 1 have no identities, and rules were written for their names."""

import pytest
from sets import noisy, series
from test_harness_identities import google, vitest


def earlier(tare, *listed, format):
    return tare.write("earlier.json", {"tare_set": 1, "format": format, "series": list(listed)})


def verdicts(tare, *arguments):
    return {(row["name"], row["metric"]): row["verdict"] for row in tare.report("compare", *arguments)["rows"]}


def test_numbered_names_match_only_where_there_are_as_many(tare):
    old = earlier(tare, series(noisy(2e6), name="parse > large"), series(noisy(3e7), name="parse > large (2)"),
                  format="vitest")
    both = tare.write("both", vitest(("/p/a.bench.ts", 2e6), ("/p/b.bench.ts", 3e7)))
    one = tare.write("one", vitest(("/p/b.bench.ts", 3e7)))
    assert list(verdicts(tare, old, both).values()) == ["no-change"] * 2
    for sides in (old, one), (one, old):
        assert "store it again" in tare.run("compare", *sides, status=2).stderr


def test_pooled_namesakes_match_none_of_their_parts(tare):
    old = earlier(tare, series(noisy(20) + noisy(900), name="A"), series(noisy(5), name="B"), format="google-benchmark")
    found = verdicts(tare, old, tare.write("new", google(("A", 0, 20), ("A", 1, 900), ("B", 2, 5))))
    assert sorted(found.values()) == ["added", "added", "no-change", "removed"]


@pytest.mark.parametrize("stored, now, verdict", [(65536, 65536, "incomparable"), (0, 0, "no-change"),
                                                  (0, 64, "regression")])
def test_an_undivided_total_is_not_held_against_a_divided_one(tare, stored, now, verdict):
    old = earlier(tare, series([stored], name="A", metric="total_allocated_bytes", unit="B", flags=["exact"]),
                  format="google-benchmark")
    new = tare.write("new", {"context": {}, "benchmarks": [
        {"name": "A", "iterations": 100, "real_time": 5, "total_allocated_bytes": now}]})
    assert verdicts(tare, old, new)["A", "total_allocated_bytes"] == verdict


@pytest.mark.parametrize("name, content", [
    ("sort", "name,threads,time_ms\n" + "sort,1,9\nsort,8,2\n" * 3),
    ("BenchmarkA", "corpus: small\nBenchmarkA 1 9 ns/op\ncorpus: large\nBenchmarkA 1 90 ns/op\n"),
    ("A", google(("A", 0, 20), ("A", 1, 900))),
])
def test_a_rule_for_a_name_covers_the_rows_that_it_is_split_into(tare, name, content):
    tare.write("tare.ini", f"[rule mine]\nmatch = {name}\nthreshold = 50%\n")
    path = tare.write("results", content)
    assert [row["rule"] for row in tare.report("compare", path, path, "--filter", name)["rows"]] == ["mine"] * 2
