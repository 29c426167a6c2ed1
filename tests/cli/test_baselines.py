# SPDX-License-Identifier: GPL-3.0-or-later
"""Which stored baseline each benchmark is compared with, in real repositories."""

import json
import random
import sqlite3
import time
from contextlib import closing

import pytest

from repositories import SUITE, Folder, get_letter, levels, results

SAME_CODE = "No source change since the baseline; a rebuild or a setting may still differ."
CRASH = "BenchmarkB-2   \tpanic: assignment to entry in nil map\n\nexit status 2\nFAIL\tsweep\t0.286s\n"


@pytest.fixture
def here(tare):
    return Folder(tare, tare.project).init()


def notes(here, *options, cpu="Alpha"):
    return " ".join(here.compare(results("A", cpu=cpu), *options)["notes"])


def missing(report):
    return "".join(sorted(get_letter(row) for row in report["rows"] if row["verdict"] == "removed"))


def test_storing_one_test_keeps_the_others(here):
    here.store(results())
    assert "Updated 1 test, kept 11." in here.store(results("A", 110), "--name", "rerun")
    assert "Updated 1 test, kept 11." in here.store(results("A", 90), "--name", "rerun")
    report = here.compare(results(level=150))
    assert report["counts"]["regression"] == 12
    assert levels(report) == dict.fromkeys(SUITE, 100) | {"A": 90}
    assert [entry["series"] for entry in here.sets()] == [1, 1, 12]

    assert report["baseline"]["stored"]["reference"] == "@#1"
    assert {get_letter(row): row["baseline"]["stored"]["reference"] for row in report["rows"]} == (
        dict.fromkeys(SUITE, "@#1") | {"A": "@rerun"})
    for format in ("text", "markdown"):
        text = here.run("compare", "-", "--format", format, stdin=results(level=150)).stdout
        assert text.count("Its baseline is") == 1 and "rerun" in text


def test_storing_the_same_results_again_takes_their_benchmarks_back(here):
    text = results("AB")
    here.store(text)
    assert "already" in here.store(text)
    here.store(results("BC", 120))
    assert "already" not in here.store(text)
    assert here.levels("ABC") == {"A": 100, "B": 100, "C": 120}


def test_tests_that_were_stored_apart_are_all_compared(here):
    here.store(results("A"))
    here.store(results("B"))
    here.run("compare", "-", "--fail-on", "regression", stdin=results("A", 200) + results("B"), status=1)


def test_a_crash_costs_no_baseline(here):
    here.store(results("ABC"))
    assert "Updated 1 test, kept 2." in here.store(results("A", 120) + CRASH)
    assert here.levels("ABC") == {"A": 120, "B": 100, "C": 100}
    report = here.compare(results("AB"))
    assert missing(report) == "C" and not any("panic" in note for note in report["notes"])


def test_what_counts_as_missing(here):
    here.store(results("ABC"))
    here.store(results("B", 120))
    assert missing(here.compare(results("AC"))) == "B"
    assert missing(here.compare(results("B"))) == ""
    here.store(results("AB"))
    assert missing(here.compare(results("AB"))) == ""


def test_a_rename_finds_the_newest_baseline(here):
    here.store(results("ABC"))
    here.store(results("B", 120))
    name = next(row["name"] for row in here.compare(results("B"))["rows"])
    here.tare.write("tare.ini", f"[rule renamed]\nmatch = *Z*\nwas = {name}\n")
    assert here.levels("AZC") == {"A": 100, "Z": 120, "C": 100}


def test_a_rename_finds_a_baseline_that_was_stored_apart(here):
    here.store(results("AB"))
    here.store(results("C", 120))
    name = next(row["name"] for row in here.compare(results("C"))["rows"])
    here.tare.write("tare.ini", f"[rule renamed]\nmatch = *Z*\nwas = {name}\n")
    assert here.levels("ABZ") == {"A": 100, "B": 100, "Z": 120}
    here.store(results("D"))
    assert here.levels("Z") == {"Z": 120}
    here.store(results("ABZ", 130))
    assert here.levels("ABZ") == dict.fromkeys("ABZ", 130)


def test_any_order_of_subsets_gives_the_last_of_each(here):
    generator, expected = random.Random(1), dict.fromkeys(SUITE)
    for level in range(101, 113):
        names = generator.sample(SUITE, generator.randint(1, 7))
        here.store(results(names, level))
        expected |= dict.fromkeys(names, level)
        assert here.levels() == expected


def test_one_job_alone_does_not_pass_for_another(here):
    def run(**times):
        return "".join(f"job: {job}\nBenchmarkA-2 1 {time} ns/op\n" for job, time in times.items())

    def pair(report):
        return sorted((row["baseline"]["median"], row["candidate"]["median"])
                      for row in report["rows"] if row["candidate"])

    here.store(run(slow=100, fast=50))
    here.store(run(fast=60))
    assert pair(here.compare(run(slow=101, fast=61))) == [(60, 61), (100, 101)]
    assert pair(here.compare(run(slow=101))) == [(100, 101)]
    assert pair(here.compare(run(fast=61))) == [(60, 61)]


def test_each_branch_keeps_its_own(here):
    here.store(results("AB"))
    here.git("switch", "-c", "feature")
    here.commit()
    assert here.levels("AB") == {"A": 100, "B": 100} and notes(here) == ""
    here.store(results("A", 200))
    here.commit("--amend")
    assert here.levels("AB") == {"A": 200, "B": 100} and notes(here) == ""
    here.git("switch", "main")
    assert here.levels("AB") == {"A": 100, "B": 100}

    here.git("switch", "-c", "another")
    assert here.levels("AB") == {"A": 100, "B": 100}
    here.git("switch", "--detach")
    assert here.levels("AB") == {"A": 100, "B": 100}


def test_a_branch_keeps_the_baseline_that_it_started_from(here):
    here.git("switch", "-c", "merged")
    here.store(results("AB", 300))
    here.git("switch", "main")
    here.commit()
    here.store(results("AB"))
    here.store(results("B", 110))
    here.git("branch", "feature")
    for level in (150, 160):
        here.commit()
        here.store(results("AB", level))

    here.git("switch", "feature")
    assert here.levels("AB") == {"A": 100, "B": 110}
    assert "Updated 1 test, kept 1." in here.store(results("A", 120))
    assert here.levels("AB") == {"A": 120, "B": 110}
    here.git("merge", "main")
    assert here.levels("AB") == {"A": 120, "B": 160}


@pytest.mark.parametrize("merge", ["--ff", "--squash"])
def test_a_branch_name_is_used_again(here, merge):
    here.git("switch", "-c", "fix")
    here.commit()
    here.store(results("A", 300), "--name", "old")
    here.git("switch", "main")
    here.git("merge", merge, "fix")
    here.git("branch", "-D", "fix")
    here.commit()
    here.store(results("A"))
    here.tare.env["GIT_COMMITTER_DATE"] = f"{int(time.time()) + 60} +0000"
    here.git("switch", "-c", "fix")
    assert here.levels("A") == {"A": 100}
    here.run("baseline", "@old")
    here.commit("--amend")
    assert here.levels("A") == {"A": 300}


def test_a_rewritten_commit_revives_no_baseline(here):
    here.store(results("A"))
    here.commit()
    here.store(results("A", 150))
    here.commit("--amend")
    here.git("switch", "-c", "feature")
    assert here.levels("A") == {"A": 150}


@pytest.mark.parametrize("fate", ["committed", "stashed"])
def test_the_edits_of_another_branch_are_no_ancestor(here, fate):
    here.store(results("A"))
    if fate == "committed":
        here.commit()
    here.git("switch", "-c", "experiment")
    here.edit()
    here.store(results("A", 300))
    here.git(*(["commit", "-am", "Slow"] if fate == "committed" else ["stash"]))
    here.git("switch", "-c", "feature", "main")
    assert here.levels("A") == {"A": 100}


def test_a_baseline_from_elsewhere_says_so(here):
    here.git("switch", "-c", "feature")
    commit = here.commit()
    here.edit()
    here.store(results("A"))
    here.git("switch", "-f", "main")
    said = notes(here, cpu="Beta")
    assert f"branch “feature”, at {commit[:10]}, which is no ancestor" in said
    assert "uncommitted edits" in said and "another machine" in said
    here.git("merge", "feature")
    assert notes(here) == "The baseline was measured with uncommitted edits."


def test_the_machine_comes_before_the_branch(here):
    here.git("switch", "-c", "feature")
    here.commit()
    here.store(results("A", 110))
    here.git("switch", "main")
    here.store(results("A", 120, cpu="Beta"))
    here.store(results("A", 130), "--machine", "ci")
    assert here.levels("A") == {"A": 110}
    assert here.levels("A", cpu="Beta") == {"A": 120}
    assert here.levels("A", "--machine", "ci") == {"A": 130}
    assert "another machine, “ci”" in notes(here, cpu="Gamma")


def test_an_old_set_becomes_the_baseline_where_it_is_promoted(here):
    here.git("switch", "-c", "release")
    here.commit()
    here.store(results("A", 110), "--name", "v1")
    here.git("switch", "main")
    here.store(results("A", 120))
    here.store(results("A", 130), "--branch", "other")
    assert here.levels("A") == {"A": 120}
    here.run("baseline", "@v1")
    assert here.levels("A") == {"A": 110}


def test_a_name_passes_between_branches(here):
    here.store(results("AB"), "--name", "last")
    here.git("switch", "-c", "feature")
    here.store(results("A", 120), "--name", "last")
    assert [entry["name"] for entry in here.sets()] == ["last", None]


def test_removing_revives_only_what_was_kept(here):
    here.store(results("AB", 110))
    here.store(results("AB", 120), "--name", "whole")
    here.store(results("A", 130))
    here.run("remove", "@baseline")
    assert here.levels("AB") == {"A": 120, "B": 120}
    here.run("remove", "@whole")
    assert "no baseline" in here.run("compare", "-", stdin=results("AB"), status=2).stderr


def test_adding_goes_to_this_branch(here):
    here.store(results("AB"))
    here.git("switch", "-c", "feature")
    here.commit()
    assert "other code" in here.store(results("AB"), "--add")
    here.store(results("AB"))
    here.git("switch", "main")
    here.store(results("AB"), "--add")
    assert [entry["runs"] for entry in here.sets()] == [1, 3]


def test_adding_tells_of_benchmarks_with_a_newer_baseline(here):
    here.store(results("ABC"))
    here.store(results("A"))
    assert "1 of these benchmarks has a newer baseline" in here.store(results("ABC"), "--add")
    assert "newer baseline" not in here.store(results("A"), "--add")
    assert [entry["runs"] for entry in here.sets()] == [2, 2]


def test_unchanged_code_is_said_and_lowers_no_verdict(here):
    here.run("baseline", here.tare.write("r.txt", results()))
    same = here.tare.report("compare", here.tare.write("r.txt", results(level=300)))
    here.edit()
    other = here.tare.report("compare", here.tare.write("r.txt", results(level=300)))
    assert SAME_CODE in same["notes"] and SAME_CODE not in other["notes"]
    assert [(row["verdict"], row["certainty"]) for row in same["rows"] + other["rows"]] == [
        ("regression", "likely")] * 24


def test_the_references_to_baselines(here):
    here.store(results("XY", 50))
    here.store(results("ABC"))
    here.store(results("A", 120))
    assert here.levels("ABC", "@baseline") == {"A": 120, "B": 100, "C": 100}
    assert "lacks 2 benchmarks" in here.run("export", "@baseline", "-o", "last.json").stderr
    assert here.levels("AB", "last.json") == {"A": 120, "B": None}
    here.run("export", "@baselines", "-o", "all.json")
    assert here.levels("ABCXY", "all.json") == {"A": 120, "B": 100, "C": 100, "X": 50, "Y": 50}


def test_only_the_baselines_in_use_are_unpacked(here):
    here.store(results("ABZ"))
    here.store(results("AB", 120))
    with closing(sqlite3.connect(here.tare.home / ".local/share/tare/tare.db")) as store, store:
        store.execute("UPDATE series SET checksum = 0 WHERE content = 1")
    assert here.levels("ABC") == {"A": 120, "B": 120, "C": None}
    assert "corrupt" in here.run("compare", "-", stdin=results("Z"), status=2).stderr


def count_earlier_runs(report):
    return {get_letter(row): row["screen"]["earlier_runs"] for row in report["rows"]}


def test_earlier_runs_come_from_the_same_machine(here):
    for names in ("AB", "AB", "A"):
        here.run("import", "-", stdin=results(names))
    here.run("import", "-", stdin=results("AB", cpu="Beta"))
    here.commit()
    here.store(results("AB"), "--name", "now")
    here.commit()
    here.run("import", "-", stdin=results("AB", 150))
    assert count_earlier_runs(here.compare(results("AB", 130))) == {"A": 3, "B": 2}
    assert count_earlier_runs(here.compare(results("AB", 130, cpu="Beta"))) == {"A": 0, "B": 0}
    assert count_earlier_runs(here.compare(results("AB", 130), "@now")) == {"A": 0, "B": 0}


def test_reruns_of_the_baseline_are_the_best_earlier_runs(here):
    here.run("import", "-", stdin=results("AB", 200))
    here.commit()
    here.store(results("AB"))
    reruns = [results("AB") for _ in range(6)]
    for text in reruns:
        here.run("import", "-", stdin=text)
    assert count_earlier_runs(here.compare(reruns[-1])) == {"A": 5, "B": 5}
    here.commit()
    report = here.compare(results("AB", 130))
    assert [row["certainty"] for row in report["rows"]] == ["likely", "likely"]


def unity_results(level, **version):
    group = {"Name": "Time", "Unit": 0, "Samples": [level - 1, level, level + 1]}
    return json.dumps({"ProjectVersion": version, "Results": [{"Name": "A", "SampleGroups": [group]}]})


def test_a_file_may_abbreviate_its_commit(here):
    commit = here.git("rev-parse", "HEAD")
    for named in (commit[:7], "1234567"):
        here.store(unity_results(100, Branch="main", Changeset=named))
    foreign, own = (stored["recordings"][0] for stored in here.sets())
    assert own["code"] and own["uncommitted"] is False
    assert foreign["code"] is None


def test_detached_heads_are_not_one_branch(here):
    def measure(level):
        return unity_results(level, Branch="(detached head)")

    here.store(unity_results(100))
    here.git("switch", "--detach")
    here.commit()
    here.store(measure(300))
    here.git("switch", "--detach", "main")
    assert levels(here.compare(measure(150))) == {"A": 100}


def test_the_copy_that_tee_leaves_is_not_code(here):
    text = results("A")
    here.tare.write("bench.log", text)
    here.store(text)
    here.tare.write("settings.txt", "fast\n")
    here.store(results("A"))
    assert [stored["recordings"][0]["uncommitted"] for stored in here.sets()] == [True, False]


def test_only_a_hash_is_shortened_in_the_note_on_a_baseline(tare):
    here = Folder(tare, tare.project)
    here.store(results())
    here.store("commit: nightly-März\n" + results("A", 110))
    assert "nightly-März" in here.run("compare", "-", stdin=results(level=150)).stdout
