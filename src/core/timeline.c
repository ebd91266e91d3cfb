// SPDX-License-Identifier: BSD-3-Clause

#include "core/timeline.h"

TsTimeline *ts_timeline_new(void) {
  TsTimeline *timeline = g_atomic_rc_box_new0(TsTimeline);
  timeline->strings = ts_strings_new();
  for (guint gauge = 0; gauge < TS_N_GAUGES; gauge++)
    timeline->gauges[gauge] = g_array_new(FALSE, FALSE, sizeof(TsReading));
  timeline->pauses = g_array_new(FALSE, FALSE, sizeof(TsPause));
  timeline->markers = g_array_new(FALSE, FALSE, sizeof(TsMarker));
  timeline->messages = g_array_new(FALSE, FALSE, sizeof(TsMarker));
  timeline->samples = g_array_new(FALSE, FALSE, sizeof(TsTimeSample));
  return timeline;
}

TsTimeline *ts_timeline_ref(TsTimeline *timeline) {
  return g_atomic_rc_box_acquire(timeline);
}

static void clear_timeline(gpointer data) {
  TsTimeline *timeline = data;
  ts_strings_unref(timeline->strings);
  for (guint gauge = 0; gauge < TS_N_GAUGES; gauge++)
    g_array_unref(timeline->gauges[gauge]);
  g_array_unref(timeline->pauses);
  g_array_unref(timeline->markers);
  g_array_unref(timeline->messages);
  g_array_unref(timeline->samples);
  g_clear_pointer(&timeline->sample_tree, ts_tree_unref);
  g_datalist_clear(&timeline->indexes);
}

void ts_timeline_unref(TsTimeline *timeline) {
  g_atomic_rc_box_release_full(timeline, clear_timeline);
}
