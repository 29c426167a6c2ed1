# SPDX-License-Identifier: GPL-3.0-or-later
"""The export dialog's preview of a Markdown report."""

import json
import re

from harness import table

MARKUP = "<b>a</b> &amp; `b` **c**"


def open_preview(app, *sources):
    app.start(*sources)
    app.wait_text(re.compile("regression"))
    app.activate("win.export")
    return app.window("Export")


def test_users_text_stays_text(app, tare):
    export = open_preview(app, tare.write("<i>.csv", table({MARKUP: 10}, runs=10, paired=True)),
                          tare.write("a&b.csv", table({MARKUP: 12}, runs=10, paired=True)))
    export.find("label", MARKUP)
    export.find("label", re.compile("1 regression.*" + re.escape(MARKUP)))
    export.find("label", re.compile(r"(?s)Baseline <i>\.csv.*Candidate a&b\.csv"))


def test_control_characters_in_a_name_do_not_shape_the_preview(app, tare):
    sources = [tare.write(f"{value}.json", json.dumps({"results": [
        {"command": "a|\x01b\x0cc", "mean": value, "times": [value + run / 1000 for run in range(30)]}]}))
        for value in (10, 12)]
    open_preview(app, *sources).find("label", r"a|\x01b\x0cc")


def test_it_leaves_out_the_rows_that_the_report_does(app, tare):
    names = [f"{number}{'x' * 200}" for number in range(300)]
    sources = [tare.write(f"{value}.csv", table(dict.fromkeys(names, value), runs=10, paired=True))
               for value in (10, 12)]
    omitted = int(re.search(r"(\d+) rows are omitted", tare.run("compare", *sources, "--format", "markdown").stdout)[1])
    export = open_preview(app, *sources)
    export.find("label", re.compile(f"{omitted} rows are omitted to fit the size limit"))
    export.find("label", re.compile(f"The report has {300 - omitted - 25} more rows here"))


def test_english_can_be_asked_for_on_a_german_desktop(app, tare, german):
    sources = [tare.write(f"{value}.csv", table({"Sort": value}, runs=10, paired=True)) for value in (10, 12)]
    app.start(*sources, env=german)
    app.wait_text(re.compile("Regression"))
    app.activate("win.export")
    export = app.window("Exportieren")
    export.find("checkbox", re.compile("In _English|nglisch"))
    app.key("alt+e")
    export.find("label", re.compile("1 regression: Sort at"))
    expected = tare.run("compare", *sources, "--format", "markdown").stdout
    assert app.copied(lambda: app.activate("win.copy-markdown")) == expected
