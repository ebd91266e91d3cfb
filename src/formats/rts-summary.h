// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "formats/report-reader.h"

// One summary by the runtime, in any of its spellings: -s, -t, or -t --machine-readable.

// Its figures as printed.
typedef enum {
  TS_STAT_NONE,
  TS_STAT_ALLOCATED,
  TS_STAT_COPIED,
  TS_STAT_COPIED_UNSCAVENGED,
  TS_STAT_MAX_RESIDENCY,
  TS_STAT_AVG_RESIDENCY,
  TS_STAT_SAMPLES,
  TS_STAT_SLOP,
  TS_STAT_TOTAL_BYTES,
  TS_STAT_TOTAL_MIB,
  TS_STAT_TOTAL_MB, // the same unit, in the spelling that GHC 8.6 and 8.8 get wrong
  TS_STAT_FRAGMENTATION_BYTES,
  TS_STAT_FRAGMENTATION_MIB,
  TS_STAT_COLLECTIONS,
  TS_STAT_CAPABILITIES,
  TS_STAT_GC_PERCENT,
  TS_STAT_PRODUCTIVITY,
  TS_STAT_GC_FRACTION,
  TS_STAT_PRODUCTIVITY_FRACTION,
  // Each elapsed time follows its CPU time.
  TS_STAT_INIT,
  TS_STAT_MUT = TS_STAT_INIT + 2,
  TS_STAT_GC = TS_STAT_MUT + 2,
  TS_STAT_RP = TS_STAT_GC + 2,
  TS_STAT_PROF = TS_STAT_RP + 2,
  TS_STAT_EXIT = TS_STAT_PROF + 2,
  TS_STAT_TOTAL = TS_STAT_EXIT + 2,
  // These are kept for each generation, whose number is the first figure of the line.
  TS_STAT_GENERATION = TS_STAT_TOTAL + 2,
  TS_STAT_GEN_COLLECTIONS,
  TS_STAT_GEN_PARALLEL,
  TS_STAT_GEN_CPU,
  TS_STAT_GEN_MAX_PAUSE,
  TS_N_STATS,
} TsStat;

#define TS_MAX_GENERATIONS 16

// What one line says.
typedef struct {
  gboolean has[TS_N_STATS];
  TsFigure figures[TS_N_STATS];
  gboolean may_repeat; // in one summary, as the keys of --machine-readable do
} TsStatLine;

typedef struct {
  TsStatLine run;
  guint n_generations;
  TsStatLine generations[TS_MAX_GENERATIONS];
} TsRtsSummary;

// Reads the first figures of a summary in `text`, and leaves what follows them. FALSE without any.
gboolean ts_stat_line_take(TsLine *text, TsStatLine *line);

// Whether the summary has one of the line's figures already, so that the line belongs to another.
gboolean ts_rts_summary_has(const TsRtsSummary *summary, const TsStatLine *line);
void ts_rts_summary_add(TsRtsSummary *summary, const TsStatLine *line);
void ts_rts_summary_store(const TsRtsSummary *summary, TsReport *report);
