// SPDX-License-Identifier: BSD-3-Clause

#include "analysis/diagnosis.h"

#include "analysis/diagnosis/findings.h"
#include "analysis/diagnosis/section.h"
#include "analysis/shapes/episode.h"

#include <glib/gi18n.h>

static GPtrArray *make_sections(const TsSetup *setup) {
  GPtrArray *sections = g_ptr_array_new_with_free_func((GDestroyNotify)ts_section_free);
  ts_add_memory_sections(sections, setup);
  ts_add_time_sections(sections, setup);
  ts_add_profile_sections(sections, setup);
  ts_add_native_sections(sections, setup->run);
  for (guint i = sections->len; i-- > 0;)
    if (((TsSection *)g_ptr_array_index(sections, i))->facts->len == 0)
      g_ptr_array_remove_index(sections, i);
  return sections;
}

static const char *choose_verdict(const TsSetup *setup, gboolean has_figures) {
  const TsProfile *profile = setup->profile;
  if (!has_figures)
    return _("These files hold no figures on memory or time.");
  if (!profile->heap || profile->gauge != TS_GAUGE_LIVE)
    return _("Nothing stands out in these figures. To look for a leak, take a heap profile.");
  if (profile->total.peak < TS_SIZE_FLOOR)
    return _("Nothing stands out. The heap stays too small for its shape to matter.");
  if (profile->heap->n_censuses < TS_MIN_SHAPE_CENSUSES)
    return _("Nothing stands out, but major collections were too few to show the heap’s shape.");
  if (!setup->heap)
    return _("Nothing stands out in the live data that the major collections measured.");
  return _("Nothing stands out: no growth, build-up, cliff, sawtooth or spike.");
}

static const char *choose_missing(const TsSetup *setup) {
  const TsRun *run = setup->run;
  // A heap profile with no censuses has its own warning.
  if (run->heap && run->heap->n_censuses == 0)
    return NULL;
  if (!run->heap && setup->heap_profiled)
    return _("This run took a heap profile. Open its .hp file too, for a chart of the heap.");
  if (!setup->heap && setup->profiled)
    return run->tree ? _("Run with +RTS -hc for a chart of the heap.")
                     : _("Run with +RTS -hc -p for a chart of the heap and the cost centres.");
  if (!setup->heap)
    return _("Run with +RTS -hT for a chart of the heap, or build with -prof and run with -hc -p.");
  if (!run->tree && setup->profiled)
    return _("Run with +RTS -p for time and allocation by cost centre.");
  if (!run->tree)
    return _("Build with -prof and run with +RTS -hc -p for cost centres.");
  if (!run->rts.present)
    return _("Run with +RTS -sNAME.stats for the runtime’s memory and time.");
  return NULL;
}

// Keeps a small shape from being taken for the reason that the heap is large.
static void set_beside_load(TsFinding *finding, const char *load) {
  if (!finding->is_shape)
    return;
  g_autofree char *causes = finding->causes;
  finding->causes = g_strjoin(" ", causes, _("Much of the heap has another cause."), load, NULL);
}

TsDiagnosis *ts_diagnosis_new(TsProfile *profile) {
  g_autoptr(TsSetup) setup = ts_setup_new(profile);
  TsDiagnosis *diagnosis = g_atomic_rc_box_new0(TsDiagnosis);
  diagnosis->profile = ts_profile_ref(profile);
  diagnosis->findings = g_ptr_array_new_with_free_func((GDestroyNotify)ts_finding_free);
  g_autoptr(GPtrArray) episodes = ts_find_episodes(profile);
  ts_add_shape_findings(diagnosis->findings, setup, episodes);
  ts_add_evidence_findings(diagnosis->findings, setup);
  g_ptr_array_set_size(diagnosis->findings, (gint)MIN(diagnosis->findings->len, TS_MAX_FINDINGS));
  g_autofree char *load = ts_describe_load(setup, episodes);
  diagnosis->sections = make_sections(setup);
  if (diagnosis->findings->len == 0)
    diagnosis->verdict =
        g_strjoin(" ", choose_verdict(setup, diagnosis->sections->len > 0), load, NULL);
  else if (load)
    set_beside_load(g_ptr_array_index(diagnosis->findings, 0), load);
  diagnosis->missing = g_strdup(choose_missing(setup));
  return diagnosis;
}

TsDiagnosis *ts_diagnosis_ref(TsDiagnosis *diagnosis) {
  return g_atomic_rc_box_acquire(diagnosis);
}

static void clear_diagnosis(gpointer data) {
  TsDiagnosis *diagnosis = data;
  ts_profile_unref(diagnosis->profile);
  g_ptr_array_unref(diagnosis->findings);
  g_free(diagnosis->verdict);
  g_ptr_array_unref(diagnosis->sections);
  g_free(diagnosis->missing);
}

void ts_diagnosis_unref(TsDiagnosis *diagnosis) {
  g_atomic_rc_box_release_full(diagnosis, clear_diagnosis);
}
