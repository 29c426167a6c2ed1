# SPDX-License-Identifier: GPL-3.0-or-later
"""Each row has one set of figures: the list, text and Markdown show the same, and they agree with each other."""

import re
import shutil
import statistics
from collections import Counter

import pytest

from tables import chip, rows, wait_row

SCALES = {"ns": 1, "µs": 1e3, "ms": 1e6, "s": 1e9, "B": 1, "kB": 1e3, "MB": 1e6, "GB": 1e9}
FIGURE = re.compile(r"([+−]?)(\d+(?:\.(\d+))?)(?:e([+-]\d+))? ?(.*)")
SPOKEN = re.compile(r"(?P<title>.*), "
                    r"(?:(?:Likely |Possible )?(?:[Rr]egression|[Ii]mprovement)"
                    r"|Inconclusive|Incomparable|No clear change), "
                    r"(?:(?P<change>[^,]+), )?from (?P<before>[^,]+) to (?P<after>[^,]+)(?P<rest>.*)", re.S)
VERDICT_CHIP = re.compile(r"^(\d+) (?:.*regression|.*improvement|accepted|with no clear|inconcl|incomp)")
# A list shows a screen reader some 200 rows at a time, so these have fewer.
CORPUS = [
    ("benchmarkdotnet/strings-a.json", "benchmarkdotnet/strings-b.json"),
    ("calibrated/intmap.log",),
    ("criterion/swap-queue-old", "criterion/swap-queue-new"),
    ("go/crc-old.txt", "go/crc-new.txt"),
    ("google-benchmark/aggregates-only-old.json", "google-benchmark/aggregates-only-new.json"),
    ("google-benchmark/planted-before.json", "google-benchmark/planted-after.json"),
    ("jmh/all-modes-a.json", "jmh/all-modes-b.json"),
    ("mangohud/overwatch-run1.csv", "mangohud/overwatch-run2.csv"),
    ("pyperf/mult_list_py36.json", "pyperf/mult_list_py37.json"),
    ("unity-json/v3-states-before.json", "unity-json/v3-states-after.json"),
    ("unity-xml/v2-loops-baseline.xml", "unity-xml/v2-loops-candidate.xml"),
]


def read_bounds(figure):
    """Returns the least and the greatest value that round to a printed figure."""
    sign, digits, decimals, exponent, unit = FIGURE.fullmatch(figure).groups("")
    scale = SCALES.get(unit, 1) * 10.0 ** int(exponent or 0) * (-1 if sign == "−" else 1)
    slack = 0.5001 * 10 ** -len(decimals)
    return sorted(((float(digits) - slack) * scale, (float(digits) + slack) * scale))


def check_arithmetic(before, after, change):
    is_share = change.endswith("%")
    results = [(new / old - 1) * 100 if is_share else new - old
               for old in read_bounds(before) for new in read_bounds(after)]
    low, high = read_bounds(change)
    assert min(results) <= high and low <= max(results), (before, after, change)


def read_markdown(report):
    """Yields before, after and change of each row that has both sides."""
    headings = []
    for line in report.replace("\xa0", " ").splitlines():
        cells = [cell.strip() for cell in re.split(r"(?<!\\)\|", line)]
        if line.startswith("| Benchmark |"):
            headings = cells
        elif line.startswith("| "):
            row = dict(zip(headings, (cell.split("<br>")[0].strip("*").replace("\\", "") for cell in cells)))
            if row.get("Before") and row.get("After"):
                yield row["Before"], row["After"], row.get("Change") or None


def read_list(app):
    """Returns what the rows with both sides say. The chips reach those that are folded away."""
    spoken = []
    chip(app, r"All \d+")
    for button in app.window().find_all("button", VERDICT_CHIP):
        count = int(button.name.split()[0])
        button.click()
        app.wait(lambda: button.has_state("pressed") and len(rows(app)) == count, button.name)
        spoken += [row.name for row in rows(app)]
    chip(app, r"All \d+").click()
    return list(filter(None, map(SPOKEN.fullmatch, spoken)))


def check_figures(app, tare, *sources):
    unwrapped = re.sub(r"\n {3,}", "  ", tare.run("compare", *sources, "--verbose").stdout)
    text = [re.split(r"  +", line[2:]) for line in unwrapped.splitlines()]
    markdown = tare.run("compare", *sources, "--format", "markdown", "--max-size", "0").stdout
    app.start(*sources)
    listed = read_list(app)

    assert listed
    assert Counter(row.group("before", "after", "change") for row in listed) == Counter(read_markdown(markdown))
    for row in listed:
        figures = list(filter(None, row.group("before", "after", "change")))
        names = [cells[0].lstrip("…").split(" (")[0] for cells in text
                 if cells[1:3] == figures[:2] and set(figures[2:]) <= set(cells[3:5])]
        assert any(name and name in row["title"] for name in names), row[0]
        if row["change"] and "change over pairs" not in row["rest"]:
            check_arithmetic(*figures)


def test_every_kind_of_row(app, tare, data):
    shutil.copy(data / "report" / "rules.ini", tare.project / "tare.ini")
    check_figures(app, tare, data / "report" / "baseline.csv", data / "report" / "candidate.csv")
    assert "change over pairs" in wait_row(app, "Frame.Combat").name


def test_rows_whose_medians_tell_another_story(app, tare):
    def write(name, benchmarks):
        return tare.write(name, {"tare_set": 1, "series": [
            {"name": key, "metric": "Time", "unit": "ns", "runs": [{"samples": run} for run in runs]}
            for key, runs in benchmarks.items()]})

    steady = [10 + index % 5 / 100 for index in range(10)]
    two_modes = [value - 1 for value in steady[:7]] + [value + 12 for value in steady[7:]]
    wild = [[0.1, 0.3, 90], [0.2, 0.1, 2]]
    before = write("before.json", {"Modes": [steady], "Runs": [steady, [11], [12]], "Wild": [wild[0]]})
    after = write("after.json", {"Modes": [two_modes], "Runs": [two_modes, [30], [9]], "Wild": [wild[1]]})
    check_figures(app, tare, before, after)
    assert f"from 10.0 ns to {statistics.fmean(two_modes):.1f} ns" in wait_row(app, "Modes").name
    difference = statistics.fmean(two_modes) - statistics.fmean(steady)
    assert f"ns, +{difference:.2f} ns" in wait_row(app, "Modes").name
    assert f"to {statistics.geometric_mean(wild[1]):.3f} ns" in wait_row(app, "Wild").name


@pytest.mark.parametrize("names", CORPUS, ids=lambda names: names[0])
def test_real_results(app, tare, shared, names):
    check_figures(app, tare, *(shared / "corpus" / name for name in names))
