// SPDX-License-Identifier: BSD-3-Clause

#include "analysis/diagnosis/section.h"
#include "core/units.h"

#include <glib/gi18n.h>

static void add_heap(GPtrArray *sections, const TsHeap *heap) {
  TsSection *section = ts_section_add(sections, "heap", _("Heap profile"), TS_SECTION_LIST);
  ts_section_add_fact(section, "heap.censuses", ts_count(heap->n_censuses).text);
  ts_section_add_fact(section, "heap.band_count", ts_count(heap->n_bands).text)->detail =
      g_strdup(ts_breakdown_title(heap->breakdown));
  double last = heap->times[heap->clock][heap->n_censuses - 1];
  ts_section_add_fact(section, "heap.last_s", ts_seconds(last).text)->detail =
      g_strdup(ts_clock_title(heap->clock));
  if (heap->filtered)
    ts_section_remark(section, _("A filter was set, so the bands are only part of the heap."));
  if (heap->breakdown == TS_BREAKDOWN_COST_CENTRE)
    ts_section_remark(section, _("A band names who allocated the data, not who keeps it."));
}

static void add_time_profile(GPtrArray *sections, const TsTree *tree) {
  TsSection *section = ts_section_add(sections, "time-profile", _("Time profile"), TS_SECTION_LIST);
  if (tree->seconds >= 0)
    ts_section_add_fact(section, "time_profile.seconds", ts_seconds(tree->seconds).text);
  if (tree->ticks >= 0)
    ts_section_add_fact(section, "time_profile.ticks", ts_count(tree->ticks).text);
  if (tree->nodes->len > 0)
    ts_section_add_fact(section, "time_profile.nodes", ts_count(tree->nodes->len).text);
  if (tree->includes_builtins)
    ts_section_remark(section, _("These totals include collection and the profiler’s own work."));
}

void ts_add_profile_sections(GPtrArray *sections, const TsSetup *setup) {
  const TsTree *tree = setup->run->tree;
  if (setup->heap)
    add_heap(sections, setup->heap);
  if (tree && tree->origin != TS_TREE_NATIVE)
    add_time_profile(sections, tree);
}
