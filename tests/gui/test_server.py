# SPDX-License-Identifier: GPL-3.0-or-later
"""A server as the window's source."""

import re

from serving import Server, batch, pairs, summary


def test_two_builds_are_chosen_and_followed_as_their_runs_arrive(app, tare):
    old, new = "1.4 <b>&", "1.5"
    with Server(tare, env={"TARE_UPLOAD_TOKEN": "up", "TARE_READ_TOKEN": "down"}) as server:
        finished = [{**run, "device": "Pixel 8 Pro"} for run in pairs(old, new, range(10, 18), 1.5)]
        server.post(batch("early", *finished, *pairs(old, new, range(6))), token="up")
        app.start().activate("win.connect")
        dialog = app.window("Connect to Server")
        app.key("ctrl+a")
        app.type(server.url)
        app.wait(lambda: dialog.find("text", "Address").text == server.url, "the address")
        app.key("Return")
        app.wait_text("needs its read token")
        app.key("Tab", "Tab")
        app.type("down")
        app.key("Return")
        app.wait_text("as more runs arrive")
        assert not dialog.find("button", "Compare").has_state("sensitive")
        for title, steps in ("Baseline", 1), ("Candidate", 2):
            app.pointer_click(dialog.find("combo box", title))
            app.settle()
            app.key(*["Down"] * steps, "Return")
        dialog.find("button", "Compare").click()
        app.find(None, re.compile("Pixel 8.*6 of 8 pairs"))
        app.wait_text(old)
        assert not app.find_all("combo box", "Scenario")
        app.find("list item", re.compile("Pixel 8 Pro"))
        app.pointer_click(app.find("combo box", "Device"))
        app.settle()
        app.key("Down", "Return")
        app.wait_gone("list item", re.compile("Pixel 8 Pro"))

        newcomer = summary(old, 99, device="Galaxy S21")
        server.post(batch("late", newcomer, *pairs(old, new, range(6, 9))), token="up")
        app.wait_text("2 regressions")
        assert not app.find_all("list item", re.compile("Galaxy|Pixel 8 Pro|of 8 pairs"))
        app.find("list item", re.compile("Pixel 8"))
        app.activate("win.connect")
        compare = app.window("Connect to Server").find("button", "Compare")
        app.wait(lambda: compare.has_state("sensitive"), "the builds on show to be chosen")
        app.close_dialog()
        app.quit()
