# SPDX-License-Identifier: GPL-3.0-or-later
"""`tare measure --against`: a revision in a temporary worktree, against the working tree."""

import json
import os

import pytest
from measuring import BRIEF, commit_all, git, script, snapshot

READ_COST = 'echo "BenchmarkSort 1 $(cat cost) ns/op"'


def measure(tare, *args, revision="HEAD", **options):
    return tare.run("measure", "--against", revision, "--format", "json", *BRIEF, *args, **options)


@pytest.fixture
def temporary(tare):
    """Makes the project a repository with a space in its path, and returns the folder for worktrees."""
    tare.project = tare.project.rename(tare.project.with_name("my project"))
    script(tare, "bench", READ_COST)
    tare.write("cost", "1000")
    return commit_all(tare)


def test_a_dirty_tree_is_the_candidate_and_is_never_altered(tare, temporary):
    tare.write("cost", "1100")
    git(tare, "add", "cost")
    tare.write("cost", "1200")
    tare.write("untracked", "notes")
    script(tare, ".git/hooks/post-checkout", 'touch "$HOME/hook ran"')
    before = snapshot(tare.project)

    report = json.loads(measure(tare, "--results", "-", "--", "./bench").stdout)
    row, = report["rows"]
    assert (row["baseline"]["median"], row["candidate"]["median"], row["verdict"]) == (1000, 1200, "regression")
    assert snapshot(tare.project) == before
    assert os.listdir(temporary) == [] and not (tare.home / "hook ran").exists()

    facts = report["candidate"]["environment"]
    assert (facts["commit"], facts["branch"], facts["uncommitted-changes"]) == (
        git(tare, "rev-parse", "HEAD"), "main", "yes")


def test_each_side_is_built_and_run_in_its_own_subfolder(tare, temporary):
    script(tare, "sub folder/bench", f"{READ_COST} > out.txt")
    commit_all(tare)
    tare.write("cost", "500")
    commit_all(tare)

    report = json.loads(measure(tare, "--build", "cp ../cost . && mkdir ro && touch ro/x && chmod a-w ro",
                                "--results", "out.txt", "--", "./bench", revision="HEAD~1",
                                cwd=tare.project / "sub folder").stdout)
    assert report["rows"][0]["bootstrap"]["change"] == pytest.approx(-0.5)
    assert (report["baseline"]["label"], report["candidate"]["label"]) == ("HEAD~1", "working tree")
    assert report["baseline"]["environment"]["commit"] == git(tare, "rev-parse", "HEAD~1")
    assert os.listdir(temporary) == []


def test_a_git_hook_keeps_its_index(tare, temporary):
    tare.write("cost", "1100")
    git(tare, "add", "cost")
    before = snapshot(tare.project)
    measure(tare, "--batches", 1, "--", "./bench", env={"GIT_INDEX_FILE": str(tare.project / ".git/index")})
    assert snapshot(tare.project) == before


@pytest.mark.parametrize("build", ["echo broken; false", "echo broken; rm .git; false"])
def test_the_worktree_goes_when_the_build_fails(tare, temporary, build):
    before = snapshot(tare.project)
    errors = measure(tare, "--build", build, "--", "./bench", status=2).stderr
    assert "Baseline:" in errors and "  broken" in errors
    assert (snapshot(tare.project), os.listdir(temporary)) == (before, [])


@pytest.mark.parametrize("shell", [(), ("--shell",)])
def test_a_program_that_only_the_working_tree_has_built_asks_for_a_build(tare, temporary, shell):
    script(tare, "built", "true")
    assert "(--build)" in measure(tare, *shell, "--", "./built", status=2).stderr


@pytest.mark.parametrize("revision", ["no-such-branch", "--all", "HEAD:cost"])
def test_an_unknown_revision_is_named(tare, temporary, revision):
    done = tare.run("measure", f"--against={revision}", "--", "./bench", status=2)
    assert f"no branch, tag or commit “{revision}”" in done.stderr


def test_a_folder_that_the_revision_lacks_is_named(tare, temporary):
    folder = tare.write("new/cost", "1").parent
    assert "has no folder new/" in measure(tare, "--", "true", cwd=folder, status=2).stderr
    assert os.listdir(temporary) == []


def test_outside_a_repository_there_is_nothing_to_measure_against(tare):
    done = measure(tare, "--", "true", env={"GIT_CEILING_DIRECTORIES": str(tare.project.parent)}, status=2)
    assert "not in a git checkout" in done.stderr


def test_an_absolute_path_into_the_working_tree_earns_a_note(tare, temporary):
    report = json.loads(measure(tare, "--batches", 1, "--", tare.project / "bench").stdout)
    assert any("absolute path" in note for note in report["notes"])
