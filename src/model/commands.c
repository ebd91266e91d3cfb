// SPDX-License-Identifier: BSD-3-Clause

#include "model/commands.h"

#define FINDING_MARGIN 0.25
#define FEWEST_CENSUSES_AROUND_FINDING 8

static const TsSlice *main_slice(TsViewState *state) {
  return ts_view_state_get_scene(state)->sides[TS_SIDE_RUN].slice;
}

// The slice, of either run, that has the chosen group.
static const TsSlice *find_chosen_group(TsViewState *state, guint32 *group) {
  const TsScene *scene = ts_view_state_get_scene(state);
  for (TsSide side = 0; side < TS_N_SIDES; side++)
    if (ts_choice_find_group(ts_view_state_get_choice(state), scene->sides[side].slice, group))
      return scene->sides[side].slice;
  return NULL;
}

gboolean ts_can_hide_choice(TsViewState *state) {
  guint32 group = TS_NONE;
  return find_chosen_group(state, &group) != NULL;
}

gboolean ts_can_open_choice(TsViewState *state) {
  const TsChoice *choice = ts_view_state_get_choice(state);
  return ts_can_hide_choice(state) ||
         (choice && choice->node != TS_NONE && choice->band != TS_NONE);
}

void ts_open_choice(TsViewState *state) {
  if (!ts_can_open_choice(state))
    return;
  const TsChoice *choice = ts_view_state_get_choice(state);
  guint32 group = TS_NONE;
  const TsSlice *slice = find_chosen_group(state, &group);
  if (slice)
    ts_query_open_group(ts_view_state_edit_query(state), slice, group);
  else
    ts_query_open_node(ts_view_state_edit_query(state), choice->profile, choice->node);
  ts_view_state_choose(state, NULL);
}

void ts_hide_choice(TsViewState *state) {
  guint32 group = TS_NONE;
  const TsSlice *slice = find_chosen_group(state, &group);
  if (!slice)
    return;
  ts_query_hide_group(ts_view_state_edit_query(state), slice, group);
  ts_view_state_choose(state, NULL);
}

void ts_go_back_to(TsViewState *state, guint depth) {
  if (depth < ts_view_state_get_query(state)->focus->len)
    g_ptr_array_set_size(ts_view_state_edit_query(state)->focus, depth);
}

void ts_show_finding(TsViewState *state, const TsFinding *finding, guint32 index) {
  const TsSlice *slice = main_slice(state);
  if (!slice || !finding->is_shape)
    return;
  guint32 margin = MAX((finding->last_census - finding->first_census) * FINDING_MARGIN,
                       FEWEST_CENSUSES_AROUND_FINDING);
  guint32 first = finding->first_census - MIN(margin, finding->first_census);
  guint32 last = MIN(finding->last_census + margin, slice->n_censuses - 1);
  TsInterval around = {slice->times[first], slice->times[last]};
  gboolean whole = (first == 0 && last == slice->n_censuses - 1) || around.from == around.to;
  ts_view_state_set_visible(state, whole ? TS_WHOLE_RUN : around);
  ts_view_state_choose(state, ts_choice_new_for_finding(slice->profile, finding, index));
}

void ts_add_finding_as_note(TsViewState *state, const TsFinding *finding) {
  const TsSlice *slice = main_slice(state);
  if (!slice)
    return;
  double time = finding->is_shape ? slice->times[finding->first_census] : slice->total.peak_time;
  g_autoptr(TsNote) note = ts_note_new(finding->text, slice->query->clock, time);
  if (finding->is_shape && slice->times[finding->last_census] > time)
    note->end = slice->times[finding->last_census];
  ts_notes_put(ts_view_state_get_notes(state, TS_SIDE_RUN), TS_NONE, note);
}

TsNote *ts_draft_note(TsViewState *state) {
  const TsSlice *slice = main_slice(state);
  g_return_val_if_fail(slice, NULL);
  const TsQuery *query = ts_view_state_get_query(state);
  TsNote *note = ts_note_new("", slice->query->clock, slice->total.peak_time);
  double pin = ts_view_state_get_pin(state);
  guint32 group = TS_NONE;
  if (ts_view_state_has_range(state)) {
    note->time = query->from;
    note->end = query->to;
    return note;
  }
  if (ts_choice_find_group(ts_view_state_get_choice(state), slice, &group) && group != TS_NONE) {
    note->band = g_strdup(slice->groups[group].key);
    note->time = slice->groups[group].figures.peak_time;
  }
  if (!isnan(pin))
    note->time = pin;
  return note;
}
