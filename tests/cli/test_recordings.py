# SPDX-License-Identifier: GPL-3.0-or-later
"""What counts as one run, and which code, machine and date it is filed under."""

import itertools
import json
import os
import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest

STEADY = "name,value,unit\nsize,100,B\n"
CLOCK = itertools.count(2_000_000_000, 10)


def varied(level, name="parse"):
    return "name,value,unit\n" + "".join(f"{name},{level + i / 100},ms\n" for i in range(5))


def write(tare, name, content):
    """Each file is clearly later than the one before."""
    path = tare.write(name, content)
    os.utime(path, (next(CLOCK),) * 2)
    return path


def sets(tare):
    return tare.report("list")["sets"]


def recordings(tare, key):
    return [recording[key] for recording in sets(tare)[0]["recordings"]]


def git(tare, *args):
    return subprocess.check_output(["git", "-c", "user.name=t", "-c", "user.email=t@example.invalid", *args],
                                   cwd=tare.project, env=tare.env, text=True).strip()


def commit(tare, content=None):
    if content is not None:
        write(tare, "main.c", content)
    git(tare, "add", "main.c")
    git(tare, "commit", "-q", "-m", "Change")
    return git(tare, "rev-parse", "HEAD")


@pytest.fixture
def first(tare):
    git(tare, "init", "-q", "-b", "trunk")
    return commit(tare, "one")


def test_experiments_keep_their_pairs_in_any_order(tare):
    for number in range(3):
        tare.run("measure", "--batches", "2", "--name", f"e{number}", "--baseline", "true", "--candidate", "true")
    for side, order in dict(baseline="012", candidate="201").items():
        for number in order:
            tare.run("import", f"@e{number}-{side}", "--name", f"all-{side}", "--add")
        assert "nothing changed" in tare.run("import", f"@e1-{side}", "--name", f"all-{side}", "--add").stderr
        for number in order:
            tare.run("export", f"@e{number}-{side}", "-o", f"{number}.json")
        tare.run("import", "0.json", "1.json", "--name", f"two-{side}")
        tare.run("export", f"@two-{side}", "-o", "two.json")
        tare.run("import", "two.json", "2.json", "--name", f"files-{side}")
        tare.run("remove", f"@e0-{side}")
    for name in ("all", "files"):
        row = tare.report("compare", f"@{name}-baseline", f"@{name}-candidate")["rows"][0]
        assert (row["bootstrap"]["pairs"], row["bootstrap"]["excluded"]) == (24, 0)


@pytest.mark.parametrize("second", ["a.csv", "b.csv"])
def test_results_that_overlap_are_both_kept(tare, second):
    tare.run("import", write(tare, "a.csv", STEADY + "A,1,ms\n"), "--name", "s")
    assert "Added" in tare.run("import", write(tare, second, STEADY + "B,2,ms\n"), "--name", "s", "--add").stderr
    assert sorted(row["name"] for row in tare.report("show", "@s")["rows"]) == ["A", "B", "size"]


@pytest.mark.parametrize("name", ["r.csv", "r{}.csv"])
def test_equal_values_are_separate_runs(tare, name):
    for number, value in enumerate([12, 13, 12, 12, 12, 14, 12, 13]):
        path = write(tare, name.format(number), f"name,value,unit\na,{value},ms\n")
        tare.run("baseline", path, "--add")
    assert "Nothing was added" in tare.run("baseline", path, "--add").stderr
    assert (sets(tare)[0]["runs"], len(recordings(tare, "id"))) == (8, 8)
    assert tare.report("show", "@baseline")["rows"][0]["candidate"]["median"] == 12e6


@pytest.mark.parametrize("content", [
    varied(10), "12.5\n13\n", "BenchmarkA 100 12345 ns/op\nBenchmarkB 100 6789 ns/op\n",
    json.dumps({"context": {"date": "2025-01-02T03:04:05Z"},
                "benchmarks": [{"name": "a", "iterations": 1, "real_time": 12, "cpu_time": 12, "time_unit": "ms"}]}),
], ids=["samples", "unnamed", "digits", "dated"])
def test_a_copy_counts_once(tare, content):
    tare.run("baseline", write(tare, "a", content))
    for name in ("a", "elsewhere/b"):
        assert "Nothing was added" in tare.run("baseline", write(tare, name, content), "--add").stderr
        assert "Already stored" in tare.run("import", name).stderr
    assert "1 result was left out" in tare.run("import", "a", "elsewhere/b", "--name", "both").stderr
    assert [len(entry["recordings"]) for entry in sets(tare)] == [1]


def test_the_same_text_under_the_same_name_is_already_stored(tare):
    tare.run("import", write(tare, "a.csv", STEADY), "--name", "s")
    assert "Already stored" in tare.run("import", write(tare, "b.csv", STEADY), "--name", "s").stderr
    assert "remove them first" in tare.run("import", "b.csv", "--name", "s", "--machine", "m").stderr


def test_a_grown_file_replaces_its_shorter_self(tare):
    tare.run("baseline", write(tare, "other.csv", varied(20)))
    tare.run("baseline", write(tare, "log.csv", varied(10)), "--add")
    tare.run("baseline", write(tare, "log.csv", varied(10) + "parse,11,ms\n"), "--add")
    assert [(entry["runs"], entry["samples"]) for entry in sets(tare)] == [(2, 11)]


def test_an_export_adds_nothing_to_its_set(tare):
    tare.run("baseline", write(tare, "a.csv", varied(10)), write(tare, "b.csv", varied(11)))
    tare.run("export", "@baseline", "-o", "set.json")
    assert "Nothing was added" in tare.run("baseline", "set.json", "--add").stderr
    assert "Already stored" in tare.run("import", "set.json").stderr


def test_runs_that_do_not_fit_change_nothing(tare):
    tare.run("baseline", write(tare, "a.csv", "name,metric,value,unit\na,m,1,ms\n"))
    tare.run("baseline", write(tare, "a.csv", "name,metric,value,unit\na,m,2,ms\n"), "--add")
    tare.run("baseline", write(tare, "a.csv", "name,metric,value,unit\na,m,3,B\n"), "--add", status=2)
    assert tare.report("show", "@baseline")["rows"][0]["candidate"]["median"] == 1.5e6


def test_shared_recordings_go_with_their_last_set(tare):
    tare.run("import", write(tare, "a.csv", varied(10)), write(tare, "b.csv", varied(11)), "--name", "one")
    tare.run("import", "@one", write(tare, "c.csv", varied(12)), "--name", "two")
    tare.run("remove", "@one")
    assert tare.report("show", "@two")["rows"][0]["candidate"]["median"] == pytest.approx(11.02e6)
    tare.run("remove", "@two")
    with closing(sqlite3.connect(tare.home / ".local/share/tare/tare.db")) as database:
        for table in ("contents", "recordings", "series", "points"):
            assert database.execute(f"SELECT count(*) FROM {table}").fetchone() == (0,)


def test_added_runs_keep_their_own_commit(tare, first):
    tare.run("baseline", write(tare, "a.csv", varied(10)))
    assert "Warning" not in tare.run("baseline", write(tare, "b.csv", varied(11)), "--add").stderr
    second = commit(tare, "two")
    assert "differs in: main.c" in tare.run("baseline", write(tare, "a.csv", varied(12)), "--add").stderr
    assert recordings(tare, "commit") == [first, first, second]
    assert "2 commits" in tare.run("list").stdout
    assert "same code" in tare.run("show", "@baseline").stdout


def test_unchanged_values_at_a_new_commit_are_stored(tare, first):
    tare.run("import", write(tare, "a.csv", STEADY))
    second = commit(tare, "two")
    tare.run("import", write(tare, "a.csv", STEADY))
    assert [entry["commit"] for entry in sets(tare)] == [second, first]


def test_committing_does_not_change_the_code(tare, first):
    write(tare, "main.c", "two")
    tare.run("baseline", write(tare, "a.csv", varied(10)))
    assert "uncommitted edits" in tare.run("list").stdout
    commit(tare)
    assert "Warning" not in tare.run("baseline", write(tare, "a.csv", varied(11)), "--add").stderr
    assert recordings(tare, "uncommitted") == [True, False]
    before, after = recordings(tare, "code")
    assert before == after is not None


@pytest.mark.parametrize("is_dirty, is_edited", itertools.product([False, True], repeat=2))
def test_pytest_benchmark_says_whether_there_were_edits(tare, first, is_dirty, is_edited):
    if is_edited:
        write(tare, "main.c", "two")
    tare.run("baseline", write(tare, "a.json", json.dumps({
        "machine_info": {}, "commit_info": {"id": first, "dirty": is_dirty},
        "benchmarks": [{"name": "test_a", "stats": {"data": [1.0, 1.1], "rounds": 2}}]})))
    assert recordings(tare, "uncommitted") == [is_dirty]
    assert (recordings(tare, "code") != [None]) == (is_dirty == is_edited)


def test_what_is_not_code(tare, first):
    paths = [write(tare, f"runs/{level}.csv", varied(level)) for level in (10, 11, 12)]
    for name in ("notes.md", "docs/a.txt"):
        write(tare, name, "words")
    write(tare, "tare.ini", "[defaults]\nnot-code = *.md\nnot-code = docs/*\n")
    for path in paths[:2]:
        tare.run("baseline", path, "--add")
    write(tare, "new.c", "untracked")
    assert "differs in: new.c" in tare.run("baseline", write(tare, "x.csv", varied(13)), "--add").stderr
    assert recordings(tare, "uncommitted") == [False, False, True]
    write(tare, "tare.ini", "[defaults]\nnot-code =\n")
    assert "tare.ini:2:" in tare.run("baseline", "x.csv", status=2).stderr


def test_a_result_older_than_the_code_has_unknown_code(tare, first):
    old, older = write(tare, "a.csv", varied(10)), write(tare, "b.csv", varied(11))
    write(tare, "main.c", "two")
    tare.run("import", old)
    assert [recordings(tare, key) for key in ("commit", "uncommitted", "code")] == [[first], [None], [None]]
    commit(tare)
    assert "--commit" in tare.run("import", older).stderr
    assert (sets(tare)[0]["commit"], recordings(tare, "code")) == (None, [None])


@pytest.mark.parametrize("command", ["baseline", "import"])
def test_flags_override_the_checkout(tare, first, command):
    commit(tare, "two")
    write(tare, "main.c", "three")
    tare.run(command, write(tare, "a.csv", varied(10)))
    tare.run(command, "a.csv", "--commit", "HEAD~", "--branch", "old", "--date", "2025-03-14", "--machine", "CI box")
    entry = sets(tare)[0]
    expected = dict(commit=first, branch="old", date="2025-03-14T00:00:00Z", machine="CI box")
    assert {key: entry[key] for key in expected} == expected
    assert {**expected, "uncommitted": False, "code": None}.items() <= entry["recordings"][0].items()
    assert "CI box · measured 2025-03-14" in tare.run("list").stdout

    tare.run("export", entry["reference"], "-o", "set.json")
    shutil.rmtree(tare.home / ".local")
    tare.run(command, "set.json")
    assert {key: sets(tare)[0][key] for key in expected} == expected


@pytest.mark.parametrize("options, cause", [
    (["--commit", "no-such-tag"], "no revision"), (["--date", "yesterday"], "--date"), (["--machine", ""], "one line"),
    (["--branch", "a\nb"], "one line"), (["--each", "--name", "n"], "--each"),
])
def test_bad_flags_store_nothing(tare, first, options, cause):
    assert cause in tare.run("import", write(tare, "a.csv", varied(10)), *options, status=2).stderr
    assert sets(tare) == []


def test_the_machine_is_a_key_of_the_facts(tare):
    for number, (cpu, package) in enumerate([("X", "a"), ("X", "b"), ("Y", "a")]):
        tare.run("import", write(tare, "a.txt", f"cpu: {cpu}\npkg: {package}\nBenchmarkA 100 {number + 1} ns/op\n"))
    other, same, original = (entry["machine"] for entry in sets(tare))
    assert other != same == original is not None


def test_each_file_can_be_a_set(tare):
    for number, value in enumerate([12, 13, 12]):
        write(tare, f"nightly/{number}.csv", f"name,value,unit\na,{value},ms\n")
    write(tare, "nightly/README.md", "Results land here.\n")
    for _ in range(2):
        assert "README.md" in tare.run("import", "nightly", "--each").stderr
    assert [entry["label"] for entry in sets(tare)] == ["2.csv", "1.csv", "0.csv"]
