# SPDX-License-Identifier: GPL-3.0-or-later
"""Reports in a terminal and in a spreadsheet."""

import contextlib
import csv
import io
import os
import re
import subprocess
import termios

import pytest
from reporting import columns_of, google_benchmark, write_sides

CONTROLS = "bell\a esc\x1b[31m cr\r del\x7f csi\x9b flip\u202e"


def run_in_terminal(tare, *args, columns=80, **env):
    controller, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, columns))
    output = b""
    with subprocess.Popen([tare.program, *args], cwd=tare.project, env={**tare.env, "TERM": "xterm", **env},
                          stdout=terminal) as process:
        os.close(terminal)
        with contextlib.suppress(OSError):
            while chunk := os.read(controller, 65536):
                output += chunk
    os.close(controller)
    assert process.returncode == 0
    return output.decode().replace("\r\n", "\n")


@pytest.fixture
def sides(tare):
    long = "Company.Product.Module.Tests.Performance.Collections.AVeryLongNameOfATest(capacity: 10000, kind: "
    before = {"Sort": 10, "並べ替え" * 8: 10, long + "A)": 10, long + "B)": 1e5, "Gone": 1}
    return write_sides(tare, before, {"Sort": 20, "並べ替え" * 8: 5, long + "A)": 10.01, long + "B)": 9e6}, budget=15)


@pytest.mark.parametrize("columns", [20, 30, 40, 50, 60, 80, 100, 200])
def test_text_fits_the_terminal(tare, sides, columns):
    for args in (("compare", *sides, "--verbose"), ("show", sides[1])):
        text = run_in_terminal(tare, *args, columns=columns, NO_COLOR="1")
        assert max(map(columns_of, text.splitlines())) <= columns
        assert "kind: A)" in text and "kind: B)" in text and "20.0 ms" in text


def test_piped_text_keeps_whole_names(tare, sides):
    assert "…" not in tare.run("compare", *sides).stdout.split("\n", 1)[1]


def test_color_needs_a_terminal_that_wants_it(tare, sides):
    colored = run_in_terminal(tare, "compare", *sides)
    plain = run_in_terminal(tare, "compare", *sides, NO_COLOR="1")

    assert "\x1b[" in colored and "\x1b" not in plain
    assert re.sub(r"\x1b\[[\d;]*m", "", colored) == plain
    assert run_in_terminal(tare, "compare", *sides, NO_COLOR="") == colored
    assert run_in_terminal(tare, "compare", *sides, TERM="dumb") == plain
    assert run_in_terminal(tare, "compare", *sides, "--color", "never") == plain
    assert "\x1b" not in tare.run("compare", *sides).stdout
    run_in_terminal(tare, "compare", *sides, "-o", "report.txt")
    assert "\x1b" not in (tare.project / "report.txt").read_text()


def test_sparklines_share_one_axis_in_text_and_markdown(tare):
    sides = write_sides(tare, {"Sort": 10}, {"Sort": 20})
    text = tare.run("compare", *sides).stdout
    start = re.search("(?m)^(.*)Shape$", text)[1]
    assert [line[len(start):] for line in text.splitlines() if "█" in line] == ["█", " " * 11 + "█"]
    markdown = tare.run("compare", *sides, "--format", "markdown").stdout
    assert re.findall("`([▁-█\xa0]+)`", markdown) == ["█" + "\xa0" * 11, "\xa0" * 11 + "█"]


def test_one_spike_does_not_flatten_a_sparkline(tare):
    source = tare.write("times.txt", "".join(f"{value}\n" for value in [*range(100, 200), 1e9]))
    line, = re.findall("[▁-█][ ▁-█]+", tare.run("show", source).stdout)
    assert len(line.replace(" ", "")) >= 6 and len(line) == 12


@pytest.mark.parametrize("name", ["text", "markdown", "json", "csv", "samples"])
def test_control_characters_never_reach_the_terminal(tare, name):
    before = tare.write("before\x1b.json", google_benchmark({CONTROLS: 10, "Broken": 10}))
    after = tare.write("after.json", google_benchmark({CONTROLS: 20, "Broken": CONTROLS}, library_build_type=CONTROLS))
    output = tare.run("compare", before, after, "--format", name).stdout
    assert "bell" in output
    assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]", output)


def test_errors_spell_control_characters_out(tare):
    assert "\\x1b[2J" in tare.run("show", "--no\x1b[2J", status=2).stderr


def test_json_keeps_names_exactly(tare):
    name = CONTROLS + ' "quoted" \\ \n\t 語 🙂 end'
    assert tare.report("show", tare.write("results.json", google_benchmark({name: 1})))["rows"][0]["name"] == name


@pytest.mark.parametrize("name", ["csv", "samples"])
def test_formulas_stay_text_and_negative_numbers_stay_numbers(tare, name):
    formulas = ["=1+1", "+cmd", "-2+3", "@SUM(A1)"]
    plain = ['a,"b"', "two\nlines", "x;=1"]
    sides = write_sides(tare, dict.fromkeys(formulas + plain, 10), dict.fromkeys(formulas + plain, -5))
    output = tare.run("compare", *sides, "--format", name).stdout
    rows = list(csv.DictReader(io.StringIO(output)))

    assert {row["name"] for row in rows} == {*("'" + formula for formula in formulas), *plain}
    assert '"x;=1"' in output
    assert float(rows[-1]["candidate_median" if name == "csv" else "value"]) < 0
