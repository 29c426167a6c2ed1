# SPDX-License-Identifier: GPL-3.0-or-later
"""A D-Bus client."""

from gi.repository import Gio, GLib

from .waiting import TIME_LIMIT

DAEMON = ("org.freedesktop.DBus", "/org/freedesktop/DBus")


class Bus:
    """An object on the bus is named by a pair: its owner and its path."""

    def __init__(self, address):
        flags = Gio.DBusConnectionFlags.AUTHENTICATION_CLIENT | Gio.DBusConnectionFlags.MESSAGE_BUS_CONNECTION
        self.connection = Gio.DBusConnection.new_for_address_sync(address, flags, None, None)

    def call(self, target, method, signature="", *args):
        """Returns the method's first result, if it has any."""
        reply = self.connection.call_sync(
            *target, *method.rsplit(".", 1), GLib.Variant(f"({signature})", args), None,
            Gio.DBusCallFlags.NONE, int(TIME_LIMIT * 1000), None).unpack()
        return reply[0] if reply else None

    def call_each(self, targets, method, signature="", *args):
        """Calls without waiting in between, which is many times faster. A failed call gives None."""
        results = {}
        parameters = GLib.Variant(f"({signature})", args)

        def finish(connection, result, target):
            try:
                results[target] = connection.call_finish(result).get_child_value(0).unpack()
            except GLib.Error:
                results[target] = None

        for target in targets:
            self.connection.call(*target, *method.rsplit(".", 1), parameters, None, Gio.DBusCallFlags.NONE,
                                 int(TIME_LIMIT * 1000), None, finish, target)
        while len(results) < len(set(targets)):
            GLib.MainContext.default().iteration(True)
        return results

    def has_owner(self, name):
        return self.call(DAEMON, "org.freedesktop.DBus.NameHasOwner", "s", name)

    def has_object(self, target):
        return "<interface" in self.call(target, "org.freedesktop.DBus.Introspectable.Introspect")

    def find_owner(self, pid):
        """Returns the unique name of a process, or None while it is not connected."""
        for name in self.call(DAEMON, "org.freedesktop.DBus.ListNames"):
            try:
                if self.call(DAEMON, "org.freedesktop.DBus.GetConnectionUnixProcessID", "s", name) == pid:
                    return name
            except GLib.Error:
                continue
        return None
