// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "analysis/query.h"

// A band, or several bands shown as one.
typedef struct {
  const char *name, *context, *source; // the last two can be NULL
  const char *key;                     // unique in the slice, and the same in other slices and runs
  const guint32 *bands;                // largest first, over the whole run
  guint32 n_bands;
  guint32 layer; // where it is drawn, possibly as part of "other"
  TsFigures figures;
} TsGroup;

// One area of the chart.
typedef struct {
  guint32 group; // TS_NONE for "other"
  const char *name, *context, *key;
  TsFigures figures;
} TsLayer;

// The answer to a query, for a profile with a heap. Immutable, and shared between threads.
typedef struct {
  TsProfile *profile;
  TsQuery *query;            // with its clock and grouping resolved
  const char *grouping_note; // why a grouping was chosen for the user, or what it lacks; or NULL
  const double *times;       // of every census, on the query's clock
  guint32 n_censuses;
  guint32 first, end; // the censuses in the query's range; possibly none

  TsGroup *groups; // in the query's order
  guint32 n_groups;
  guint32 *group_of_band; // TS_NONE for a band that is left out
  TsLayer *layers;        // bottom first, with "other" last
  guint32 n_layers;

  // These cover the whole run, whatever the range.
  guint64 *values; // [census * n_layers + layer]
  guint64 *totals; // the sum of the layers
  TsFigures total; // of `totals`, over the range

  GData *indexes; // built on demand for drawing, and freed with the slice
} TsSlice;

// Fails only on a bad pattern.
TsSlice *ts_slice_new(TsProfile *profile, const TsQuery *query, GError **error);
TsSlice *ts_slice_ref(TsSlice *slice);
void ts_slice_unref(TsSlice *slice);

// The census from `first` to before `end` with the highest total, without visiting them all.
// The earliest of equals, and TS_NONE when there are none.
guint32 ts_slice_highest_census(const TsSlice *slice, guint32 first, guint32 end);
// The group with this key, or TS_NONE.
guint32 ts_slice_find_group(const TsSlice *slice, const char *key);
// TS_SPARK_POINTS peaks for each group, in equal steps of the range, each as 0 to 255 of the
// group's own peak.
#define TS_SPARK_POINTS 40
guint8 *ts_slice_sparklines(const TsSlice *slice);

// Drill-down steps. `group` is TS_NONE for "other".
void ts_query_open_group(TsQuery *query, const TsSlice *slice, guint32 group);
void ts_query_hide_group(TsQuery *query, const TsSlice *slice, guint32 group);
// Keeps the bands of a subtree, and splits them by the node's children.
void ts_query_open_node(TsQuery *query, const TsProfile *profile, guint32 node);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsSlice, ts_slice_unref)
