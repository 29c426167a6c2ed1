# SPDX-License-Identifier: GPL-3.0-or-later
"""Input at and past the limits of docs/limits.md, with the program's address space capped at 2 GB."""

import gzip
import json
import math
import os
import resource
import subprocess

import pytest

from rows import by_key

MEMORY_CAP = 2 * 1000**3
MEGABYTE = 1000**2


@pytest.fixture
def capped(tare):
    """Like tare.run. Sanitizers reserve terabytes of addresses, so they cannot start under the cap."""
    if tare.is_sanitized:
        pytest.skip("a sanitizer cannot run under a memory cap")

    def run(*args, status):
        done = subprocess.run(
            [tare.program, *map(str, args)], cwd=tare.project, env=tare.env, stdin=subprocess.DEVNULL, timeout=300,
            capture_output=True, text=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP,) * 2))
        assert done.returncode == status, done.stderr
        return done

    return run


def check_refused(capped, path, cause):
    """Both sides are read at once, so this needs twice the memory of one file."""
    done = capped("compare", path, path, status=2)
    assert path.name in done.stderr and cause in done.stderr
    assert len(done.stderr) < 1000 and done.stdout == ""


def repeat_packed(piece, megabytes, head=b""):
    """A small gzip file that holds that much of one piece over and over."""
    return gzip.compress(head) + gzip.compress(piece * (MEGABYTE // len(piece))) * megabytes


def unity(samples):
    group = {"Name": "Time", "Unit": 0, "Samples": samples}
    return {"TestSuite": "Playmode", "Results": [{"Name": "A", "SampleGroups": [group]}]}


def test_gzip_bomb(tare, capped):
    check_refused(capped, tare.write("bomb.gz", repeat_packed(b"1\n", 10000)), "limit of 400")


def test_gzip_bomb_of_zeros(tare, capped):
    check_refused(capped, tare.write("zeros.gz", repeat_packed(b"\0", 10000)), "binary file")


def test_gzip_inside_gzip_is_not_unpacked(tare, capped):
    check_refused(capped, tare.write("twice.gz", gzip.compress(repeat_packed(b"1\n", 10000))), "binary file")


def test_folder_of_gzip_bombs(tare, capped):
    for index in range(8):
        path = tare.write(f"bombs/{index}.csv.gz", repeat_packed(b"1\n", 500))
    check_refused(capped, path.parent, "Split the results")


def test_file_above_the_size_limit(tare, capped):
    path = tare.write("sparse.csv", "1\n" * 5000)
    os.truncate(path, 5000 * MEGABYTE)
    check_refused(capped, path, "limit of 400")


def test_endless_device(capped):
    assert "binary file" in capped("show", "/dev/zero", status=2).stderr


@pytest.mark.parametrize("root", ["test-run", "Catch2TestRun"])
def test_nested_xml_entities(tare, capped, root):
    entities = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(12))
    text = f'<?xml version="1.0"?>\n<!DOCTYPE {root} [<!ENTITY e0 "ha">{entities}]>\n<{root}>&e12;</{root}>'
    check_refused(capped, tare.write("laughs.xml", text), "declares entities")


@pytest.mark.parametrize("doctype, cause", [('[<!ENTITY e SYSTEM "pipe">]', "declares entities"),
                                            ('SYSTEM "pipe"', "malformed")])
def test_external_xml_entities_are_not_opened(tare, capped, doctype, cause):
    os.mkfifo(tare.project / "pipe")  # Opening it would block.
    check_refused(capped, tare.write("external.xml", f"<!DOCTYPE test-run {doctype}>\n<test-run>&e;</test-run>"), cause)


@pytest.mark.parametrize("head, level", [("", "["), ("", '{"a":'), ("", '[{"a":'), ("<test-run>", "<a>")])
def test_nesting(tare, capped, head, level):
    check_refused(capped, tare.write("deep.txt", head + level * MEGABYTE), "200 levels")


@pytest.mark.parametrize("template", ["name,value\n%s,1\n", "name,metric,value\na,%s,1\n", "name,build,value\na,%s,1\n",
                                      '{"build": "a", "pair_id": 1, "p95_ms": 1, "scene": "%s"}',
                                      json.dumps(unity([1])).replace('"A"', '"%s"'), "Benchmark%s 1 5 ns/op\n"],
                         ids=["name", "metric", "build", "scene", "unity", "go"])
def test_name_length(tare, capped, template):
    capped("show", tare.write("long.txt", template % ("N" * 16000)), status=0)
    check_refused(capped, tare.write("longer.txt", template % ("N" * 500000)), "limit of 16384 bytes")


@pytest.mark.parametrize("header, row, count, cause", [
    ("name,value", "n%d,1", 500001, "too many series"),
    ("name,run,value", "a,%d,1", 2500001, "too many runs"),
    ("name,build,value", "a,b%d,1", 10001, "too many builds"),
    ("goos: linux", "BenchmarkN%d 1 5 ns/op", 500001, "too many series"),
], ids=["series", "runs", "builds", "go"])
def test_counts(tare, capped, header, row, count, cause):
    path = tare.write("many.txt", "\n".join([header, *(row % index for index in range(count)), ""]))
    check_refused(capped, path, cause)


def test_column_count(tare, capped):
    path = tare.write("wide.csv", ",".join(f"c{index}" for index in range(100001)) + "\n" + "1," * 100000 + "1\n")
    check_refused(capped, path, "limit of 100000 columns")


@pytest.mark.parametrize("piece, megabytes", [(b"0,", 100), (b"{},", 30)])
def test_json_value_count(tare, capped, piece, megabytes):
    path = tare.write("values.json.gz", repeat_packed(piece, megabytes, head=b'{"Samples": ['))
    check_refused(capped, path, "more than the limit")


def test_histogram_counts_are_never_expanded(tare, capped):
    scores = {"score": 2, "scoreUnit": "ns/op", "rawDataHistogram": [[[[1, 3 * 10**18], [5, 10**18]]]]}
    path = tare.write("jmh.json", [{"benchmark": "a", "mode": "sample", "primaryMetric": scores}])
    row, = json.loads(capped("show", path, "--format", "json", status=0).stdout)["rows"]
    assert (row["candidate"]["samples"], row["candidate"]["mean"]) == (1, 2)


def test_folder_with_loops_devices_and_fifos(tare):
    folder = tare.write("runs/1.csv", "name,value\na,5\n").parent
    os.mkfifo(folder / "fifo.csv")
    for name, target in {"self": ".", "loop.csv": "loop.csv", "zero.csv": "/dev/zero", "latest.csv": "1.csv"}.items():
        (folder / name).symlink_to(target)

    report = tare.report("show", folder)
    assert by_key(report)["a", "value"]["candidate"]["runs"] == 1
    assert "fifo.csv, latest.csv, loop.csv, self, zero.csv" in str(report["notes"])
    assert "loop.csv: It cannot be read" in tare.run("show", folder / "loop.csv", status=2).stderr


def test_criterion_tree_with_a_loop_and_a_fifo(tare):
    tare.write("tree/sort/new/benchmark.json", {"full_id": "sort"})
    samples = tare.write("tree/sort/new/sample.json", {"iters": [1, 2], "times": [5, 10]})
    for name in "abc":
        (tare.project / "tree" / name).symlink_to(".")
    assert [row["candidate"]["samples"] for row in tare.report("show", "tree")["rows"]] == [2]

    samples.unlink()
    os.mkfifo(samples)
    tare.run("show", "tree", status=2)


def test_huge_values_are_dropped_and_counted(tare):
    row, = tare.report("show", tare.write("huge.json", unity([1e308, -1e308, math.inf, 1, 3])))["rows"]
    assert (row["candidate"]["samples"], row["candidate"]["mean"]) == (2, 2)
    assert "3" in str(row["notes"])


@pytest.mark.parametrize("before, after",
                         [(5e-324, 1e-320), (5e-324, 1e99), (1e99, 5e-324), (-1e99, 1e99), (1e-200, 2e-200)])
def test_extreme_values_give_finite_figures(tare, before, after):
    def table(level):
        return "name,pair,value\n" + "".join(f"a,{pair},{level * (1 + pair % 3)!r}\n" for pair in range(12))

    paths = [tare.write("before.csv", table(before)), tare.write("after.csv", table(after))]
    row, = json.loads(tare.run("compare", *paths, "--format", "json").stdout, parse_constant=pytest.fail)["rows"]
    assert (row["baseline"]["median"], row["candidate"]["median"]) == (2 * before, 2 * after)
    assert row["verdict"] != ("improvement" if after > before else "regression")
    for form in ("text", "markdown", "csv"):
        words = tare.run("compare", *paths, "--format", form).stdout.lower().replace(",", " ").split()
        assert not {"nan", "inf"} & {word.strip("+-−%×()") for word in words}
