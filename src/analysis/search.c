// SPDX-License-Identifier: BSD-3-Clause

#include "analysis/search.h"

#include "analysis/names.h"
#include "analysis/pattern.h"

static gboolean centre_matches(const GRegex *regex, const TsCostCentre *centre) {
  if (ts_pattern_matches(regex, centre->label))
    return TRUE;
  if (!*centre->module)
    return FALSE;
  g_autofree char *qualified = g_strconcat(centre->module, ".", centre->label, NULL);
  return ts_pattern_matches(regex, centre->module) || ts_pattern_matches(regex, qualified) ||
         ts_pattern_matches(regex, ts_centre_span(centre));
}

static void match_nodes(TsMatches *matches, const GRegex *regex, const TsTree *tree) {
  g_autofree guint8 *centres = g_new(guint8, tree->centres->len);
  for (guint32 i = 0; i < tree->centres->len; i++)
    centres[i] = centre_matches(regex, &g_array_index(tree->centres, TsCostCentre, i));
  matches->nodes = g_new(guint8, tree->nodes->len);
  for (guint32 node = 0; node < tree->nodes->len; node++) {
    matches->nodes[node] = centres[ts_tree_node(tree, node)->centre];
    matches->n_nodes += matches->nodes[node];
  }
}

static void match_groups(TsMatches *matches, const GRegex *regex, const TsSlice *slice) {
  matches->groups = g_new0(guint8, slice->n_groups + 1);
  for (guint32 i = 0; i < slice->n_groups; i++) {
    const TsGroup *group = &slice->groups[i];
    gboolean found = FALSE;
    for (guint32 member = 0; !found && member < group->n_bands; member++)
      found = matches->bands[group->bands[member]];
    // A group found by its own name, such as "thunks", stands for all of its bands.
    if (!found && group->name != slice->profile->bands[group->bands[0]].name &&
        ts_pattern_matches(regex, group->name)) {
      found = TRUE;
      for (guint32 member = 0; member < group->n_bands; member++)
        matches->bands[group->bands[member]] = TRUE;
    }
    matches->groups[i] = found;
    matches->n_groups += found;
  }
}

TsMatches *ts_matches_new(const TsProfile *profile, const TsSlice *slice, const char *pattern,
                          gboolean is_regex, GError **error) {
  g_autofree char *valid = g_utf8_make_valid(pattern, -1);
  g_autofree char *escaped = is_regex ? NULL : g_regex_escape_string(valid, -1);
  g_autoptr(GRegex) regex = ts_pattern_new(is_regex ? valid : escaped, G_REGEX_CASELESS, error);
  if (!regex)
    return NULL;
  TsMatches *matches = g_atomic_rc_box_new0(TsMatches);
  if (profile->tree)
    match_nodes(matches, regex, profile->tree);
  if (!profile->heap)
    return matches;
  matches->bands = g_new0(guint8, profile->heap->n_bands + 1);
  for (guint32 band = 0; band < profile->heap->n_bands; band++)
    matches->bands[band] = ts_pattern_matches_band(regex, profile, band);
  if (slice)
    match_groups(matches, regex, slice);
  return matches;
}

TsMatches *ts_matches_ref(TsMatches *matches) {
  return g_atomic_rc_box_acquire(matches);
}

static void clear_matches(gpointer data) {
  TsMatches *matches = data;
  g_free(matches->bands);
  g_free(matches->nodes);
  g_free(matches->groups);
}

void ts_matches_unref(TsMatches *matches) {
  g_atomic_rc_box_release_full(matches, clear_matches);
}
