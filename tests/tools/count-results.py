# SPDX-License-Identifier: BSD-3-Clause
"""Prints one line that totals the test cases in meson's testlog.json."""

import collections
import json
import sys


def outcomes(test):
    """The cases of a TAP program, or else the program as one case."""
    cases = []
    for line in test.get("stdout", "").splitlines():
        if line.startswith("not ok "):
            cases.append("failed")
        elif line.startswith("ok "):
            cases.append("skipped" if "# SKIP" in line else "passed")
    whole = {"OK": "passed", "SKIP": "skipped"}.get(test["result"], "failed")
    # A program that crashes or leaks fails outside any of its cases.
    if not cases or (whole == "failed" and whole not in cases):
        cases.append(whole)
    return cases


def main():
    counts = collections.Counter()
    with open(sys.argv[1], encoding="utf-8") as log:
        for line in log:
            counts.update(outcomes(json.loads(line)))
    kinds = ("passed", "failed", "skipped")
    print(", ".join(f"{counts[kind]} {kind}" for kind in kinds))


if __name__ == "__main__":
    main()
