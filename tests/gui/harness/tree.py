# SPDX-License-Identifier: GPL-3.0-or-later
"""The accessibility tree, read straight from the bus so that nothing is cached or stale."""

import re

from gi.repository import GLib

from .waiting import wait_until

ATSPI = "org.a11y.atspi."
GET = "org.freedesktop.DBus.Properties.Get"
WINDOW_COORDINATES = 1
STATE_BITS = {"active": 1, "checked": 4, "expanded": 10, "focused": 12, "pressed": 20, "selected": 23,
              "sensitive": 24}

# GTK versions disagree on these, so tests use the name on the right.
ROLE_ALIASES = {
    "push button": "button", "toggle button": "button", "switch": "check box", "entry": "text",
    "text box": "text", "check menu item": "menu item", "radio menu item": "menu item", "dialog": "frame",
    "window": "frame", "img": "image", "list box": "list", "tool tip": "tooltip",
}
LEAF_ROLES = {"label", "image", "scroll bar", "separator"}


def matches(pattern, text):
    """A string must equal the text; a compiled pattern must be found in it; None matches all."""
    if isinstance(pattern, re.Pattern):
        return bool(pattern.search(text))
    return pattern is None or pattern == text


def drop_mnemonic(name):
    """GTK 4.8 names a button with a mnemonic twice over: "_Save Save"."""
    first, second = name[:len(name) // 2], name[len(name) // 2 + 1:]
    return second if "_" in first and first.replace("_", "", 1) == second else name


class Node:
    """An accessible object. Role, name and children are as of the last walk; all else is asked afresh."""

    def __init__(self, bus, target, parent=None, role="application"):
        self.bus, self.target, self.parent, self.role = bus, target, parent, role
        self.name = ""
        self.children = []
        self.known_roles = parent.known_roles if parent else {}

    def __repr__(self):
        return f"<{self.role} {self.name!r}>"

    def call(self, method, signature="", *args):
        return self.bus.call(self.target, ATSPI + method, signature, *args)

    def get(self, interface, key):
        return self.bus.call(self.target, GET, "ss", ATSPI + interface, key)

    # Looking

    def read_children(self, parents):
        found = self.bus.call_each([node.target for node in parents], ATSPI + "Accessible.GetChildren")
        targets = [target for children in found.values() for target in children or []]
        self.known_roles.update(self.bus.call_each(
            [target for target in targets if not self.known_roles.get(target)],
            ATSPI + "Accessible.GetRoleName"))
        names = self.bus.call_each(targets, GET, "ss", ATSPI + "Accessible", "Name")
        for parent in parents:
            parent.children = []
            for target in found[parent.target] or []:
                role = self.known_roles[target]
                if role and names[target] is not None:
                    parent.children.append(Node(self.bus, target, parent, ROLE_ALIASES.get(role, role)))
                    parent.children[-1].name = drop_mnemonic(names[target])
        return [child for parent in parents for child in parent.children]

    def descendants(self):
        for child in self.children:
            yield child
            yield from child.descendants()

    def walk(self):
        """Reads everything below this node, and returns it in reading order."""
        level = [self]
        while level:
            level = [node for node in self.read_children(level) if node.role not in LEAF_ROLES]
        return list(self.descendants())

    def find_all(self, role=None, name=None):
        """Returns what matches now, without waiting."""
        return [node for node in self.walk() if matches(role, node.role) and matches(name, node.name)]

    def wait(self, condition, what):
        return self.parent.wait(condition, what) if self.parent else wait_until(condition, what)

    def find(self, role=None, name=None):
        """Waits for a match, and returns the first."""
        return self.wait(lambda: self.find_all(role, name), f"{role or 'anything'} named {name!r}")[0]

    def wait_gone(self, role=None, name=None):
        self.wait(lambda: not self.find_all(role, name), f"{role or 'anything'} named {name!r} to go")

    def labels(self):
        return [node.name for node in self.find_all("label") if node.name]

    def wait_text(self, part):
        """Waits for a label that contains a string or a pattern, and returns its whole text."""
        return self.find("label", re.compile(re.escape(part)) if isinstance(part, str) else part).name

    @property
    def frame(self):
        """The node's window. GTK 4.8 gives a dialog no role to look for."""
        return self if self.parent.parent is None else self.parent.frame

    def ancestor(self, role):
        return self if self.role == role else self.parent.ancestor(role)

    def dump(self, depth=0):
        """The tree as of the last walk, for a person to read."""
        return "  " * depth + f"{self!r}\n" + "".join(child.dump(depth + 1) for child in self.children)

    @property
    def description(self):
        return self.get("Accessible", "Description")

    @property
    def text(self):
        return self.call("Text.GetText", "ii", 0, self.get("Text", "CharacterCount"))

    @property
    def value(self):
        return self.get("Value", "CurrentValue")

    @property
    def extents(self):
        """x, y, width and height within the window."""
        return self.call("Component.GetExtents", "u", WINDOW_COORDINATES)

    def has_state(self, state):
        return bool(self.call("Accessible.GetState")[0] >> STATE_BITS[state] & 1)

    # Acting

    def click(self):
        """Presses a button, switch or menu item as a screen reader does, once it is sensitive."""
        self.wait(lambda: self.has_state("sensitive"), f"{self} to become sensitive")
        # A menu button is a shell around the real one.
        inner = self.find_all("button")
        assert (inner[0] if inner else self).call("Action.DoAction", "i", 0), f"{self} cannot be clicked"

    def select(self):
        """Selects this row or tab in its parent."""
        assert self.parent.call("Selection.SelectChild", "i", self.call("Accessible.GetIndexInParent"))

    def set_text(self, text):
        assert self.call("EditableText.SetTextContents", "s", text)

    def set_value(self, value):
        self.bus.call(self.target, "org.freedesktop.DBus.Properties.Set", "ssv", ATSPI + "Value",
                      "CurrentValue", GLib.Variant("d", value))
