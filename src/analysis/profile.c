// SPDX-License-Identifier: BSD-3-Clause

#include "analysis/profile.h"

#include "analysis/join/join.h"
#include "analysis/names.h"

#include <glib/gi18n.h>

static const struct {
  const char *label, *context;
} gauges[TS_N_GAUGES] = {
    {N_("live data"), N_("after each major collection")},
    {N_("blocks in use"), N_("live data and garbage")},
    {N_("heap size"), N_("all that the runtime holds, live or not")},
};

static TsHeap *heap_of_readings(const GArray *readings, const char *label) {
  static const guint32 only_band = 0;
  TsHeap *heap = ts_heap_new();
  heap->finished = TRUE;
  heap->clock = TS_CLOCK_ELAPSED;
  heap->n_bands = 1;
  heap->bands = g_new(TsBand, 1);
  heap->bands[0] = (TsBand){.label = label, .id = TS_NONE};
  heap->n_censuses = readings->len;
  heap->censuses = g_new(TsCensus, readings->len);
  heap->times[TS_CLOCK_ELAPSED] = g_new(double, readings->len);
  for (guint32 i = 0; i < readings->len; i++) {
    const TsReading *reading = &g_array_index(readings, TsReading, i);
    TsCensus *census = &heap->censuses[i];
    *census = (TsCensus){&only_band, &census->total, MIN(reading->bytes, (guint64)G_MAXINT64), 1};
    heap->times[TS_CLOCK_ELAPSED][i] = reading->time;
  }
  return heap;
}

static void choose_heap(TsProfile *profile) {
  const TsRun *run = profile->run;
  if (run->heap && run->heap->n_censuses > 0)
    profile->heap = ts_heap_ref(run->heap);
  for (TsGauge gauge = 0; !profile->heap && run->timeline && gauge < TS_N_GAUGES; gauge++) {
    if (run->timeline->gauges[gauge]->len == 0)
      continue;
    profile->heap = heap_of_readings(run->timeline->gauges[gauge], gauges[gauge].label);
    profile->heap_is_live_gauge = TRUE;
    profile->gauge = gauge;
  }
}

static gpointer measure_heap(gpointer data) {
  TsProfile *profile = data;
  const TsHeap *heap = profile->heap;
  TsCensusRange run = {heap, heap->times[heap->clock], 0, heap->n_censuses};
  profile->figures = ts_figures_of_groups(run, NULL, heap->n_bands);
  profile->total = ts_figures_of_heap(run);
  return NULL;
}

static gboolean has_stacks(const TsHeap *heap) {
  return heap &&
         (heap->breakdown == TS_BREAKDOWN_COST_CENTRE || heap->breakdown == TS_BREAKDOWN_RETAINER);
}

static void identify_bands(TsProfile *profile) {
  g_autoptr(GHashTable) firsts = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint32 band = 0; band < profile->heap->n_bands; band++) {
    TsBandInfo *info = &profile->bands[band];
    info->identity = band;
    if (!profile->sets_renumbered)
      continue;
    const TsBandInfo *first = g_hash_table_lookup(firsts, info->bare_name);
    if (first)
      info->identity = first->identity;
    else
      g_hash_table_insert(firsts, (gpointer)info->bare_name, info);
  }
}

static void name_bands(TsJoin *join) {
  TsProfile *profile = join->profile;
  profile->bands = g_new0(TsBandInfo, profile->heap->n_bands);
  for (guint32 band = 0; band < profile->heap->n_bands; band++)
    profile->bands[band].owner = TS_NONE;

  if (profile->heap->breakdown == TS_BREAKDOWN_COST_CENTRE)
    ts_join_stacks(join);
  else if (profile->heap->breakdown == TS_BREAKDOWN_RETAINER)
    ts_join_retainers(join);
  else
    ts_join_labels(join);
  identify_bands(profile);

  if (profile->heap_is_live_gauge) {
    profile->bands[0].name = _(gauges[profile->gauge].label);
    profile->bands[0].context = _(gauges[profile->gauge].context);
  }
}

// A stack that the report lacks counts for its nearest caller. That leaves out just the built-in
// cost centres under the root, such as GC, which the report left out of its totals too.
static void map_samples(TsJoin *join) {
  const TsRun *run = join->profile->run;
  const TsTree *samples = run->timeline ? run->timeline->sample_tree : NULL;
  if (!samples || samples->nodes->len == 0 || !join->report ||
      (run->mixed && samples != join->report))
    return;
  guint32 *nodes = join->profile->sample_nodes = g_new0(guint32, samples->nodes->len);
  for (guint32 i = 1; i < samples->nodes->len; i++) {
    guint32 parent = nodes[ts_tree_node(samples, i)->parent];
    nodes[i] = parent == TS_NONE ? TS_NONE
                                 : ts_graft_find(join->graft, parent, ts_tree_centre(samples, i));
    if (nodes[i] == TS_NONE && parent != 0)
      nodes[i] = parent;
  }
}

static void renumber(guint32 *nodes, gsize count, const guint32 *moved) {
  for (gsize i = 0; moved && i < count; i++)
    if (nodes[i] != TS_NONE)
      nodes[i] = moved[nodes[i]];
}

static void adopt_graft(TsProfile *profile, TsGraft *graft) {
  g_autofree guint32 *moved = NULL;
  profile->tree = ts_graft_finish(graft, &moved);
  profile->has_live_bytes = TRUE;
  for (guint i = 0; i < profile->links->len; i++) {
    const GArray *links = g_ptr_array_index(profile->links, i);
    renumber((guint32 *)(gpointer)links->data, links->len, moved);
  }
  if (profile->sample_nodes)
    renumber(profile->sample_nodes, profile->run->timeline->sample_tree->nodes->len, moved);
  for (guint32 band = 0; band < profile->heap->n_bands; band++) {
    TsBandInfo *info = &profile->bands[band];
    renumber(&info->owner, 1, moved);
    if (info->n_nodes == 0) {
      info->nodes = &info->owner;
      info->n_nodes = 1;
    }
  }
}

static void link_by_module(TsJoin *join) {
  TsProfile *profile = join->profile;
  const TsTree *tree = profile->tree;
  g_autoptr(GHashTable) modules = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint32 band = 0; band < profile->heap->n_bands; band++) {
    const char *module = profile->bands[band].module;
    if (module && !g_hash_table_contains(modules, module))
      g_hash_table_insert(modules, (gpointer)module, ts_join_new_links(join));
  }
  g_autofree GArray **links = g_new(GArray *, tree->centres->len);
  for (guint32 i = 0; i < tree->centres->len; i++)
    links[i] = g_hash_table_lookup(modules, g_array_index(tree->centres, TsCostCentre, i).module);
  for (guint32 node = 0; node < tree->nodes->len; node++)
    if (links[ts_tree_node(tree, node)->centre])
      g_array_append_val(links[ts_tree_node(tree, node)->centre], node);

  for (guint32 band = 0; band < profile->heap->n_bands; band++) {
    TsBandInfo *info = &profile->bands[band];
    info->owner = TS_NONE;
    info->stack_is_known = FALSE;
    if (!info->module)
      continue;
    ts_band_info_link(info, g_hash_table_lookup(modules, info->module));
    if (info->n_nodes == 0)
      info->note = _("No row of the tree belongs to this band’s module.");
  }
}

static const char *explain_links(const TsProfile *profile) {
  if (profile->has_live_bytes)
    return NULL;
  if (profile->heap_is_live_gauge)
    return _("This run has no heap profile, so its memory is not split into bands. Run with -hT, "
             "or with -hc in a profiled build.");
  if (has_stacks(profile->heap))
    return _(
        "The tree shows native symbols, not cost centres, so a band leads only to its module.");
  switch (profile->heap->breakdown) {
  case TS_BREAKDOWN_MODULE:
    return _("An -hm band is a whole module, so it leads to all of that module’s cost centres. The "
             "tree shows its live bytes when listed by module. Run with -hc to split them.");
  case TS_BREAKDOWN_INFO_TABLE:
    return _("An -hi band is a place in the source, not a cost centre, so it leads only to its "
             "module.");
  case TS_BREAKDOWN_BIOGRAPHY:
  case TS_BREAKDOWN_ERA:
    return _("These bands tell when data was made or used, not by what code. Run with -hc to see "
             "cost centres.");
  default:
    return _("These bands tell what the data is, not what code made it, so a band leads only to "
             "the module that its name gives, if any. Run with -hc to see cost centres.");
  }
}

static void join_files(TsProfile *profile) {
  TsTree *tree = profile->run->tree;
  if (tree && tree->nodes->len == 0)
    tree = NULL;
  TsTree *report = tree && tree->origin != TS_TREE_NATIVE ? tree : NULL;
  g_autoptr(TsGraft) graft = ts_graft_new(report);
  g_autoptr(GString) text = g_string_new(NULL);
  TsJoin join = {profile, report, graft, text};

  if (profile->heap) {
    map_samples(&join);
    name_bands(&join);
  }
  if (has_stacks(profile->heap) && tree == report) {
    adopt_graft(profile, graft);
  } else if (tree) {
    profile->tree = ts_tree_ref(tree);
    if (profile->heap)
      link_by_module(&join);
  }
}

TsProfile *ts_profile_new(TsRun *run) {
  TsProfile *profile = g_atomic_rc_box_new0(TsProfile);
  profile->run = ts_run_ref(run);
  profile->strings = ts_strings_new();
  profile->links = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
  profile->warnings = g_ptr_array_new_with_free_func(g_free);
  for (guint i = 0; i < run->warnings->len; i++)
    g_ptr_array_add(profile->warnings, g_strdup(g_ptr_array_index(run->warnings, i)));

  choose_heap(profile);
  // The join reads no figures, so both can be made at once.
  GThread *measuring = profile->heap ? g_thread_new("figures", measure_heap, profile) : NULL;
  join_files(profile);
  if (measuring) {
    g_thread_join(measuring);
    profile->link_note = explain_links(profile);
  }
  return profile;
}

TsProfile *ts_profile_ref(TsProfile *profile) {
  return g_atomic_rc_box_acquire(profile);
}

static void clear_profile(gpointer data) {
  TsProfile *profile = data;
  ts_run_unref(profile->run);
  g_clear_pointer(&profile->heap, ts_heap_unref);
  g_clear_pointer(&profile->tree, ts_tree_unref);
  g_free(profile->sample_nodes);
  g_free(profile->bands);
  g_free(profile->figures);
  g_ptr_array_unref(profile->warnings);
  ts_strings_unref(profile->strings);
  g_ptr_array_unref(profile->links);
}

void ts_profile_unref(TsProfile *profile) {
  g_atomic_rc_box_release_full(profile, clear_profile);
}

char *ts_profile_band_full_name(const TsProfile *profile, guint32 band) {
  const TsBandInfo *info = &profile->bands[band];
  if (!info->context)
    return g_strdup(info->name);
  return info->context_is_path ? g_strconcat(info->name, "/", info->context, NULL)
                               : g_strconcat(info->name, " (", info->context, ")", NULL);
}

GPtrArray *ts_profile_band_stack(const TsProfile *profile, guint32 band) {
  if (!profile->bands[band].stack_is_known)
    return NULL;
  guint32 node = profile->bands[band].owner;
  GPtrArray *stack = g_ptr_array_new_with_free_func(g_free);
  g_ptr_array_set_size(stack, MAX(ts_tree_node(profile->tree, node)->depth, 1));
  for (guint i = stack->len; i-- > 0; node = ts_tree_node(profile->tree, node)->parent) {
    GString *name = g_string_new(NULL);
    ts_append_centre_name(name, ts_tree_centre(profile->tree, node));
    stack->pdata[i] = g_string_free(name, FALSE);
  }
  return stack;
}

const char *ts_profile_band_note(const TsProfile *profile, guint32 band) {
  return profile->bands[band].note;
}
