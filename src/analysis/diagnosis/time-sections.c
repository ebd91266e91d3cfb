// SPDX-License-Identifier: BSD-3-Clause

#include "analysis/diagnosis/section.h"
#include "analysis/diagnosis/time-split.h"
#include "core/units.h"

#include <glib/gi18n.h>
#include <math.h>

// Percentage points by which GHC's figure and ours can differ through rounding alone.
#define SAME_PERCENT 1.0

static void remark_on_printed(TsSection *section, const TsRtsStats *rts, const TsTimeSplit *split) {
  const double *percent = split->percent;
  double productivity = rts->printed_productivity;
  double profiling = percent[TS_PHASE_PROF] + percent[TS_PART_OTHER];
  if (rts->printed_gc_percent == 0 && percent[TS_PHASE_GC] >= SAME_PERCENT)
    ts_section_remark(section,
                      _("GHC prints “%%GC time” as %s because, since 8.6, it divides whole numbers "
                        "and loses the fraction."),
                      ts_percent(0).text);
  if (productivity < 0 || profiling < SAME_PERCENT)
    return;
  if (productivity - percent[TS_PHASE_MUT] > profiling / 2)
    ts_section_remark(section,
                      percent[TS_PHASE_PROF] > 0
                          ? _("GHC’s “Productivity” of %s is higher because it counts the time "
                              "spent on profiling as useful work.")
                          : _("GHC’s “Productivity” of %s is higher because it includes the time "
                              "that is not itemised."),
                      ts_percent(productivity).text);
  else
    ts_section_remark(section,
                      percent[TS_PHASE_PROF] > 0
                          ? _("GHC’s GC and productivity figures both leave out the profiler’s own "
                              "%s, so they do not add up.")
                          : _("GHC’s GC and productivity figures both leave out %s, which is "
                              "usually the profiler’s own time."),
                      ts_percent(profiling).text);
}

static void add_time_bar(GPtrArray *sections, const TsSetup *setup) {
  static const struct {
    TsPhase phase;
    const char *term;
  } parts[] = {{TS_PHASE_MUT, "rts.mut_s"},   {TS_PHASE_GC, "rts.gc_s"},
               {TS_PHASE_PROF, "rts.prof_s"}, {TS_PHASE_INIT, "rts.init_s"},
               {TS_PHASE_EXIT, "rts.exit_s"}, {TS_PART_OTHER, "rts.other_s"}};
  TsTimeSplit split = ts_time_split(&setup->run->rts);
  if (!split.known)
    return;
  TsSection *section = ts_section_add(
      sections, "time", split.is_elapsed ? _("Elapsed time") : _("Time"), TS_SECTION_PARTS);
  for (guint i = 0; i < G_N_ELEMENTS(parts); i++) {
    TsPhase phase = parts[i].phase;
    if (split.seconds[phase] == 0 && split.percent[phase] == 0)
      continue;
    TsFact *fact =
        ts_section_add_fact(section, parts[i].term, ts_percent(split.percent[phase]).text);
    fact->amount = split.percent[phase];
    if (split.total > 0)
      fact->detail = g_strdup(ts_seconds(split.seconds[phase]).text);
  }
  remark_on_printed(section, &setup->run->rts, &split);
  if (setup->heap_profiled)
    ts_section_remark(section,
                      split.seconds[TS_PHASE_PROF] > 0
                          ? _("Each census forces a major collection, so a run without -h spends "
                              "less in GC.")
                          : _("GC includes the heap censuses here, so a run without -h spends less "
                              "in it."));
  if (section->remarks->len > 0)
    ts_section_cite(section, TS_CITE_STATS);
}

static void add_seconds(TsSection *section, const char *term, double seconds, const char *source) {
  if (seconds < 0)
    return;
  TsFact *fact = ts_section_add_fact(section, term, ts_seconds(seconds).text);
  fact->amount = seconds;
  fact->detail = g_strdup(source);
}

static void add_clocks(GPtrArray *sections, const TsRun *run) {
  double cpu = ts_total_time(run->rts.cpu), elapsed = ts_total_time(run->rts.elapsed);
  const char *source = ts_rts_source(&run->rts);
  if ((cpu < 0 || elapsed < 0) && run->os.elapsed >= 0) {
    cpu = run->os.user < 0 ? -1 : run->os.user + MAX(0, run->os.system);
    elapsed = run->os.elapsed;
    source = _("operating system");
  }
  TsSection *section = ts_section_add(sections, "clocks", _("CPU and elapsed"), TS_SECTION_BARS);
  add_seconds(section, "rts.total_s", cpu, source);
  add_seconds(section, "os.elapsed_s", elapsed, source);
  if (cpu < 0 || elapsed <= 0 || fabs(cpu - elapsed) < MAX(0.05, 0.2 * elapsed))
    return;
  if (cpu < elapsed)
    ts_section_remark(section,
                      _("Only %s of the %s was CPU time. The rest was waiting: for input, a timer "
                        "or a free processor."),
                      ts_seconds(cpu).text, ts_seconds(elapsed).text);
  else
    ts_section_remark(section,
                      _("Threads ran in parallel, so CPU time is %.1f times the elapsed time."),
                      cpu / elapsed);
}

static void add_count(TsSection *section, const char *term, gint64 count) {
  if (count >= 0)
    ts_section_add_fact(section, term, ts_count(count).text);
}

static void add_collections(GPtrArray *sections, const TsRtsStats *rts) {
  const char *source = ts_rts_source(rts);
  TsSection *section =
      ts_section_add(sections, "collections", _("Garbage collection"), TS_SECTION_LIST);
  add_count(section, "rts.collections", rts->collections);
  add_count(section, "rts.major_collections",
            rts->major_collections >= 0 ? rts->major_collections : rts->residency_samples);
  if (rts->max_pause >= 0)
    ts_section_add_fact(section, "rts.max_pause_s", ts_seconds(rts->max_pause).text);
  ts_section_add_bytes(section, "rts.copied_bytes", rts->copied_bytes, source);
  ts_section_add_bytes(section, "rts.slop_bytes", rts->slop_bytes, source);
  if (rts->fragmentation_bytes > 0)
    ts_section_add_bytes(section, "rts.fragmentation_bytes", rts->fragmentation_bytes, source);
}

void ts_add_time_sections(GPtrArray *sections, const TsSetup *setup) {
  add_time_bar(sections, setup);
  add_clocks(sections, setup->run);
  add_collections(sections, &setup->run->rts);
}
