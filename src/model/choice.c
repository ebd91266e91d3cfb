// SPDX-License-Identifier: BSD-3-Clause

#include "model/choice.h"

static TsChoice *new_choice(TsChoiceOrigin origin, TsProfile *profile, const char *name) {
  TsChoice *choice = g_atomic_rc_box_new0(TsChoice);
  choice->origin = origin;
  choice->profile = ts_profile_ref(profile);
  choice->name = g_strdup(name);
  choice->band = choice->node = choice->finding = TS_NONE;
  return choice;
}

static void set_bands(TsChoice *choice, guint8 *bands) {
  const TsProfile *profile = choice->profile;
  choice->bands = bands;
  for (guint32 band = 0; band < profile->heap->n_bands; band++)
    if (bands[band] && (choice->band == TS_NONE || profile->figures[band].byte_seconds >
                                                       profile->figures[choice->band].byte_seconds))
      choice->band = band;
}

static guint32 only_member(const guint8 *mask, guint32 length) {
  guint32 found = TS_NONE;
  for (guint32 i = 0; i < length; i++) {
    if (mask[i] && found != TS_NONE)
      return TS_NONE;
    found = mask[i] ? i : found;
  }
  return found;
}

static void follow_bands(TsChoice *choice) {
  const TsProfile *profile = choice->profile;
  if (choice->band != TS_NONE)
    choice->source = g_strdup(profile->bands[choice->band].source);
  if (!profile->tree)
    return;
  choice->nodes = ts_nodes_of_bands(profile, choice->bands);
  choice->node = only_member(choice->nodes, profile->tree->nodes->len);
}

static const TsLayer *other_layer(const TsSlice *slice) {
  const TsLayer *top = slice->n_layers > 0 ? &slice->layers[slice->n_layers - 1] : NULL;
  return top && top->group == TS_NONE ? top : NULL;
}

TsChoice *ts_choice_new_for_group(const TsSlice *slice, guint32 group) {
  const TsLayer *other = other_layer(slice);
  g_return_val_if_fail(group != TS_NONE || other, NULL);
  const TsGroup *named = group == TS_NONE ? NULL : &slice->groups[group];
  TsChoice *choice = new_choice(TS_CHOICE_GROUP, slice->profile, named ? named->name : other->name);
  choice->context = g_strdup(named ? named->context : other->context);
  choice->key = g_strdup(named ? named->key : other->key);
  set_bands(choice, ts_bands_of_group(slice, group));
  follow_bands(choice);
  return choice;
}

TsChoice *ts_choice_new_for_nodes(TsChoiceOrigin origin, TsProfile *profile, guint8 *nodes,
                                  guint32 node, const char *name) {
  TsChoice *choice = new_choice(origin, profile, name);
  const TsCostCentre *centre = ts_tree_centre(profile->tree, node);
  choice->nodes = nodes;
  choice->node = only_member(nodes, profile->tree->nodes->len);
  choice->context =
      *centre->module && !g_str_equal(centre->module, name) ? g_strdup(centre->module) : NULL;
  choice->source = g_strdup(centre->source);
  if (profile->heap)
    set_bands(choice, ts_bands_of_nodes(profile, nodes));
  return choice;
}

TsChoice *ts_choice_new_for_finding(TsProfile *profile, const TsFinding *finding, guint32 index) {
  TsChoice *choice = new_choice(TS_CHOICE_FINDING, profile, finding->title);
  guint8 *bands = g_new0(guint8, profile->heap->n_bands + 1);
  for (guint i = 0; finding->all_bands && i < finding->all_bands->len; i++)
    bands[g_array_index(finding->all_bands, guint32, i)] = TRUE;
  choice->bands = bands;
  choice->band = finding->n_bands > 0 ? finding->bands[0] : TS_NONE;
  choice->finding = index;
  follow_bands(choice);
  return choice;
}

TsChoice *ts_choice_ref(TsChoice *choice) {
  return g_atomic_rc_box_acquire(choice);
}

static void clear_choice(gpointer data) {
  TsChoice *choice = data;
  ts_profile_unref(choice->profile);
  g_free(choice->bands);
  g_free(choice->nodes);
  g_free(choice->name);
  g_free(choice->context);
  g_free(choice->source);
  g_free(choice->key);
}

void ts_choice_unref(TsChoice *choice) {
  g_atomic_rc_box_release_full(choice, clear_choice);
}

gboolean ts_choice_find_group(const TsChoice *choice, const TsSlice *slice, guint32 *group) {
  if (!choice || !choice->key || !slice)
    return FALSE;
  const TsLayer *other = other_layer(slice);
  *group = ts_slice_find_group(slice, choice->key);
  return *group != TS_NONE || (other && g_strcmp0(other->key, choice->key) == 0);
}
