// SPDX-License-Identifier: BSD-3-Clause

#include "analysis/selection.h"

#include "analysis/slice/private.h"

#include <string.h>

// Bands of one module share their list of nodes, and a long one is worth going through only once.
#define LONG_LIST 16

static guint32 band_count(const TsProfile *profile) {
  return profile->heap ? profile->heap->n_bands : 0;
}

static guint32 node_count(const TsProfile *profile) {
  return profile->tree ? profile->tree->nodes->len : 0;
}

guint8 *ts_bands_of_group(const TsSlice *slice, guint32 group) {
  guint8 *bands = g_new0(guint8, band_count(slice->profile) + 1);
  for (guint32 band = 0; band < band_count(slice->profile); band++) {
    guint32 own = slice->group_of_band[band];
    if (own != TS_NONE)
      bands[band] = own == group || slice->layers[slice->groups[own].layer].group == group;
  }
  return bands;
}

static guint8 *with_descendants(const TsProfile *profile, const guint8 *nodes) {
  guint8 *covered = g_new0(guint8, node_count(profile) + 1);
  for (guint32 node = 0; node < node_count(profile); node++) {
    if (!nodes[node])
      continue;
    guint32 end = ts_tree_node(profile->tree, node)->end;
    memset(covered + node, TRUE, end - node);
    node = end - 1;
  }
  return covered;
}

static gboolean links_to(const TsBandInfo *info, const guint8 *nodes, GHashTable *answers) {
  gpointer answer = NULL;
  if (info->n_nodes >= LONG_LIST &&
      g_hash_table_lookup_extended(answers, info->nodes, NULL, &answer))
    return GPOINTER_TO_INT(answer);
  gboolean linked = FALSE;
  for (guint32 i = 0; !linked && i < info->n_nodes; i++)
    linked = nodes[info->nodes[i]];
  if (info->n_nodes >= LONG_LIST)
    g_hash_table_insert(answers, (gpointer)info->nodes, GINT_TO_POINTER(linked));
  return linked;
}

guint8 *ts_bands_of_nodes(const TsProfile *profile, const guint8 *nodes) {
  g_autofree guint8 *covered = with_descendants(profile, nodes);
  g_autoptr(GHashTable) answers = g_hash_table_new(NULL, NULL);
  guint8 *bands = g_new0(guint8, band_count(profile) + 1);
  for (guint32 band = 0; band < band_count(profile); band++) {
    const TsBandInfo *info = &profile->bands[band];
    bands[band] =
        (info->owner != TS_NONE && covered[info->owner]) || links_to(info, covered, answers);
  }
  return bands;
}

guint8 *ts_nodes_of_bands(const TsProfile *profile, const guint8 *bands) {
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  guint8 *nodes = g_new0(guint8, node_count(profile) + 1);
  for (guint32 band = 0; band < band_count(profile); band++) {
    const TsBandInfo *info = &profile->bands[band];
    if (!bands[band])
      continue;
    if (info->owner != TS_NONE)
      nodes[info->owner] = TRUE;
    if (info->n_nodes < LONG_LIST || g_hash_table_add(seen, (gpointer)info->nodes))
      for (guint32 i = 0; i < info->n_nodes; i++)
        nodes[info->nodes[i]] = TRUE;
  }
  return nodes;
}

TsHighlight *ts_highlight_new(const TsSlice *slice, const guint8 *bands) {
  TsHighlight *highlight = g_atomic_rc_box_new0(TsHighlight);
  highlight->lit_layers = g_new0(guint8, slice->n_layers + 1);
  for (guint32 band = 0; band < band_count(slice->profile); band++) {
    if (!bands[band] || slice->group_of_band[band] == TS_NONE)
      continue;
    highlight->lit_layers[slice->groups[slice->group_of_band[band]].layer] = TRUE;
    highlight->n_bands++;
  }
  g_autofree guint64 *totals = NULL;
  ts_slice_sum_layers(slice, bands, &highlight->values, &totals);
  highlight->figures = ts_figures_of_series(ts_slice_range(slice), totals, 1);
  return highlight;
}

static void clear_highlight(gpointer data) {
  TsHighlight *highlight = data;
  g_free(highlight->values);
  g_free(highlight->lit_layers);
}

void ts_highlight_unref(TsHighlight *highlight) {
  g_atomic_rc_box_release_full(highlight, clear_highlight);
}
