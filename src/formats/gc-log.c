// SPDX-License-Identifier: BSD-3-Clause

#include "formats/gc-log.h"

gboolean ts_collection_parse(TsLine line, TsCollection *collection) {
  TsMatch match;
  if (!ts_text_ends_with(line, ")") || !ts_text_find(line, "(Gen:") ||
      !ts_match_within(line, "# # # ~ ~ ~ ~ # # (Gen: #)", &match))
    return FALSE;
  *collection = (TsCollection){.allocated = match.figures[0].count,
                               .copied = match.figures[1].count,
                               .live = match.figures[2].count,
                               .elapsed = match.figures[4].value,
                               .total_cpu = match.figures[5].value,
                               .total_elapsed = match.figures[6].value,
                               .generation = match.figures[9].count};
  return TRUE;
}

static const TsCollection *collection_at(const GArray *collections, guint index) {
  return (const TsCollection *)(gconstpointer)collections->data + index;
}

// There are two generations unless +RTS -G says otherwise.
static gint64 find_oldest(const GArray *collections, guint n_generations) {
  gint64 oldest = n_generations > 0 ? n_generations - 1 : 1;
  for (guint i = 0; i < collections->len; i++)
    oldest = MAX(oldest, collection_at(collections, i)->generation);
  return oldest;
}

void ts_gc_log_store(const GArray *collections, guint n_generations, TsRun *run) {
  gint64 oldest = find_oldest(collections, n_generations);
  TsTimeline *timeline = run->timeline = ts_timeline_new();
  for (guint i = 0; i < collections->len; i++) {
    const TsCollection *collection = collection_at(collections, i);
    // Rounding can make a collection seem to start before the last one ended.
    TsPause pause = {MAX(collection->total_elapsed - collection->elapsed, timeline->end),
                     MAX(collection->total_elapsed, timeline->end),
                     collection->generation == oldest};
    g_array_append_val(timeline->pauses, pause);
    timeline->end = pause.end;
    // A minor collection counts all older data as live, dead or not.
    TsReading live = {pause.end, collection->live};
    if (pause.major)
      g_array_append_val(timeline->gauges[TS_GAUGE_LIVE], live);
  }
}

// GC time is left out: most collections are shorter than the rows' rounding, and print as 0.000.
void ts_gc_log_summarise(const GArray *collections, TsRtsStats *stats) {
  gint64 oldest = find_oldest(collections, 0);
  gint64 total_live = 0;
  stats->present = TRUE;
  stats->collections = collections->len;
  stats->allocated_bytes = stats->copied_bytes = stats->major_collections = 0;
  for (guint i = 0; i < collections->len; i++) {
    const TsCollection *collection = collection_at(collections, i);
    stats->allocated_bytes = ts_count_add(stats->allocated_bytes, collection->allocated);
    stats->copied_bytes = ts_count_add(stats->copied_bytes, collection->copied);
    stats->max_pause = MAX(stats->max_pause, collection->elapsed);
    stats->cpu[TS_PHASE_TOTAL] = collection->total_cpu;
    stats->elapsed[TS_PHASE_TOTAL] = collection->total_elapsed;
    if (collection->generation != oldest)
      continue;
    stats->residency_samples = ++stats->major_collections;
    stats->max_residency_bytes = MAX(stats->max_residency_bytes, collection->live);
    total_live = ts_count_add(total_live, collection->live);
    stats->avg_residency_bytes = total_live / stats->major_collections;
  }
}
