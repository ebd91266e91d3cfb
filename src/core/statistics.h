// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <glib.h>

// In both structs a negative number means that the figure was not reported.

typedef enum {
  TS_PHASE_INIT,
  TS_PHASE_MUT,
  TS_PHASE_GC,
  TS_PHASE_PROF, // RP + PROF
  TS_PHASE_EXIT,
  TS_PHASE_TOTAL,
  TS_N_PHASES,
} TsPhase;

typedef struct {
  gboolean present;
  gboolean from_events; // derived from an eventlog, not printed by the runtime
  gint64 allocated_bytes, copied_bytes, max_residency_bytes, avg_residency_bytes, slop_bytes;
  gint64 total_memory_bytes, fragmentation_bytes;
  gint64 collections, major_collections, parallel_collections, residency_samples;
  double cpu[TS_N_PHASES], elapsed[TS_N_PHASES];
  double minor_cpu, major_cpu, max_pause;
  double printed_gc_percent, printed_productivity; // GHC's own, which can mislead
} TsRtsStats;

typedef struct {
  gboolean present;
  gint64 max_rss_bytes;
  double elapsed, user, system;
} TsOsStats;
