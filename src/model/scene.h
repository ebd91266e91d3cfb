// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "analysis/comparison.h"
#include "analysis/costs.h"
#include "analysis/search.h"
#include "model/choice.h"

typedef enum {
  TS_SIDE_RUN,
  TS_SIDE_BASELINE,
  TS_N_SIDES
} TsSide;

// What has changed, in the view state's "changed" signal.
typedef enum {
  TS_ASPECT_DOCUMENT = 1 << 0, // another run, as opposed to more of the same one
  TS_ASPECT_PROFILE = 1 << 1,
  TS_ASPECT_SLICE = 1 << 2,
  TS_ASPECT_SEARCH = 1 << 3,
  TS_ASPECT_CHOICE = 1 << 4,
  TS_ASPECT_VIEWPORT = 1 << 5, // the visible time, or an option of the chart
  TS_ASPECT_NOTES = 1 << 6,
  TS_ASPECT_FLAME = 1 << 7,
} TsAspect;

// One run under the current query. Whatever the run has no data for is NULL.
typedef struct {
  TsDiagnosis *diagnosis;
  TsProfile *profile;
  TsSlice *slice;
  TsCosts *costs;
  TsHighlight *highlight; // of the choice, or else of the search
  double time_scale;      // this run's seconds for each of the main run's on the shared axis
} TsSideScene;

typedef struct {
  TsDiagnosis *diagnoses[TS_N_SIDES];
  TsQuery *query;
  gboolean relative_time;
  char *search; // NULL for none
  gboolean search_is_regex;
  TsChoice *choice;
  TsAspect stale;
} TsSceneRequest;

// All that the views show at one moment, computed together so that they always agree. Immutable,
// and shared between threads.
typedef struct {
  TsSideScene sides[TS_N_SIDES];
  TsComparison *comparison;
  TsMatches *matches;
  char *search_error;
  TsChoice *choice;
  guint8 *marked_nodes; // the choice, in the main run's tree
  TsAspect changed;
} TsScene;

// Takes from `previous` all that the request leaves fresh. An empty request gives an empty scene.
TsScene *ts_scene_new(const TsSceneRequest *request, const TsScene *previous, GError **error);
TsScene *ts_scene_ref(TsScene *scene);
void ts_scene_unref(TsScene *scene);

gboolean ts_scene_has_chart(const TsScene *scene);
// The findings on show: those of the comparison, or else the run's. NULL for an empty scene.
const GPtrArray *ts_scene_findings(const TsScene *scene);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsScene, ts_scene_unref)
