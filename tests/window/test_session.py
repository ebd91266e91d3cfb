# SPDX-License-Identifier: BSD-3-Clause
"""Drives the real program with a real pointer and keyboard. Usage: test_session.py PROGRAM"""
import json
import shutil
import sys
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

from desktop import Program, selected_rows, wait_for, xdotool

BINARY = str(Path(sys.argv.pop(1)).resolve())
EXAMPLE = Path(__file__).resolve().parents[2] / "data" / "example"


class Session(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        shutil.copytree(EXAMPLE, self.folder, dirs_exist_ok=True)

    def start(self, *arguments, **settings):
        program = Program(BINARY, self.folder, *arguments, **settings)
        self.addCleanup(program.kill)
        program.connect()
        return program

    def stored_notes(self):
        path = self.folder / "etl-batches.thunkscope.json"
        return json.loads(path.read_text())["runs"][0]["notes"] if path.exists() else None

    def write_note(self, program, text):
        xdotool("key", "n")
        program.find_focused("Note")
        xdotool("type", "--delay", 20, text)
        xdotool("key", "Return")
        return wait_for("the saved note", self.stored_notes)[0]

    def quit(self, program):
        program.focus("etl-batches")
        xdotool("key", "ctrl+q")
        self.assertEqual(program.process.wait(60), 0)

    def test_open_select_annotate_export(self):
        # GTK's own file chooser leaks, so leaks are looked for in the tests that do without it.
        program = self.start(ASAN_OPTIONS="detect_leaks=0", LSAN_OPTIONS="detect_leaks=0")
        program.focus("Thunkscope")
        xdotool("key", "ctrl+o")
        program.focus("Open a Run")
        xdotool("key", "ctrl+l")
        program.enter_path(self.folder / "etl-batches.hp")

        window = program.focus("etl-batches")
        chart = program.find("Heap chart")
        program.point_at(window, chart, 0.965, 0.72)
        wait_for("the hover card", lambda: "stageRows" in chart.description())
        xdotool("click", 1)
        tree = program.find_table("Cost Centres")
        wait_for("the band's row, selected",
                 lambda: [row[0] for row in selected_rows(tree)] == ["stageRows.\\"])

        note = self.write_note(program, "rows <staged> & held")
        self.assertEqual(note["text"], "rows <staged> & held")
        self.assertIn("stageRows", note["band"])

        program.focus("etl-batches")
        xdotool("key", "ctrl+e")
        program.focus("^Export$")
        xdotool("key", "Return")
        program.focus("Export To")
        xdotool("key", "ctrl+a")
        figure = self.folder / "figure.svg"
        program.enter_path(figure)
        wait_for("the exported figure", figure.exists)
        text = " ".join(ElementTree.parse(figure).getroot().itertext())
        for expected in ("rows <staged> & held", "stageRows", "auditTrail", "Mutator CPU time"):
            self.assertIn(expected, text)
        self.quit(program)

    def test_keyboard_alone(self):
        program = self.start("etl-batches.hp")
        program.focus("etl-batches")
        chart = program.find("Heap chart")
        xdotool("key", "End", "Up", "Return")
        wait_for("the second band", lambda: "auditTrail" in chart.description())
        tree = program.find_table("Cost Centres")
        wait_for("its row, selected",
                 lambda: [row[0] for row in selected_rows(tree)] == ["auditTrail.\\"])

        xdotool("key", "shift+Home")
        program.find("Grew most")
        note = self.write_note(program, "the whole run")
        self.assertAlmostEqual(note["time_s"], 0.004095)
        self.assertAlmostEqual(note["end_s"], 0.895506)
        program.focus("etl-batches")
        xdotool("key", "ctrl+z")
        wait_for("the note undone", lambda: self.stored_notes() == [])
        self.quit(program)


if __name__ == "__main__":
    unittest.main()
