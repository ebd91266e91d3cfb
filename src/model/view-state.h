// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "model/document.h"
#include "model/scene.h"

#include <math.h>

// The one owner of what is open, asked for and selected. Views observe it and never call each
// other.
//
//   "changed" (TsAspect)       the scene, the viewport or the notes changed
//   "hovered"                  the pointer moved over a chart
//   "note-requested" (index)   the user wants to edit a note, or with TS_NONE to write one
//   "match-requested" (step)   on to the next (1) or previous (-1) match; TRUE when handled
//
// Each TsOption is also a boolean property.
#define TS_TYPE_VIEW_STATE (ts_view_state_get_type())
G_DECLARE_FINAL_TYPE(TsViewState, ts_view_state, TS, VIEW_STATE, GObject)

typedef enum {
  TS_OPTION_GAUGES = 1,    // "gauges"
  TS_OPTION_OWN_SCALES,    // "own-scales"
  TS_OPTION_OVERLAY,       // "overlay"
  TS_OPTION_RELATIVE_TIME, // "relative-time"
  TS_N_OPTIONS,
} TsOption;

// Seconds on the main run's axis.
typedef struct {
  double from, to;
} TsInterval;

#define TS_WHOLE_RUN ((TsInterval){-INFINITY, INFINITY})

typedef struct {
  double time; // NAN when the pointer is on no chart
  char *key;   // of the layer under it, or NULL
} TsHover;

TsViewState *ts_view_state_new(void);

// Either can be NULL. Without `keep_view`, the query, viewport and selection start afresh.
void ts_view_state_set_documents(TsViewState *self, TsDocument *run, TsDocument *baseline,
                                 gboolean keep_view);
TsDocument *ts_view_state_get_document(TsViewState *self, TsSide side);
// NULL when no run is open.
TsNotes *ts_view_state_get_notes(TsViewState *self, TsSide side);

// The latest finished scene, never NULL. Changes are computed off the main thread and reach it
// with the next "changed".
TsScene *ts_view_state_get_scene(TsViewState *self);
gboolean ts_view_state_is_settled(TsViewState *self);

const TsQuery *ts_view_state_get_query(TsViewState *self);
// Changes made to the result before the main loop next runs take effect together.
TsQuery *ts_view_state_edit_query(TsViewState *self);
void ts_view_state_set_range(TsViewState *self, TsInterval range);
gboolean ts_view_state_has_range(TsViewState *self);
void ts_view_state_set_clock(TsViewState *self, TsClock clock);
// NULL or "" ends the search.
void ts_view_state_set_search(TsViewState *self, const char *pattern, gboolean is_regex);
void ts_view_state_request_match(TsViewState *self, int step);

// Takes over `choice`. NULL selects nothing.
void ts_view_state_choose(TsViewState *self, TsChoice *choice);
// The latest choice, which the scene may not show yet.
const TsChoice *ts_view_state_get_choice(TsViewState *self);

TsInterval ts_view_state_get_visible(TsViewState *self);
void ts_view_state_set_visible(TsViewState *self, TsInterval visible);
gboolean ts_view_state_get_option(TsViewState *self, TsOption option);

// What the flame graph shows: a node of the main run's tree, weighted by a cost.
typedef struct {
  TsCost weight;
  guint32 root;
} TsFlameFocus;

// The weight is one that the scene has, as far as it has any.
TsFlameFocus ts_view_state_get_flame(TsViewState *self);
void ts_view_state_set_flame(TsViewState *self, TsFlameFocus flame);

const TsHover *ts_view_state_get_hover(TsViewState *self);
void ts_view_state_set_hover(TsViewState *self, double time, const char *key);
// The moment last clicked or stepped to, or NAN.
double ts_view_state_get_pin(TsViewState *self);
void ts_view_state_set_pin(TsViewState *self, double time);
void ts_view_state_request_note(TsViewState *self, guint32 index);
