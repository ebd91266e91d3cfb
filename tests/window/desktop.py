# SPDX-License-Identifier: BSD-3-Clause
"""Uses the program as a person does: xdotool is the hands, and the accessibility tree the eyes."""
import os
import subprocess
import time

import pyatspi
from gi.repository import GLib

PATIENCE_S = 40


def xdotool(*arguments):
    done = subprocess.run(["xdotool", *map(str, arguments)], capture_output=True, text=True)
    return done.stdout.strip()


def wait_for(what, look):
    deadline = time.monotonic() + PATIENCE_S
    while time.monotonic() < deadline:
        try:
            found = look()
        except GLib.Error:  # a widget went away while it was being read
            found = None
        if found:
            return found
        time.sleep(0.1)
    raise AssertionError(f"never saw {what}")


def descendants(root):
    waiting = [root]
    while waiting:
        node = waiting.pop()
        node.clear_cache()
        yield node
        waiting.extend(reversed([child for child in node if child]))


class Program:
    def __init__(self, binary, folder, *arguments, **settings):
        home = {name: str(folder) for name in ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME")}
        environment = {**os.environ, **home, **settings,
                       "GTK_A11Y": "atspi", "G_DEBUG": "fatal-criticals"}
        self.process = subprocess.Popen([binary, *arguments], cwd=folder, env=environment)
        self.root = wait_for("the program on the accessibility bus", self._application)

    def _application(self):
        desktop = pyatspi.Registry.getDesktop(0)
        desktop.clear_cache()
        ours = (app for app in desktop if app and app.get_process_id() == self.process.pid)
        return next(ours, None)

    def focus(self, title):
        search = ("search", "--all", "--onlyvisible", "--pid", self.process.pid, "--name", title)
        window = wait_for(f"a window titled {title}", lambda: xdotool(*search)).split()[-1]
        xdotool("windowraise", window, "windowfocus", "--sync", window)
        time.sleep(0.5)
        return window

    def find(self, name, root=None):
        """The first widget whose name starts with `name`."""
        return wait_for(name, lambda: next(
            (node for node in descendants(root or self.root) if node.name.startswith(name)), None))

    def find_table(self, name):
        roles = (pyatspi.ROLE_TABLE, pyatspi.ROLE_TREE_TABLE)
        return wait_for(name, lambda: next(
            (node for node in descendants(self.root)
             if node.name == name and node.getRole() in roles), None))

    def is_focused(self, name):
        return any(node.name == name and node.getState().contains(pyatspi.STATE_FOCUSED)
                   for node in descendants(self.root))

    def description(self, widget):
        widget.clear_cache()
        return widget.description

    def point_at(self, window, widget, across=0.5, down=0.5):
        box = widget.queryComponent().getExtents(pyatspi.WINDOW_COORDS)
        xdotool("mousemove", "--window", window,
                int(box.x + box.width * across), int(box.y + box.height * down))

    def enter_path(self, path):
        xdotool("type", "--delay", 5, path)
        time.sleep(1)
        xdotool("key", "Return")

    def kill(self):
        self.process.kill()
        self.process.wait()


def selected_rows(table):
    """The texts of each selected row of a table."""
    rows = [node for node in descendants(table) if node.getRole() == pyatspi.ROLE_TABLE_ROW
            and node.getState().contains(pyatspi.STATE_SELECTED)]
    return [[cell.name for cell in descendants(row) if cell.getRole() == pyatspi.ROLE_LABEL]
            for row in rows]
