# SPDX-License-Identifier: GPL-3.0-or-later
"""Rules that are written to tare.ini from a row."""

from harness import table

NAME = "Mul<T> a*b"


def open_row(app, tare, before, after):
    sources = [tare.write(name, table(medians, runs=10, paired=True))
               for name, medians in (("before.csv", before), ("after.csv", after))]
    app.start(*sources)
    app.find("button", "Benchmark Menu")
    return sources


def ask(app, item, title):
    app.pointer_click(app.find("button", "Benchmark Menu"))
    app.find("menu item", item).click()
    return app.window(title)


def test_accepting_from_the_keyboard_passes_the_gate(app, tare):
    config = tare.write("tare.ini", "# Ours\n")
    sources = open_row(app, tare, {NAME: 10, "Mul<T> a+b": 5}, {NAME: 12, "Mul<T> a+b": 5})
    app.find("button", "Accept…")
    app.key("alt+a")
    dialog = app.window("Accept Regression")
    dialog.wait_text("also applies to “Mul<T> a+b”")
    assert not dialog.find("button", "Save").has_state("sensitive")

    dialog.find("spin button").set_value(25)
    app.type("safer & # slower")
    app.key("Return")
    app.window().wait_text("“safer & # slower”")
    assert config.read_text().startswith("# Ours\n\n[rule Mul<T> a*b]\nmatch = Mul<T> a?b\n")
    assert config.read_text().endswith('accept = "25% safer & # slower"\n')
    tare.run("compare", *sources, "--fail-on", "regression")


def test_a_budget_needs_its_unit_and_survives_a_failure_to_save(app, tare):
    open_row(app, tare, {"Sort": 10}, {"Sort": 12})
    dialog = ask(app, "Set Budget…", "Set Budget")
    app.key("ctrl+a")
    app.type("11")
    dialog.wait_text("such as “ms”")

    (tare.project / "tare.ini").mkdir()
    app.type(" ms")
    app.key("Return")
    dialog.wait_text("cannot be read")
    (tare.project / "tare.ini").rmdir()
    app.key("Return")
    app.window().wait_text("used · Fail")


def test_a_rename_and_then_a_threshold(app, tare):
    sources = open_row(app, tare, {"Enqueue": 10, "Same": 1}, {"Push": 12, "Same": 1})
    ask(app, "Follow a Rename…", "Follow a Rename").find("button", "Save").click()
    app.window().wait_text("1 regression")
    assert (tare.project / "tare.ini").read_text() == "[rule Push]\nmatch = Push\nwas = Enqueue\n"

    app.find("button", "Accept…")
    ask(app, "Set Threshold…", "Set Threshold")
    app.key("ctrl+a")
    app.type("40")
    app.key("Return")
    app.wait(lambda: "threshold = 40%" in (tare.project / "tare.ini").read_text(), "the rule")
    assert tare.report("compare", *sources)["counts"]["regression"] == 0
