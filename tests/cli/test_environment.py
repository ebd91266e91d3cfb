# SPDX-License-Identifier: BSD-3-Clause
"""Locales, odd names, terminals, and output that cannot be written."""
import os
import pty
import re
import resource
import shutil
import subprocess

import support
from support import LEAKY, LEAKY_PEAK, MIB, flat, hp

CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]")


class Locales(support.Case):
    def setUp(self):
        super().setUp()
        self.write("żółć.hp", hp(LEAKY | {"(30)słownik/main": flat(MIB)}))

    def figures(self):
        self.call("export", "-o", "out.csv", "--from", "0.25", "żółć.hp")
        heap = self.json("summary", "--from", "0.25", "żółć.hp")["heap"]
        return heap, self.read("out.csv").splitlines()[1:]

    def test_c_locale(self):
        expected = self.figures()
        self.env["LC_ALL"] = "C"
        self.assertEqual(self.figures(), expected)
        self.assertIn("słownik", self.words("summary", "--filter", "słow",
                                            "żółć.hp"))
        self.call("export", "-o", "ż.svg", "--title", "Łódź", "--note",
                  "0.5:λ", "żółć.hp")
        self.assertIn("Łódź", self.read("ż.svg"))
        self.assertIn("λ", self.read("ż.svg"))
        self.assertIn("FILE…", self.words("--help"))
        self.refused("summary", "brakujący.hp", saying="brakujący.hp")

    def test_decimal_comma_locale(self):
        expected = self.figures()
        made = shutil.which("localedef") and subprocess.run(
            ["localedef", "-i", "pl_PL", "-f", "UTF-8",
             self.folder / "pl_PL.UTF-8"], capture_output=True).returncode == 0
        if not made:
            self.skipTest("needs localedef and the locales package")
        self.env.update(LOCPATH=str(self.folder), LC_ALL="pl_PL.UTF-8")
        self.assertIn("12,6 MiB", self.words("summary", "żółć.hp"))
        self.assertEqual(self.figures(), expected)
        self.call("check", "--max-peak", "12.7M", "żółć.hp")
        self.call("export", "-o", "out.svg", "żółć.hp")
        self.assertNotRegex(self.read("out.svg"), r' (x|y|width)="\d+,\d')
        self.write("one.hp", hp({"b": flat(7)}, censuses=1, step=0.25))
        self.call("export", "-o", "out.csv", "one.hp")
        self.assertIn("\n1,0.25,b,,7\n", self.read("out.csv"))
        self.call("export", "-o", "out.html", "żółć.hp")
        self.assertNotRegex(self.read("out.html"), r'="[^"]*\d,\d')


class Names(support.Case):
    def test_any_file_name(self):
        for name in ["with blank.hp", "no-extension", "wrong.prof", "-dash.hp",
                     "100%s.hp", "new\nline.hp", os.fsdecode(b"latin\xe9.hp"),
                     "dir ü/'$(x)'.hp"]:
            with self.subTest(ascii(name)):
                self.write(name, hp(LEAKY))
                summary = self.json("summary", "--", name)
                self.assertEqual(summary["heap"]["peak_bytes"], LEAKY_PEAK)
                self.call("export", "-o", f"./{name}.svg", "--", name)
                self.assertTrue((self.folder / f"{name}.svg").exists())

    def test_invalid_bytes_are_replaced(self):
        text = hp({"Tr?": flat(MIB)}, command="t +RTS -hy").encode()
        self.write("t.hp", text.replace(b"?", b"\xe9"))
        band = self.json("summary", "t.hp")["heap"]["bands"][0]
        self.assertEqual(band["label"], "Tr\ufffd")

    def test_control_characters_never_reach_the_terminal(self):
        odd = "\x1b[2J\x07\x1f\x7f\x9b\u202e"
        name = self.write(f"a{odd}.hp", hp(
            {f"(1)f{odd}": support.rising(MIB)}, command=f"p{odd} +RTS -hc"))
        for arguments, status in [(["summary", name], 0),
                                  (["summary", "--json", name], 0),
                                  (["compare", name, name], 0),
                                  (["check", "--no-growth", name], 1),
                                  (["explain", odd], 2),
                                  (["summary", f"missing{odd}"], 2)]:
            done = self.call(*arguments, status=status)
            self.assertNotRegex(done.stdout + done.stderr, CONTROL)
        band = self.json("summary", name)["heap"]["bands"][0]
        self.assertEqual(band["label"], f"(1)f{odd}")


class Streams(support.Case):
    def setUp(self):
        super().setUp()
        self.write("shop.hp", hp(LEAKY))

    def test_closed_pipe_keeps_the_status(self):
        reading, writing = os.pipe()
        os.close(reading)
        self.addCleanup(os.close, writing)
        done = self.call("summary", "shop.hp", stdout=writing)
        self.assertEqual(done.stderr, "")
        self.call("check", "--no-growth", "shop.hp", stdout=writing, status=1)

    def test_full_disk_on_standard_output(self):
        with open("/dev/full", "wb") as full:
            done = self.call("summary", "shop.hp", stdout=full, status=2)
        self.assertIn("No space left", done.stderr)

    def test_failed_export_keeps_the_old_file(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))

        self.write("out.csv", "precious")
        done = self.call("export", "-o", "out.csv", "shop.hp", status=2,
                         preexec_fn=limit)
        self.assertIn("out.csv", done.stderr)
        self.assertEqual(self.read("out.csv"), "precious")
        self.assertEqual(sorted(os.listdir(self.folder)),
                         ["out.csv", "shop.hp"])

    def test_text_fits_a_narrow_terminal(self):
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        subprocess.run(["stty", "cols", "60"], stdin=terminal, check=True)
        self.call("export", "--help", stdout=terminal)
        lines = os.read(screen, 4096).decode(errors="replace").splitlines()
        self.assertIn(max(map(len, lines)), range(50, 61))


support.main()
