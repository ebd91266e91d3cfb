# SPDX-License-Identifier: BSD-3-Clause
"""`compare`."""
import support
from support import FIXED, LEAKY, MIB, flat, hp, rising, stats

LONG = "rememberEveryRequest"
LONG_TREE = [(*row[:1], LONG if row[1] == "remember" else row[1], *row[2:])
             for row in support.TREE]


class Compare(support.Case):
    def compare(self, before, after, *options):
        return self.json("compare", *options, self.write("a.hp", before),
                         self.write("b.hp", after))

    def assert_all_kept(self, result):
        self.assertTrue(result["bands"])
        for band in result["bands"]:
            self.assertEqual(band["status"], "kept", band)
            self.assertEqual(band["before_peak_bytes"],
                             band["after_peak_bytes"])
        self.assertEqual(result["findings"], [])

    def test_statistics_alone(self):
        self.write("a.txt", stats(10_000_000, 10, 10, 10))
        self.write("b.txt", stats(12_000_000, 10.2, 12, 12))
        result = self.json("compare", "a.txt", "b.txt")
        changes = {change["figure"]: change for change in result["changes"]}
        self.assertAlmostEqual(changes["rts.max_residency_bytes"]["percent"],
                               20)
        self.assertAlmostEqual(changes["rts.total_s"]["percent"], 14)
        self.assertNotIn("percent", changes["rts.init_s"])
        for figure, change in changes.items():
            part, key = figure.split(".")
            self.assertEqual(result["before"][part][key], change["before"])
            self.assertEqual(result["after"][part][key], change["after"])
        self.assertIn("mostly garbage collection and profiling",
                      self.words("compare", "a.txt", "b.txt"))

    def test_where_the_time_went(self):
        self.write("a.txt", stats(mut=10, gc=10, census=None))
        for mut, gc, expected in [
            (20, 11, "slowdown is mostly in the program"),
            (10, 2, "gain is mostly garbage collection."),
            (10.1, 10, "Total time stayed about the same"),
        ]:
            self.write("b.txt", stats(mut=mut, gc=gc, census=None))
            self.assertIn(expected, self.words("compare", "a.txt", "b.txt"))

    def test_a_fix(self):
        result = self.compare(hp(LEAKY), hp(FIXED))
        band = result["bands"][0]
        self.assertTrue(band["name"].startswith("remember"))
        self.assertEqual((band["before_peak_bytes"], band["after_peak_bytes"]),
                         (10_000_000, 20_000))
        self.assertIn("remember shrank", result["verdict"])
        self.assertIn("shape-gone", [f["kind"] for f in result["findings"]])
        self.assertEqual(result["warnings"], [])

    def test_new_and_gone(self):
        result = self.compare(hp(FIXED | {"(20)old/main": flat(MIB)}),
                              hp(FIXED | {"(20)fresh/main": flat(3 * MIB)}))
        self.assertEqual([band["status"] for band in result["bands"][:3]],
                         ["new", "gone", "kept"])

    def test_ids_and_compiler_suffixes_do_not_matter(self):
        shifted = {"(9" + label[1:]: size for label, size in LEAKY.items()}
        self.assert_all_kept(self.compare(hp(LEAKY), hp(shifted)))
        self.assert_all_kept(self.compare(*(
            hp({f"<Main.sat_{unique}>": flat(MIB), "(,)": flat(MIB)},
               command="shop +RTS -hd") for unique in ["s2CK", "s3x9"])))

    def test_labels_cut_in_one_run(self):
        whole = {f"(1){LONG}/serve/main": rising(9000),
                 f"(2){LONG}/other/main": lambda census: 9000 * (101 - census)}
        cut = {f"({number}){LONG}/...": size
               for number, size in enumerate(whole.values(), 7)}
        result = self.compare(hp(whole), hp(cut))
        self.assertEqual([(band["status"], band["before_peak_bytes"],
                           band["after_peak_bytes"])
                          for band in result["bands"]],
                         [("kept", 909_000, 909_000)])

    def test_a_prof_in_one_run(self):
        bands = {f"(11){LONG}/...": flat(MIB), "(12)loadIndex/main": flat(99)}
        self.write("a.prof", support.prof(LONG_TREE))
        for grouping in ["none", "cost-centre", "name"]:
            with self.subTest(grouping):
                self.assert_all_kept(
                    self.compare(hp(bands), hp(bands), "--group", grouping))

    def test_modules_tell_bands_apart(self):
        moved = [(*row[:2], row[2].replace("Cache", "Store"), *row[3:])
                 for row in support.TREE]
        self.write("a.prof", support.prof())
        self.write("b.prof", support.prof(moved))
        bands = self.compare(hp(LEAKY), hp(LEAKY))["bands"]
        self.assertEqual({band["status"] for band in bands[:2]},
                         {"new", "gone"})

    def test_divergence(self):
        table = {"(20)table/main": lambda n: max(n - 60, 0) * 400_000}
        result = self.compare(hp(LEAKY), hp(LEAKY | table))
        for time in result["divergence"].values():
            self.assertAlmostEqual(time, 0.6, delta=0.05)

    def test_pace_and_sampling_are_no_divergence(self):
        slower = {label: lambda census, size=size: size((census + 1) // 2)
                  for label, size in LEAKY.items()}
        result = self.compare(hp(LEAKY), hp(slower, 200, step=0.008))
        self.assertNotIn("divergence", result)

    def test_options_select_in_both_runs(self):
        result = self.compare(hp(LEAKY), hp(FIXED), "--to", "0.5", "--filter",
                              "remember")
        self.assertEqual(result["changes"][0]["before"], 5_000_000)
        self.assertEqual(len(result["bands"]), 1)

    def test_runs_that_are_not_comparable(self):
        by_type = hp({"Map": flat(MIB)}, command="shop 9 +RTS -hy")
        larger = hp(LEAKY, command="shop 90 +RTS -hc")
        for before, after, expected in [
            (hp(LEAKY), by_type, "break-downs"),
            (hp(LEAKY), larger, "arguments"),
            (hp(LEAKY), hp(LEAKY, command="shop 9 +RTS -hc -i1"), "intervals"),
            (hp(LEAKY), stats(), "Only one"),
            (hp(LEAKY), hp({"(1)other": flat(MIB)}), "few bands in common"),
            (stats(), stats(census=None), "profiled build"),
        ]:
            with self.subTest(expected):
                warnings = self.compare(before, after)["warnings"]
                self.assertIn(expected, " ".join(warnings))
                self.assertIn(expected,
                              self.call("compare", "a.hp", "b.hp").stderr)

    def test_figures(self):
        self.compare(hp(LEAKY), hp(FIXED, 60), "-o", "plain.svg")
        self.assertIn("Before", self.read("plain.svg"))
        for option in ["--own-scales", "--overlay", "--relative-time"]:
            self.call("compare", option, "-o", "out.svg", "a.hp", "b.hp")
            self.assertNotEqual(self.read("out.svg"), self.read("plain.svg"))
        for extension in ["pdf", "png", "html", "md", "csv"]:
            self.call("compare", "-o", f"out.{extension}", "a.hp", "b.hp")
            self.assertTrue((self.folder / f"out.{extension}").stat().st_size)


support.main()
