# SPDX-License-Identifier: BSD-3-Clause
"""`export`."""
import csv
import hashlib
import io
import json
import os
import struct
from xml.etree import ElementTree

import support
from support import LEAKY, MIB, flat, rising


class Export(support.Case):
    def setUp(self):
        super().setUp()
        self.write("shop.hp", support.hp(LEAKY))
        self.write("shop.prof", support.prof())

    def export(self, extension, *options, source="shop.hp"):
        self.call("export", "-o", f"out.{extension}", *options, source)
        return (self.folder / f"out.{extension}").read_bytes()

    def svg_text(self, *options, **how):
        root = ElementTree.fromstring(self.export("svg", *options, **how))
        return " ".join(" ".join(root.itertext()).split())

    def test_formats(self):
        self.assertIn("remember", self.svg_text())
        self.assertTrue(self.export("pdf").startswith(b"%PDF"))
        self.assertTrue(self.export("png").startswith(b"\x89PNG"))
        self.assertIn(b"<svg", self.export("html"))
        self.assertIn(b"![", self.export("md"))
        rows = list(csv.reader(io.StringIO(self.export("csv").decode())))
        self.assertGreater(len(rows), 100)
        self.assertRegex(self.export("folded").decode(),
                         r"main;.*serve;.*remember \d+")

    def test_each_option_changes_the_figure(self):
        plain = self.export("svg")
        self.assertEqual(self.export("svg"), plain)
        for option in ["--from=0.5", "--to=0.5", "--group=module", "--bands=2",
                       "--filter=parse", "--exclude=parse", "--sort=name",
                       "--mode=share", "--mode=lines", "--size=900x500",
                       "--title=Mine", "--note=0.5:here", "--no-findings",
                       "--theme=dark", "--select=loadIndex", "--flame=time",
                       "--flame=alloc", "--flame=live", "--flame=live-mean"]:
            with self.subTest(option):
                self.assertNotEqual(self.export("svg", option), plain)
        for option in ["--group=none", "--mode=stacked", "--theme=light"]:
            self.assertEqual(self.export("svg", option), plain)

    def test_gauges_are_off_unless_asked_for(self):
        log = self.write("t.eventlog",
                         support.eventlog({"THUNK": rising(50_000)}))
        self.assertNotEqual(self.export("svg", "--gauges", source=log),
                            self.export("svg", source=log))

    def test_size(self):
        width, height = struct.unpack_from(
            ">II", self.export("png", "--size", "800x500"), 16)
        self.assertEqual(width * 500, height * 800)

    def test_report(self):
        self.assertGreater(len(self.export("pdf", "--report")),
                           len(self.export("pdf")))

    def test_text_stays_text(self):
        text = self.svg_text("--title", "<script>&", "--note", "0.3:a|b:c\\",
                             "--note", "0.5-0.7:=span")
        for part in ["<script>&", "a|b:c\\", "=span"]:
            self.assertIn(part, text)

    def test_a_note_off_the_chart_warns(self):
        done = self.call("export", "-o", "out.svg", "--note", "9:late",
                         "shop.hp")
        self.assertIn("late", done.stderr)

    def test_saved_notes_are_included(self):
        total = sum(size(1) for size in LEAKY.values())
        first_census = f"{support.DATE}\n{10**7} {total}".encode()
        checksum = hashlib.sha256(first_census).hexdigest()
        self.write("shop.thunkscope.json", json.dumps({"version": 1, "runs": [{
            "identity": [f"mutator:1:{checksum}"],
            "notes": [{"text": "saved", "clock": "mutator", "time_s": 0.4}],
        }]}))
        text = self.svg_text("--note", "0.8:given")
        self.assertIn("saved", text)
        self.assertIn("given", text)
        self.assertNotIn("given", self.read("shop.thunkscope.json"))

    def test_damaged_saved_notes_warn(self):
        self.write("shop.thunkscope.json", "{")
        done = self.call("export", "-o", "out.svg", "shop.hp")
        self.assertIn("shop.thunkscope.json", done.stderr)
        self.assertEqual(self.read("shop.thunkscope.json"), "{")

    def test_a_time_profile_alone_is_a_flame_graph(self):
        self.assertIn("remember", self.svg_text("--alone", source="shop.prof"))

    def test_nothing_to_draw(self):
        self.write("t.hp", support.hp({"THUNK": flat(MIB)}, command="t"))
        self.refused("export", "-o", "out.svg", "--flame", "time", "t.hp",
                     saying="+RTS -p")
        self.refused("export", "-o", "out.svg", "--from", "9", "t.hp",
                     saying="--from")
        self.assertFalse((self.folder / "out.svg").exists())

    def test_never_over_an_input(self):
        os.symlink("shop.prof", self.folder / "link.svg")
        self.refused("export", "-o", "link.svg", "shop.hp", saying="shop.prof")
        self.assertEqual(self.read("shop.prof"), support.prof())

    def test_missing_folder(self):
        self.refused("export", "-o", "no/out.svg", "shop.hp",
                     saying="no/out.svg")


support.main()
