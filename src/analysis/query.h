// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "analysis/profile.h"

typedef enum {
  TS_GROUPING_AUTO, // none, unless "other" would then hold most of the heap
  TS_GROUPING_NONE,
  TS_GROUPING_COST_CENTRE,
  TS_GROUPING_NAME,
  TS_GROUPING_MODULE,
  TS_GROUPING_NAMESPACE,
  TS_GROUPING_PACKAGE,
  TS_GROUPING_TYPE,
  TS_GROUPING_KIND,
  TS_GROUPING_SOURCE,
  TS_N_GROUPINGS,
} TsGrouping;

typedef enum {
  TS_SORT_SIZE,
  TS_SORT_GROWTH,
  TS_SORT_VARIATION,
  TS_SORT_NAME,
  TS_N_SORTS
} TsSort;
typedef enum {
  TS_MODE_STACKED,
  TS_MODE_SHARE,
  TS_MODE_LINES,
  TS_N_MODES
} TsMode;

// Ids are the command line's words; titles are translated.
const char *ts_grouping_id(TsGrouping grouping);
const char *ts_grouping_title(TsGrouping grouping);
gboolean ts_grouping_applies(TsGrouping grouping, const TsProfile *profile);
const char *ts_sort_id(TsSort sort);
const char *ts_mode_id(TsMode mode);

// One step of a drill-down. Steps name things by key, so they hold for a reloaded or compared run.
typedef struct TsFocus TsFocus;
const char *ts_focus_title(const TsFocus *focus);

// What the user asks to see. The window and the command line both fill one.
typedef struct {
  TsClock clock;   // falls back to the heap's when it is not known
  double from, to; // the range that figures cover; -INFINITY and INFINITY for the whole run
  TsGrouping grouping;
  TsSort sort;
  TsMode mode;
  guint n_layers;         // bands drawn by name, besides "other"
  char *filter, *exclude; // regular expressions, or NULL
  GPtrArray *focus;       // TsFocus, outermost first; shorten it to go back
  GPtrArray *hidden;      // TsFocus
} TsQuery;

TsQuery *ts_query_new(void);
TsQuery *ts_query_copy(const TsQuery *query);
void ts_query_free(TsQuery *query);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsQuery, ts_query_free)
