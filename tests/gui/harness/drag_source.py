# SPDX-License-Identifier: GPL-3.0-or-later
"""A small window from which the files named as arguments can be dragged, as from a file manager.

It prints a line each when a drag begins, is accepted and ends."""

import sys

import gi

gi.require_version("Gdk", "4.0")
gi.require_version("Gtk", "4.0")
from gi.repository import Gdk, Gio, GLib, Gtk  # noqa: E402


def on_drag_begin(source, drag):
    print("begun", flush=True)
    drag.connect("notify::selected-action",
                 lambda *_: drag.get_selected_action() and print("accepted", flush=True))


uris = "".join(Gio.File.new_for_path(path).get_uri() + "\r\n" for path in sys.argv[1:])
content = Gdk.ContentProvider.new_for_bytes("text/uri-list", GLib.Bytes.new(uris.encode()))
source = Gtk.DragSource(content=content, actions=Gdk.DragAction.COPY)
source.connect("drag-begin", on_drag_begin)
source.connect("drag-end", lambda *_: print("ended", flush=True))
window = Gtk.Window(title="Drag source", decorated=False, default_width=100, default_height=100)
window.add_controller(source)
window.present()
GLib.MainLoop().run()
