# SPDX-License-Identifier: GPL-3.0-or-later
"""`tare bisect` in real repositories. The search itself is tested in unit/measure/test-search.c."""

import json
import shlex

import pytest
from measuring import snapshot
from pasts import BUILD, RUN, Past


@pytest.fixture
def past(tare):
    return Past(tare)


def bisect(past, *options, good=None, status=0):
    done = past.tare.run("bisect", good or past.first, "main", "--format", "json", "--build", BUILD, *options, *RUN,
                         status=status)
    assert past.is_tidy()
    return json.loads(done.stdout)


def test_the_row_that_regressed_most_is_followed_without_touching_the_checkout(tare, past):
    ids = [past.commit(sort=105), past.commit(), past.commit(broken=True), past.commit(),
           past.commit("Parse twice", parse=120, sort=105), past.commit()]
    tare.write("results", "uncommitted")
    before = snapshot(tare.project)
    report = bisect(past, "--keep", "3")
    built, most_worktrees = past.take_builds()

    assert snapshot(tare.project) == before and tare.report("list")["sets"] == []
    assert (report["format"], report["commit"], report["confirmed"], report["suspects"]) == (1, ids[4], True, [ids[4]])
    assert (report["name"], report["subject"]) == ("BenchmarkParse", "Parse twice")
    assert [report[key] for key in ("before", "after", "change")] == pytest.approx([100, 120, 0.2])
    assert report["runs"] == 2 + 2 * sum(step["pairs"] for step in report["steps"])
    assert [step["commit"] for step in report["steps"] if step["verdict"] == "skipped"] == [ids[2]]
    assert len(set(built)) == len(built) == report["builds"] and most_worktrees == 3
    assert bisect(past, "--filter", "*Sort")["commit"] == ids[0]


def test_the_harness_is_asked_only_for_the_row_that_is_followed(tare, past):
    culprit = [past.commit(), past.commit(sort=120), past.commit()][1]
    command = ("--results", "-", "--shell", "--", 'echo {filter} >> "$HOME/filters"; cat results')
    assert culprit[:10] in tare.run("bisect", past.first, "main", *command).stdout.splitlines()[0]
    filters = (tare.home / "filters").read_text().split()
    assert filters[0] == "." and "Sort" in filters[-1] and "Parse" not in filters[-1]


def test_a_commit_that_does_not_build_widens_the_suspects(past):
    ids = [past.commit(), past.commit(broken=True), past.commit(parse=80, sort=130)]
    report = bisect(past, status=1)
    assert (report["commit"], report["confirmed"], report["suspects"]) == (None, False, ids[1:])


def test_git_bisect_run_is_told_to_skip_what_does_not_build(tare, past):
    culprit = [past.commit(), past.commit(broken=True), past.commit(), past.commit(parse=120), past.commit()][3]
    past.git("bisect", "start", "main", past.first)
    past.git("bisect", "run", tare.program, "measure", "--against", past.first, "--find", "3%", "--warm-up", "0",
             "--fail-on", "confirmed", "--unsettled-status", "125", "--build", BUILD, *RUN)
    assert past.git("rev-parse", "refs/bisect/bad") == culprit and "git bisect skip" in past.git("bisect", "log")


def test_a_blamed_merge_is_looked_into(past):
    past.git("switch", "--create", "topic")
    good, culprit, broken = past.commit(), past.commit(parse=150), past.commit(broken=True)
    past.git("switch", "main")
    past.commit()
    past.merge("topic")
    past.git("rm", "broken")
    past.git("commit", "--amend", "--no-edit")
    merge = past.git("rev-parse", "HEAD")
    report = bisect(past)
    assert (report["commit"], report["merge"]) == (culprit, merge)
    assert [step["commit"] for step in report["steps"] if step["verdict"] == "skipped"] == [broken]
    assert bisect(past, good=good)["commit"] == culprit


def test_a_branch_that_is_older_than_the_benchmark_is_searched_from_where_it_has_it(tare, past):
    past.git("branch", "topic")
    good = past.commit(unit="B/op")
    past.git("switch", "topic")
    past.merge("main")
    culprit = past.commit(parse=150, unit="B/op")
    past.git("switch", "main")
    past.merge("topic")
    assert bisect(past, good=good)["commit"] == culprit


def test_a_failure_inside_a_merge_leaves_the_merge_as_the_answer(tare, past):
    past.git("switch", "--create", "topic")
    tare.write("flaky", "")
    past.commit(parse=150)
    past.git("switch", "main")
    past.merge("topic", "--no-commit")
    past.git("rm", "--force", "flaky")
    merge = past.commit()
    command = "[ -e flaky ] && echo >> flaky && [ $(wc -l < flaky) -gt 4 ] && exit 3; cat results"
    report = json.loads(tare.run("bisect", f"{past.first}..main", "--format", "json", "--results", "-", "--shell", "--",
                                 command).stdout)
    assert report["commit"] == merge and "exit status 3" in report["steps"][-1]["problem"]


def test_a_branch_is_not_blamed_for_catching_up_with_an_older_change(past):
    past.git("branch", "topic")
    good = past.commit(parse=120)
    past.git("switch", "topic")
    past.commit()
    past.merge("main")
    past.git("switch", "main")
    past.merge("topic", "--no-commit")
    merge = past.commit(parse=150)
    assert bisect(past, good=good)["commit"] == merge


def test_a_merge_that_is_slow_itself_is_named(tare, past):
    past.git("switch", "--create", "topic")
    past.commit()
    past.git("switch", "main")
    past.merge("topic", "--no-commit")
    merge = past.commit("Merge for @ann <b>#1", parse=150)
    text = tare.run("bisect", past.first, "main", *RUN).stdout
    assert text.startswith(f"The first bad commit is {merge[:10]} Merge for") and "It is a merge" in text
    assert "100 ns → 150 ns, +50.0%" in text

    offered = shlex.split(text.splitlines()[-1])
    assert offered == ["tare", "measure", "--against", past.first[:10], "--at", merge[:10], "--profile", "perf", *RUN]
    past.write_results()
    assert "+50.0%" in tare.run(*offered[1:6], "--batches", "2", "--warm-up", "0", *RUN).stdout

    tare.run("bisect", past.first, "main", "-o", "report.md", *RUN)
    assert f"### The first bad commit is {merge[:10]} Merge for `@ann` `<b>#1`\n" in (
        tare.project / "report.md").read_text()


def test_rates_that_fall_and_counts_that_leave_zero_are_worse(past):
    good, culprit = past.commit(parse=100, unit="MB/s"), past.commit(parse=80, unit="MB/s")
    report = bisect(past, good=good)
    assert (report["commit"], report["change"]) == (culprit, pytest.approx(-0.2))

    good, culprit = past.commit(parse=0, unit="allocs/op"), past.commit(parse=2, unit="allocs/op")
    report = bisect(past, good=good)
    assert (report["commit"], report["change"], report["before"], report["after"]) == (culprit, None, 0, 2)


def test_ends_that_hardly_differ_leave_nothing_to_find(past):
    past.commit()
    culprit = past.commit(parse=101)
    report = bisect(past, status=1)
    assert (report["outcome"], report["commit"], report["suspects"]) == ("ends-alike", None, [])
    assert bisect(past, "--find", "0.5%")["commit"] == culprit


def test_mistaken_ends_get_advice(tare, past):
    past.git("switch", "--create", "topic")
    past.commit("On the side")
    past.git("switch", "--orphan", "pages")
    past.commit(parse=1)
    past.git("switch", "main")
    past.commit(broken=True)
    past.commit()
    past.git("tag", "old", past.first)
    for args, advice in [(["main", "old"], "Swap them"), (["main", "HEAD"], "same commit"),
                         (["topic", "main"], f"part at {past.first[:10]}"), (["pages", "main"], "share no history"),
                         (["old"], "a later, bad one"), (["absent", "main"], "no branch, tag or commit “absent”"),
                         (["old", "main", "--keep", "2"], "from 3 to"),
                         (["old", "main", "--metric", "watts"], "has the metric “watts”"),
                         (["main~", "main", "--build", "echo no compiler; test ! -e broken"], "  no compiler")]:
        assert advice in tare.run("bisect", *args, *RUN, status=2).stderr
    assert "after “--”" in tare.run("bisect", "old", "main", status=2).stderr
    assert "(--build)" in tare.run("bisect", "old", "main", "--", "./bench", status=2).stderr
    assert "not in a git checkout" in tare.run("bisect", "old", "main", *RUN, cwd=tare.home, status=2).stderr

    past.git("clone", "--depth", "1", "--no-single-branch", tare.project.as_uri(), tare.home / "shallow")
    assert "--unshallow" in tare.run("bisect", "old", "main", *RUN, cwd=tare.home / "shallow", status=2).stderr
    assert "--unshallow" in tare.run("backfill", "old..main", *RUN, cwd=tare.home / "shallow", status=2).stderr
    assert past.is_tidy()


def test_an_interrupted_search_cleans_up_and_says_how_far_it_came(past):
    ids = [past.commit(), past.commit(), past.commit(parse=120), past.commit()]
    assert f"{ids[1][:10]} {ids[3][:10]}\n" in past.interrupt("bisect", past.first, "main", at_build=4)
