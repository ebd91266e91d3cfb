// SPDX-License-Identifier: BSD-3-Clause

#include "formats/rts-summary.h"

#include <glib/gi18n.h>
#include <math.h>

#define MIB (1 << 20)

static gint64 count_of(const TsStatLine *line, TsStat stat) {
  return line->has[stat] ? line->figures[stat].count : -1;
}

static double value_of(const TsStatLine *line, TsStat stat) {
  return line->has[stat] ? line->figures[stat].value : -1;
}

gboolean ts_rts_summary_has(const TsRtsSummary *summary, const TsStatLine *line) {
  gint64 generation = count_of(line, TS_STAT_GENERATION);
  if (generation >= TS_MAX_GENERATIONS)
    return FALSE;
  const TsStatLine *known = generation < 0 ? &summary->run : &summary->generations[generation];
  for (guint stat = 0; stat < TS_N_STATS; stat++)
    if (stat != TS_STAT_GENERATION && line->has[stat] && known->has[stat])
      return TRUE;
  return FALSE;
}

void ts_rts_summary_add(TsRtsSummary *summary, const TsStatLine *line) {
  gint64 generation = count_of(line, TS_STAT_GENERATION);
  if (generation >= TS_MAX_GENERATIONS)
    return;
  summary->n_generations = MAX(summary->n_generations, generation + 1);
  TsStatLine *known = generation < 0 ? &summary->run : &summary->generations[generation];
  for (guint stat = 0; stat < TS_N_STATS; stat++)
    if (line->has[stat]) {
      known->has[stat] = TRUE;
      known->figures[stat] = line->figures[stat];
    }
}

static gint64 bytes_of(const TsStatLine *line, TsStat exact, TsStat in_mib) {
  if (line->has[exact] || !line->has[in_mib])
    return count_of(line, exact);
  return ts_count_scale(count_of(line, in_mib), MIB);
}

static void store_memory(const TsStatLine *line, TsReport *report) {
  TsRtsStats *rts = &report->run->rts;
  rts->allocated_bytes = count_of(line, TS_STAT_ALLOCATED);
  rts->copied_bytes = count_of(line, TS_STAT_COPIED);
  if (line->has[TS_STAT_COPIED] && line->has[TS_STAT_COPIED_UNSCAVENGED])
    rts->copied_bytes = ts_count_add(rts->copied_bytes, count_of(line, TS_STAT_COPIED_UNSCAVENGED));
  rts->max_residency_bytes = count_of(line, TS_STAT_MAX_RESIDENCY);
  rts->avg_residency_bytes = count_of(line, TS_STAT_AVG_RESIDENCY);
  rts->slop_bytes = count_of(line, TS_STAT_SLOP);
  rts->fragmentation_bytes = bytes_of(line, TS_STAT_FRAGMENTATION_BYTES, TS_STAT_FRAGMENTATION_MIB);
  gboolean says_mb = line->has[TS_STAT_TOTAL_MB];
  rts->total_memory_bytes =
      bytes_of(line, TS_STAT_TOTAL_BYTES, says_mb ? TS_STAT_TOTAL_MB : TS_STAT_TOTAL_MIB);
  // The true total holds the nursery too, so it is always more than the residency.
  if (says_mb && rts->max_residency_bytes >= 0 &&
      count_of(line, TS_STAT_TOTAL_MB) == rts->max_residency_bytes / MIB) {
    rts->total_memory_bytes = -1;
    ts_run_warn(report->run,
                _("%s gives the maximum residency as the total memory in use, a fault of GHC 8.6 "
                  "and 8.8, so the total is left out. +RTS -t prints the right one."),
                report->name);
  }
}

static gboolean all_generations_have(const TsRtsSummary *summary, TsStat stat) {
  for (guint i = 0; i < summary->n_generations; i++)
    if (!summary->generations[i].has[stat])
      return FALSE;
  return TRUE;
}

// A text that stops among the generations, or starts there, must not give their sum as the whole.
static gboolean has_every_generation(const TsRtsSummary *summary) {
  guint count = summary->n_generations;
  if (count == 0 || !all_generations_have(summary, TS_STAT_GEN_COLLECTIONS))
    return FALSE;
  const TsStatLine *run = &summary->run;
  gboolean times_follow = run->has[TS_STAT_INIT] && !run->has[TS_STAT_COLLECTIONS];
  gint64 major = count_of(&summary->generations[count - 1], TS_STAT_GEN_COLLECTIONS);
  return times_follow || (count > 1 && major == count_of(run, TS_STAT_SAMPLES));
}

static gint64 sum_generations(const TsRtsSummary *summary, TsStat stat) {
  gint64 sum = 0;
  for (guint i = 0; i < summary->n_generations; i++)
    sum = ts_count_add(sum, summary->generations[i].figures[stat].count);
  return all_generations_have(summary, stat) ? sum : -1;
}

static void store_collections(const TsRtsSummary *summary, TsRtsStats *rts) {
  rts->collections = count_of(&summary->run, TS_STAT_COLLECTIONS);
  rts->major_collections = rts->residency_samples = count_of(&summary->run, TS_STAT_SAMPLES);
  if (!has_every_generation(summary))
    return;
  const TsStatLine *oldest = &summary->generations[summary->n_generations - 1];
  if (rts->collections < 0)
    rts->collections = sum_generations(summary, TS_STAT_GEN_COLLECTIONS);
  rts->major_collections = count_of(oldest, TS_STAT_GEN_COLLECTIONS);
  rts->parallel_collections = sum_generations(summary, TS_STAT_GEN_PARALLEL);
  if (all_generations_have(summary, TS_STAT_GEN_CPU)) {
    rts->major_cpu = value_of(oldest, TS_STAT_GEN_CPU);
    rts->minor_cpu = 0;
    for (const TsStatLine *younger = summary->generations; younger < oldest; younger++)
      rts->minor_cpu += value_of(younger, TS_STAT_GEN_CPU);
  }
  if (all_generations_have(summary, TS_STAT_GEN_MAX_PAUSE))
    for (const TsStatLine *each = summary->generations; each <= oldest; each++)
      rts->max_pause = MAX(rts->max_pause, value_of(each, TS_STAT_GEN_MAX_PAUSE));
}

// `clock` is 0 for CPU time and 1 for elapsed time.
static void store_phases(const TsStatLine *line, guint clock, double *phases) {
  static const TsStat stats[TS_N_PHASES] = {TS_STAT_INIT, TS_STAT_MUT,  TS_STAT_GC,
                                            TS_STAT_PROF, TS_STAT_EXIT, TS_STAT_TOTAL};
  for (guint phase = 0; phase < TS_N_PHASES; phase++)
    phases[phase] = value_of(line, stats[phase] + clock);
  if (phases[TS_PHASE_PROF] >= 0)
    phases[TS_PHASE_PROF] += line->figures[TS_STAT_RP + clock].value;
}

// GHC 7.2 counts profiling in its GC line and takes it from MUT. It shows in the generations, which
// have their modern form and add up to the GC line alone instead of to both.
static void correct_ghc_7_2(const TsStatLine *line, TsReport *report) {
  TsRtsStats *rts = &report->run->rts;
  const double rounding = 0.02;
  if (line->figures[TS_STAT_GC].decimals != 2 || rts->max_pause < 0 ||
      rts->cpu[TS_PHASE_PROF] < 3 * rounding ||
      fabs(rts->minor_cpu + rts->major_cpu - rts->cpu[TS_PHASE_GC]) > rounding)
    return;
  double *clocks[] = {rts->cpu, rts->elapsed};
  for (gsize i = 0; i < G_N_ELEMENTS(clocks); i++) {
    double moved = CLAMP(clocks[i][TS_PHASE_PROF], 0, MAX(clocks[i][TS_PHASE_GC], 0));
    clocks[i][TS_PHASE_GC] -= moved;
    clocks[i][TS_PHASE_MUT] += clocks[i][TS_PHASE_MUT] >= 0 ? moved : 0;
  }
  ts_run_warn(report->run,
              _("%s counts profiling time as GC time and takes it from the program's, as GHC 7.2 "
                "does. Both times were corrected."),
              report->name);
}

static double percent_of(const TsStatLine *line, TsStat percent, TsStat fraction) {
  return line->has[fraction] ? 100 * value_of(line, fraction) : value_of(line, percent);
}

void ts_rts_summary_store(const TsRtsSummary *summary, TsReport *report) {
  const TsStatLine *line = &summary->run;
  TsRun *run = report->run;
  TsRtsStats *rts = &run->rts;
  rts->present = TRUE;
  store_memory(line, report);
  store_collections(summary, rts);
  store_phases(line, 0, rts->cpu);
  store_phases(line, 1, rts->elapsed);
  correct_ghc_7_2(line, report);
  rts->printed_gc_percent = percent_of(line, TS_STAT_GC_PERCENT, TS_STAT_GC_FRACTION);
  rts->printed_productivity = percent_of(line, TS_STAT_PRODUCTIVITY, TS_STAT_PRODUCTIVITY_FRACTION);
  run->profiled |= line->has[TS_STAT_RP] || line->has[TS_STAT_PROF];
  if (line->has[TS_STAT_CAPABILITIES])
    run->capabilities = MIN(count_of(line, TS_STAT_CAPABILITIES), G_MAXINT);
}
