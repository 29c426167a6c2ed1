# SPDX-License-Identifier: GPL-3.0-or-later
"""`tare backfill` in real repositories."""

import pytest
from pasts import BUILD, RUN, Past


@pytest.fixture
def past(tare):
    return Past(tare)


def list_filled(tare):
    return {entry["commit"]: entry for entry in tare.report("list")["sets"] if not entry["baseline"]}


def test_each_commit_gets_one_run_in_random_order_however_often_it_is_stopped(tare, past):
    ids = [past.commit(parse=100 + i // 2, broken=i == 5) for i in range(14)]
    tare.run("baseline", "results")
    verdict = tare.report("compare", "results")
    command = ("backfill", f"{past.first}..main")

    assert "goes on from here" in past.interrupt(*command, at_build=3)
    stored, order = set(list_filled(tare)), past.take_builds()[0][:2]
    assert stored == set(order) - {ids[5]}

    told = tare.run(*command, "--build", BUILD, *RUN).stderr
    built, most_worktrees = past.take_builds()
    assert sorted(built) == sorted(set(ids) - stored) and most_worktrees == 1 and past.is_tidy()
    assert sorted(built, key=ids.index) not in (built, built[::-1])
    assert f"skipped {ids[5][:10]}" in told

    filled = list_filled(tare)
    assert filled.keys() == set(ids) - {ids[5]} and {entry["branch"] for entry in filled.values()} == {"main"}
    assert tare.report("show", filled[ids[6]]["reference"])["rows"][0]["candidate"]["median"] == 103
    assert tare.report("compare", "results")["baseline"] == verdict["baseline"]

    assert "13 commits had a run" in tare.run(*command, "--build", "true", *RUN).stderr
    assert list_filled(tare).keys() == set(ids)


def test_a_timed_command_is_measured_at_every_third_commit_and_the_last(tare, past):
    past.git("switch", "--create", "topic/a")
    ids = [past.commit() for _ in range(7)]
    past.git("switch", "main")
    tare.run("backfill", "..topic/a", "--every", "3", "--", "true")
    filled = list_filled(tare)
    assert filled.keys() == {ids[2], ids[5], ids[6]} and filled[ids[2]]["branch"] == "topic/a"


def test_mistakes_get_advice(tare, past):
    past.commit()
    for args, advice in [(["main"], "not a range"), (["main~...main"], "not a range"), (["main..main~"], "goes first"),
                         (["main~..", "--every", "0"], "--every"), (["main~..", "--machine", " "], "one line"),
                         (["main~..", "--build", "echo no compiler; false"], "  no compiler")]:
        assert advice in tare.run("backfill", *args, *RUN, status=2).stderr
    assert list_filled(tare) == {}
