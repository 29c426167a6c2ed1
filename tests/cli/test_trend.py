# SPDX-License-Identifier: GPL-3.0-or-later
"""tare trend, on files and on the stored history of real repositories."""

import json
import random
import shlex
import shutil

import pytest
from reporting import table
from repositories import Folder, results

STEP = [100] * 8 + [130] * 6


def go(levels, cpu="Alpha"):
    return "".join(results([name], level, cpu) for name, level in levels.items())


def write_nights(tare, nights, make=table):
    for number, values in enumerate(nights, 1):
        tare.write(f"nights/night-{number}.txt", make(values))


def find(report):
    return {row["name"]: row["changes"] for row in report["rows"]}


def thirty_nights():
    noise = random.Random(1)
    return [{"Creep": 100 * 1.01 ** night * noise.gauss(1, 0.01),
             "Step": 100 * (1.12 if night >= 17 else 1) * noise.gauss(1, 0.01),
             "Spike": 100 * (3 if night == 9 else noise.gauss(1, 0.01))} for night in range(30)]


def test_thirty_nights_give_exactly_a_step_and_a_creep(tare):
    write_nights(tare, thirty_nights())
    tare.write("nights/README", "Results of the nightly job.\n")
    report = tare.report("trend", "nights")
    (creep,), (step,), spike = (find(report)[name] for name in ("Creep", "Step", "Spike"))
    assert (report["format"], spike, {row["points"] for row in report["rows"]}) == (1, [], {30})
    assert (step["index"], step["label"], step["commit"], step["suspects"]) == (
        17, "night-18.txt", None, ["night-18.txt"])
    assert (step["gradual"], step["verdict"], step["change"]) == (False, "regression", pytest.approx(0.12, abs=0.015))
    assert (creep["gradual"], creep["change"]) == (True, pytest.approx(1.01 ** 29 - 1, abs=0.03))

    shuffled = sorted((tare.project / "nights").glob("night-*"))
    assert tare.report("trend", *shuffled)["rows"] == report["rows"]

    done = tare.run("trend", "nights", "--fail-on", "regression", "--plots", "plots", status=1)
    assert done.stdout.startswith("Gate failed · 1 step for the worse, 1 creep for the worse\n")
    assert "README" in done.stderr and "holds for 2 rows" in done.stderr
    assert {path.name for path in (tare.project / "plots").iterdir()} == {"Creep-trend.svg", "Step-trend.svg"}

    assert find(tare.report("trend", "nights", "--since", "night-20.txt", "--filter", "St*")) == {"Step": []}
    assert find(tare.report("trend", "nights", "--threshold", "20%"))["Step"] == []
    assert "another file" in tare.run("trend", "nights", "-o", "nights/night-3.txt", status=2).stderr

    tare.write("tare.ini", "[rule all]\naccept = 40% for safety\n")
    text = tare.run("trend", "nights", "--fail-on", "regression").stdout
    assert "2 accepted regressions" in text and "for safety" in text


def test_higher_is_better_and_values_without_a_logarithm(tare):
    write_nights(tare, [{"Rate": level, "Score": 115 - level} for level in STEP], lambda v: table(v, unit="ops/s"))
    found = find(tare.report("trend", "nights"))
    assert [(change["index"], change["verdict"]) for change in found["Rate"] + found["Score"]] == [
        (8, "improvement"), (8, "regression")]


def test_too_few_points_and_exact_metrics(tare):
    nights = zip([100, 101, 150, 110, 110, 110, 110], [0, 1000, 1000, 1000, 1001, 1001, 1001])
    for night, (time, allocations) in enumerate(nights):
        tare.write(f"nights/{night}.txt", f"BenchmarkA 10 {time} ns/op {allocations} allocs/op\n")
    exact, timing = tare.report("trend", "nights")["rows"]
    assert [(change["index"], change["change"]) for change in exact["changes"]] == [(1, None), (4, pytest.approx(1e-3))]
    assert (timing["changes"], timing["too_few_points"], timing["first_to_last"]) == ([], True, pytest.approx(0.1))
    text = tare.run("trend", "nights").stdout
    assert "takes 12" in text and "+10.0% from first to last of 7 points" in text


def test_a_change_of_machine_starts_a_new_line(tare):
    for night, level in enumerate([100] * 14 + [2 * level for level in STEP]):
        tare.write(f"nights/{night}.txt", go({"A": level}, "Alpha" if night < 14 else "Beta"))
    row, = tare.report("trend", "nights")["rows"]
    assert [line["points"] for line in row["lines"]] == [14, 14]
    assert [change["index"] for change in row["changes"]] == [22]
    assert "Measured on Beta" in tare.run("trend", "nights").stdout


def test_a_rename_is_followed(tare):
    write_nights(tare, [{"Old" if night < 4 else "Later" if night < 8 else "New": level}
                        for night, level in enumerate(STEP)])
    assert len(tare.report("trend", "nights")["rows"]) == 3
    tare.write("tare.ini", "[rule a]\nmatch = New\nwas = Later\n[rule b]\nmatch = Later\nwas = Old\n")
    row, = tare.report("trend", "nights")["rows"]
    assert (row["name"], row["points"], row["changes"][0]["index"]) == ("New", 14, 8)


def test_markdown_keeps_names_as_text_and_fits_its_limit(tare):
    write_nights(tare, [{f"<b>@team</b> |{number}": level for number in range(30)} for level in STEP])
    markdown = tare.run("trend", "nights", "--format", "markdown", "--max-size", 1500).stdout
    assert markdown.startswith("<!-- tare-trend -->\n### 🔴 30 steps for the worse\n")
    assert len(markdown) <= 1500 and "`<b>@team</b> |" in markdown and "omitted" in markdown


class Project(Folder):
    """Every second commit is measured, in random order, and the step comes with the eighth of those."""

    def fill(self):
        self.init()
        self.commits = [self.commit() for _ in range(2 * len(STEP))]
        self.measured = self.commits[1::2]
        for index in random.Random(1).sample(range(len(STEP)), len(STEP)):
            self.add(STEP[index], "--commit", self.measured[index], "--branch", "main")
        return self

    def add(self, level, *options, cpu="Alpha"):
        self.run("import", "-", *options, stdin=go({"A": level}, cpu))

    def trend(self, *options):
        return json.loads(self.run("trend", "--format", "json", *options).stdout)


def test_a_point_without_a_commit_has_its_files_name_unless_that_is_shared(tare):
    for night, allocations in enumerate([1, 2, 3, 4]):
        tare.run("import", tare.write(f"{min(night, 2)}.txt", f"BenchmarkA 10 5 ns/op {allocations} allocs/op\n"))
    assert [change["label"] for change in tare.report("trend")["rows"][0]["changes"]] == ["1.txt", "@#3", "@#4"]


def test_a_stored_history(tare):
    project = Project(tare, tare.project)
    assert "no history yet" in project.run("trend", status=2).stderr
    project.fill()
    project.add(100, "--commit", project.measured[2][:12])
    project.edit()
    project.add(500)
    project.git("checkout", "-q", "-b", "side")
    project.add(500, "--commit", project.commit(), "--branch", "side")
    project.git("checkout", "-q", "main")
    project.git("merge", "-q", "--no-ff", "-m", "Merge", "side")
    project.add(500, "--commit", project.commits[0], cpu="Beta")

    report = project.trend()
    row, = report["rows"]
    change, = row["changes"]
    assert (row["points"], change["index"], change["commit"]) == (14, 8, project.measured[8])
    assert change["suspects"] == project.commits[16:18]
    assert {key: n for key, n in report["left_out"].items() if n} == {
        "uncommitted": 1, "other_branches": 1, "other_machines": 1}
    assert not any(report["placed_by_date"].values())

    words = shlex.split(change["bisect"])
    assert words[:2] == ["tare", "bisect"] and f"--filter={row['name']}" in words
    assert [project.git("rev-parse", word) for word in words[2:4]] == project.measured[7:9]
    text = project.run("trend", env={"COLUMNS": "40"}).stdout
    offered, = (line for line in text.splitlines() if "tare bisect" in line)
    assert shlex.split(offered)[:4] == words[:4] and "-- go test -run '^$' -bench '{filter}'" in offered

    assert project.trend("--machine", "all")["rows"][0]["points"] == 15
    assert project.trend("--branch", "side")["rows"][0]["points"] == 15
    for since, count in ((project.commits[16], 1), (project.commits[18], 0), ("2001-01-01", 1), ("2999-01-01", 0)):
        assert len(project.trend("--since", since)["rows"][0]["changes"]) == count
    for option in ("--since", "--branch", "--machine"):
        assert "“nonsense”" in project.run("trend", option, "nonsense", status=2).stderr


@pytest.mark.parametrize("loss", ["beyond_clone", "off_branch", "without_commit"])
def test_points_that_git_cannot_place_go_by_date(tare, loss):
    project = Project(tare, tare.project).init()
    tare.write("tare.ini", "[defaults]\nproject = demo\n")
    project.git("add", "tare.ini")
    start = project.commit()
    if loss == "without_commit":
        shutil.rmtree(tare.project / ".git")
    for level in STEP:
        if loss != "without_commit":
            project.commit()
        project.add(level)
    if loss == "off_branch":
        project.git("reset", "-q", "--hard", start)
    if loss == "beyond_clone":
        project.git("clone", "-q", "--depth=1", tare.project.as_uri(), "../ci")
        project = Project(tare, tare.project.with_name("ci"))
        project.git("checkout", "-q", "--detach")

    report = project.trend()
    assert [change["index"] for change in report["rows"][0]["changes"]] == [8]
    assert report["placed_by_date"][loss] == (13 if loss == "beyond_clone" else 14)
    assert "placed by their dates" in project.run("trend").stdout


def test_experiments_are_left_out(tare):
    tare.write("figures.txt", go({"A": 100}))
    tare.run("measure", "--self-check", "--batches", 1, "--results", "-", "--", "cat", "figures.txt")
    assert "of experiments are left out" in tare.run("trend", status=2).stderr


def test_compare_notes_a_creep(tare):
    nights = [{"Creep": 100 * 1.01 ** night, "Step": 100 + night / 100 + 12 * (night > 5)} for night in range(12)]
    for values in nights[:-1]:
        tare.run("baseline", "-", stdin=table(values))
    report = tare.report("compare", "-", stdin=table(nights[-1]))
    sentence = f"“Creep” has crept by +{100 * (1.01 ** 11 - 1):.1f}% over its last 12 runs"
    assert sum(sentence in note for note in report["notes"]) == 1
    assert [row["name"] for row in report["rows"] if any("crept" in note for note in row["notes"])] == ["Creep"]
    assert sentence in tare.run("compare", "-", stdin=table(nights[-1])).stdout


def test_what_has_too_few_points_comes_last(tare):
    write_nights(tare, [{"Old": 100 + night % 2} for night in range(12)] + [{"New": 50, "Old": 100}])
    assert [row["name"] for row in tare.report("trend", "nights")["rows"]] == ["Old", "New"]
