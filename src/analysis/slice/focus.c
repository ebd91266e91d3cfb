// SPDX-License-Identifier: BSD-3-Clause

#include "analysis/slice/focus.h"

#include "analysis/names.h"
#include "analysis/slice/private.h"

#include <glib/gi18n.h>
#include <string.h>

static const char *keep(TsFocus *focus, const char *text) {
  return text ? ts_strings_intern(focus->strings, text, -1) : NULL;
}

static TsFocus *focus_new(const char *title, TsGrouping grouping) {
  TsFocus *focus = g_atomic_rc_box_new0(TsFocus);
  focus->strings = ts_strings_new();
  focus->title = keep(focus, title);
  focus->keys = g_hash_table_new(g_str_hash, g_str_equal);
  focus->grouping = grouping;
  return focus;
}

TsFocus *ts_focus_ref(TsFocus *focus) {
  return g_atomic_rc_box_acquire(focus);
}

static void clear_focus(gpointer data) {
  TsFocus *focus = data;
  ts_strings_unref(focus->strings);
  g_hash_table_unref(focus->keys);
  g_clear_pointer(&focus->split.path, g_array_unref);
  g_clear_pointer(&focus->inside.path, g_array_unref);
}

void ts_focus_unref(TsFocus *focus) {
  g_atomic_rc_box_release_full(focus, clear_focus);
}

const char *ts_focus_title(const TsFocus *focus) {
  return focus->title;
}

static TsPortableSplit make_portable(TsFocus *focus, const TsProfile *profile, TsSplit split) {
  TsPortableSplit portable = {split.grouping, keep(focus, split.space), NULL, split.node};
  if (split.node == TS_NONE)
    return portable;
  portable.path = g_array_new(FALSE, FALSE, sizeof(TsCostCentre));
  g_array_set_size(portable.path, ts_tree_node(profile->tree, split.node)->depth);
  for (guint32 node = split.node; node != 0; node = ts_tree_node(profile->tree, node)->parent) {
    const TsCostCentre *centre = ts_tree_centre(profile->tree, node);
    g_array_index(portable.path, TsCostCentre, ts_tree_node(profile->tree, node)->depth - 1) =
        (TsCostCentre){keep(focus, centre->label), keep(focus, centre->module),
                       keep(focus, centre->source)};
  }
  return portable;
}

// Of the children with this name and module: the one at the same source and on the way to the hint.
static guint32 find_child(const TsTree *tree, guint32 parent, const TsCostCentre *wanted,
                          guint32 hint) {
  guint32 best = TS_NONE;
  int best_score = -1;
  for (guint32 child = parent + 1; child < ts_tree_node(tree, parent)->end;
       child = ts_tree_node(tree, child)->end) {
    const TsCostCentre *centre = ts_tree_centre(tree, child);
    if (strcmp(centre->label, wanted->label) != 0 || strcmp(centre->module, wanted->module) != 0)
      continue;
    int score = 2 * (g_strcmp0(centre->source, wanted->source) == 0) +
                (hint >= child && hint < ts_tree_node(tree, child)->end);
    if (score > best_score) {
      best = child;
      best_score = score;
    }
  }
  return best;
}

static TsSplit resolve(const TsPortableSplit *portable, const TsProfile *profile) {
  guint32 node = portable->path && profile->tree ? 0 : TS_NONE;
  for (guint i = 0; node != TS_NONE && i < portable->path->len; i++)
    node = find_child(profile->tree, node, &g_array_index(portable->path, TsCostCentre, i),
                      portable->node_hint);
  return (TsSplit){portable->grouping, portable->space, node};
}

TsSplit ts_focus_inside(const TsFocus *focus, const TsProfile *profile) {
  return resolve(&focus->inside, profile);
}

guint8 *ts_focus_bands(const TsFocus *focus, const TsProfile *profile) {
  guint8 *bands = g_new0(guint8, profile->heap->n_bands + 1);
  TsSplit split = resolve(&focus->split, profile);
  if (focus->split.path && split.node == TS_NONE)
    return bands;
  g_autoptr(TsPartition) partition = ts_partition_new(profile, split);
  ts_partition_make_keys(partition, profile);
  for (guint32 band = 0; band < profile->heap->n_bands; band++) {
    guint32 class = partition->class_of_band[band];
    bands[band] = class != TS_NONE &&
                  g_hash_table_contains(focus->keys, ts_partition_class(partition, class)->key) !=
                      focus->inverted;
  }
  return bands;
}

static void add_key(TsFocus *focus, const char *key) {
  g_hash_table_add(focus->keys, (gpointer)keep(focus, key));
}

static TsFocus *focus_on_group(const TsSlice *slice, guint32 group) {
  TsFocus *focus =
      focus_new(group == TS_NONE ? _("other") : slice->groups[group].name, slice->query->grouping);
  focus->split = make_portable(focus, slice->profile, ts_slice_private(slice)->partition->split);
  if (group != TS_NONE)
    add_key(focus, slice->groups[group].key);
  return focus;
}

static gboolean spans_modules(const TsProfile *profile, const TsGroup *group) {
  for (guint32 i = 1; i < group->n_bands; i++)
    if (profile->bands[group->bands[i]].home != profile->bands[group->bands[0]].home)
      return TRUE;
  return FALSE;
}

static TsSplit split_inside(const TsSlice *slice, const TsGroup *group) {
  const TsPartition *partition = ts_slice_private(slice)->partition;
  guint32 node = ts_partition_class(partition, partition->class_of_band[group->bands[0]])->node;
  if (node != partition->split.node)
    return (TsSplit){TS_GROUPING_NONE, NULL, node};
  if (partition->split.grouping == TS_GROUPING_NAMESPACE && spans_modules(slice->profile, group))
    return (TsSplit){TS_GROUPING_NAMESPACE, group->name, TS_NONE};
  return (TsSplit){TS_GROUPING_NONE, NULL, TS_NONE};
}

void ts_query_open_group(TsQuery *query, const TsSlice *slice, guint32 group) {
  TsFocus *focus = focus_on_group(slice, group);
  TsSplit inside = ts_slice_private(slice)->partition->split;
  if (group != TS_NONE) {
    inside = split_inside(slice, &slice->groups[group]);
  } else {
    // Naming what is drawn, not the rest, lets bands that appear later join "other".
    focus->inverted = TRUE;
    for (guint32 layer = 0; layer < slice->n_layers; layer++)
      add_key(focus, slice->layers[layer].key);
  }
  focus->inside = make_portable(focus, slice->profile, inside);
  g_ptr_array_add(query->focus, focus);
}

void ts_query_hide_group(TsQuery *query, const TsSlice *slice, guint32 group) {
  TsFocus *focus = focus_on_group(slice, group);
  for (guint32 i = 0; group == TS_NONE && i < slice->n_groups; i++)
    if (slice->layers[slice->groups[i].layer].group == TS_NONE)
      add_key(focus, slice->groups[i].key);
  g_ptr_array_add(query->hidden, focus);
}

void ts_query_open_node(TsQuery *query, const TsProfile *profile, guint32 node) {
  g_autoptr(GString) title = g_string_new(NULL);
  ts_append_centre_name(title, ts_tree_centre(profile->tree, node));
  gboolean chosen =
      query->grouping != TS_GROUPING_AUTO && ts_grouping_applies(query->grouping, profile);
  TsFocus *focus = focus_new(title->str, chosen ? query->grouping : TS_GROUPING_NONE);
  TsSplit split = {TS_GROUPING_NONE, NULL, node};
  focus->split = make_portable(focus, profile, split);
  focus->inverted = TRUE;
  focus->inside = make_portable(focus, profile, split);
  g_ptr_array_add(query->focus, focus);
}
