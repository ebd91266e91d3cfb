// SPDX-License-Identifier: BSD-3-Clause

#include "model/scene.h"

#define REF_OR_NULL(pointer, ref) ((pointer) ? (ref)(pointer) : NULL)

static double last_time(const TsProfile *profile, TsClock clock) {
  const TsHeap *heap = profile->heap;
  if (!heap || heap->n_censuses == 0)
    return 0;
  return heap->times[heap->times[clock] ? clock : heap->clock][heap->n_censuses - 1];
}

static gboolean compute_side(TsScene *scene, TsSide index, const TsSceneRequest *request,
                             GError **error) {
  TsSideScene *side = &scene->sides[index];
  const TsSlice *leader = index == TS_SIDE_BASELINE ? scene->sides[TS_SIDE_RUN].slice : NULL;
  // The baseline follows the grouping and the clock that were resolved for the main run.
  g_autoptr(TsQuery) query = ts_query_copy(leader ? leader->query : request->query);
  side->time_scale = 1;
  if (leader && request->relative_time) {
    double own = last_time(side->profile, query->clock);
    double main = last_time(leader->profile, query->clock);
    side->time_scale = own > 0 && main > 0 ? own / main : 1;
    query->from *= side->time_scale;
    query->to *= side->time_scale;
  }
  if (side->profile->heap && side->profile->heap->n_censuses > 0) {
    side->slice = ts_slice_new(side->profile, query, error);
    if (!side->slice)
      return FALSE;
  }
  if (side->profile->tree)
    side->costs = ts_costs_new(side->profile, side->slice);
  return TRUE;
}

static gboolean fill_sides(TsScene *scene, const TsSceneRequest *request, const TsScene *previous,
                           GError **error) {
  gboolean stale = request->stale & TS_ASPECT_SLICE;
  for (TsSide index = 0; index < TS_N_SIDES && request->diagnoses[index]; index++) {
    TsSideScene *side = &scene->sides[index];
    side->diagnosis = ts_diagnosis_ref(request->diagnoses[index]);
    side->profile = side->diagnosis->profile;
    if (stale && !compute_side(scene, index, request, error))
      return FALSE;
    if (!stale) {
      side->slice = REF_OR_NULL(previous->sides[index].slice, ts_slice_ref);
      side->costs = REF_OR_NULL(previous->sides[index].costs, ts_costs_ref);
      side->time_scale = previous->sides[index].time_scale;
    }
  }
  const TsSideScene *before = &scene->sides[TS_SIDE_BASELINE];
  const TsSideScene *after = &scene->sides[TS_SIDE_RUN];
  if (before->diagnosis)
    scene->comparison =
        stale ? ts_comparison_new(before->diagnosis, before->slice, after->diagnosis, after->slice)
              : ts_comparison_ref(previous->comparison);
  return TRUE;
}

static void fill_matches(TsScene *scene, const TsSceneRequest *request, const TsScene *previous) {
  const TsSideScene *side = &scene->sides[TS_SIDE_RUN];
  if (!request->search || !side->profile)
    return;
  if (!(request->stale & (TS_ASPECT_SLICE | TS_ASPECT_SEARCH))) {
    scene->matches = REF_OR_NULL(previous->matches, ts_matches_ref);
    scene->search_error = g_strdup(previous->search_error);
    return;
  }
  g_autoptr(GError) error = NULL;
  scene->matches =
      ts_matches_new(side->profile, side->slice, request->search, request->search_is_regex, &error);
  scene->search_error = error ? g_strdup(error->message) : NULL;
}

// The bands of one side that the choice, or else the search, stands for.
static guint8 *lit_bands(const TsScene *scene, const TsSideScene *side) {
  guint32 group = TS_NONE;
  if (ts_choice_find_group(scene->choice, side->slice, &group))
    return ts_bands_of_group(side->slice, group);
  const TsProfile *owner =
      scene->choice ? scene->choice->profile : scene->sides[TS_SIDE_RUN].profile;
  const guint8 *bands = scene->matches ? scene->matches->bands : NULL;
  if (scene->choice)
    bands = scene->choice->bands;
  if (!bands)
    return NULL;
  if (owner == side->profile)
    return g_memdup2(bands, owner->heap->n_bands);
  return ts_bands_alike(owner, bands, side->profile);
}

static void fill_highlights(TsScene *scene) {
  const TsChoice *choice = scene->choice;
  const TsProfile *profile = scene->sides[TS_SIDE_RUN].profile;
  gboolean same_tree = choice && choice->nodes && choice->profile->tree == profile->tree;
  if (same_tree)
    scene->marked_nodes = g_memdup2(choice->nodes, profile->tree->nodes->len);
  for (TsSide index = 0; index < TS_N_SIDES; index++) {
    TsSideScene *side = &scene->sides[index];
    g_autofree guint8 *bands = side->slice ? lit_bands(scene, side) : NULL;
    if (!bands)
      continue;
    side->highlight = ts_highlight_new(side->slice, bands);
    if (index == TS_SIDE_RUN && choice && !same_tree && profile->tree)
      scene->marked_nodes = ts_nodes_of_bands(profile, bands);
  }
}

TsScene *ts_scene_new(const TsSceneRequest *request, const TsScene *previous, GError **error) {
  g_autoptr(TsScene) scene = g_atomic_rc_box_new0(TsScene);
  scene->changed = request->stale;
  if (!request->diagnoses[TS_SIDE_RUN])
    return g_steal_pointer(&scene);
  scene->choice = REF_OR_NULL(request->choice, ts_choice_ref);
  if (!fill_sides(scene, request, previous, error))
    return NULL;
  fill_matches(scene, request, previous);
  fill_highlights(scene);
  return g_steal_pointer(&scene);
}

TsScene *ts_scene_ref(TsScene *scene) {
  return g_atomic_rc_box_acquire(scene);
}

static void clear_scene(gpointer data) {
  TsScene *scene = data;
  for (TsSide index = 0; index < TS_N_SIDES; index++) {
    TsSideScene *side = &scene->sides[index];
    g_clear_pointer(&side->highlight, ts_highlight_unref);
    g_clear_pointer(&side->costs, ts_costs_unref);
    g_clear_pointer(&side->slice, ts_slice_unref);
    g_clear_pointer(&side->diagnosis, ts_diagnosis_unref);
  }
  g_clear_pointer(&scene->comparison, ts_comparison_unref);
  g_clear_pointer(&scene->matches, ts_matches_unref);
  g_clear_pointer(&scene->choice, ts_choice_unref);
  g_free(scene->search_error);
  g_free(scene->marked_nodes);
}

void ts_scene_unref(TsScene *scene) {
  g_atomic_rc_box_release_full(scene, clear_scene);
}

gboolean ts_scene_has_chart(const TsScene *scene) {
  return scene->sides[TS_SIDE_RUN].slice || scene->sides[TS_SIDE_BASELINE].slice;
}

const GPtrArray *ts_scene_findings(const TsScene *scene) {
  const TsDiagnosis *diagnosis = scene->sides[TS_SIDE_RUN].diagnosis;
  if (scene->comparison)
    return scene->comparison->findings;
  return diagnosis ? diagnosis->findings : NULL;
}
