# SPDX-License-Identifier: BSD-3-Clause
"""Reads a program's accessibility tree over D-Bus, as a screen reader does.

pyatspi caches widgets, and crashes when they go away while it is reading them.
"""
import functools
from typing import NamedTuple

from gi.repository import Gio, GLib

ACCESSIBLE = "org.a11y.atspi.Accessible"
# From atspi-constants.h.
LABEL, TABLE, TREE_TABLE, TABLE_ROW = 29, 55, 66, 90
FOCUSED, SELECTED = 12, 23
WINDOW_COORDINATES = 1


def call(bus, name, path, interface, method, signature=None, *arguments):
    parameters = GLib.Variant(signature, arguments) if signature else None
    return bus.call_sync(name, path, interface, method, parameters, None, 0, -1, None).unpack()[0]


@functools.cache
def accessibility_bus():
    session = Gio.bus_get_sync(Gio.BusType.SESSION)
    address = call(session, "org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus", "GetAddress")
    flags = Gio.DBusConnectionFlags
    return Gio.DBusConnection.new_for_address_sync(
        address, flags.AUTHENTICATION_CLIENT | flags.MESSAGE_BUS_CONNECTION)


class Widget(NamedTuple):
    owner: str
    path: str

    def _call(self, *request):
        return call(accessibility_bus(), self.owner, self.path, *request)

    def _property(self, name):
        return self._call("org.freedesktop.DBus.Properties", "Get", "(ss)", ACCESSIBLE, name)

    def name(self):
        return self._property("Name")

    def description(self):
        return self._property("Description")

    def role(self):
        return self._call(ACCESSIBLE, "GetRole")

    def has_state(self, state):
        return bool(self._call(ACCESSIBLE, "GetState")[0] >> state & 1)

    def box(self):
        return self._call("org.a11y.atspi.Component", "GetExtents", "(u)", WINDOW_COORDINATES)

    def children(self):
        return [Widget(*child) for child in self._call(ACCESSIBLE, "GetChildren")]

    def descendants(self):
        waiting = [self]
        while waiting:
            widget = waiting.pop()
            yield widget
            waiting.extend(reversed(widget.children()))


def application_of(pid):
    desktop = Widget("org.a11y.atspi.Registry", "/org/a11y/atspi/accessible/root")
    bus = ("org.freedesktop.DBus", "/org/freedesktop/DBus", "org.freedesktop.DBus")
    for root in desktop.children():
        if call(accessibility_bus(), *bus, "GetConnectionUnixProcessID", "(s)", root.owner) == pid:
            return root
    return None
