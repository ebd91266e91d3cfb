// SPDX-License-Identifier: BSD-3-Clause

#include "analysis/diagnosis/memory-model.h"
#include "analysis/diagnosis/section.h"
#include "core/units.h"

#include <glib/gi18n.h>

static char *explain_residency_gap(const TsSetup *setup) {
  double peak = setup->profile->total.peak, gap = setup->run->rts.max_residency_bytes - peak;
  TsText size = ts_bytes(gap);
  if (gap < -0.02 * peak)
    return g_strdup(_("Below the census peak, so the two were not measured at the same moments."));
  if (gap < 0.02 * peak)
    return NULL;
  if (setup->heap->filtered)
    return g_strdup_printf(_("%s more: the heap profile was filtered to part of the heap."),
                           size.text);
  if (ts_setup_hides_stacks(setup))
    return g_strdup_printf(
        _("%s more: a census leaves out profiling headers and, up to GHC 9.0, stacks."), size.text);
  if (setup->profiled)
    return g_strdup_printf(_("%s more: a census leaves out profiling headers."), size.text);
  return g_strdup_printf(_("%s more: partly used pinned blocks, or a peak between censuses."),
                         size.text);
}

static char *explain_total_gap(const TsRtsStats *rts) {
  gint64 total = rts->total_memory_bytes, live = rts->max_residency_bytes;
  if (live < 0)
    return NULL;
  if (total <= live)
    return g_strdup(_("Too low to be true: GHC 8.6 and 8.8 print the residency here by mistake. "
                      "+RTS -t has the right figure."));
  return g_strdup_printf(_("%s more: room to copy live data, uncollected garbage and the nursery."),
                         ts_bytes(total - live).text);
}

static char *explain_rss_gap(const TsRun *run) {
  double gap = run->os.max_rss_bytes - run->rts.total_memory_bytes;
  if (run->rts.total_memory_bytes < 0)
    return g_strdup(_("Besides live data: the collector’s working space, code and C allocations."));
  if (gap < 0)
    return g_strdup_printf(_("%s less: pages that were never touched are not in RAM."),
                           ts_bytes(-gap).text);
  return g_strdup_printf(_("%s more: program code, libraries, C stacks and malloc."),
                         ts_bytes(gap).text);
}

static void add_ratio(TsSection *section, const TsMemoryModel *model) {
  if (model->verdict == TS_RATIO_UNKNOWN)
    return;
  g_autofree char *value = g_strdup_printf("%.2f×", model->ratio);
  TsFact *fact = ts_section_add_fact(section, "memory.ratio", value);
  switch (model->verdict) {
  case TS_RATIO_TINY_HEAP:
    fact->remark = g_strdup(_("With so little live data the ratio says nothing: the nursery and "
                              "other fixed costs outweigh it."));
    break;
  case TS_RATIO_UNMODELLED:
    fact->remark = g_strdup(_("The usual range of 2 to 3 does not apply to this collector."));
    break;
  case TS_RATIO_LOW:
    fact->remark = g_strdup_printf(_("Below the usual %g to %g, as when much of the data is large "
                                     "or pinned and never copied."),
                                   model->low, model->high);
    break;
  case TS_RATIO_NORMAL:
    fact->remark =
        g_strdup_printf(_("Normal: the collector needs %g to %g times the live data, plus the "
                          "nursery."),
                        model->low, model->high);
    break;
  case TS_RATIO_AFTER_SPIKE:
    fact->remark = g_strdup_printf(
        _("A little above the usual %g to %g, as after a peak that no major collection saw."),
        model->low, model->high);
    break;
  default:
    fact->remark = g_strdup_printf(
        _("High: the collector needs only %g to %g times the live data."), model->low, model->high);
  }
}

static void add_runtime_total(TsSection *section, const TsRtsStats *rts) {
  TsFact *fact = ts_section_add_bytes(section, "rts.total_memory_bytes", rts->total_memory_bytes,
                                      ts_rts_source(rts));
  if (fact)
    fact->remark = explain_total_gap(rts);
}

static void add_ledger(GPtrArray *sections, const TsSetup *setup, const TsMemoryModel *model) {
  const TsRun *run = setup->run;
  const char *source = ts_rts_source(&run->rts);
  TsSection *section = ts_section_add(sections, "held", _("Memory held"), TS_SECTION_BARS);
  if (setup->heap)
    ts_section_add_bytes(section, "heap.peak_bytes", setup->profile->total.peak, _("heap profile"));
  else
    ts_section_add_bytes(section, "rts.avg_residency_bytes", run->rts.avg_residency_bytes, source);
  TsFact *fact = ts_section_add_bytes(section, "rts.max_residency_bytes",
                                      run->rts.max_residency_bytes, source);
  if (fact)
    fact->remark = setup->heap ? explain_residency_gap(setup)
                               : g_strdup(_("The live data: what the program itself keeps."));
  add_runtime_total(section, &run->rts);
  fact = ts_section_add_bytes(section, "os.max_rss_bytes", run->os.max_rss_bytes,
                              _("operating system"));
  if (fact)
    fact->remark = explain_rss_gap(run);
  add_ratio(section, model);
  if (section->facts->len > 1)
    ts_section_cite(section, TS_CITE_RESIDENCY);
}

static void add_model(GPtrArray *sections, const TsMemoryModel *model) {
  if (model->verdict < TS_RATIO_LOW)
    return;
  TsSection *section =
      ts_section_add(sections, "model", _("Runtime total, by a model"), TS_SECTION_PARTS);
  const struct {
    const char *term;
    double bytes;
  } parts[] = {{"rts.max_residency_bytes", model->live},
               {"model.copy_space", model->copy_space},
               {"model.garbage", model->garbage},
               {"model.nursery", model->nursery},
               {"model.rest", model->rest}};
  for (guint i = 0; i < G_N_ELEMENTS(parts); i++)
    if (parts[i].bytes > 0)
      ts_section_add_fact(section, parts[i].term, ts_bytes(parts[i].bytes).text)->amount =
          parts[i].bytes;
  ts_section_remark(section, _("Only the residency is measured. The rest is a model of the "
                               "collector, with default flags where the files name none."));
  ts_section_cite(section, TS_CITE_COLLECTOR);
}

static void add_not_held(GPtrArray *sections, const TsSetup *setup) {
  const TsRun *run = setup->run;
  TsSection *section = ts_section_add(sections, "not-held", _("Not memory held"), TS_SECTION_LIST);
  gint64 reported = run->tree ? run->tree->alloc_bytes : -1;
  ts_section_add_bytes(section, "time_profile.alloc_bytes", reported, _("time profile"));
  TsFact *fact = ts_section_add_bytes(section, "rts.allocated_bytes", run->rts.allocated_bytes,
                                      ts_rts_source(&run->rts));
  if (fact && reported >= 0 && run->rts.allocated_bytes > reported)
    fact->remark = g_strdup(_("Larger, as it includes profiling headers."));
  if (section->facts->len > 0)
    ts_section_remark(section, _("Allocation counts every byte ever made, and most die at once."));

  if (setup->heap) {
    g_autofree char *area =
        g_strdup_printf("%s·s", ts_bytes(setup->profile->total.byte_seconds).text);
    ts_section_add_fact(section, "heap.byte_seconds", area);
    ts_section_remark(section, _("Bytes × seconds is the chart’s area. hp2ps prints another, as it "
                                 "adds a closing ramp to zero that never happened."));
  } else if (setup->profiled) {
    ts_section_remark(section, _("The “bytes x seconds” in the title of an hp2ps chart is an area, "
                                 "not a size."));
  }
}

void ts_add_memory_sections(GPtrArray *sections, const TsSetup *setup) {
  TsMemoryModel model = ts_memory_model(setup);
  add_ledger(sections, setup, &model);
  add_model(sections, &model);
  add_not_held(sections, setup);
}
