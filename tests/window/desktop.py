# SPDX-License-Identifier: BSD-3-Clause
"""Uses the program as a person does: xdotool is the hands, and the accessibility tree the eyes."""
import os
import subprocess
import time

from gi.repository import GLib

import accessibility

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


class Program:
    def __init__(self, binary, folder, *arguments, **settings):
        home = {name: str(folder) for name in ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME")}
        environment = {**os.environ, **home, **settings,
                       "GTK_A11Y": "atspi", "G_DEBUG": "fatal-criticals"}
        self.process = subprocess.Popen([binary, *arguments], cwd=folder, env=environment)
        self.root = None

    def connect(self):
        self.root = wait_for("the program on the accessibility bus",
                             lambda: accessibility.application_of(self.process.pid))

    def focus(self, title):
        search = ("search", "--all", "--onlyvisible", "--pid", self.process.pid, "--name", title)
        window = wait_for(f"a window titled {title}", lambda: xdotool(*search)).split()[-1]
        xdotool("windowraise", window, "windowfocus", "--sync", window)
        time.sleep(0.5)
        return window

    def find(self, name, test=lambda widget: True):
        """The first widget that passes `test` and whose name starts with `name`."""
        return wait_for(name, lambda: next(
            (widget for widget in self.root.descendants()
             if widget.name().startswith(name) and test(widget)), None))

    def find_table(self, name):
        roles = (accessibility.TABLE, accessibility.TREE_TABLE)
        return self.find(name, lambda widget: widget.role() in roles)

    def find_focused(self, name):
        return self.find(name, lambda widget: widget.has_state(accessibility.FOCUSED))

    def point_at(self, window, widget, across, down):
        x, y, width, height = widget.box()
        xdotool("mousemove", "--window", window, int(x + width * across), int(y + height * down))

    def enter_path(self, path):
        # The file chooser's completion garbles a path that is typed quickly.
        subprocess.run(["xclip", "-selection", "clipboard"], input=bytes(path), check=True,
                       stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        time.sleep(0.2)
        xdotool("key", "ctrl+v")
        time.sleep(1)
        xdotool("key", "Return")

    def kill(self):
        self.process.kill()
        self.process.wait()


def selected_rows(table):
    """The texts of each selected row of a table."""
    rows = [row for row in table.descendants()
            if row.role() == accessibility.TABLE_ROW and row.has_state(accessibility.SELECTED)]
    return [[cell.name() for cell in row.descendants() if cell.role() == accessibility.LABEL]
            for row in rows]
