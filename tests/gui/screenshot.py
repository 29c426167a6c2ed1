#!/usr/bin/python3
# SPDX-License-Identifier: GPL-3.0-or-later
"""Runs the window on a private display, with an empty home, and takes screenshots.

Steps, done in the order given:
  action:win.history   key:alt+2   type:TEXT   size:800x600   wait:TEXT
  click:NAME           presses a button, switch or menu item
  point:NAME[@X,Y]     clicks with the pointer on anything; X and Y are shares of its size
  hover:NAME[@X,Y]     waits for the tooltip, and prints it
  run:COMMAND          runs a shell command in the same folder and home
  shot:FILE            the main window, with whatever lies over it
  dialog:FILE          only the window that has the focus
  tree                 prints the accessibility tree
A NAME is a regular expression, searched for in the window that has the focus.

Example:
  tests/gui/screenshot.py -s key:alt+2 -s shot:percentiles.png -- before.json after.json
"""

import argparse
import os
import re
import subprocess
import tempfile
from pathlib import Path

from harness import App, Desktop
from harness.app import STYLES

BUILD = Path(os.environ.get("TARE_BUILD_DIR", Path(__file__).resolve().parents[2] / "build")).resolve()
CLICKABLE = re.compile("button|check box|menu item|page tab")


def parse_size(text):
    width, height = text.split("x")
    return int(width), int(height)


def find(app, name, role=None):
    return app.window(app.get_active_title()).find(role, re.compile(name))


def find_point(app, text):
    name, _, shares = text.partition("@")
    return find(app, name), *map(float, shares.split(",") if shares else [])


STEPS = {
    "action": App.activate,
    "key": App.key,
    "type": App.type,
    "size": lambda app, size: app.resize(*parse_size(size)),
    "wait": App.wait_text,
    "click": lambda app, name: find(app, name, CLICKABLE).click(),
    "point": lambda app, text: app.pointer_click(*find_point(app, text)),
    "hover": lambda app, text: print(app.hover(*find_point(app, text))),
    "run": lambda app, command: subprocess.run(command, shell=True, check=True, env=app.env, cwd=app.cwd),
    "shot": App.screenshot,
    "dialog": lambda app, path: app.screenshot(path, app.get_active_window()),
    "tree": lambda app, _: app.walk() and print(app.dump()),
}


def parse_arguments():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("-o", "--output", help="take a last screenshot into this file")
    parser.add_argument("-s", "--step", action="append", default=[])
    parser.add_argument("-C", "--folder", default=".", help="the application's working folder")
    parser.add_argument("--size", type=parse_size, default="1360x860")
    parser.add_argument("--style", choices=STYLES, default="light")
    parser.add_argument("--font-size", type=int, default=11)
    parser.add_argument("--home", help="use this home, with its store and settings")
    parser.add_argument("args", nargs="*", help="for tare-gui")
    return parser.parse_args()


def main():
    options = parse_arguments()
    screen = (max(options.size[0] + 80, 2000), max(options.size[1] + 80, 1200))
    with Desktop(screen) as desktop, tempfile.TemporaryDirectory() as home:
        env = {key: value for key, value in os.environ.items() if not key.startswith("XDG_")}
        env.update(HOME=options.home or home, LANG="C.UTF-8")
        app = App(desktop, BUILD / "tare-gui", env, options.folder)
        try:
            app.start(*options.args, size=options.size, style=options.style, font_size=options.font_size)
            for step in options.step + ([f"shot:{options.output}"] if options.output else []):
                verb, _, argument = step.partition(":")
                STEPS[verb](app, argument)
                app.settle()
        finally:
            app.close()


if __name__ == "__main__":
    main()
