# SPDX-License-Identifier: BSD-3-Clause
"""`check`."""
import support
from support import FIXED, LEAKY, LEAKY_PEAK, MIB, hp, stats


class Check(support.Case):
    def setUp(self):
        super().setUp()
        self.write("leaky.hp", hp(LEAKY))
        self.write("fixed.hp", hp(FIXED))
        self.write("small.txt", stats(10 * MIB))
        self.write("large.txt", stats(11 * MIB, mut=0.1))

    def fails_naming_the_band(self, *arguments):
        text = self.words("check", *arguments, status=1)
        self.assertIn("FAILED", text)
        self.assertIn("remember", text)

    def test_peak(self):
        self.call("check", "--max-peak", str(LEAKY_PEAK), "leaky.hp")
        self.fails_naming_the_band("--max-peak", str(LEAKY_PEAK - 1),
                                   "leaky.hp")

    def test_sizes_are_binary(self):
        for size in ["10M", "10m", "10MiB", "10MB", "10240K", "0.01G"]:
            self.call("check", "--max-residency", size, "small.txt")
        self.call("check", "--max-residency", "10239K", "small.txt", status=1)

    def test_residency_names_bands_when_it_can(self):
        self.fails_naming_the_band("--max-residency", "1M", "leaky.hp",
                                   "small.txt")

    def test_growth(self):
        self.call("check", "--no-growth", "fixed.hp")
        self.fails_naming_the_band("--no-growth", "leaky.hp")

    def test_baseline(self):
        self.call("check", "--baseline", "leaky.hp", "fixed.hp")
        self.call("check", "--baseline", "leaky.hp", "leaky.hp")
        self.fails_naming_the_band("--baseline", "fixed.hp", "--tolerance",
                                   "50", "leaky.hp")

    def test_baseline_falls_back_to_residency_and_ignores_time(self):
        for tolerance, status in [("10", 0), ("10%", 0), ("9.9", 1)]:
            self.call("check", "--baseline", "small.txt", "--tolerance",
                      tolerance, "large.txt", status=status)
        self.call("check", "--baseline", "large.txt", "small.txt")

    def test_no_data_is_an_error(self):
        self.write("short.hp", hp(LEAKY, 3))
        self.write("none.hp", hp(LEAKY, 0))
        for limit, file in [("--max-peak=1G", "small.txt"),
                            ("--max-peak=1G", "none.hp"),
                            ("--max-residency=1G", "leaky.hp"),
                            ("--no-growth", "small.txt"),
                            ("--no-growth", "short.hp"),
                            ("--baseline=small.txt", "leaky.hp")]:
            with self.subTest(limit=limit, file=file):
                self.refused("check", limit, file, saying=limit.split("=")[0])
        self.refused("check", "--baseline", "gone.hp", "leaky.hp",
                     saying="gone.hp")

    def test_every_limit_is_reported_and_the_worst_decides(self):
        text = self.words("check", "--max-peak=1G", "--no-growth", "leaky.hp",
                          status=1)
        self.assertIn("OK --max-peak", text)
        self.assertIn("FAILED --no-growth", text)
        self.call("check", "--max-residency=1G", "--no-growth", "leaky.hp",
                  status=2)


support.main()
