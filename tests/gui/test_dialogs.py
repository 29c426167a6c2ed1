# SPDX-License-Identifier: GPL-3.0-or-later
"""Settings, export, the environment comparison and About."""

import csv
import json
import re

import pytest

from harness import table

AWKWARD = "Parse<T> | *fast* & @you"


@pytest.fixture
def sources(tare):
    return [tare.write("before.csv", table({"Sort": 10, AWKWARD: 5}, runs=10, paired=True)),
            tare.write("after.csv", table({"Sort": 12, AWKWARD: 5}, runs=10, paired=True))]


def open_dialog(app, sources, action, title):
    app.start(*sources)
    app.wait_text("Sort")
    app.activate(action)
    return app.window(title)


def open_settings(app, sources):
    return open_dialog(app, sources, "win.settings", "Thresholds and Methods")


def set_threshold(settings, percent):
    settings.find("button", "Set Threshold").click()
    settings.find("spin button", "Threshold").set_value(percent)


def wait_for_regression(app, present=True):
    app.wait(lambda: bool(app.window().find_all("label", re.compile("1 regression"))) == present, "the verdict")


def test_settings_apply_live_and_reset(app, tare, sources):
    settings = open_settings(app, sources)
    settings.wait_text("Not set")
    assert not settings.find_all("spin button", "Threshold")
    wait_for_regression(app)

    set_threshold(settings, 30)
    wait_for_regression(app, present=False)
    app.pointer_click(settings.find("label", "Advanced"))
    app.wait(lambda: settings.find("spin button", "Regression Limit").value == 30, "the limit to follow")
    settings.wait_text("1 unsaved change")
    assert not (tare.project / "tare.ini").exists()

    settings.find("button", "Reset Threshold").click()
    wait_for_regression(app)
    settings.wait_text("Not set")


def test_settings_are_saved_around_comments(app, tare, sources):
    config = tare.write("tare.ini", "# Ours\n[defaults]\n# Agreed on\nthreshold = 7.5%\n")
    settings = open_settings(app, sources)
    assert settings.find("spin button", "Threshold").value == 7.5

    settings.find("spin button", "Threshold").set_value(30)
    settings.find("spin button", "Minimum Pairs").set_value(9)
    settings.wait_text("2 unsaved changes")
    settings.find("button", "Save to tare.ini").click()
    settings.wait_text("No unsaved changes")

    assert config.read_text() == "# Ours\n[defaults]\n# Agreed on\nthreshold = 30%\nmin-pairs = 9\n"
    assert tare.report("compare", *sources)["counts"]["regression"] == 0
    app.wait(lambda: settings.find("spin button", "Threshold").value == 30, "the saved threshold")


def test_settings_stay_when_they_cannot_be_saved(app, tare, sources):
    settings = open_settings(app, sources)
    set_threshold(settings, 30)
    settings.wait_text("1 unsaved change")
    (tare.project / "tare.ini").mkdir()

    settings.find("button", "Save to tare.ini").click()
    app.wait_text("Could Not Save Settings")
    assert "1 unsaved change" in settings.labels()


def test_markdown_equals_the_command_lines(app, tare, sources):
    expected = tare.run("compare", *sources, "--format", "markdown").stdout
    app.start(*sources)
    wait_for_regression(app)
    assert app.copied(app.find("button", "Copy Markdown").click) == expected

    app.choose_file(tare.project / "saved.md", lambda: app.activate("win.save-markdown"))
    app.wait_text("Saved “saved.md”")
    assert (tare.project / "saved.md").read_bytes() == expected.encode()


def test_export_previews_and_copies_what_the_command_line_writes(app, tare, sources):
    export = open_dialog(app, sources, "win.export", "Export")
    export.find("button", "No clear change (1)").click()
    export.find("label", AWKWARD)
    app.key("alt+u")
    preview = export.find("text", "Preview")

    def check(*options):
        expected = tare.run("compare", *sources, *options).stdout
        app.wait(lambda: preview.text == expected, f"the preview of {options}")
        assert app.copied(export.find("button", "Copy").click) == expected

    check("--format", "markdown")
    for name in ("CSV", "JSON", "Samples"):
        export.find("button", name).click()
        check("--format", name.lower())
    app.key("alt+m", "alt+o")
    check("--format", "markdown", "--changes-only")


def test_a_reload_that_changes_nothing_leaves_the_preview_unfolded(app, sources):
    export = open_dialog(app, sources, "win.export", "Export")
    export.find("button", "No clear change (1)").click()
    export.find("label", AWKWARD)
    app.activate("win.reload")
    app.settle()
    assert export.find_all("label", AWKWARD)


def test_export_saves_and_reports_failure(app, tare, sources):
    export = open_dialog(app, sources, "win.export", "Export")
    export.find("button", "JSON").click()
    app.choose_file(tare.project / "out.json", export.find("button", "Save…").click)
    export.wait_text("Saved “out.json”")
    assert json.loads((tare.project / "out.json").read_text()) == tare.report("compare", *sources)

    # Not even root can create a file there.
    app.choose_file("/proc/out.json", export.find("button", "Save…").click)
    app.wait_text("Could Not Save")


def test_a_rows_samples_and_plot_are_saved(app, tare, sources):
    app.start(*sources)
    wait_for_regression(app)
    for action, name in (("samples", "sort.csv"), ("plot", "sort.png"), ("plot", "sort.svg")):
        app.choose_file(tare.project / name, lambda: app.activate(f"win.save-{action}"))
        app.wait_text(f"Saved “{name}”")

    samples = list(csv.DictReader((tare.project / "sort.csv").read_text().splitlines()))
    assert [sample["name"] for sample in samples] == ["Sort"] * 2 * 10 * 30
    assert (tare.project / "sort.png").read_bytes().startswith(b"\x89PNG")
    assert "<svg" in (tare.project / "sort.svg").read_text()


def go_results(tare, name, cpu):
    lines = [f"BenchmarkSort-8 1000 {100 + index} ns/op" for index in range(10)]
    return tare.write(name, "\n".join(["goos: linux", "goarch: amd64", f"cpu: {cpu}", *lines, ""]))


def test_environments_are_compared_fact_by_fact(app, tare):
    sources = [go_results(tare, "old.txt", "Old <i>Chip</i> & Co"), go_results(tare, "new.txt", "New Chip")]
    dialog = open_dialog(app, sources, "win.environment", "Environment")
    dialog.wait_text("under different conditions")

    cpu = dialog.find("list item", "CPU")
    assert cpu.labels() == ["CPU", "Old <i>Chip</i> & Co", "New Chip"]
    assert "This differs" in app.hover(cpu)
    assert app.hover(dialog.find("list item", "Architecture")) == "The same on both sides"

    go_results(tare, "new.txt", "Old <i>Chip</i> & Co")
    dialog.wait_text("under the same conditions, as far as")


def test_unrecorded_environments_are_not_called_equal(app, sources):
    assert open_dialog(app, sources, "win.environment", "Environment").wait_text("do not say whether")


def test_about_gives_the_version(app, tare):
    app.start()
    app.activate("app.about")
    assert app.wait_text(tare.run("--version").stdout.split()[1])


def test_the_empty_window_says_where_results_are_and_lists_its_keys(app):
    app.start()
    app.wait_text("PerformanceTestResults.json")
    app.key("ctrl+question")
    app.wait_text("Switch between the list and the details")


def test_a_reload_leaves_the_rows_of_the_environment_dialog(app, tare, sources):
    environment = open_dialog(app, sources, "win.environment", re.compile("Environment"))
    row = environment.find("list item", "Format")
    tare.write("tare.ini", "[defaults]\nthreshold = 30%\n")
    app.activate("win.reload")
    wait_for_regression(app, present=False)
    assert environment.find("list item", "Format").target == row.target
