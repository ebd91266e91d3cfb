// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "core/tree.h"

typedef enum {
  TS_CLOCK_MUTATOR, // the .hp file's: CPU time outside collection and profiling
  TS_CLOCK_ELAPSED, // the eventlog's
  TS_N_CLOCKS,
} TsClock;

// The values are the eventlog's.
typedef enum {
  TS_BREAKDOWN_UNKNOWN,
  TS_BREAKDOWN_COST_CENTRE,
  TS_BREAKDOWN_MODULE,
  TS_BREAKDOWN_DESCRIPTION,
  TS_BREAKDOWN_TYPE,
  TS_BREAKDOWN_RETAINER,
  TS_BREAKDOWN_BIOGRAPHY,
  TS_BREAKDOWN_CLOSURE_TYPE,
  TS_BREAKDOWN_INFO_TABLE,
  TS_BREAKDOWN_ERA,
  TS_N_BREAKDOWNS,
} TsBreakdown;

const char *ts_breakdown_flag(TsBreakdown breakdown); // "-hc"
gboolean ts_breakdown_needs_profiling(TsBreakdown breakdown);
const char *ts_breakdown_id(TsBreakdown breakdown);    // "cost-centre"
const char *ts_breakdown_title(TsBreakdown breakdown); // "heap by cost centre", translated
const char *ts_clock_id(TsClock clock);                // "mutator"
const char *ts_clock_title(TsClock clock);             // "Mutator CPU time", translated

typedef struct {
  const char *table, *type, *label, *module, *source;
  guint closure_type; // the number in ClosureTypes.h
} TsInfoTable;

typedef struct {
  const char *label; // as the file has it; an eventlog's stack is written inner/…/outer
  guint32 id;        // the (n) of an -hc or -hr label, or TS_NONE
  // The full stack from an eventlog, innermost first and without MAIN. NULL when unknown.
  const TsCostCentre *const *stack;
  guint32 depth;
  const TsInfoTable *info; // NULL without an entry
} TsBand;

// Each band occurs at most once, in no order; one that is absent holds 0 bytes.
typedef struct {
  const guint32 *bands;
  const guint64 *bytes;
  guint64 total; // at most G_MAXINT64
  guint32 count;
} TsCensus;

typedef struct {
  TsBreakdown breakdown;
  gboolean filtered; // a flag such as -hbdrag left out part of the heap
  gboolean finished; // FALSE for a run that was killed or is still going
  TsBand *bands;
  guint32 n_bands;
  TsCensus *censuses; // real ones only, possibly none
  guint32 n_censuses;
  double *times[TS_N_CLOCKS]; // of each census, never decreasing; NULL on a clock not known
  TsClock clock;              // the default
  // References (GBytes) to all that bands and censuses point into. Successive heaps of a growing
  // file share them.
  GPtrArray *storage;
} TsHeap;

TsHeap *ts_heap_new(void);
TsHeap *ts_heap_ref(TsHeap *heap);
void ts_heap_unref(TsHeap *heap);
// Takes over `owner`, and releases it with the heap.
void ts_heap_keep(TsHeap *heap, gpointer owner, GDestroyNotify release);

// The index of the first of `count` ascending times that is at least `time`, or `count`.
guint32 ts_times_search(const double *times, guint32 count, double time);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsHeap, ts_heap_unref)
