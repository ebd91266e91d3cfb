# SPDX-License-Identifier: BSD-3-Clause
"""Reads GHC's files in the plainest way, sharing nothing with the product.

Each reader returns the figures that `summary --json` must give, by path.
"""
import re
import subprocess
from collections import Counter

MIB = 1 << 20


def number(text):
    return int(text.replace(",", ""))


def censuses_of_hp(data):
    samples = []
    for sample in data.split(b"\nBEGIN_SAMPLE ")[1:]:
        time, *lines = sample.splitlines()
        if not any(line.startswith(b"END_SAMPLE ") for line in lines):
            continue
        bands = Counter()
        for line in lines:
            label, tab, size = line.rpartition(b"\t")
            if tab:
                bands[label] += int(size)
        samples.append((float(time), bands))
    for end in [0, -1]:
        if samples and not samples[end][1]:
            del samples[end]
    return samples


def heap_figures(times, totals):
    if not totals:
        return {"heap.censuses": None}
    steps = zip(times, times[1:], totals, totals[1:])
    return {
        "heap.censuses": len(totals),
        "heap.first_s": times[0],
        "heap.last_s": times[-1],
        "heap.peak_bytes": max(totals),
        "heap.peak_s": times[totals.index(max(totals))],
        "heap.byte_seconds": sum((end - start) * (left + right) / 2
                                 for start, end, left, right in steps),
    }


def hp(data):
    censuses = censuses_of_hp(data)
    figures = heap_figures([time for time, _ in censuses],
                           [sum(bands.values()) for _, bands in censuses])
    if censuses:
        figures["heap.band_count"] = len(
            {label for _, bands in censuses for label in bands})
    return figures


def prof(text):
    seconds, ticks = re.search(r"total time +=\s+([\d.]+) secs +\((\d+) ticks",
                               text).groups()
    tree = re.split(r"COST CENTRE .* no\..*", text)[1].split("Retainer sets")
    rows = re.findall(r"(?m)\d(?: +\d+\.\d){4}(?: +\d+ +\d+)?\s*$", tree[0])
    first = re.search(r"COST CENTRE.*\s+(\S+) .*? (\d+\.\d) +(\d+\.\d)", text)
    figures = {
        "time_profile.seconds": float(seconds),
        "time_profile.ticks": int(ticks),
        "time_profile.alloc_bytes": number(
            re.search(r"total alloc = +([\d,]+)", text)[1]),
        "time_profile.nodes": len(rows),
    }
    if first[1] != "individual":
        figures["time_profile.top.0.time_percent"] = float(first[2])
    return figures


def prof_json(text):
    def value(key):
        return float(re.search(rf'"{key}":\s*([\d.]+)', text)[1])

    return {
        "time_profile.seconds": value("total_time"),
        "time_profile.ticks": int(value("total_ticks")),
        "time_profile.alloc_bytes": int(value("total_alloc")),
        "time_profile.nodes": text.count('"entries":'),
    }


def matched(text, patterns):
    """Sums each pattern's matches, times its scale."""
    figures = {}
    for path, pattern, scale in patterns:
        found = [match.replace(",", "") for match in re.findall(pattern, text)]
        if found:
            figures[path] = scale * sum(
                float(match) if "." in match else int(match)
                for match in found)
    return figures


def statistics(text):
    # Where the summary is printed twice, the last one counts.
    last = text.rfind("\n", 0, text.rfind("bytes allocated in the heap"))
    return matched(text[max(last, 0):], [
        ("rts.allocated_bytes", r"([\d,]+) bytes allocated in the heap", 1),
        ("rts.copied_bytes", r"([\d,]+) bytes copied during GC", 1),
        ("rts.max_residency_bytes", r"([\d,]+) bytes maximum residency", 1),
        ("rts.total_memory_bytes", r"(\d+) Mi?B total memory", MIB),
        ("rts.collections", r"Gen\w* +\d:? +(\d+) coll", 1),
        ("rts.prof_s", r"(?m)^ +(?:RP|PROF) +time +([\d.]+)s", 1),
        *((f"rts.{name.lower()}_s", rf"(?m)^  {name} +time +([\d.]+)s", 1)
          for name in ["INIT", "MUT", "GC", "EXIT", "Total"]),
    ])


def one_line(text):
    return matched(text, [
        ("rts.allocated_bytes", r"<<ghc: (\d+) bytes", 1),
        ("rts.collections", r"(\d+) GCs", 1),
        ("rts.avg_residency_bytes", r"(\d+)/\d+ avg/max", 1),
        ("rts.max_residency_bytes", r"(\d+) avg/max", 1),
        ("rts.total_memory_bytes", r"(\d+)M in use", MIB),
        *((f"rts.{name.lower()}_s", rf"([\d.]+) {name} \(", 1)
          for name in ["INIT", "MUT", "GC"]),
    ])


def machine_readable(text):
    keys = {"allocated_bytes": "bytes allocated", "collections": "num_GCs",
            "max_residency_bytes": "max_bytes_used",
            "avg_residency_bytes": "average_bytes_used",
            "mut_s": "mut_cpu_seconds", "gc_s": "GC_cpu_seconds",
            "total_s": "total_cpu_seconds"}
    return matched(text, [(f"rts.{name}", rf'"{key}", "([\d.]+)"', 1)
                          for name, key in keys.items()])


def os_time(text):
    figures = matched(text, [
        ("os.max_rss_bytes", r"Maximum resident set size \S+ (\d+)", 1024),
        ("os.max_rss_bytes", r"(\d+) +maximum resident set size", 1),
        ("os.elapsed_s", r"([\d.]+) real", 1),
    ])
    if clock := re.search(r"m:ss\): (\d+):([\d.]+)", text):
        figures["os.elapsed_s"] = 60 * int(clock[1]) + float(clock[2])
    return figures


def native_table(text):
    top = re.search(r"(?m)^ +(?:\d+ +)?(\d+\.\d+)%? .* (\S+) *$", text)
    return {"native.symbols.0.raw": top[2],
            "native.symbols.0.percent": float(top[1])}


def heaviest(weights):
    return {"native.symbols.0.percent":
            100 * max(weights.values()) / sum(weights.values())}


def perf_script(text):
    return heaviest(Counter(re.findall(r": *\n\s+\w+ ([^+ ]+)", text)))


def folded(text):
    weights = Counter()
    for line in text.splitlines():
        stack, weight = line.rsplit(" ", 1)
        weights[stack.rsplit(";")[-1]] += int(weight)
    return heaviest(weights)


def text_figures(data):
    """None for text of no known kind."""
    if data.startswith(b"JOB "):
        return hp(data)
    text = data.decode(errors="replace").replace("\r\n", "\n")
    for sign, reader in [
        ("Profiling Report", prof), ('"cost_centres"', prof_json),
        ("bytes allocated in the heap", statistics), ("<<ghc:", one_line),
        ('"num_GCs"', machine_readable), ("aximum resident set", os_time),
        ("# Overhead", native_table), ("symbol name", native_table),
        (" cpu-clock:u:", perf_script), ("MAIN.MAIN;", folded),
        ("Retainer Profiling:", lambda _: {"time_profile.ticks": None}),
    ]:
        if sign in text:
            return reader(text)
    return None


def ghc_events(path):
    """The censuses, markers and GC count by `ghc-events show`, or None."""
    censuses, markers, collections = [], [], 0
    pattern = re.compile(
        rb" *(\d+): (?:cap \d+: )?(?:(start heap prof sample)"
        rb"|heap prof sample \d+, residency (\d+)"
        rb"|marker: (.*)|(GC stats))")
    with subprocess.Popen(["ghc-events", "show", path], stdout=subprocess.PIPE,
                          stderr=subprocess.DEVNULL) as tool:
        for match in filter(None, map(pattern.match, tool.stdout)):
            time, start, size, marker, collection = match.groups()
            if start:
                censuses.append([int(time) / 1e9, 0])
            elif size:
                censuses[-1][1] += int(size)
            elif collection:
                collections += 1
            else:
                markers.append((int(time) / 1e9, marker.decode()))
    return None if tool.returncode else (censuses, markers, collections)
