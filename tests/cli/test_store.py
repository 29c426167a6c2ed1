# SPDX-License-Identifier: GPL-3.0-or-later
"""Baselines, the history and the choice of sides, through the commands."""

import json
import shlex
import subprocess

import pytest


def table(level, names=("parse",)):
    return "name,value,unit\n" + "".join(f"{name},{level + i / 100},ms\n" for name in names for i in range(9))


def builds(**levels):
    return "build,name,value\n" + "".join(f"{build},a,{level + i / 100}\n" for build, level in levels.items()
                                          for i in range(9))


def hyperfine(**levels):
    return {"results": [{"command": command, "mean": level, "stddev": 0.01, "median": level, "min": level,
                         "max": level, "user": 0, "system": 0, "times": [level + i / 1000 for i in range(9)],
                         "exit_codes": [0] * 9} for command, level in levels.items()]}


def listed(tare, **options):
    return tare.report("list", **options)["sets"]


def labels(report):
    return report["baseline"]["label"], report["candidate"]["label"]


@pytest.mark.parametrize("command", ["baseline", "import", "list", "remove", "export", "demo"])
def test_help_has_examples(tare, command):
    assert f"Examples:\n  tare {command}" in tare.run(command, "--help").stdout


def test_the_loop(tare):
    tare.run("baseline", tare.write("results.csv", table(10)))
    tare.write("results.csv", table(12))
    (tare.project / "deep").mkdir()
    row, = tare.report("compare", "../results.csv", cwd=tare.project / "deep")["rows"]
    assert row["verdict"] == "regression"
    assert row["baseline"]["median"] == pytest.approx(10.04e6)
    assert (tare.home / ".local/share/tare/tare.db").is_file()


def test_reading_neither_creates_nor_changes_the_store(tare):
    path = tare.write("a.csv", table(10))
    assert "tare baseline" in tare.run("compare", path, status=2).stderr
    tare.run("show", path)
    tare.run("remove", "@nothing", status=2)
    assert listed(tare) == []
    assert list(tare.home.iterdir()) == []

    tare.run("baseline", path)
    folder = tare.home / ".local/share/tare"
    before = {file.name: file.read_bytes() for file in folder.iterdir()}
    for command in (["compare", path], ["show", "@baseline"], ["list"], ["export", "@baseline"]):
        tare.run(*command)
    assert {file.name: file.read_bytes() for file in folder.iterdir()} == before


@pytest.mark.parametrize("content", [None, "", '{"Results": [{"Name": "a", "Sampl', "<html></html>"])
def test_a_bad_file_leaves_the_baseline(tare, content):
    tare.run("baseline", tare.write("good.csv", table(10)))
    before = listed(tare)
    if content is not None:
        tare.write("bad.json", content)
    for options in ([], ["--add"]):
        assert "bad.json" in tare.run("baseline", tare.write("b.csv", table(11)), "bad.json", *options, status=2).stderr
    assert listed(tare) == before


def test_each_suite_has_its_baseline(tare):
    tare.run("baseline", tare.write("a.csv", table(10, ["step", "raycast"])), "--name", "physics")
    tare.run("baseline", tare.write("b.csv", table(10, ["mix"])), "--name", "audio")
    assert labels(tare.report("compare", tare.write("c.csv", table(11, ["step"]))))[0] == "physics"
    assert labels(tare.report("compare", "@baseline", "b.csv"))[0] == "audio"
    tare.run("compare", tare.write("d.csv", table(1, ["other"])), status=2)


def test_a_renamed_benchmark_finds_its_baseline(tare):
    tare.run("baseline", tare.write("a.csv", table(10, ["old"])))
    tare.write("tare.ini", "[rule rename]\nmatch = new\nwas = old\n")
    assert tare.report("compare", tare.write("b.csv", table(12, ["new"])))["counts"]["regression"] == 1


def test_a_rename_under_the_other_name_of_a_benchmark_finds_its_baseline(tare):
    def results(name):
        return tare.write("go.txt", f"Benchmark{name} 100 10 ns/op\n")

    tare.run("baseline", results("Old/size-2"))
    tare.run("baseline", results("Other"))
    tare.write("tare.ini", "[rule rename]\nmatch = BenchmarkNew/size\nwas = BenchmarkOld/size-2\n")
    row, = tare.report("compare", results("New/size-2"))["rows"]
    assert row["verdict"] != "added"


def test_projects_and_stores_are_apart(tare):
    path = tare.write("a.csv", table(10))
    tare.run("baseline", path)
    assert listed(tare, cwd=tare.write("other/tare.ini", "").parent) == []
    assert listed(tare, env={"XDG_DATA_HOME": str(tare.home / "data")}) == []
    tare.run("baseline", path, "--store", "odd ?#%20 name/own.db", "--name", "own")
    assert (tare.project / "odd ?#%20 name/own.db").is_file()
    assert [entry["name"] for entry in listed(tare)] == [None]


def test_sources_and_add_make_runs(tare):
    first, second, third = (tare.write(f"{level}.csv", table(level)) for level in (10, 11, 12))
    tare.run("baseline", first, second)
    tare.run("baseline", "-", "--add", stdin=table(12))
    assert "Nothing was added" in tare.run("baseline", third, "--add").stderr
    assert [(entry["runs"], entry["samples"]) for entry in listed(tare)] == [(3, 27)]


def test_adding_a_grown_folder_adds_its_new_runs(tare):
    for level in (10, 11, 12):
        tare.write(f"runs/{level}.csv", table(level))
        tare.run("baseline", "runs", "--add")
    assert [entry["runs"] for entry in listed(tare)] == [3]


def test_import_promote_and_remove(tare):
    first, second = tare.write("a.csv", table(10)), tare.write("b.csv", table(12))
    for _ in range(2):
        tare.run("import", first, "--name", "v1")
    assert "--add" in tare.run("import", second, "--name", "v1", status=2).stderr
    tare.run("import", second)
    assert [(entry["reference"], entry["baseline"]) for entry in listed(tare)] == [("@#2", False), ("@v1", False)]

    tare.run("baseline", "@v1")
    assert labels(tare.report("compare", "@#2")) == ("v1", "b.csv")
    tare.run("remove", "@v1", "@missing", status=2)
    assert len(listed(tare)) == 2
    assert "does not return" in tare.run("remove", "@v1").stderr
    assert "tare list" in tare.run("show", "@v1", status=2).stderr


def test_an_export_is_a_source(tare):
    tare.run("baseline", tare.write("a.csv", table(10, ["x", "y"])), "--name", "v1")
    tare.run("export", "@v1", "-o", "v1.json")
    assert tare.report("show", "v1.json")["rows"] == tare.report("show", "a.csv")["rows"]
    tare.run("export", "@missing", "-o", "v1.json", status=2)
    assert json.loads((tare.project / "v1.json").read_text()) == json.loads(tare.run("export", "@v1").stdout)


def test_names_cannot_control_the_terminal(tare):
    stored = tare.run("import", tare.write("a\x1b[31m\n.csv", table(10)))
    shown = tare.run("list").stdout
    assert "\x1b" not in stored.stderr + shown
    assert len(shown.splitlines()) == 2


def test_the_checkout_is_recorded(tare):
    def git(*args):
        return subprocess.check_output(["git", "-c", "user.name=t", "-c", "user.email=t@example.invalid", *args],
                                       cwd=tare.project, env=tare.env, text=True).strip()

    git("init", "-q", "-b", "trunk")
    git("commit", "-q", "--allow-empty", "-m", "First")
    first = git("rev-parse", "HEAD")
    tare.run("baseline", tare.write("a.csv", table(10)))
    git("commit", "-q", "--allow-empty", "-m", "Second")
    git("pack-refs", "--all")
    report = tare.report("compare", tare.write("b.csv", table(11)))
    assert (listed(tare)[0]["branch"], listed(tare)[0]["commit"]) == ("trunk", first)
    assert report["candidate"]["environment"]["commit"] == git("rev-parse", "HEAD")
    assert "commit" not in tare.report("compare", "a.csv", "b.csv")["baseline"]["environment"]


@pytest.mark.parametrize("levels, options, expected", [
    (dict(old=1, new=2), [], ("old", "new")),
    (dict(new=2, baseline=1), [], ("baseline", "new")),
    (dict(old=1, new=2), ["--baseline-build", "new"], ("new", "old")),
    (dict(old=1, new=2), ["--candidate-build", "old"], ("new", "old")),
    (dict(a=1, b=2, c=3), ["--baseline-build", "c", "--candidate-build", "2"], ("c", "b")),
])
def test_builds_within_one_source(tare, levels, options, expected):
    assert labels(tare.report("compare", tare.write("a.csv", builds(**levels)), *options)) == expected


@pytest.mark.parametrize("options, mend", [
    ([], "--candidate-build"),
    (["--baseline-build", "a"], "--candidate-build"),
    (["--candidate-build", "a"], "--baseline-build"),
    (["--baseline-build", "z", "--candidate-build", "a"], "“a”, “b”, “c”"),
    (["--baseline-build", "a", "--candidate-build", "a"], "same build"),
])
def test_unclear_builds_are_refused(tare, options, mend):
    assert mend in tare.run("compare", tare.write("a.csv", builds(a=1, b=2, c=3)), *options, status=2).stderr


def test_a_baseline_needs_one_build(tare):
    path = tare.write("a.csv", builds(a=1, b=2, c=3))
    assert "--build" in tare.run("baseline", path, status=2).stderr
    tare.run("baseline", path, "--build", "b")
    assert labels(tare.report("compare", path, "--candidate-build", "c")) == ("b", "c")


def test_two_commands_are_builds_until_a_baseline_shares_them(tare):
    path = tare.write("h.json", hyperfine(old=1, new=2))
    tare.run("baseline", tare.write("other.csv", table(1)))
    assert labels(tare.report("compare", path)) == ("old", "new")
    assert len(tare.report("show", path)["rows"]) == 2
    tare.run("baseline", path)
    assert sorted(row["name"] for row in tare.report("compare", path)["rows"]) == ["new", "old"]


def test_one_command_finds_the_baseline_of_another(tare):
    tare.run("baseline", tare.write("a.json", hyperfine(old=1)))
    tare.run("baseline", tare.write("other.csv", table(1)))
    assert tare.report("compare", tare.write("b.json", hyperfine(new=2)))["counts"]["regression"] == 1


def test_standard_input_is_one_side(tare):
    assert "only once" in tare.run("compare", "-", "-", stdin=table(1), status=2).stderr


def test_flags_override_the_configuration(tare):
    sides = tare.write("a.csv", table(10)), tare.write("b.csv", table(12))
    tare.write("tare.ini", "[rule loose]\nmatch = par*\nthreshold = 50%\n")
    assert tare.report("compare", *sides)["counts"]["no-change"] == 1
    assert tare.report("compare", *sides, "--threshold", "5")["counts"]["regression"] == 1
    tare.write("tare.ini", "[defaults]\ntreshold = 5%\n")
    assert "tare.ini:2:" in tare.run("compare", *sides, status=2).stderr
    tare.run("compare", *sides, "--config", tare.write("ci.ini", ""))


def test_the_list_can_be_typed(tare):
    names = ["v1.4", "two words", "it's $HOME", "*"]
    tare.run("import", tare.write("a.csv", table(1)))
    for level, name in enumerate(names):
        tare.run("import", tare.write("a.csv", table(level + 2)), "--name", name)
    expected = [f"@{name}" for name in [*reversed(names), "#1"]]
    assert [shlex.split(line)[0] for line in tare.run("list").stdout.splitlines()[1:]] == expected
    assert tare.run("list", "--format", "names").stdout.splitlines() == expected


def test_a_name_without_its_at_sign_is_explained(tare):
    tare.run("baseline", tare.write("a.csv", table(10)), "--name", "v1")
    assert "“@v1”" in tare.run("compare", "v1", "a.csv", status=2).stderr
    assert "@" not in tare.run("compare", "v2", "a.csv", status=2).stderr


def test_repeating_oneself_is_harmless(tare):
    path = tare.write("a.csv", table(10))
    tare.run("baseline", path)
    assert "already" in tare.run("baseline", path).stderr
    assert tare.run("remove", "@#1", "@baseline").stderr.count("Removed") == 1
    assert listed(tare) == []
