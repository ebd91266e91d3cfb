// SPDX-License-Identifier: BSD-3-Clause

#include "model/view-state.h"

#include "model/work.h"

#define NEW_PROFILE (TS_ASPECT_PROFILE | TS_ASPECT_SLICE | TS_ASPECT_SEARCH)

struct _TsViewState {
  GObject parent_instance;
  TsDocument *documents[TS_N_SIDES];
  TsQuery *query;
  char *search;
  gboolean search_is_regex;
  TsChoice *choice;
  TsInterval visible;
  gboolean options[TS_N_OPTIONS];
  TsFlameFocus flame;
  TsHover hover;
  double pin;

  TsScene *scene;
  TsAspect stale; // since the scene under way was requested
  guint refresh_source;
  GCancellable *computing;
};

typedef struct {
  TsSceneRequest request;
  TsScene *previous;
} Job;

static GParamSpec *properties[TS_N_OPTIONS];

enum {
  CHANGED,
  HOVERED,
  NOTE_REQUESTED,
  MATCH_REQUESTED,
  N_SIGNALS
};
static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE(TsViewState, ts_view_state, G_TYPE_OBJECT)

static void invalidate(TsViewState *self, TsAspect aspects);

static gpointer compute_scene(gpointer input, G_GNUC_UNUSED GCancellable *cancellable,
                              GError **error) {
  const Job *job = input;
  return ts_scene_new(&job->request, job->previous, error);
}

static void free_job(gpointer data) {
  Job *job = data;
  for (TsSide side = 0; side < TS_N_SIDES; side++)
    g_clear_pointer(&job->request.diagnoses[side], ts_diagnosis_unref);
  ts_query_free(job->request.query);
  g_free(job->request.search);
  g_clear_pointer(&job->request.choice, ts_choice_unref);
  ts_scene_unref(job->previous);
  g_free(job);
}

static const TsTree *tree_of(const TsScene *scene) {
  const TsProfile *profile = scene->sides[TS_SIDE_RUN].profile;
  return profile ? profile->tree : NULL;
}

static void publish_scene(gpointer owner, gpointer scene, const GError *error) {
  TsViewState *self = owner;
  // Only a bad filter fails, and the search bar passes on no pattern that it could not match with.
  g_assert_no_error(error);
  g_autoptr(TsScene) previous = self->scene;
  self->scene = scene;
  if (tree_of(previous) != tree_of(scene))
    self->flame.root = 0;
  invalidate(self, 0);
  g_signal_emit(self, signals[CHANGED], 0, self->scene->changed);
}

static gboolean refresh(gpointer data) {
  static const TsWorkKind kind = {compute_scene, publish_scene, free_job,
                                  (GDestroyNotify)ts_scene_unref};
  TsViewState *self = data;
  Job *job = g_new0(Job, 1);
  job->previous = ts_scene_ref(self->scene);
  job->request = (TsSceneRequest){
      .query = ts_query_copy(self->query),
      .relative_time = self->options[TS_OPTION_RELATIVE_TIME],
      .search = g_strdup(self->search),
      .search_is_regex = self->search_is_regex,
      .choice = self->choice ? ts_choice_ref(self->choice) : NULL,
      .stale = self->stale,
  };
  for (TsSide side = 0; side < TS_N_SIDES && self->documents[side]; side++)
    job->request.diagnoses[side] =
        ts_diagnosis_ref(ts_document_get_diagnosis(self->documents[side]));
  self->stale = 0;
  self->refresh_source = 0;
  ts_work_start(&self->computing, &kind, job, self);
  return G_SOURCE_REMOVE;
}

// One scene is computed at a time, and all changes made meanwhile go into the next.
static void invalidate(TsViewState *self, TsAspect aspects) {
  self->stale |= aspects;
  if (self->stale && !self->computing && !self->refresh_source)
    self->refresh_source = g_idle_add_full(G_PRIORITY_HIGH, refresh, self, NULL);
}

static void on_grew(TsViewState *self) {
  invalidate(self, NEW_PROFILE);
}

static void on_notes_changed(TsViewState *self) {
  g_signal_emit(self, signals[CHANGED], 0, TS_ASPECT_NOTES);
}

static void replace_documents(TsViewState *self, TsDocument *run, TsDocument *baseline) {
  TsDocument *documents[TS_N_SIDES] = {run ? g_object_ref(run) : NULL,
                                       baseline ? g_object_ref(baseline) : NULL};
  for (TsSide side = 0; side < TS_N_SIDES && self->documents[side]; side++) {
    g_autoptr(TsDocument) old = g_steal_pointer(&self->documents[side]);
    ts_document_set_following(old, FALSE);
    g_signal_handlers_disconnect_by_data(old, self);
    g_signal_handlers_disconnect_by_data(ts_document_get_notes(old), self);
  }
  for (TsSide side = 0; side < TS_N_SIDES && documents[side]; side++) {
    self->documents[side] = documents[side];
    ts_document_set_following(documents[side], side == TS_SIDE_RUN);
    g_signal_connect_swapped(documents[side], "grew", G_CALLBACK(on_grew), self);
    g_signal_connect_swapped(ts_document_get_notes(documents[side]), "changed",
                             G_CALLBACK(on_notes_changed), self);
  }
}

// Steps through the chart's matching groups, when no list on screen has taken the request.
static gboolean step_through_groups(TsViewState *self, int step) {
  const TsSlice *slice = self->scene->sides[TS_SIDE_RUN].slice;
  const TsMatches *matches = self->scene->matches;
  if (!slice || !matches || matches->n_groups == 0)
    return FALSE;
  guint32 group = TS_NONE;
  if (!ts_choice_find_group(self->choice, slice, &group) || group == TS_NONE)
    group = step > 0 ? slice->n_groups - 1 : 0;
  do
    group = (group + slice->n_groups + step) % slice->n_groups;
  while (!matches->groups[group]);
  ts_view_state_choose(self, ts_choice_new_for_group(slice, group));
  return TRUE;
}

static void ts_view_state_finalize(GObject *object) {
  TsViewState *self = TS_VIEW_STATE(object);
  ts_work_cancel(&self->computing);
  g_clear_handle_id(&self->refresh_source, g_source_remove);
  replace_documents(self, NULL, NULL);
  ts_query_free(self->query);
  ts_scene_unref(self->scene);
  g_clear_pointer(&self->choice, ts_choice_unref);
  g_free(self->search);
  g_free(self->hover.key);
  G_OBJECT_CLASS(ts_view_state_parent_class)->finalize(object);
}

static void ts_view_state_get_property(GObject *object, guint id, GValue *value,
                                       G_GNUC_UNUSED GParamSpec *spec) {
  g_value_set_boolean(value, TS_VIEW_STATE(object)->options[id]);
}

static void ts_view_state_set_property(GObject *object, guint id, const GValue *value,
                                       GParamSpec *spec) {
  TsViewState *self = TS_VIEW_STATE(object);
  if (self->options[id] == g_value_get_boolean(value))
    return;
  self->options[id] = g_value_get_boolean(value);
  g_object_notify_by_pspec(object, spec);
  if (id == TS_OPTION_RELATIVE_TIME)
    invalidate(self, TS_ASPECT_SLICE);
  else
    g_signal_emit(self, signals[CHANGED], 0, TS_ASPECT_VIEWPORT);
}

static void ts_view_state_class_init(TsViewStateClass *klass) {
  static const char *const names[TS_N_OPTIONS] = {NULL, "gauges", "own-scales", "overlay",
                                                  "relative-time"};
  GObjectClass *object_class = G_OBJECT_CLASS(klass);
  object_class->finalize = ts_view_state_finalize;
  object_class->get_property = ts_view_state_get_property;
  object_class->set_property = ts_view_state_set_property;
  for (guint id = 1; id < TS_N_OPTIONS; id++)
    properties[id] =
        g_param_spec_boolean(names[id], NULL, NULL, FALSE,
                             G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS);
  g_object_class_install_properties(object_class, TS_N_OPTIONS, properties);

  GType type = TS_TYPE_VIEW_STATE;
  signals[CHANGED] = g_signal_new("changed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 1, G_TYPE_UINT);
  signals[HOVERED] =
      g_signal_new("hovered", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  signals[NOTE_REQUESTED] = g_signal_new("note-requested", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                         NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
  signals[MATCH_REQUESTED] = g_signal_new_class_handler(
      "match-requested", type, G_SIGNAL_RUN_LAST, G_CALLBACK(step_through_groups),
      g_signal_accumulator_true_handled, NULL, NULL, G_TYPE_BOOLEAN, 1, G_TYPE_INT);
}

static void ts_view_state_init(TsViewState *self) {
  self->query = ts_query_new();
  self->scene = ts_scene_new(&(TsSceneRequest){0}, NULL, NULL);
  self->visible = TS_WHOLE_RUN;
  self->flame.weight = TS_COST_LIVE_MEAN;
  self->hover.time = self->pin = NAN;
}

TsViewState *ts_view_state_new(void) {
  return g_object_new(TS_TYPE_VIEW_STATE, NULL);
}

void ts_view_state_set_documents(TsViewState *self, TsDocument *run, TsDocument *baseline,
                                 gboolean keep_view) {
  g_return_if_fail(run || !baseline);
  replace_documents(self, run, baseline);
  if (!keep_view) {
    ts_query_free(self->query);
    self->query = ts_query_new();
    self->visible = TS_WHOLE_RUN;
    self->pin = NAN;
    ts_view_state_choose(self, NULL);
    gboolean gauge_only = run && ts_document_get_diagnosis(run)->profile->heap_is_live_gauge;
    g_object_set(self, "gauges", gauge_only, "own-scales", FALSE, "overlay", FALSE, "relative-time",
                 FALSE, NULL);
  }
  invalidate(self, TS_ASPECT_DOCUMENT | NEW_PROFILE);
}

TsDocument *ts_view_state_get_document(TsViewState *self, TsSide side) {
  return self->documents[side];
}

TsNotes *ts_view_state_get_notes(TsViewState *self, TsSide side) {
  return self->documents[side] ? ts_document_get_notes(self->documents[side]) : NULL;
}

TsScene *ts_view_state_get_scene(TsViewState *self) {
  return self->scene;
}

gboolean ts_view_state_is_settled(TsViewState *self) {
  return !self->stale && !self->computing;
}

const TsQuery *ts_view_state_get_query(TsViewState *self) {
  return self->query;
}

TsQuery *ts_view_state_edit_query(TsViewState *self) {
  invalidate(self, TS_ASPECT_SLICE);
  return self->query;
}

void ts_view_state_set_range(TsViewState *self, TsInterval range) {
  if (self->query->from == range.from && self->query->to == range.to)
    return;
  TsQuery *query = ts_view_state_edit_query(self);
  query->from = range.from;
  query->to = range.to;
}

gboolean ts_view_state_has_range(TsViewState *self) {
  return isfinite(self->query->from);
}

static TsInterval convert_interval(const TsSlice *slice, TsInterval interval, TsClock clock) {
  const TsRun *run = slice->profile->run;
  TsInterval converted = {ts_run_convert_time(run, slice->query->clock, clock, interval.from),
                          ts_run_convert_time(run, slice->query->clock, clock, interval.to)};
  return isfinite(interval.from) && converted.from < converted.to ? converted : TS_WHOLE_RUN;
}

void ts_view_state_set_clock(TsViewState *self, TsClock clock) {
  const TsSlice *slice = self->scene->sides[TS_SIDE_RUN].slice;
  if (!slice || slice->query->clock == clock)
    return;
  TsInterval range = {self->query->from, self->query->to};
  ts_view_state_set_range(self, convert_interval(slice, range, clock));
  self->visible = convert_interval(slice, self->visible, clock);
  self->pin = NAN;
  ts_view_state_edit_query(self)->clock = clock;
}

void ts_view_state_set_search(TsViewState *self, const char *pattern, gboolean is_regex) {
  if (pattern && !*pattern)
    pattern = NULL;
  if (g_strcmp0(pattern, self->search) == 0 && is_regex == self->search_is_regex)
    return;
  g_free(self->search);
  self->search = g_strdup(pattern);
  self->search_is_regex = is_regex;
  if (pattern)
    ts_view_state_choose(self, NULL);
  invalidate(self, TS_ASPECT_SEARCH);
}

void ts_view_state_request_match(TsViewState *self, int step) {
  gboolean handled = FALSE;
  g_signal_emit(self, signals[MATCH_REQUESTED], 0, step, &handled);
}

void ts_view_state_choose(TsViewState *self, TsChoice *choice) {
  if (!choice && !self->choice)
    return;
  g_clear_pointer(&self->choice, ts_choice_unref);
  self->choice = choice;
  invalidate(self, TS_ASPECT_CHOICE);
}

const TsChoice *ts_view_state_get_choice(TsViewState *self) {
  return self->choice;
}

TsInterval ts_view_state_get_visible(TsViewState *self) {
  return self->visible;
}

void ts_view_state_set_visible(TsViewState *self, TsInterval visible) {
  if (self->visible.from == visible.from && self->visible.to == visible.to)
    return;
  self->visible = visible;
  g_signal_emit(self, signals[CHANGED], 0, TS_ASPECT_VIEWPORT);
}

gboolean ts_view_state_get_option(TsViewState *self, TsOption option) {
  return self->options[option];
}

TsFlameFocus ts_view_state_get_flame(TsViewState *self) {
  const TsCosts *costs = self->scene->sides[TS_SIDE_RUN].costs;
  TsFlameFocus flame = self->flame;
  for (guint tried = 0; costs && !costs->inherited[flame.weight] && tried < TS_N_COSTS; tried++)
    flame.weight = (flame.weight + 1) % TS_N_COSTS;
  return flame;
}

void ts_view_state_set_flame(TsViewState *self, TsFlameFocus flame) {
  if (self->flame.weight == flame.weight && self->flame.root == flame.root)
    return;
  self->flame = flame;
  g_signal_emit(self, signals[CHANGED], 0, TS_ASPECT_FLAME);
}

const TsHover *ts_view_state_get_hover(TsViewState *self) {
  return &self->hover;
}

void ts_view_state_set_hover(TsViewState *self, double time, const char *key) {
  g_autofree char *previous = self->hover.key;
  self->hover = (TsHover){time, g_strdup(key)};
  g_signal_emit(self, signals[HOVERED], 0);
}

double ts_view_state_get_pin(TsViewState *self) {
  return self->pin;
}

void ts_view_state_set_pin(TsViewState *self, double time) {
  self->pin = time;
}

void ts_view_state_request_note(TsViewState *self, guint32 index) {
  g_signal_emit(self, signals[NOTE_REQUESTED], 0, index);
}
