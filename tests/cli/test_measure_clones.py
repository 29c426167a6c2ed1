# SPDX-License-Identifier: GPL-3.0-or-later
"""`tare measure --against` in clones without local branches, and with submodules."""

import json
import os

import pytest
from measuring import BRIEF, commit_all, git, script, snapshot

LOCAL_SUBMODULES = {"GIT_CONFIG_COUNT": "1", "GIT_CONFIG_KEY_0": "protocol.file.allow", "GIT_CONFIG_VALUE_0": "always"}


def measure(tare, revision, *args, status=0):
    done = tare.run("measure", "--against", revision, "--format", "json", *BRIEF, "--batches", 1, "--results", "-",
                    *args, "--", "./bench", status=status)
    return json.loads(done.stdout) if status == 0 else done.stderr


def medians(report):
    return [report["rows"][0][side]["median"] for side in ("baseline", "candidate")]


def enter(tare, name):
    tare.project = tare.home.parent / name
    tare.project.mkdir(exist_ok=True)


def commit_cost(tare, cost):
    tare.write("cost", str(cost))
    return commit_all(tare)


@pytest.fixture
def pull_request(tare):
    """A detached checkout that costs 30, of a repository whose main branch went from 10 to 20."""
    script(tare, "bench", "cat cost")
    commit_cost(tare, 10)
    commit_cost(tare, 20)
    git(tare, "clone", tare.project.as_uri(), "../ci")
    enter(tare, "ci")
    git(tare, "checkout", "--detach")
    git(tare, "branch", "-D", "main")
    commit_cost(tare, 30)


@pytest.mark.parametrize("revision, label, cost", [
    ("main", "origin/main", 20), ("refs/heads/main", "origin/main", 20), ("main~1", "origin/main~1", 10)])
def test_a_branch_is_found_on_origin(tare, pull_request, revision, label, cost):
    git(tare, "remote", "add", "fork", "../nowhere")
    git(tare, "update-ref", "refs/remotes/fork/main", "HEAD")
    report = measure(tare, revision)
    assert (report["baseline"]["label"], medians(report)) == (label, [cost, 30])


def test_a_local_branch_comes_first(tare, pull_request):
    git(tare, "branch", "main", "origin/main~1")
    assert medians(measure(tare, "main")) == [10, 30]
    assert "“main~1”" in measure(tare, "main~1", status=2)


def test_another_remote_is_used_only_if_it_is_the_only_one(tare, pull_request):
    git(tare, "remote", "rename", "origin", "upstream")
    assert measure(tare, "main")["baseline"]["label"] == "upstream/main"
    git(tare, "remote", "add", "fork", "../nowhere")
    git(tare, "update-ref", "refs/remotes/fork/main", "HEAD")
    assert "name its remote" in measure(tare, "main", status=2)


@pytest.fixture
def temporary(tare):
    """A project whose cost of 10 lies in a submodule of a submodule. Returns the folder for worktrees."""
    tare.env.update(LOCAL_SUBMODULES)
    enter(tare, "inner")
    commit_cost(tare, 10)
    for name, source, path in [("outer", "../inner", "inner"), ("project", "../outer", "my lib")]:
        enter(tare, name)
        git(tare, "init", "--initial-branch=main")
        git(tare, "submodule", "add", source, path)
        git(tare, "submodule", "update", "--init", "--recursive")
        script(tare, "bench", "cat 'my lib/inner/cost'")
        folder = commit_all(tare)
    return folder


def edit_submodule(tare):
    tare.write("my lib/inner/cost", "20")
    git(tare, "-C", "my lib/inner", "checkout", "-b", "work")
    git(tare, "-C", "my lib/inner", "commit", "-am", "Twice as slow")


def test_the_baseline_gets_its_submodules_from_the_users_own(tare, temporary):
    edit_submodule(tare)
    for name in ("inner", "outer"):
        (tare.home.parent / name).rename(tare.home / name)
    before = snapshot(tare.project)
    report = measure(tare, "HEAD")
    assert (medians(report), report["candidate"]["environment"]["uncommitted-changes"]) == ([10, 20], "yes")
    assert (snapshot(tare.project), os.listdir(temporary)) == (before, [])


def test_a_submodule_that_the_working_tree_lacks_is_cloned(tare, temporary):
    git(tare, "rm", "my lib")
    script(tare, "bench", "echo 20")
    commit_all(tare)
    git(tare, "clone", tare.project.as_uri(), "../ci")
    enter(tare, "ci")
    before = snapshot(tare.project)
    assert medians(measure(tare, "HEAD~1")) == [10, 20]

    (tare.home.parent / "outer").rename(tare.home / "outer")
    assert "my lib, and git could not fetch it" in measure(tare, "HEAD~1", status=2)
    assert (snapshot(tare.project), os.listdir(temporary)) == (before, [])


def test_a_shallow_submodule_is_completed_for_the_baseline_alone(tare, temporary):
    enter(tare, "outer")
    commit_cost(tare, 0)
    enter(tare, "project")
    git(tare, "submodule", "update", "--remote")
    commit_all(tare)
    git(tare, "clone", "--recurse-submodules", "--shallow-submodules", tare.project.as_uri(), "../ci")
    enter(tare, "ci")
    before = snapshot(tare.project)
    assert medians(measure(tare, "HEAD~1")) == medians(measure(tare, "HEAD")) == [10, 10]
    assert snapshot(tare.project) == before


def test_a_submodule_that_is_not_initialised_stays_empty(tare, temporary):
    git(tare, "submodule", "deinit", "--all")
    script(tare, "bench", "ls -a 'my lib' | wc -l")
    commit_all(tare)
    assert medians(measure(tare, "HEAD")) == [2, 2]


def test_a_build_that_undoes_the_change_earns_a_note(tare, temporary):
    edit_submodule(tare)
    assert not any("undid" in note for note in measure(tare, "HEAD", "--build", "true")["notes"])
    report = measure(tare, "HEAD", "--build", "git submodule update --init --recursive")
    assert any("undid the uncommitted changes" in note for note in report["notes"])
