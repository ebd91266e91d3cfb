# SPDX-License-Identifier: BSD-3-Clause
"""Every real file under $TS_CORPUS gives the figures of a plain reading."""
import csv
import gzip
import lzma
import os
import shutil
import sys
from collections import Counter
from pathlib import Path

import plain_reading
import support

CORPUS = Path(os.environ.get("TS_CORPUS", "corpus")).resolve()
NOT_PROFILES = {".md", ".tsv", ".hs", ".reference"}
REFUSED = {"Main.ticky": "ticky",
           "mandelbrot-mmc-2011-06-14.eventlog": "Mercury"}


def at_path(value, path):
    for step in path.split("."):
        if value is not None:
            value = value[int(step)] if step.isdigit() else value.get(step)
    return value


class Corpus(support.Case):
    def unpacked(self, path):
        if path.suffix != ".xz":
            return path
        target = self.folder / path.stem
        target.write_bytes(lzma.decompress(path.read_bytes()))
        return target

    def each_file(self, eventlogs, check):
        paths = [path for path in sorted(CORPUS.rglob("*"))
                 if path.is_file() and path.suffix not in NOT_PROFILES
                 and (".eventlog" in path.suffixes) == eventlogs]
        self.assertGreater(len(paths), 20)
        for path in paths:
            with self.subTest(str(path.relative_to(CORPUS))):
                if path.name in REFUSED or path.stat().st_size == 0:
                    self.refused("summary", "--alone", path,
                                 saying=REFUSED.get(path.name, "empty"))
                else:
                    check(self.unpacked(path))

    def assert_figures(self, summary, expected):
        self.assertTrue(expected)
        for path, value in expected.items():
            found = at_path(summary, path)
            if isinstance(value, float) and found is not None:
                self.assertAlmostEqual(found, value, msg=path,
                                       delta=1e-9 * max(value, 1))
            else:
                self.assertEqual(found, value, path)

    def totals(self, path):
        self.call("export", "--alone", "-o", "totals.csv", path)
        totals = Counter()
        for row in csv.DictReader(self.read("totals.csv").splitlines()):
            totals[row["census"]] += int(row["bytes"])
        return list(totals.values())

    def check_text(self, path):
        data = path.read_bytes()
        if path.suffix == ".gz":
            data = gzip.decompress(data)
        self.assert_figures(self.json("summary", "--alone", path),
                            plain_reading.text_figures(data))
        self.call("summary", path)

    def test_text_files(self):
        self.each_file(False, self.check_text)

    def check_eventlog(self, path):
        summary = self.json("summary", "--alone", path)
        self.call("summary", "--alone", path)
        reading = shutil.which("ghc-events") and plain_reading.ghc_events(path)
        if not reading:
            return
        censuses, markers, collections = reading
        self.assertEqual([(round(marker["s"], 9), marker["text"])
                          for marker in summary.get("markers", [])], markers)
        if collections:
            self.assertEqual(summary["rts"]["collections"], collections)
        self.assertEqual(at_path(summary, "heap.censuses") or 0, len(censuses))
        if censuses:
            self.assertEqual(self.totals(path),
                             [total for _, total in censuses])

    def test_eventlogs_agree_with_ghc_events(self):
        self.each_file(True, self.check_eventlog)

    def test_damaged_eventlogs_keep_only_true_censuses(self):
        run = CORPUS / "large/pandoc-hc"
        data = lzma.decompress((run / "convert.hp.xz").read_bytes())
        true = (sum(bands.values())
                for _, bands in plain_reading.censuses_of_hp(data))
        recovered = self.totals(self.unpacked(run / "convert.eventlog.xz"))
        self.assertGreaterEqual(len(recovered), 210)
        # Each search goes on from the last, so none is found twice.
        self.assertTrue(all(total in true for total in recovered))

    def test_hp_and_eventlog_of_one_run_agree(self):
        for stem in ["ghc-9.6/info-table/orders", "zoo/render-n2/render-n2",
                     "ghc-9.6/late-cost-centres/orders"]:
            self.assertEqual(self.totals(CORPUS / f"{stem}.eventlog"),
                             self.totals(CORPUS / f"{stem}.hp"))

    def test_whole_runs_join_without_warnings(self):
        for folder in sorted(CORPUS.glob("zoo/*/")):
            if folder.is_dir() and folder.name != "killed-crawler":
                with self.subTest(folder.name):
                    summary = self.json("summary",
                                        folder / f"{folder.name}.hp")
                    self.assertLessEqual({"heap", "time_profile", "rts"},
                                         set(summary))
                    self.assertEqual(summary["warnings"], [])

    def compare(self, before, after):
        return self.json("compare", CORPUS / f"zoo/{before}/{before}.hp",
                         CORPUS / f"zoo/{after}/{after}.hp")

    def test_pairs_lead_with_the_right_band(self):
        for before, after, band in [
            ("grammar-before", "grammar-after", "linTable"),
            ("writer-lazy-hc", "writer-fixed", "deriveNote"),
            ("hits-leak", "hits-fixed", "recordHit"),
        ]:
            result = self.compare(before, after)
            self.assertTrue(result["bands"][0]["name"].startswith(band))
            self.assertIn(band, result["findings"][0]["text"])
            self.assertEqual(result["warnings"], [])

    def test_grammar_comparison(self):
        result = self.compare("grammar-before", "grammar-after")
        self.assertEqual(result["bands"][0]["status"], "new")
        findings = {finding["kind"]: finding for finding in result["findings"]}
        self.assertIn("readModule", findings["cliff"]["bands"][0])
        self.assertIn("first phase", findings["divergence"]["text"])
        # Both runs have read their modules by then, and linTable starts.
        for time in result["divergence"].values():
            self.assertAlmostEqual(time, 0.305, delta=0.03)

    def test_residency_of_a_log_cut_short_is_no_pass(self):
        run = CORPUS / "zoo/killed-crawler"
        self.call("check", "--max-residency", "5M", run, status=1)
        self.refused("check", "--max-residency", "50M", run, saying="not known")

    def test_two_statistics_texts(self):
        text = self.words("compare", CORPUS / "questions/1-before.stats",
                          CORPUS / "questions/1-after.stats")
        for part in ["+20.1%", "+7.9%", "+1.9%",
                     "mostly garbage collection and profiling"]:
            self.assertIn(part, text)


if not CORPUS.is_dir():
    sys.exit(support.SKIPPED)
support.main()
