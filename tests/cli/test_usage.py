# SPDX-License-Identifier: BSD-3-Clause
"""Help, version, wrong usage and `explain`."""
import re
from pathlib import Path

import support

COMMANDS = ["summary", "export", "compare", "check", "explain"]
ROOT = Path(__file__).resolve().parents[2]


class Usage(support.Case):
    def test_help_names_every_command(self):
        text = self.call("--help").stdout
        for command in COMMANDS:
            self.assertIn(f"thunkscope {command}", text)

    def test_version(self):
        self.assertRegex(self.call("--version").stdout,
                         r"^thunkscope \d+\.\d+\.\d+\n$")

    def test_every_option_is_documented_and_completed(self):
        options = set()
        for command in COMMANDS:
            text = self.call(command, "--help").stdout
            options |= set(re.findall(r"--[a-z-]+", text))
        self.assertIn("--max-peak", options)
        for name in ["docs/cli.md", "data/thunkscope.1",
                     "data/thunkscope.bash"]:
            text = (ROOT / name).read_text().replace("\\-", "-")
            self.assertEqual(options - set(re.findall(r"--[a-z-]+", text)),
                             set(), name)

    def test_only_the_window_needs_a_display(self):
        self.env["GDK_BACKEND"] = "x11"
        run = self.write("a.hp", support.hp(support.LEAKY))
        for arguments in [[], ["--alone", run],
                          ["compare", "--window", run, run]]:
            self.refused(*arguments, saying="no display")

    def test_wrong_shape(self):
        self.refused("sumary", "a.hp", saying="neither a command nor a file")
        self.refused("--frobnicate", saying="--frobnicate")
        self.refused("summary", saying="thunkscope summary FILE")
        self.refused("summary", "--mode", "lines", "a.hp", saying="--mode")
        self.refused("summary", "a.hp", "--from", saying="--from")
        self.refused("export", "a.hp", saying="-o")
        self.refused("export", "-o", "a.svg", "-o", "b.svg", "a.hp",
                     saying="only once")
        self.refused("compare", "a.hp", saying="BEFORE AFTER")
        self.refused("compare", "-", "-", saying="standard input")
        self.refused("compare", "--window", "--json", "a", "b",
                     saying="--window")
        self.refused("check", "a.hp", saying="at least one limit")
        self.refused("check", "--tolerance", "5", "a.hp", saying="--baseline")
        self.refused("explain", saying="NAME")

    def test_bad_values_are_refused_before_reading(self):
        values = {
            "--from": ["soon", "-1", "1,5", "nan", "0x10", ""],
            "--to": ["inf"],
            "--clock": ["wall"],
            "--group": ["colour"],
            "--bands": ["0", "2.5", "99999999999999999999"],
            "--filter": ["("],
            "--exclude": ["*"],
            "--select": ["["],
            "--sort": ["age"],
            "--mode": ["pie"],
            "--size": ["800", "0x0", "99999x500", "800x600x2"],
            "--note": ["text", "1:", "2-1:backwards"],
            "--theme": ["blue"],
            "--flame": ["ticks"],
        }
        for option, bad in values.items():
            for value in bad:
                with self.subTest(option=option, value=value):
                    self.refused("export", "-o", "a.svg", f"{option}={value}",
                                 "missing.hp", saying=option)
        self.refused("export", "-o", "a.gif", "missing.hp", saying="svg")
        self.refused("summary", "--from=2", "--to=1", "missing.hp",
                     saying="less than")
        for size in ["lots", "-1", "1X", "1Mx", "1e30", ""]:
            self.refused("check", f"--max-peak={size}", "missing.hp",
                         saying="512K")

    def test_unreadable_input_is_named(self):
        self.refused("summary", "missing.hp", saying="missing.hp")
        self.refused("summary", self.write("empty.hp", ""), saying="empty.hp")
        self.refused("summary", self.write("poem.hp", "So much depends\n"),
                     saying="poem.hp")


class Explain(support.Case):
    def test_bands_symbols_and_figures(self):
        for name, expected in [
            ("DRAG", "last use"),
            ("base_GHCziBase_zdfOrdChar3_info", "GHC.Base.$fOrdChar3"),
            ("rts.max_residency_bytes", "major"),
            ("->>IO", "function"),
        ]:
            self.assertIn(expected, self.words("explain", name))

    def test_unknown_name_does_not_hide_the_others(self):
        done = self.call("explain", "myOwnFunction", "LAG", status=2)
        self.assertIn("myOwnFunction", done.stderr)
        self.assertIn("LAG", done.stdout)


support.main()
