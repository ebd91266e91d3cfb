// SPDX-License-Identifier: BSD-3-Clause

#include "analysis/query.h"

#include "analysis/slice/focus.h"

#include <glib/gi18n.h>
#include <math.h>

#define DEFAULT_LAYERS 12

static const struct {
  const char *id, *title;
} groupings[TS_N_GROUPINGS] = {
    {"auto", N_("Automatic")},          {"none", N_("None")},
    {"cost-centre", N_("Cost centre")}, {"name", N_("Name")},
    {"module", N_("Module")},           {"namespace", N_("Namespace")},
    {"package", N_("Package")},         {"type", N_("Type")},
    {"kind", N_("Closure kind")},       {"source", N_("Source location")},
};

const char *ts_grouping_id(TsGrouping grouping) {
  return groupings[grouping].id;
}

const char *ts_grouping_title(TsGrouping grouping) {
  return _(groupings[grouping].title);
}

static gboolean band_tells(TsGrouping grouping, const TsBandInfo *info, TsBreakdown breakdown) {
  switch (grouping) {
  case TS_GROUPING_COST_CENTRE:
    return info->context_is_path;
  case TS_GROUPING_NAME:
    return breakdown == TS_BREAKDOWN_COST_CENTRE || breakdown == TS_BREAKDOWN_RETAINER ||
           (info->module && breakdown != TS_BREAKDOWN_MODULE);
  case TS_GROUPING_MODULE:
  case TS_GROUPING_NAMESPACE:
    return info->home != NULL;
  case TS_GROUPING_PACKAGE:
    return info->package != NULL;
  case TS_GROUPING_TYPE:
    return info->type != NULL;
  case TS_GROUPING_KIND:
    return info->kind != TS_CLOSURE_UNKNOWN && breakdown != TS_BREAKDOWN_TYPE;
  default:
    return info->source && breakdown == TS_BREAKDOWN_INFO_TABLE;
  }
}

gboolean ts_grouping_applies(TsGrouping grouping, const TsProfile *profile) {
  if (grouping == TS_GROUPING_AUTO || grouping == TS_GROUPING_NONE)
    return TRUE;
  for (guint32 band = 0; profile->heap && band < profile->heap->n_bands; band++)
    if (band_tells(grouping, &profile->bands[band], profile->heap->breakdown))
      return TRUE;
  return FALSE;
}

const char *ts_sort_id(TsSort sort) {
  static const char *const ids[TS_N_SORTS] = {"size", "growth", "variation", "name"};
  return ids[sort];
}

const char *ts_mode_id(TsMode mode) {
  static const char *const ids[TS_N_MODES] = {"stacked", "share", "lines"};
  return ids[mode];
}

TsQuery *ts_query_new(void) {
  TsQuery query = {
      .from = -INFINITY,
      .to = INFINITY,
      .n_layers = DEFAULT_LAYERS,
      .focus = g_ptr_array_new_with_free_func((GDestroyNotify)ts_focus_unref),
      .hidden = g_ptr_array_new_with_free_func((GDestroyNotify)ts_focus_unref),
  };
  return g_memdup2(&query, sizeof query);
}

static gpointer share_focus(gconstpointer focus, G_GNUC_UNUSED gpointer data) {
  return ts_focus_ref((TsFocus *)focus);
}

TsQuery *ts_query_copy(const TsQuery *query) {
  TsQuery *copy = g_memdup2(query, sizeof *query);
  copy->filter = g_strdup(query->filter);
  copy->exclude = g_strdup(query->exclude);
  copy->focus = g_ptr_array_copy(query->focus, share_focus, NULL);
  copy->hidden = g_ptr_array_copy(query->hidden, share_focus, NULL);
  return copy;
}

void ts_query_free(TsQuery *query) {
  g_free(query->filter);
  g_free(query->exclude);
  g_ptr_array_unref(query->focus);
  g_ptr_array_unref(query->hidden);
  g_free(query);
}
