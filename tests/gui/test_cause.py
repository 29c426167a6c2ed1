# SPDX-License-Identifier: GPL-3.0-or-later
"""Find the Cause: the table, the flame graph, and the ways to profiles."""

import os
import re
from xml.etree import ElementTree

from measuring import BRIEF, commit_all, script

NAME = "<b>sum</b> & co"
BENCH = f"""sleep 0.02; echo "BenchmarkSum 1 $(cat cost) ns/op"
printf '%s\\n' "main;verify;{NAME} $(cat cost)" "main;load;{NAME} 400" "main;sort 300" > prof"""


def open_dialog(app):
    app.activate("win.find-cause")
    return app.window("Find the Cause")


def wait_for_frame(dialog, name):
    return dialog.find("image", re.compile("^" + re.escape(name)))


def test_the_demo_leads_with_a_table_and_its_graph_works_from_the_keyboard(app, tare):
    app.start("--demo").wait_text("3 regressions")
    dialog = open_dialog(app)
    dialog.wait_text(re.compile(r"^NavMesh\.HasLineOfSight took .* called from AStar\.ExpandNode\.$"))
    rows = dialog.find("list", "Took longer").find_all("list item")
    assert [row.name for row in rows] == ["NavMesh.HasLineOfSight", "Item.CompareRarity"]
    assert not dialog.find_all("image", "Flame graph")
    markdown = app.copied(lambda: app.key("ctrl+shift+c"))
    assert all(figure in markdown for figure in rows[0].labels()[2:]) and "`JsonWriter.EscapeString`" in markdown

    app.key("alt+2", *["Down"] * 6)
    assert "It took longer beyond noise" in wait_for_frame(dialog, "NavMesh.HasLineOfSight").name
    app.key("Up", "Return")
    graph = wait_for_frame(dialog, "AStar.ExpandNode")
    app.choose_file(tare.project / "zoomed.svg", lambda: app.key("ctrl+s"))
    dialog.wait_text("Saved")
    titles = " ".join(ElementTree.parse(tare.project / "zoomed.svg").getroot().itertext())
    assert "NavMesh.GetNeighbors" in titles and "Physics.StepRigidBodies" not in titles

    app.key("ctrl+f")
    app.type("bvh")
    dialog.wait_text("Matches:")
    app.key("Return")
    wait_for_frame(dialog, "Bvh.Query")
    app.key("Home")
    wait_for_frame(dialog, "Flame graph")
    assert app.hover(graph, 0.5, 45 / graph.extents[3]).startswith("Everything\nWith its calls")


def test_a_stored_experiment_shows_its_cause_and_a_row_leads_to_its_frame(app, tare):
    script(tare, "bench", 'echo "$1" > cost\n' + BENCH.removeprefix("sleep 0.02; "))
    tare.run("measure", *BRIEF, "--find", "10", "--baseline", "./bench 100", "--candidate", "./bench 200",
             "--results", "-", "--profile", "prof")
    app.start("@#1", "@#2").wait_text("+100.0%")
    assert "100 samples longer" in app.copied(lambda: app.activate("win.copy-markdown"))
    app.find("button", "Find the Cause…").click()
    dialog = app.window("Find the Cause")
    dialog.wait_text(f"{NAME} took 100 samples longer, 100% of the growth, called from verify.")
    app.pointer_click(dialog.find("list item", NAME), 0.3)
    assert "100 samples → 200 samples" in wait_for_frame(dialog, NAME).name


def test_opening_profiles_and_mending_a_wrong_choice(app, tare):
    dialog = open_dialog(app.start())

    def choose(side, name, content):
        app.choose_file(tare.write(name, content), dialog.find_all("button", "File…")[side].click)

    dialog.find("button", "File…")
    choose(0, "a <&>.folded", "main;[unknown] 100\n")
    choose(1, "table.csv", "name,value\nsort,3\n")
    dialog.wait_text("table.csv: This is not a profile")
    choose(1, "b.folded", "main;[unknown] 300\n")
    dialog.wait_text("Code without symbols added 200 samples")
    dialog.wait_text("do not strip")


def test_recording_offers_another_profiler_when_perf_is_refused(app, tare):
    script(tare, "bench", BENCH)
    tare.write("cost", "100")
    commit_all(tare)
    tare.write("cost", "200")
    folder = script(tare, "bin/perf", 'echo "Access is limited." >&2; exit 255').parent
    cause = open_dialog(app.start(env={"PATH": f"{folder}:{os.environ['PATH']}"}))
    cause.find("button", "Record…").click()
    dialog = app.window("Record Profiles")
    dialog.find("text", "Git Revision").set_text("HEAD")
    dialog.find("text", "Command").set_text("./bench")
    dialog.find("button", "Start").click()
    dialog.wait_text("Access is limited.")
    dialog.wait_text("Choose callgrind")

    dialog.find("button", "Edit Set-Up").click()
    dialog.wait_text("Counts instructions")
    app.pointer_click(dialog.find("combo box", "Profiler"))
    app.settle()
    app.key("End", "Return")
    dialog.find("text", "Profile File").set_text("prof")
    dialog.find("button", "Start").click()
    cause.wait_text(f"{NAME} took 100 samples longer")
    assert tare.report("explain", "@#1", "@#2")["runs"] == {"before": 8, "after": 8}
