# SPDX-License-Identifier: BSD-3-Clause
"""Writes the benchmark's inputs, each on first use."""
import gzip
import json
import random
import shutil
import struct
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
REAL_RUNS = ROOT.parent / "shared" / "tools" / "big-inputs"
DATE = "Sat Jan  2 15:53 2027"
EVENT_SIZES = {1: 4, 2: 10, 9: 0, 10: 0, 18: 14, 51: 12, 53: 58, 160: -1,
               162: 8, 164: -1, 165: 8, 169: -1}


class Unavailable(Exception):
    pass


def hp(censuses, n_bands, leak=40):
    """Bands that wobble, of which the first also grows."""
    def write(out):
        rng = random.Random(1)
        bodies = ["".join(
            f"({band})work{band}/step{band % 7}/main\t"
            f"{rng.randrange(9000, 11000) * (1 + band % 20)}\n"
            for band in range(2, n_bands + 1)).encode() for _ in range(97)]
        out.write(f'JOB "bench +RTS -hc"\nDATE "{DATE}"\nSAMPLE_UNIT "seconds"'
                  '\nVALUE_UNIT "bytes"\nBEGIN_SAMPLE 0.00\nEND_SAMPLE 0.00\n'
                  .encode())
        for census in range(1, censuses + 1):
            time = census / 1000
            out.write(b"BEGIN_SAMPLE %f\n(1)leak/main\t%d\n%sEND_SAMPLE %f\n"
                      % (time, census * leak, rng.choice(bodies), time))
        out.write(b"BEGIN_SAMPLE %f\nEND_SAMPLE %f\n" % (time + 1, time + 1))
    return write


def event(tag, time, payload=b""):
    length = struct.pack(">H", len(payload)) if EVENT_SIZES[tag] < 0 else b""
    return struct.pack(">HQ", tag, time) + length + payload


def block(start, end, capability, body):
    marker = struct.pack(">IQH", 24 + len(body), end, capability)
    return event(18, start, marker) + body


def eventlog(blocks):
    def write(out):
        out.write(b"hdrbhetb")
        for tag, size in EVENT_SIZES.items():
            out.write(struct.pack(">4sHhII4s", b"etb", tag, size, 0, 0,
                                  b"ete"))
        out.write(b"hetehdredatb")
        out.writelines(blocks())
        out.write(b"\xff\xff")
    return write


def sparse_info_tables():
    """100,000 -hi bands, of which each of 2,000 censuses has 500."""
    rng = random.Random(1)
    addresses = range(0x400000, 0x400000 + 64 * 100_000, 64)
    entries = [event(169, 0, struct.pack(">Q", address) + (
        f"sat_s{i:x}_info\x00{rng.choice([1, 9, 15])}\0T{i % 300}\0f{i}\0"
        f"App.M{i % 900}\0App/M{i % 900}.hs:{i % 500 + 1}:3-20\0").encode())
        for i, address in enumerate(addresses)]
    yield block(0, 0, 0xFFFF, b"".join(entries) + event(
        160, 0, struct.pack(">BQI", 0, 10**7, 8) + bytes(7)))
    for census in range(2000):
        time = (census + 1) * 10**7
        start = census * (len(addresses) - 500) // 1999
        samples = [event(164, time, struct.pack(">BQ", 0, rng.randrange(9999))
                         + b"%#x\0" % address)
                   for address in addresses[start:start + 500]]
        yield block(time, time, 0xFFFF, b"".join(
            [event(162, time, bytes(8)), *samples,
             event(165, time, bytes(8))]))


def scheduler_events():
    """2 GB of threads that run and stop, with a collection every hundred."""
    # Each block spans 2**24 ns, so its times differ from the first block's in
    # just the two bytes above those, and it is made by replacing them.
    slot = b"\xa5\x5a"
    base = int.from_bytes(slot, "big") << 24
    events = []
    for turn in range(50_000):
        time, thread = base + turn * 320, turn % 50 + 1
        events.append(event(1, time, struct.pack(">I", thread)))
        events.append(event(2, time + 160, struct.pack(">IHI", thread, 3, 0)))
        if turn % 100 == 99:
            major = turn % 5000 == 4999
            events += [event(9, time + 192), event(53, time + 224, struct.pack(
                ">IHQQQIQQQ", 0, major, 4096, 0, 0, 1, 0, 0, 0)),
                event(10, time + 256)]
            if major:
                events.append(event(51, time + 288,
                                    struct.pack(">IQ", 0, 1 << 26)))
    template = block(base, base + (1 << 24) - 1, 0, b"".join(events))
    pieces = template.split(bytes(3) + slot)
    for index in range(2 * 10**9 // len(template) + 1):
        yield index.to_bytes(5, "big").join(pieces)


def prof(depths):
    def write(out):
        out.write(
            f"\t{DATE} Time and Allocation Profiling Report  (Final)\n\n"
            "\t   bench +RTS -p -RTS\n\n\ttotal time  =        1.00 secs   "
            "(1000 ticks @ 1000 us, 1 processor)\n\ttotal alloc = 1,000,000 "
            f"bytes  (excludes profiling overheads)\n\n{'':40}individual    "
            "  inherited\nCOST CENTRE MODULE SRC no. entries  %time %alloc   "
            "%time %alloc\n\nMAIN MAIN <built-in> 1 0 0.0 0.0 100.0 100.0\n"
            .encode())
        for i, depth in enumerate(depths):
            last = i == len(depths) - 1
            own = 100 * last
            inherited = 100 * (last or depths[i + 1] > depth)
            out.write(f"{' ' * depth}f{i} M{i % 50} M.hs:{i + 1}:1-9 {i + 2} "
                      f"7 {own:.1f} {own:.1f} {inherited:.1f} {inherited:.1f}"
                      "\n".encode())
    return write


def prof_json(out):
    """About 350,000 nodes."""
    rng = random.Random(1)

    def node(centre, depth):
        children = rng.sample(range(2, 5001), 4) if depth < 9 else []
        return {"id": centre, "entries": 3, "alloc": 64, "ticks": 1,
                "children": [node(child, depth + 1) for child in children]}

    nodes = (4**10 - 1) // 3
    out.write(json.dumps({
        "program": "bench", "arguments": ["bench"], "rts_arguments": ["-pj"],
        "end_time": DATE, "initial_capabilities": 0,
        "total_time": nodes / 1000, "total_ticks": nodes,
        "tick_interval": 1000, "total_alloc": 64 * nodes,
        "cost_centres": [{"id": i, "label": f"f{i}", "module": f"M{i % 50}",
                          "src_loc": f"M.hs:{i}:1-9", "is_caf": False}
                         for i in range(1, 5001)],
        "profile": node(1, 0)}).encode())


def gc_log(out):
    """A million collections."""
    out.write(b"    Alloc    Copied     Live     GC     GC      TOT      TOT  "
              b"Page Flts\n    bytes     bytes     bytes   user   elap     "
              b"user     elap\n")
    for i in range(1, 1_000_001):
        out.write(b"  1048576     34354 %9d  0.001  0.001 %8.3f %8.3f    0    "
                  b"0  (Gen:  %d)\n" % (400_000 + 30 * i, i / 400, i / 400,
                                        i % 50 == 0))


def perf_script(out):
    """Half a million samples of three frames."""
    rng = random.Random(1)
    symbols = [b"evacuate", b"stg_ap_p_fast"] * 500 + [
        b"base_DataziM%d_zdwf%d_info" % (i % 90, i) for i in range(3000)]
    for i in range(500_000):
        out.write(b"bench 100 %12.6f:    1000000 cpu-clock:u: \n\t    3bd68 %s"
                  b"+0x28 (bench)\n\t        1 [unknown] ([unknown])\n\t  "
                  b"4200ab [unknown] ([unknown])\n\n"
                  % (i / 1000, rng.choice(symbols)))


class Inputs:
    """`reused` is a folder of real runs that is only read."""

    def __init__(self, cache, reused):
        self.cache, self.reused = cache, reused
        self.writers = {
            "small.hp": hp(200, 20, 20_000),
            "small-after.hp": hp(200, 20, 1),
            "medium.hp": hp(3000, 1000, 20_000),
            "medium-after.hp": hp(3000, 1000, 1),
            "medium-packed.hp.gz": self.packed,
            "million-censuses.hp": hp(1_000_000, 20),
            "sparse-info-tables.eventlog": eventlog(sparse_info_tables),
            "scheduler.eventlog": eventlog(scheduler_events),
            "deep.prof": prof(range(1, 10_001)),
            "wide.prof": prof([1] * 100_000),
            "json.prof": prof_json,
            "collections.stats": gc_log,
            "perf-script.txt": perf_script,
        }

    def packed(self, out):
        with self.path("medium.hp").open("rb") as plain, \
                gzip.open(out, "wb", 6) as packed:
            shutil.copyfileobj(plain, packed)

    def path(self, name):
        if self.reused and (self.reused / name).exists():
            return self.reused / name
        path = self.cache / name
        if path.exists():
            return path
        if name not in self.writers and not REAL_RUNS.exists():
            raise Unavailable(f"{name} is missing")
        print(f"Writing {path}", file=sys.stderr)
        self.cache.mkdir(parents=True, exist_ok=True)
        if name in self.writers:
            partial = path.with_suffix(".partial")
            with partial.open("wb") as out:
                self.writers[name](out)
            partial.rename(path)
        else:
            times = path.parent.name[1:] if name.startswith("x") else "1"
            subprocess.run([REAL_RUNS, self.cache, times], check=True)
        return path
