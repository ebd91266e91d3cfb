# SPDX-License-Identifier: BSD-3-Clause
"""Runs thunkscope in a temporary folder, and writes small profiles for it."""
import json
import os
import struct
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

MIB = 1 << 20
DATE = "Sat Jan  2 15:53 2027"
COMMAND = "shop 9 +RTS -hc -p"
SKIPPED = 77


def reject_constant(name):
    raise ValueError(f"{name} is not JSON")


class Case(unittest.TestCase):
    program = None

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.env = dict(os.environ, XDG_DATA_HOME=str(self.folder / "data"))
        self.env.pop("DISPLAY", None)
        self.env.pop("WAYLAND_DISPLAY", None)

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        data = content if isinstance(content, bytes) else content.encode()
        path.write_bytes(data)
        return name

    def read(self, name):
        return (self.folder / name).read_text(encoding="utf-8")

    def call(self, *arguments, status=0, **how):
        """Checks the exit status, and that the output is UTF-8."""
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        done = subprocess.run([self.program, *arguments], cwd=self.folder,
                              env=self.env, timeout=300, **(streams | how))
        done.stdout = (done.stdout or b"").decode()
        done.stderr = (done.stderr or b"").decode()
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def words(self, *arguments, **how):
        """The output with its wrapping undone."""
        return " ".join(self.call(*arguments, **how).stdout.split())

    def json(self, command, *arguments, **how):
        output = self.call(command, "--json", *arguments, **how).stdout
        return json.loads(output, parse_constant=reject_constant)

    def refused(self, *arguments, saying):
        done = self.call(*arguments, status=2)
        self.assertIn(saying, done.stderr)
        self.assertEqual(done.stdout, "")


def main():
    Case.program = os.path.abspath(sys.argv.pop(1))
    unittest.main()


def hp(bands, censuses=100, command=COMMAND, step=0.01):
    """`bands` maps each label to its bytes as a function of the census."""
    lines = [f'JOB "{command}"', f'DATE "{DATE}"', 'SAMPLE_UNIT "seconds"',
             'VALUE_UNIT "bytes"', "BEGIN_SAMPLE 0.000000",
             "END_SAMPLE 0.000000"]
    for census in range(1, censuses + 1):
        lines.append(f"BEGIN_SAMPLE {census * step:f}")
        lines += [f"{label}\t{size(census)}" for label, size in bands.items()
                  if size(census)]
        lines.append(f"END_SAMPLE {census * step:f}")
    end = 2 * (censuses + 1) * step
    return "\n".join([*lines, f"BEGIN_SAMPLE {end:f}", f"END_SAMPLE {end:f}",
                      ""])


def flat(size):
    return lambda census: size


def rising(step):
    return lambda census: census * step


LEAKY = {
    "(11)remember/serve/main": rising(100_000),
    "(12)loadIndex/main": flat(2 * MIB),
    "(13)parse/serve/main": lambda census: 30_000 + census % 3 * 1000,
    "(15)parse/loadIndex/main": flat(10_000),
}
FIXED = LEAKY | {"(11)remember/serve/main": flat(20_000)}
LEAKY_PEAK = 100 * 100_000 + 2 * MIB + 31_000 + 10_000

# Depth, label, module, stack number, and individual and inherited shares.
TREE = [
    (0, "MAIN", "MAIN", 1, 0, 100),
    (1, "main", "Main", 10, 5, 100),
    (2, "serve", "Shop.Server", 14, 10, 80),
    (3, "remember", "Shop.Cache", 11, 50, 50),
    (3, "parse", "Shop.Parse", 13, 20, 20),
    (2, "loadIndex", "Shop.Index", 12, 12, 15),
    (3, "parse", "Index.Parse", 15, 3, 3),
]


def prof(tree=TREE, command="shop +RTS -hc -p -RTS 9"):
    lines = [
        f"\t{DATE} Time and Allocation Profiling Report  (Final)", "",
        f"\t   {command}", "",
        "\ttotal time  =        1.00 secs   (1000 ticks @ 1000 us, "
        "1 processor)",
        "\ttotal alloc = 123,456,789 bytes  (excludes profiling overheads)",
        "", " " * 75 + "individual      inherited",
        f"{'COST CENTRE':40}{'MODULE':12}{'SRC':20}no.     entries  "
        "%time %alloc   %time %alloc", ""]
    for depth, label, module, number, own, inherited in tree:
        source = f"{module.split('.')[-1]}.hs:{number}:1-9"
        lines.append(f"{' ' * depth + label:40}{module:12}{source:20}"
                     f"{number:<4}{1:11}{own:7.1f}{own:7.1f}"
                     f"{inherited:8.1f}{inherited:7.1f}")
    return "\n".join([*lines, ""])


def stats(residency=12_000_000, mut=1.0, gc=0.5, census=0.25):
    """The +RTS -s summary, of an unprofiled build when `census` is None."""
    phases = [("INIT", 0), ("MUT", mut), ("GC", gc)]
    if census is not None:
        phases += [("RP", 0), ("PROF", census)]
    phases += [("EXIT", 0), ("Total", mut + gc + (census or 0))]
    return "\n".join([
        "     200,000,000 bytes allocated in the heap",
        "      50,000,000 bytes copied during GC",
        f"{residency:16,} bytes maximum residency (100 sample(s))",
        f"{3 * residency // MIB:16} MiB total memory in use "
        "(0 MB lost due to fragmentation)", "",
        "  Gen  0       100 colls,     0 par    0.100s   0.100s     "
        "0.0005s    0.0075s",
        "  Gen  1       100 colls,     0 par    0.400s   0.400s     "
        "0.0400s    0.0675s", "",
        *(f"  {name:8}time {time:8.3f}s  ({time:7.3f}s elapsed)"
          for name, time in phases), ""])


def eventlog(bands, censuses=100):
    """The -hT censuses of `hp`, three times as slow, with one marker."""
    def event(tag, seconds, payload):
        length = struct.pack(">H", len(payload)) if sizes[tag] < 0 else b""
        return struct.pack(">HQ", tag, round(seconds * 1e9)) + length + payload

    sizes = {51: 12, 58: -1, 160: -1, 162: 8, 164: -1, 165: 8}
    parts = [b"hdrbhetb"]
    parts += [struct.pack(">4sHhII4s", b"etb", tag, size, 0, 0, b"ete")
              for tag, size in sizes.items()]
    parts += [b"hetehdredatb",
              event(160, 0, struct.pack(">BQI", 0, 10**7, 7) + bytes(7))]
    for census in range(1, censuses + 1):
        time = census * 0.03
        total = sum(size(census) for size in bands.values())
        parts.append(event(51, time, struct.pack(">IQ", 0, total * 5 // 4)))
        parts.append(event(162, time, bytes(8)))
        parts += [event(164, time, struct.pack(">BQ", 0, size(census))
                        + label.encode() + b"\0")
                  for label, size in bands.items()]
        parts.append(event(165, time, bytes(8)))
    return b"".join([*parts, event(58, 1.5, b"halfway"), b"\xff\xff"])
