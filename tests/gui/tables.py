# SPDX-License-Identifier: GPL-3.0-or-later
"""Result tables with known medians, and what the window's list makes of them."""

import itertools
import random
import re

from gi.repository import GLib

SEEDS = itertools.count()


def table(medians, runs=1, build=None):
    """Returns a long-form table with tight samples around each median, in ms. No two tables are the same."""
    noise = random.Random(next(SEEDS))
    lines = ["name,run,value,unit" + (",build" if build else "")]
    ending = f",{build}" if build else ""
    for name, median in medians.items():
        for run in range(runs):
            offsets = [noise.uniform(0, 0.002) for _ in range(10)]
            lines += [f'"{name}",{run},{median * (1 + offset):.9f},ms{ending}'
                      for offset in [0, *offsets, *(-offset for offset in offsets)]]
    return "\n".join(lines) + "\n"


def builds_table(**builds):
    """Returns one table that holds each of the builds given, as medians by benchmark."""
    parts = [table(medians, build=build).splitlines(keepends=True) for build, medians in builds.items()]
    return "".join(parts[0] + [line for part in parts[1:] for line in part[1:]])


def rows(app):
    return app.find("list", "Benchmarks").find_all("list item")


def chip(app, words):
    return app.find("button", re.compile(f"{words}$"))


def name_of(row):
    return row.name.split(", ")[0]


def wait_rows(app, *names):
    app.wait(lambda: tuple(map(name_of, rows(app))) == names, f"the rows {names}")


def wait_row(app, start):
    """Waits for the row whose spoken text starts so."""
    return app.find("list item", re.compile("^" + re.escape(start)))


def wait_selected(app, name):
    app.wait(lambda: [name_of(row) for row in rows(app) if row.has_state("selected")] == [name],
             f"{name} to be selected")


def card(app, side, label=""):
    return app.find("button", re.compile(f"^{side} · {re.escape(label)}"))


def open_path(app, path):
    """Opens a path as the file chooser does, which would itself refuse one that is missing."""
    app.call_actions("win.show-path", "Activate", "ava{sv}", [GLib.Variant.new_bytestring(bytes(path))], {})
