// SPDX-License-Identifier: BSD-3-Clause

#include "formats/merge-heap.h"

#include "core/command.h"
#include "core/units.h"
#include "formats/pairing.h"

#include <glib/gi18n.h>
#include <math.h>

static void explain_no_bands(TsRun *run, const char *name) {
  if (run->heap->filtered)
    ts_run_warn(run,
                _("Every census in %s is empty: nothing on the heap matched the run’s filter. "
                  "Check the names in its +RTS -h flags."),
                name);
  else
    ts_run_warn(run,
                _("Every census in %s is empty. Before GHC 8.10, only the .hp file has the bands "
                  "of -hr and -hb."),
                name);
}

static void explain_no_censuses(TsRun *run, const char *name) {
  if (run->heap->finished)
    ts_run_warn(run,
                _("%s has no censuses: the run was shorter than the interval between them. Run it "
                  "again with a shorter one, such as +RTS -i0.001, or with more work to do."),
                name);
  else if (run->heap->breakdown == TS_BREAKDOWN_BIOGRAPHY)
    ts_run_warn(run,
                _("%s has no censuses: -hb writes them all at exit, and the program was killed or "
                  "is still running. Let it finish."),
                name);
  else
    ts_run_warn(run,
                _("%s has no censuses: the program was killed or is still running, and has not "
                  "written one. Let it run longer, or use a shorter interval, such as +RTS "
                  "-i0.001."),
                name);
}

static void share_storage(TsHeap *heap, const TsHeap *other) {
  for (guint i = 0; i < other->storage->len; i++)
    g_ptr_array_add(heap->storage, g_bytes_ref(other->storage->pdata[i]));
}

// Parts outlive the runs made from them, so a run changes only its own copy of a heap.
static TsHeap *own_heap(TsRun *run) {
  g_autoptr(TsHeap) shared = run->heap;
  TsHeap *heap = run->heap = ts_heap_new();
  GPtrArray *storage = heap->storage;
  *heap = *shared;
  heap->storage = storage;
  share_storage(heap, shared);
  heap->bands = g_memdup2(shared->bands, shared->n_bands * sizeof(TsBand));
  heap->censuses = g_memdup2(shared->censuses, shared->n_censuses * sizeof(TsCensus));
  for (guint clock = 0; clock < TS_N_CLOCKS; clock++)
    heap->times[clock] =
        g_memdup2(shared->times[clock], MAX(shared->n_censuses, 1) * sizeof(double));
  return heap;
}

static void lend_info_tables(TsHeap *heap, const TsLogNames *names) {
  ts_log_names_share(names, heap);
  for (guint32 i = 0; i < heap->n_bands; i++)
    heap->bands[i].info = ts_log_names_info_table(names, heap->bands[i].label);
}

static void warn_estimated(TsRun *run, const char *name, guint32 unpaired) {
  ts_run_warn(run,
              ngettext("%s of the %s censuses has no match in %s. Its bytes are exact, but its "
                       "elapsed time is an estimate.",
                       "%s of the %s censuses have no match in %s. Their bytes are exact, but "
                       "their elapsed times are estimates.",
                       unpaired),
              ts_count(unpaired).text, ts_count(run->heap->n_censuses).text, name);
}

// FALSE when the clocks stay apart.
static gboolean lend_censuses(TsRun *run, const TsPart *log) {
  const TsHeap *theirs = log->run->heap;
  g_autoptr(GArray) pairs = ts_pair_censuses(run->heap, theirs, ts_eventlog_is_damaged(log->log));
  if (pairs->len == 0)
    return FALSE;
  share_storage(run->heap, theirs);
  if (theirs->breakdown == TS_BREAKDOWN_COST_CENTRE)
    ts_pairs_lend_stacks(pairs, run->heap, theirs);
  if (!ts_eventlog_has_census_times(log->log))
    return FALSE;
  ts_pairs_lend_times(pairs, run->heap, theirs,
                      theirs->finished ? log->run->timeline->end : INFINITY);
  if (pairs->len < run->heap->n_censuses)
    warn_estimated(run, log->name, run->heap->n_censuses - pairs->len);
  return TRUE;
}

static void join_log(TsRun *run, const TsPart *hp, const TsPart *log) {
  TsHeap *heap = own_heap(run);
  const TsHeap *theirs = log->run->heap;
  gboolean same_run = ts_parts_conflict(hp, log) == TS_CONFLICT_NONE;
  if (same_run && theirs && theirs->breakdown != TS_BREAKDOWN_UNKNOWN) {
    heap->breakdown = theirs->breakdown;
    heap->filtered |= theirs->filtered;
  }
  if (same_run && heap->breakdown == TS_BREAKDOWN_INFO_TABLE)
    lend_info_tables(heap, ts_eventlog_names(log->log));
  if (!(same_run && theirs && lend_censuses(run, log)) && heap->n_censuses > 0)
    ts_run_warn(run,
                _("No census of %s has a time in %s, so their clocks are kept apart: markers, "
                  "collections and memory readings cannot be placed on the heap chart."),
                hp->name, log->name);
}

// A .hp that was cut short must not hide the censuses that the log still has.
static gboolean log_has_more(const TsPart *hp, const TsPart *log, gboolean keep_hp) {
  const TsHeap *ours = hp->run->heap;
  const TsHeap *theirs = log ? log->run->heap : NULL;
  if (!theirs || keep_hp || theirs->n_censuses <= ours->n_censuses)
    return FALSE;
  if (ours->n_censuses == 0)
    return TRUE;
  g_autoptr(GArray) pairs = ts_pair_censuses(ours, theirs, FALSE);
  return pairs->len > 0;
}

// The .hp of an unprofiled build has no flags, but the statistics may.
static void take_breakdown_from_flags(TsRun *run) {
  g_autoptr(TsCommand) command = ts_command_parse(run->command);
  gboolean filtered = FALSE;
  TsBreakdown breakdown = ts_command_breakdown(command, run->profiled, &filtered);
  if (breakdown != TS_BREAKDOWN_UNKNOWN)
    own_heap(run)->breakdown = breakdown;
}

void ts_merge_heaps(TsRun *run, const TsPart *hp, const TsPart *log, gboolean keep_hp) {
  const TsPart *base = hp && !log_has_more(hp, log, keep_hp) ? hp : log;
  if (!base || !base->run->heap)
    return;
  run->heap = ts_heap_ref(base->run->heap);
  if (base == hp && log)
    join_log(run, hp, log);
  if (base == log && hp)
    ts_run_warn(run, _("%s has fewer censuses than %s, so those of the eventlog are shown."),
                hp->name, log->name);
  if (base == log && run->heap->n_censuses > 0 && !ts_eventlog_has_census_times(log->log))
    ts_run_warn(run,
                _("%s has its censuses in order, but not their true times: with a biographical "
                  "flag they are all written at exit. The run’s .hp file has the times."),
                log->name);
  if (run->heap->breakdown == TS_BREAKDOWN_UNKNOWN && !run->mixed)
    take_breakdown_from_flags(run);
  run->profiled |= ts_breakdown_needs_profiling(run->heap->breakdown);
  if (run->heap->n_censuses > 0 && run->heap->n_bands == 0 && (run->heap->filtered || base == log))
    explain_no_bands(run, base->name);
  if (run->heap->n_censuses == 0 && !(base == log && ts_eventlog_is_damaged(log->log)))
    explain_no_censuses(run, base->name);
}
