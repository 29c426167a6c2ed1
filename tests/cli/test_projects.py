# SPDX-License-Identifier: GPL-3.0-or-later
"""Which folders share a history."""

import json
import shutil

import pytest

from repositories import Folder, results


@pytest.fixture
def here(tare):
    folder = Folder(tare, tare.project).init()
    folder.commit()
    folder.store(results("A"), "--name", "first")
    return folder


def names(folder):
    return [entry["name"] for entry in folder.sets()]


def clone(source, name, *options):
    source.git("clone", *options, source.path.as_uri(), source.beside(name).path)
    return source.beside(name)


def name_project(folder, name):
    (folder.path / "tare.ini").write_text(f"[defaults]\nproject = {name}\n")


def projects(folder):
    return json.loads(folder.run("list", "--all-projects", "--format", "json").stdout)["projects"]


def test_worktrees_clones_and_moved_folders_share_a_history(here):
    here.git("worktree", "add", "-b", "feature", here.beside("worktree").path)
    worktree = here.beside("worktree")
    assert worktree.levels("A") == {"A": 100}
    worktree.commit()
    worktree.store(results("A", 200), "--name", "second")
    assert (here.levels("A"), worktree.levels("A")) == ({"A": 100}, {"A": 200})

    for folder in (clone(here, "clone"), here.move("moved")):
        assert names(folder) == ["second", "first"] and folder.levels("A") == {"A": 100}
    assert [(project["sets"], project["current"]) for project in projects(folder)] == [(2, True)]


def test_other_repositories_and_subfolders_are_apart(here):
    assert names(here.beside("other").init()) == []
    here.tare.write("engine/tare.ini", "")
    engine = Folder(here.tare, here.path / "engine")
    assert names(engine) == []
    engine.store(results("A"), "--name", "inner")
    moved = here.move("moved")
    assert (names(moved), names(Folder(here.tare, moved.path / "engine"))) == (["first"], ["inner"])


def test_the_boundary_of_a_shallow_clone_identifies_nothing(here):
    one, two = clone(here, "one", "--depth", "1"), clone(here, "two", "--depth", "1")
    one.store(results("A"), "--name", "shallow")
    one.git("worktree", "add", one.beside("worktree").path)
    assert (names(two), names(one.beside("worktree"))) == ([], ["shallow"])
    one.git("fetch", "--unshallow")
    assert names(one) == ["shallow", "first"]


def test_a_shallow_clone_does_not_deny_an_ancestor(here):
    here.git("switch", "-c", "feature")
    here.commit()
    here.commit()
    shallow = clone(here, "shallow", "--depth", "1")
    shallow.run("adopt", here.path)
    assert "git cannot say" in " ".join(shallow.compare(results("A"))["notes"])


def test_a_path_always_finds_its_project(here):
    moved = here.move("moved")
    here.init().store(results("B"), "--name", "newcomer")
    assert "first" in names(here) and "first" in names(moved)
    shutil.rmtree(here.path / ".git")
    assert "first" in names(here)


def test_a_name_overrides_the_repository(here):
    fork, stranger = clone(here, "fork"), here.beside("stranger")
    stranger.path.mkdir()
    name_project(fork, "fork")
    name_project(stranger, "fork")
    fork.store(results("A"), "--name", "forked")
    assert (names(here), names(fork), names(stranger)) == (["first"], ["forked"], ["forked"])

    moved = here.move("moved")
    name_project(moved, "upstream")
    assert names(moved) == ["first"]
    name_project(moved, "")
    assert "tare.ini:2" in moved.run("compare", "-", stdin=results("A"), status=2).stderr


def test_each_folder_resolves_its_own_names(here):
    later = here.beside("later")
    later.path.mkdir()
    later.store(results("A", 200), "--name", "first")
    later.git("init", "-q")
    later.git("pull", "-q", here.path, "main")
    assert [entry["reference"] for entry in here.sets()] == ["@first"]
    later.run("import", "-", stdin=results("B"))

    assert [entry["reference"] for entry in here.sets()] == ["@#3", "@#2", "@first"]
    assert [entry["reference"] for entry in later.sets()] == ["@#3", "@first", "@#1"]
    assert (here.levels("A", "@first"), later.levels("A", "@first")) == ({"A": 100}, {"A": 200})
    later.store(results("A", 300), "--name", "first")
    assert (here.levels("A", "@first"), later.levels("A", "@first")) == ({"A": 100}, {"A": 300})


def test_adopting(here):
    old = here.beside("old\x1b[31m")
    old.path.mkdir()
    old.store(results("B", 50), "--name", "first")
    old.move("elsewhere")
    listing = here.run("list", "--all-projects").stdout
    assert "(gone)" in listing and "(this project)" in listing and "\x1b" not in listing
    assert [project["folders"] for project in projects(here)] == [[str(old.path)], [str(here.path)]]

    assert "list --all-projects" in here.run("adopt", "nowhere", status=2).stderr
    assert "gained 1 set" in here.run("adopt", f"../{old.path.name}/").stderr
    assert "already" in here.run("adopt", old.path).stderr
    assert here.levels("AB") == {"A": 100, "B": 50} and here.levels("A", "@first") == {"A": 100}
    assert len(clone(here, "clone").sets()) == 2 and len(projects(here)) == 1
