# SPDX-License-Identifier: GPL-3.0-or-later
"""The frame of the command line: help, mistakes, shared options and starting the window."""

import re
import shutil

import pytest
from reporting import table, write_sides

COMMANDS = ["compare", "show", "measure", "baseline", "import", "list", "remove", "adopt", "export", "demo",
            "serve", "rank", "bisect", "backfill", "explain"]


def test_version(tare):
    assert re.fullmatch(r"tare \d+\.\d+\.\d+\n", tare.run("--version").stdout)


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help_with_examples(tare, command):
    assert f"\n  {command} " in tare.run("--help").stdout
    text = tare.run(command, "--help").stdout
    assert f"tare {command}" in text.split("Examples:")[1]
    assert tare.run("help", command).stdout == text


@pytest.mark.parametrize("command", COMMANDS)
def test_every_option_is_in_the_manual(tare, data, command):
    manual = (data.parent.parent / "docs" / "command-line.md").read_text()
    options = re.findall(r"^  (?:-\w, )?(--[\w-]+)", tare.run(command, "--help").stdout, re.MULTILINE)
    assert options and [option for option in options if not re.search(f"{option}(?![\\w-])", manual)] == []


@pytest.mark.parametrize("args, advice", [
    (["compre", "a", "b"], "Did you mean “tare compare”?"),
    (["frobnicate"], "no command or file “frobnicate”"),
    (["compare"], "[BASELINE] CANDIDATE"),
    (["compare", "a", "b", "c"], "“c” is one argument too many"),
    (["compare", "a", "--treshold=3"], "Did you mean “--threshold”?"),
    (["compare", "a", "--nothing-like-it"], "no option “--nothing-like-it”."),
    (["compare", "a", "--threshold"], "--threshold"),
    (["compare", "a", "--threshold", "much"], "--threshold: "),
    (["compare", "a", "--min-pairs", "-3"], "--min-pairs: "),
    (["compare", "a", "--format", "xml"], "text, markdown, json, csv"),
    (["compare", "a", "--fail-on", "regresion"], "regression"),
    (["compare", "a", "--max-size", "12"], "1000 characters or more"),
    (["compare", "a", "--plot-view", "trend"], "distribution"),
    (["compare", "a", "--config", "absent.ini"], "absent.ini"),
    (["compare", "a", "-o", "absent/report.md"], "no folder “absent”"),
    (["show", "absent.json"], "absent.json"),
])
def test_mistakes_get_advice(tare, args, advice):
    done = tare.run(*args, status=2)
    assert advice in done.stderr and done.stdout == ""


def test_flags_override_the_configuration_wherever_they_stand(tare):
    sides = write_sides(tare, {"Sort": 10}, {"Sort": 12})
    tare.write("other.ini", "[defaults]\nmin-change = 5 ms\n")
    assert tare.report("--config", "other.ini", "compare", *sides)["counts"]["regression"] == 0
    assert tare.report("compare", "--min-change", "1ms", *sides, "--config=other.ini")["counts"]["regression"] == 1


def test_sources_may_be_piped_or_start_with_a_dash(tare):
    tare.write("-before.csv", table({"Sort": 10}))
    done = tare.run("compare", "--fail-on=regression", "--", "-before.csv", "-", stdin=table({"Sort": 12}), status=1)
    assert "+20.0%" in done.stdout


def test_options_take_any_text_in_any_locale(tare):
    source = tare.write("größe.csv", table({"Größe": 10, "Other": 10}))
    rows = tare.report("show", source, "--filter", "Größ*", env={"LC_ALL": "C"})["rows"]
    assert [row["name"] for row in rows] == ["Größe"]


def test_reports_write_nothing_to_the_store(tare):
    sides = write_sides(tare, {"Sort": 10}, {"Sort": 12})
    tare.run("compare", *sides)
    tare.run("show", sides[0])
    assert list(tare.home.iterdir()) == []


def test_the_window_is_found_beside_the_program_or_on_the_path(tare):
    def install_window(folder):
        tare.write(f"{folder}/tare-gui", f'#!/bin/sh\nprintf "%s\\n" {folder} "$@"\n').chmod(0o755)

    (tare.project / "beside").mkdir()
    tare.program = shutil.copy(tare.program, tare.project / "beside")
    desktop = {"DISPLAY": "unused", "PATH": str(tare.project / "path")}

    assert "needs the program tare-gui" in tare.run(env=desktop, status=2).stderr
    install_window("path")
    assert tare.run(env=desktop).stdout == "path\n"
    install_window("beside")
    done = tare.run("--store", "s.db", "a b.json", "@main", env=desktop)
    assert done.stdout == "beside\n--store\ns.db\na b.json\n@main\n"
    assert "no display" in tare.run("a.json", status=2).stderr
