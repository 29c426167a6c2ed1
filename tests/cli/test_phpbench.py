# SPDX-License-Identifier: GPL-3.0-or-later
"""PHPBench, on a file written after its source."""

import re

import pytest
from rows import check, environment, failures, notes, refusal, show

SMALL = "HashBench::benchMd5 (small)"


@pytest.fixture
def dump(data):
    return data / "phpbench" / "dump.xml"


def with_second_suite(dump, first_tag, second_tag):
    head, suite, tail = re.split(r"(<suite .*</suite>)", dump.read_text(), flags=re.S)
    return head + "".join(suite.replace('tag=""', f'tag="{tag}"') for tag in (first_tag, second_tag)) + tail


def test_an_iteration_is_a_run_of_its_time_per_revolution(tare, dump):
    rows = show(tare, dump)
    check(rows[SMALL, "Time"], runs=3, mean=270, min=250, max=300, better="lower")
    check(rows[SMALL, "Peak memory"], mean=700000, unit="B")
    assert rows[SMALL, "Time"]["parameters"] == {"name": "HashBench::benchMd5", "namespace": "Shop\\Bench",
                                                 "revs": "1000", "size": "10"}
    assert environment(tare, dump)["runtime"] == "PHP 8.3.6"


def test_the_local_executor_is_one_process(tare, dump):
    check(show(tare, dump)["HashBench::benchCrc", "Time"], runs=1, samples=2, mean=5000)


def test_an_error_is_a_failure_and_a_failed_assertion_a_note(tare, dump):
    assert {name: "Out of memory" in reason for name, reason in failures(tare, dump).items()} == {
        "HashBench::benchMd5 (huge)": True}
    assert "assertion on “benchCrc” failed" in notes(tare, dump)


def test_suites_add_runs_unless_their_tags_differ(tare, dump):
    check(show(tare, tare.write("a.xml", with_second_suite(dump, "", "")))[SMALL, "Time"], runs=6)
    report = tare.report("compare", tare.write("b.xml", with_second_suite(dump, "old", "new")))
    assert (report["baseline"]["build"], report["candidate"]["build"]) == ("old", "new")


def test_variants_of_one_name_are_not_pooled(tare, dump):
    rows = show(tare, tare.write("a.xml", dump.read_text().replace('"huge"', '"small"')))
    check(rows[f"{SMALL} [size=10]", "Time"], runs=3)


@pytest.mark.parametrize("old, new, cause", [
    ('time-net="300"', "", "a.xml:27: This result has no “time-net”"),
    (' revs="10"', ' revs="0"', "has no “revs”"),
    ("</phpbench>", "", "ends too early"),
])
def test_refusals(tare, dump, old, new, cause):
    assert cause in refusal(tare, tare.write("a.xml", dump.read_text().replace(old, new)))
