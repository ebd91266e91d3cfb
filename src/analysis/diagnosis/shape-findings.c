// SPDX-License-Identifier: BSD-3-Clause

#include "analysis/diagnosis/advice.h"
#include "analysis/diagnosis/findings.h"
#include "analysis/names.h"
#include "analysis/shapes/episode.h"
#include "core/units.h"

#include <glib/gi18n.h>

#define N_NAMED_FAMILIES 3

static const struct {
  const char *id, *title, *title_in;
} kinds[TS_N_SHAPES] = {
    [TS_SHAPE_GROWTH] = {"growth", N_("Growth"), N_("Growth in %s")},
    [TS_SHAPE_BUILD_UP] = {"build-up", N_("Build-up"), N_("Build-up in %s")},
    [TS_SHAPE_CLIFF] = {"cliff", N_("Cliff"), N_("Cliff in %s")},
    [TS_SHAPE_SAWTOOTH] = {"sawtooth", N_("Sawtooth"), N_("Sawtooth in %s")},
    [TS_SHAPE_SPIKE] = {"spike", N_("Spike"), N_("Spike in %s")},
};

// The culprits that share a name.
typedef struct {
  const TsBandInfo *info; // of the largest
  double bytes;
  guint size;
  gsize module_length; // of the whole parts of the module name that all share
} Family;

static int compare_families(gconstpointer a, gconstpointer b) {
  double left = (*(Family *const *)a)->bytes, right = (*(Family *const *)b)->bytes;
  return (left < right) - (left > right);
}

static GPtrArray *group_culprits(const TsProfile *profile, const GArray *culprits) {
  GPtrArray *families = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < culprits->len; i++) {
    const TsCulprit *culprit = &g_array_index(culprits, TsCulprit, i);
    const TsBandInfo *info = &profile->bands[culprit->band];
    Family *family = g_hash_table_lookup(by_name, ts_band_info_family(info));
    if (!family) {
      family = g_new(Family, 1);
      *family = (Family){info, 0, 0, info->module ? strlen(info->module) : 0};
      g_ptr_array_add(families, family);
      g_hash_table_insert(by_name, (gpointer)ts_band_info_family(info), family);
    }
    family->bytes += culprit->bytes;
    family->size++;
    if (family->module_length > 0)
      family->module_length =
          info->module
              ? ts_namespace_shared(family->info->module, family->module_length, info->module)
              : 0;
  }
  g_ptr_array_sort(families, compare_families);
  return families;
}

static void append_family(GString *list, const Family *family) {
  const TsBandInfo *info = family->info;
  g_string_append_printf(list, "%s%s", list->len > 0 ? "; " : "", info->name);
  gboolean one_module = !info->module || family->module_length == strlen(info->module);
  if (info->source && one_module)
    g_string_append_printf(list, " (%s)", info->source);
  else if (info->module && family->module_length > 0 && !strstr(info->name, info->module) &&
           !g_str_equal(info->module, "SYSTEM"))
    g_string_append_printf(list, " (%.*s)", (int)family->module_length, info->module);
  g_string_append(list, ", ");
  if (family->size == 1)
    g_string_append(list, ts_bytes(family->bytes).text);
  else
    g_string_append_printf(list, ngettext("%s in %u band", "%s in %u bands", family->size),
                           ts_bytes(family->bytes).text, family->size);
}

static void append_culprits(GString *text, const GPtrArray *families) {
  g_autoptr(GString) list = g_string_new(NULL);
  const Family *largest = g_ptr_array_index(families, 0);
  for (guint i = 0; i < MIN(families->len, N_NAMED_FAMILIES); i++) {
    const Family *family = g_ptr_array_index(families, i);
    if (family->bytes >= 0.05 * largest->bytes)
      append_family(list, family);
  }
  g_string_append_c(text, ' ');
  g_string_append_printf(text, _("Largest part: %s."), list->str);
}

static GString *describe(const TsHeap *heap, const TsEpisode *episode) {
  const double *times = heap->times[heap->clock];
  TsText from = ts_seconds(times[episode->first]), to = ts_seconds(times[episode->last]);
  TsText peak_time = ts_seconds(times[episode->high_census]);
  TsText size = ts_bytes(episode->high - episode->low);
  TsText heap_size = ts_bytes(heap->censuses[episode->high_census].total);
  GString *text = g_string_new(NULL);
  switch (episode->kind) {
  case TS_SHAPE_GROWTH:
    g_string_printf(text,
                    episode->teeth > 0
                        ? _("Under the sawtooth, the troughs rose by %s between %s and %s.")
                        : _("%s accumulated between %s and %s, and the climb did not level off."),
                    size.text, from.text, to.text);
    break;
  case TS_SHAPE_BUILD_UP:
    if (episode->first == episode->high_census) {
      g_string_printf(text, _("%s had piled up by %s, then drained gradually until %s."), size.text,
                      peak_time.text, to.text);
      break;
    }
    g_string_printf(text,
                    _("%s piled up from %s to a peak at %s, then drained gradually until %s."),
                    size.text, from.text, peak_time.text, to.text);
    break;
  case TS_SHAPE_CLIFF:
    g_string_printf(text, _("%s of a heap of %s was released at once, between %s and %s."),
                    size.text, heap_size.text, from.text, to.text);
    break;
  case TS_SHAPE_SAWTOOTH:
    g_string_printf(text,
                    ngettext("About %s was built up and released %u time between %s and %s.",
                             "About %s was built up and released %u times between %s and %s.",
                             episode->teeth),
                    size.text, episode->teeth, from.text, to.text);
    break;
  case TS_SHAPE_LOAD:
    g_string_printf(text, _("%s arrived between %s and %s and was then held, which is not growth."),
                    size.text, from.text, to.text);
    break;
  default:
    g_string_printf(text, _("%s was held briefly, between %s and %s, taking the heap to %s."),
                    size.text, from.text, to.text, heap_size.text);
  }
  return text;
}

static TsFinding *make_finding(const TsSetup *setup, const TsEpisode *episode) {
  TsFinding *finding = ts_finding_new(kinds[episode->kind].id);
  finding->is_shape = TRUE;
  finding->first_census = episode->first;
  finding->last_census = episode->last;
  finding->bytes = episode->high - episode->low;
  for (guint i = 0; i < episode->culprits->len; i++) {
    guint32 band = g_array_index(episode->culprits, TsCulprit, i).band;
    g_array_append_val(finding->all_bands, band);
    if (i < TS_MAX_FINDING_BANDS)
      finding->bands[finding->n_bands++] = band;
  }

  g_autoptr(GPtrArray) families = group_culprits(setup->profile, episode->culprits);
  const Family *largest = g_ptr_array_index(families, 0);
  GString *text = describe(setup->profile->heap, episode);
  if (setup->heap)
    append_culprits(text, families);
  finding->text = g_string_free(text, FALSE);
  finding->title = setup->heap && largest->bytes >= 0.4 * finding->bytes
                       ? g_strdup_printf(_(kinds[episode->kind].title_in), largest->info->name)
                       : g_strdup(_(kinds[episode->kind].title));
  ts_advise_on_shape(finding, setup, episode->kind, largest->info - setup->profile->bands);
  return finding;
}

void ts_add_shape_findings(GPtrArray *findings, const TsSetup *setup, const GPtrArray *episodes) {
  // One place is kept for evidence other than shape.
  for (guint i = 0; i < MIN(episodes->len, TS_MAX_FINDINGS - 1); i++) {
    const TsEpisode *episode = g_ptr_array_index(episodes, i);
    if (episode->kind != TS_SHAPE_LOAD)
      g_ptr_array_add(findings, make_finding(setup, episode));
  }
}

char *ts_describe_load(const TsSetup *setup, const GPtrArray *episodes) {
  const TsEpisode *episode =
      episodes->len > 0 ? g_ptr_array_index(episodes, episodes->len - 1) : NULL;
  if (!setup->heap || !episode || episode->kind != TS_SHAPE_LOAD)
    return NULL;
  g_autoptr(GPtrArray) families = group_culprits(setup->profile, episode->culprits);
  GString *text = describe(setup->heap, episode);
  append_culprits(text, families);
  return g_string_free(text, FALSE);
}
