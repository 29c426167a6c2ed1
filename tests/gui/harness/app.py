# SPDX-License-Identifier: GPL-3.0-or-later
"""One running copy of the application: the root of its accessibility tree, and the user at its keyboard."""

import itertools
import re
import sys
import time
from pathlib import Path

from gi.repository import GLib

from .desktop import count_busy_ticks, is_asleep, spawn, stop
from .tree import Node, matches
from .waiting import TIME_LIMIT, wait_until

OBJECT_PATHS = {"app": "/app/tare/Tare", "win": "/app/tare/Tare/window/1"}

GTK_SETTINGS = """[Settings]
gtk-font-name=Cantarell {font_size}
gtk-enable-animations=0
gtk-cursor-blink=0
gtk-decoration-layout=:close
"""

APP_ENV = {
    "G_DEBUG": "fatal-warnings",
    "GDK_BACKEND": "x11",
    "GIO_USE_VFS": "local",
    "GSETTINGS_BACKEND": "keyfile",
    "GSK_RENDERER": "cairo",
    "GTK_A11Y": "atspi",
    # GTK and Fontconfig never free their global state.
    "ASAN_OPTIONS": "detect_leaks=0",
    "UBSAN_OPTIONS": "halt_on_error=1:print_stacktrace=1",
}

STYLES = {
    "light": {},
    "dark": {"ADW_DEBUG_COLOR_SCHEME": "prefer-dark"},
    "high-contrast": {"ADW_DEBUG_HIGH_CONTRAST": "1"},
}


def write_gtk_settings(home, font_size=11):
    path = home / ".config" / "gtk-4.0" / "settings.ini"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(GTK_SETTINGS.format(font_size=font_size))


class App(Node):
    """`env` must name a private HOME, which keeps the settings and the store from one start to the next."""

    def __init__(self, desktop, program, env, cwd):
        super().__init__(desktop.accessibility_bus, None)
        self.desktop, self.program, self.cwd = desktop, program, cwd
        self.env = {**env, **desktop.env, **APP_ENV}
        self.home = Path(env["HOME"])
        self.log = self.home / "tare-gui.log"
        self.process = self.main_window = self.session_name = None

    # Starting and ending

    def start(self, *args, size=None, style="light", font_size=11, env=None, cwd=None):
        write_gtk_settings(self.home, font_size)
        self.desktop.park_pointer()
        with self.log.open("w") as log:
            self.process = spawn([self.program, *args], env={**self.env, **STYLES[style], **(env or {})},
                                 cwd=cwd or self.cwd, stdout=log, stderr=log)
        self.target, self.children, self.known_roles = None, [], {}
        owner = self.wait(lambda: self.bus.find_owner(self.process.pid), "the application")
        # Asked for its children any sooner, GTK logs a critical warning.
        self.wait(lambda: self.bus.has_object((owner, "/org/a11y/atspi/cache")), "the application to register")
        self.target = (owner, "/org/a11y/atspi/accessible/root")
        self.main_window = self.wait(self.get_active_window, "the window")
        self.session_name = self.desktop.session_bus.find_owner(self.process.pid)
        self.window()
        if size:
            self.resize(*size)
        return self

    def quit(self):
        """Quits as the user would, and checks that all went well."""
        if self.process.poll() is None:
            try:
                self.activate("app.quit")
            except GLib.Error:
                pass  # It may be gone before it answers.
        self.wait_exit()

    def wait_exit(self):
        status = self.process.wait(TIME_LIMIT)
        self.process = None
        assert status == 0, f"exit status {status}\n{self.log.read_text()}"

    def restart(self, *args, **options):
        self.quit()
        return self.start(*args, **options)

    def close(self):
        """Leaves no process behind, whatever has happened."""
        try:
            if self.process:
                self.quit()
        finally:
            if self.process:
                stop(self.process)

    # Waiting

    def wait(self, condition, what):
        """As wait_until(), but a crash ends the wait, and a failure shows what was on screen."""
        def check():
            assert self.process.poll() is None, f"ended while waiting for {what}\n{self.log.read_text()}"
            return condition()

        try:
            return wait_until(check, what)
        except TimeoutError as error:
            if self.target:
                self.walk()
            raise AssertionError(f"{error}\n{self.dump()}{self.log.read_text()}") from None

    def settle(self):
        """Waits until the application has had nothing to do for a moment.

        One that is starved, or waits for a starved server, uses no processor time either, but is not asleep.
        """
        def is_all_asleep():
            return self.desktop.is_asleep() and is_asleep(self.process)

        def is_idle():
            before = count_busy_ticks(self.process)
            if not is_all_asleep():
                return False
            time.sleep(0.3)
            return is_all_asleep() and count_busy_ticks(self.process) - before <= 1

        self.get("Accessible", "ChildCount")
        self.wait(is_idle, "the application to settle")

    # Windows

    def get_active_window(self):
        """Returns the id of the X window with the focus, if it is ours."""
        window = self.desktop.xdotool("getactivewindow", check=False)
        owner = window and self.desktop.xdotool("getwindowpid", window, check=False)
        return window if owner == str(self.process.pid) else None

    def get_active_title(self):
        return self.desktop.xdotool("getactivewindow", "getwindowname", check=False)

    def window(self, title=None):
        """Waits for the window with that title to have the focus, and returns it; by default the main one."""
        def find():
            frames = self.read_children([self])
            return [frame for frame in frames if matches(title, frame.name)]

        if title is not None:
            self.wait(lambda: matches(title, self.get_active_title()), f"the focus to be on {title!r}")
        return self.wait(find, f"the window {title!r}")[0]

    def close_dialog(self):
        """Presses Escape, and waits for the focus to be back on the main window."""
        self.key("Escape")
        self.wait_for_focus(self.main_window)

    def wait_for_focus(self, window):
        self.wait(lambda: self.get_active_window() == window, "the focus to return")

    def resize(self, width, height):
        """Resizes the window that has the focus, and moves it to the corner of the screen."""
        window = self.wait(self.get_active_window, "a window")
        self.desktop.xdotool("windowmove", window, 0, 0, "windowsize", window, width, height)
        self.settle()

    def screenshot(self, path, window=None):
        """Saves what is on screen where an X window is; by default the main one, with any dialog over it."""
        self.settle()
        x, y, width, height = self.desktop.get_geometry(window or self.main_window)
        self.desktop.run("import", "-silent", "-window", "root", "-crop", f"{width}x{height}+{x}+{y}",
                         "+repage", Path(path).resolve())

    # Actions

    def call_actions(self, action, method, signature="", *args):
        group, name = action.split(".", 1)
        return self.desktop.session_bus.call((self.session_name, OBJECT_PATHS[group]),
                                             "org.gtk.Actions." + method, "s" + signature, name, *args)

    def is_enabled(self, action):
        return self.call_actions(action, "Describe")[0]

    def get_state(self, action):
        return self.call_actions(action, "Describe")[2][0]

    def activate(self, action):
        """Activates "app.NAME", "win.NAME" or "win.NAME::TARGET", once it is enabled."""
        action, _, target = action.partition("::")
        self.wait(lambda: self.is_enabled(action), f"{action} to be enabled")
        self.call_actions(action, "Activate", "ava{sv}", [GLib.Variant("s", target)] if target else [], {})

    # Keyboard, pointer and clipboard

    def key(self, *keys):
        """Presses keys, named as xdotool does: "ctrl+shift+c"."""
        self.wait(self.get_active_window, "the focus")
        self.desktop.xdotool("key", *keys)

    def type(self, text):
        self.desktop.xdotool("type", "--", text)

    def locate(self, node, across=0.5, down=0.5):
        """Returns the screen position of a point in a node, given as shares of its size."""
        frame = node.frame
        search = ("search", "--all", "--onlyvisible", "--pid", self.process.pid, "--name",
                  f"^{re.escape(frame.get('Accessible', 'Name'))}$")
        # The search fails when any window, such as a tooltip, goes away under it.
        window = self.wait(lambda: self.desktop.xdotool(*search, check=False).split(), f"{frame} on screen")[-1]
        left, top, outer_width, outer_height = self.desktop.get_geometry(window)
        self.wait(lambda: node.extents[2] > 0, f"{node} to get its size")
        x, y, width, height = node.extents
        inner_x, inner_y, inner_width, inner_height = frame.extents
        # New GTK puts the frame's border at a negative position, and takes it off all others as well.
        return (round(left + (outer_width - inner_width) / 2 + x - 2 * inner_x + across * width),
                round(top + (outer_height - inner_height) / 2 + y - 2 * inner_y + down * height))

    def point_at(self, node, across=0.5, down=0.5):
        x, y = self.locate(node, across, down)
        self.desktop.xdotool("mousemove", x - 1, y, "mousemove", x, y)

    def pointer_click(self, node, across=0.5, down=0.5, button=1):
        """Buttons 4 and 5 are the wheel."""
        self.point_at(node, across, down)
        self.desktop.xdotool("click", button)

    def read_tooltip(self, frame):
        """GTK gives a tooltip no role, but makes it the last child of its window. Only GTK 4.8 names it."""
        *others, last = frame.read_children([frame])
        is_tooltip = last.role == "tooltip" or last.name == "GtkTooltipWindow" or (others and last.role == "generic")
        return "\n".join(last.labels()) if is_tooltip else ""

    def hover(self, node, across=0.5, down=0.5):
        """Rests the pointer on a node, and returns the text of the tooltip that appears."""
        frame = node.frame
        self.desktop.park_pointer()
        self.wait(lambda: not self.read_tooltip(frame), "the last tooltip to go")
        moves = itertools.count()

        def look():
            # The node may have moved since; but each move puts the tooltip off, so moves are rare.
            if next(moves) % 12 == 0:
                self.point_at(node, across, down)
            return self.read_tooltip(frame)

        return self.wait(look, f"a tooltip on {node}")

    def copied(self, trigger):
        """Calls trigger(), and returns what that put on the clipboard."""
        before = "nothing has been copied"
        self.desktop.set_clipboard(before)
        trigger()
        return self.wait(lambda: self.desktop.get_clipboard().replace(before, ""), "something to be copied")

    def choose_file(self, path, trigger):
        """Calls trigger(), and answers the file chooser that it opens, be it for opening or for saving."""
        parent = self.wait(self.get_active_window, "the focus")
        # Pasted, because completion interferes with typing.
        self.desktop.set_clipboard(str(path))
        trigger()
        chooser = self.wait(lambda: {self.get_active_window()} - {parent, None}, "the file chooser").pop()
        self.settle()
        self.key("ctrl+l", "ctrl+a", "ctrl+v")

        def accept():
            self.settle()
            if self.get_active_window() == chooser:
                self.key("Return")
                self.settle()
            return self.get_active_window() != chooser

        self.wait(accept, "the file chooser to close")

    def drop(self, paths, node=None):
        """Drags files from another program onto a node; by default the middle of the main window."""
        desktop = self.desktop
        x, y = self.locate(node or self.window())
        progress = self.home / "drag.log"
        with progress.open("w") as log:
            source = spawn([sys.executable, Path(__file__).with_name("drag_source.py"), *paths], stdout=log,
                           env={**desktop.tool_env(), "GSK_RENDERER": "cairo", "GTK_A11Y": "none"})

        def wiggle_until(word, x, y):
            places = itertools.cycle(range(x, x + 24, 6))
            self.wait(lambda: desktop.xdotool("mousemove", next(places), y) or word in progress.read_text(),
                      f"the drag to be {word}")

        try:
            self.wait(lambda: self.get_active_title() == "Drag source", "the drag source")
            left, top = desktop.size[0] - 150, desktop.size[1] - 150
            desktop.xdotool("getactivewindow", "windowmove", "--sync", left, top)
            desktop.xdotool("mousemove", left + 50, top + 50, "mousedown", 1)
            wiggle_until("begun", left + 50, top + 50)
            wiggle_until("accepted", x, y)
            desktop.xdotool("mouseup", 1)
            self.wait(lambda: "ended" in progress.read_text(), "the drop")
        finally:
            desktop.xdotool("mouseup", 1)
            stop(source)
