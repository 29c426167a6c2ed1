# SPDX-License-Identifier: GPL-3.0-or-later
"""Every control has a tooltip and an accessible name, and every plot a spoken summary, in every state."""

import re

import pytest

from harness import table

VIEWS = ["Distribution", "Percentiles", "Run Order", "Pairs", "Trend"]


class Audit:
    """Collects the faults that audited-gui.c finds, so that one run shows them all."""

    def __init__(self, app):
        self.app = app
        self.faults = set()

    def read(self):
        self.app.activate("app.audit")
        return [line.split("\t", 1) for line in self.app.get_state("app.audit")]

    def check(self, landmark):
        """Audits all windows, once they hold a control whose line contains `landmark`."""
        self.app.wait(lambda: any(landmark in control for _, control in self.read()), f"{landmark} to show")
        self.app.settle()
        self.faults |= {f"{fault}: {control}" for fault, control in self.read() if fault != "ok"}

    def assert_clean(self):
        assert not self.faults, "\n".join(sorted(self.faults))


@pytest.fixture
def audit(app):
    app.program = app.program.parent / "tests" / "gui" / "audited-gui"
    return Audit(app)


def test_the_audit_finds_each_kind_of_fault(app, audit):
    app.start()
    app.activate("app.careless")
    app.window("Careless")
    faults = [fault for fault, control in audit.read() if control.endswith("in GtkWindow")]
    assert faults == ["no name", "no tooltip", "no summary"]


def test_the_steps_of_the_loop(app, tare, audit):
    app.start()
    audit.check("Try the Demo")

    path = tare.write("results.csv", table({"Sort": 10, "Hash": 5}, runs=1))
    app.restart(path)
    audit.check("TarePlotArea")

    app.activate("win.store-baseline")
    app.wait_text("Waiting for new results")
    audit.check("TarePlotArea")

    path.write_text(table({"Sort": 12, "Hash": 5}, runs=1))
    app.wait_gone("label", re.compile("Waiting for new results"))
    audit.check("TarePlotArea")

    path.unlink()
    app.wait_text(re.compile(r"results\.csv.*\.$", re.DOTALL))
    audit.check("TarePlotArea")

    other = tare.project.with_name("other")
    (other / ".git").mkdir(parents=True)
    app.restart(cwd=other)
    audit.check(f"“{tare.project.name}”")
    audit.assert_clean()


def test_each_view_and_kind_of_row(app, audit):
    app.start("--demo", size=(1600, 1000))
    audit.check("TarePlotArea")
    for number, view in enumerate(VIEWS, 1):
        app.key(f"alt+{number}")
        app.find("image", re.compile(view))
        audit.check("TarePlotArea")

    app.key("alt+1")
    for _ in app.find("list", "Benchmarks").find_all("list item"):
        app.activate("win.next-row")
        audit.check("GtkSearchEntry")

    app.resize(800, 600)
    audit.check("GtkSearchEntry")
    audit.assert_clean()


def test_the_choosers(app, audit):
    app.start("--demo")
    audit.check("TarePlotArea")
    for side in ("baseline", "candidate"):
        app.activate(f"win.choose-{side}")
        audit.check("“1.0.0”")
        app.key("Escape")
        app.wait_gone("label", "1.0.0")
    audit.assert_clean()


def test_the_dialogs(app, audit):
    app.start("--demo")
    audit.check("TarePlotArea")

    app.activate("win.history")
    app.window("Stored Sets").find("label", "1.4.0")
    app.key("ctrl+f", "F2")
    audit.check("Set Name")
    app.key("Escape")
    app.wait_gone("button", "Set Name")
    app.key("ctrl+w")
    app.wait_for_focus(app.main_window)

    app.activate("win.settings")
    app.window("Thresholds and Methods").find("spin button", "Threshold").set_value(6)
    app.find("button", "Reset Threshold")
    audit.check("in TareSettingsDialog")
    app.close_dialog()

    for action, title, landmark in (("export", "Export", "GtkExpander"),
                                    ("environment", "Environment", "TarePlotArea"),
                                    ("measure", "Measure", "in TareMeasureDialog")):
        app.activate(f"win.{action}")
        app.window(title)
        audit.check(landmark)
        app.close_dialog()
    audit.assert_clean()


def test_quitting_frees_an_open_popover(app, tare, audit):
    """One that outlives its window makes GTK fail, if a tooltip falls due while the program is ending."""
    same = table({"Sort": 10, "Hash": 5})
    app.start(tare.write("a.csv", same), tare.write("b.csv", same))
    app.find("button", re.compile(r"^\d+ Note")).click()
    app.wait_text("identical samples")
    audit.read()
    app.quit()


def test_quitting_frees_a_popover_of_a_dialog(app, audit):
    app.start("--demo")
    app.activate("win.history")
    app.window("Stored Sets").find("label", "1.4.0")
    app.key("ctrl+f", "F2")
    audit.check("Set Name")
    app.quit()


def test_finding_the_cause(app, audit):
    app.start("--demo").wait_text("3 regressions")
    app.activate("win.find-cause")
    dialog = app.window("Find the Cause")
    dialog.wait_text("Took longer")
    audit.check("Flame Graph")
    app.key("alt+2")
    audit.check("TareFlameArea")
    dialog.find("button", "Other Profiles").click()
    dialog.find("button", "Record…").click()
    audit.check("in TareProfilingDialog")
    audit.assert_clean()
