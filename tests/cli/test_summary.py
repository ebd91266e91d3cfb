# SPDX-License-Identifier: BSD-3-Clause
"""`summary`, plain and as JSON."""
import gzip

import support
from support import LEAKY, LEAKY_PEAK, MIB, flat, rising


class Summary(support.Case):
    def setUp(self):
        super().setUp()
        self.write("shop.hp", support.hp(LEAKY))
        self.write("shop.prof", support.prof())
        self.write("shop.stats", support.stats())

    def heap(self, *options):
        return self.json("summary", *options, "shop.hp")["heap"]

    def labels(self, *options):
        return [band["label"] for band in self.heap(*options)["bands"]]

    def test_json(self):
        summary = self.json("summary", "shop.hp")
        self.assertEqual((summary["schema"], summary["program"]), (1, "shop"))
        self.assertEqual({file["path"] for file in summary["files"]},
                         {"shop.hp", "shop.prof", "shop.stats"})
        heap = summary["heap"]
        expected = {"breakdown": "cost-centre", "clock": "mutator",
                    "censuses": 100, "first_s": 0.01, "last_s": 1,
                    "peak_bytes": LEAKY_PEAK, "peak_s": 1, "band_count": 4}
        self.assertEqual({key: heap[key] for key in expected}, expected)
        band = heap["bands"][0]
        self.assertEqual(band["label"], "(11)remember/serve/main")
        self.assertTrue(band["name"].startswith("remember"))
        self.assertEqual(band["stack"][-3:], ["main", "serve", "remember"])
        self.assertEqual(band["source"], "Cache.hs:11:1-9")
        self.assertAlmostEqual(band["byte_seconds"], 4_999_500, 3)

        profile = summary["time_profile"]
        self.assertEqual((profile["nodes"], profile["alloc_bytes"]),
                         (7, 123_456_789))
        self.assertEqual(profile["top"][0]["name"], "remember")
        self.assertEqual(summary["rts"]["prof_s"], 0.25)
        self.assertEqual(summary["rts"]["collections"], 200)
        growth = summary["findings"][0]
        self.assertEqual((growth["kind"], growth["bands"][0]),
                         ("growth", band["label"]))
        self.assertEqual(summary["warnings"], [])

    def test_keys_without_data_are_absent(self):
        summary = self.json("summary", "--alone", "shop.stats")
        self.assertEqual({"heap", "markers", "time_profile", "os", "native"}
                         & set(summary), set())
        self.assertNotIn("avg_residency_bytes", summary["rts"])

    def test_byte_counts_are_exact(self):
        size = (1 << 60) + 1
        self.write("huge.hp", support.hp({"(1)f": flat(size)}, 3))
        heap = self.json("summary", "huge.hp")["heap"]
        self.assertEqual(heap["peak_bytes"], size)

    def test_plain(self):
        text = self.call("summary", "shop.hp").stdout
        for part in ["Findings", "remember", "Cache.hs:11:1-9", "11.6 MiB",
                     "Cost centres", "https://"]:
            self.assertIn(part, text)
        self.assertRegex(text, r"80.0% +80.0%    serve +Shop.Server")
        long = [line for line in text.splitlines()
                if len(line) > 100 and "https://" not in line]
        self.assertEqual(long, [])

    def test_plain_explains_cryptic_names(self):
        bands = {"DRAG": flat(MIB), "USE": flat(MIB)}
        self.write("b.hp", support.hp(bands, command="b +RTS -hb"))
        explanation = self.words("explain", "DRAG")
        self.assertIn(explanation[:80], self.words("summary", "b.hp"))

    def test_explain_takes_a_bare_key(self):
        self.assertEqual(self.words("explain", "max_residency_bytes"),
                         self.words("explain", "rts.max_residency_bytes"))

    def test_range(self):
        heap = self.heap("--from", "0.2", "--to", "0.5s")
        self.assertEqual((heap["censuses"], heap["first_s"], heap["last_s"]),
                         (31, 0.2, 0.5))
        self.assertEqual(heap["bands"][0]["peak_bytes"], 5_000_000)
        late = self.json("summary", "--from", "7", "shop.hp")
        self.assertNotIn("heap", late)
        self.assertIn("No census", late["warnings"][0])

    def test_selecting_bands(self):
        self.assertEqual(len(self.labels("--bands", "2")), 2)
        self.assertEqual(self.labels("--filter", "remem"),
                         ["(11)remember/serve/main"])
        heap = self.heap("--exclude", "remember|parse")
        self.assertEqual((heap["peak_bytes"], heap["band_count"]),
                         (2 * MIB, 1))
        self.assertEqual(self.labels("--filter", "nothing"), [])
        self.assertIn("loadIndex", self.labels("--sort", "name")[0])
        for order in ["size", "growth", "variation"]:
            self.assertIn("remember", self.labels("--sort", order)[0])

    def test_groupings_keep_the_total(self):
        whole = self.heap()["byte_seconds"]
        for grouping in ["auto", "none", "cost-centre", "name", "module",
                         "namespace", "package", "type", "kind", "source"]:
            with self.subTest(grouping):
                bands = self.heap("--group", grouping)["bands"]
                self.assertAlmostEqual(
                    sum(band["byte_seconds"] for band in bands), whole, 3)
        self.assertEqual(self.labels("--group", "name"),
                         ["remember", "loadIndex", "parse"])
        self.assertIn("Shop.Cache", self.labels("--group", "module"))

    def test_options_that_cannot_be_honoured_warn(self):
        for options in [("--group", "type", "shop.hp"),
                        ("--clock", "elapsed", "shop.hp"),
                        ("--filter", "x", "--alone", "shop.stats")]:
            self.assertIn("warning", self.call("summary", *options).stderr)

    def test_clocks_and_markers(self):
        bands = {"THUNK": rising(50_000), "ARR_WORDS": flat(MIB)}
        self.write("t.hp", support.hp(bands, command="t"))
        self.write("t.eventlog", support.eventlog(bands))
        for options, clock, end in [((), "mutator", 1),
                                    (("--clock", "elapsed"), "elapsed", 3)]:
            summary = self.json("summary", *options, "t.hp")
            self.assertEqual(summary["heap"]["clock"], clock)
            self.assertAlmostEqual(summary["heap"]["last_s"], end)
            self.assertEqual(summary["markers"][0]["text"], "halfway")
            self.assertAlmostEqual(summary["markers"][0]["s"], end / 2)

    def test_folder_gzip_and_standard_input(self):
        self.assertEqual(len(self.json("summary", ".")["files"]), 3)
        packed = gzip.compress(support.hp(LEAKY).encode())
        summary = self.json("summary", "-", input=packed)
        self.assertEqual(summary["heap"]["peak_bytes"], LEAKY_PEAK)
        self.write("other.hp", support.hp(LEAKY))
        self.refused("summary", ".", saying="other")

    def test_warnings_keep_the_status_and_the_json_clean(self):
        text = support.hp(LEAKY)
        self.write("cut.hp", text[:len(text) // 2])
        warning = self.json("summary", "cut.hp")["warnings"][0]
        self.assertIn(warning, self.call("summary", "cut.hp").stderr)


support.main()
