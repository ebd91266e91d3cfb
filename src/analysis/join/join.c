// SPDX-License-Identifier: BSD-3-Clause

#include "analysis/join/join.h"

#include "analysis/names.h"

#include <string.h>

// As many callers as an eventlog keeps, so that a band has one name whichever file it came from.
#define MAX_NAMED_FRAMES 255

const char *ts_join_keep(TsJoin *join, const char *text, gssize length) {
  return ts_strings_intern(join->profile->strings, text, length);
}

const char *ts_join_take_text(TsJoin *join) {
  const char *kept = ts_join_keep(join, join->text->str, join->text->len);
  g_string_truncate(join->text, 0);
  return kept;
}

GArray *ts_join_new_links(TsJoin *join) {
  GArray *links = g_array_new(FALSE, FALSE, sizeof(guint32));
  g_ptr_array_add(join->profile->links, links);
  return links;
}

void ts_band_info_link(TsBandInfo *info, const GArray *links) {
  info->nodes = (const guint32 *)(gconstpointer)links->data;
  info->n_nodes = links->len;
}

const char *ts_band_text(const TsBand *band) {
  const char *close = band->id != TS_NONE && *band->label == '(' ? strchr(band->label, ')') : NULL;
  return close ? close + 1 : band->label;
}

TsCostCentre ts_join_centre_named(TsJoin *join, const char *name, gsize length) {
  static const TsCostCentre built_ins[] = {
      {"PINNED", "SYSTEM", NULL},
      {"SYSTEM", "SYSTEM", NULL},
      {"DONT_CARE", "MAIN", NULL},
      {"OVERHEAD_of", "PROFILING", NULL},
  };
  const char *label = ts_join_keep(join, name, length);
  for (gsize i = 0; i < G_N_ELEMENTS(built_ins); i++)
    if (strcmp(label, built_ins[i].label) == 0)
      return built_ins[i];
  if (g_str_has_suffix(label, ".CAF") && ts_qualifier_length(label) > 0)
    return (TsCostCentre){"CAF", ts_join_keep(join, label, strlen(label) - strlen(".CAF")), NULL};
  return (TsCostCentre){label, "", NULL};
}

guint32 ts_join_holding_row(TsJoin *join, guint32 parent, const char *title) {
  return ts_graft_child(join->graft, parent, &(TsCostCentre){title, "", NULL});
}

static const char *callers_text(TsJoin *join, guint32 node, guint32 top) {
  guint frames = 1;
  for (guint32 at = ts_graft_parent(join->graft, node); at != top && at != TS_NONE;
       at = ts_graft_parent(join->graft, at)) {
    if (frames > 1)
      g_string_append_c(join->text, '/');
    if (frames++ == MAX_NAMED_FRAMES) {
      g_string_append(join->text, "…");
      break;
    }
    ts_append_centre_name(join->text, ts_graft_centre(join->graft, at));
  }
  return frames > 1 ? ts_join_take_text(join) : NULL;
}

static void append_stable_path(GString *text, const char *path) {
  for (const char *slash; strchr(path, '_') && (slash = strchr(path, '/')); path = slash + 1) {
    ts_append_stable_name(text, path, slash - path);
    g_string_append_c(text, '/');
  }
  ts_append_stable_name(text, path, strlen(path));
}

static const char *nearest_module(TsJoin *join, guint32 node) {
  for (; node != 0; node = ts_graft_parent(join->graft, node)) {
    const char *module = ts_graft_centre(join->graft, node)->module;
    if (*module)
      return ts_join_keep(join, module, -1);
  }
  return NULL;
}

static const char *keep_source(TsJoin *join, const TsCostCentre *centre) {
  return ts_centre_span(centre) ? ts_join_keep(join, centre->source, -1) : NULL;
}

void ts_join_name_by_path(TsJoin *join, TsBandInfo *info, guint32 node, guint32 top) {
  const TsCostCentre *centre = ts_graft_centre(join->graft, node);
  ts_append_centre_name(join->text, centre);
  info->name = ts_join_take_text(join);
  info->context = callers_text(join, node, top);
  info->context_is_path = TRUE;
  info->module = *centre->module ? ts_join_keep(join, centre->module, -1) : NULL;
  info->home = info->module ? info->module : nearest_module(join, node);
  info->source = keep_source(join, centre);

  ts_append_stable_name(join->text, info->name, strlen(info->name));
  if (info->context) {
    g_string_append_c(join->text, '/');
    append_stable_path(join->text, info->context);
  }
  if (info->module)
    g_string_append(g_string_append(join->text, " in "), info->module);
  info->key = ts_join_take_text(join);
}

void ts_join_link_to_any(TsJoin *join, TsBandInfo *info, const GArray *nodes) {
  const TsCostCentre *first = ts_graft_centre(join->graft, g_array_index(nodes, guint32, 0));
  gsize shared = strlen(first->module);
  gboolean one_module = TRUE;
  gboolean one_source = TRUE;
  for (guint i = 1; i < nodes->len; i++) {
    const TsCostCentre *centre = ts_graft_centre(join->graft, g_array_index(nodes, guint32, i));
    if (centre == first)
      continue;
    shared = ts_namespace_shared(first->module, shared, centre->module);
    one_module = one_module && strcmp(centre->module, first->module) == 0;
    one_source = one_source && g_strcmp0(centre->source, first->source) == 0;
  }
  info->home = shared > 0 ? ts_join_keep(join, first->module, shared) : NULL;
  info->module = one_module ? info->home : NULL;
  info->source = one_source ? keep_source(join, first) : NULL;
  ts_band_info_link(info, nodes);
}
