// SPDX-License-Identifier: BSD-3-Clause

#include "analysis/ranking.h"
#include "analysis/slice/focus.h"
#include "analysis/slice/private.h"
#include "core/units.h"

#include <glib/gi18n.h>

// Percentages of the heap that the largest few hold.
#define TOO_LITTLE 50
#define ENOUGH 75
// One group with this much is only the total again.
#define EVERYTHING 98
// Classes that, filling all the layers, would hold one part in this many.
#define NEGLIGIBLE 2000.0
// Judging by fewer would regroup a heap only because the user asked for a plain chart of it.
#define MIN_JUDGED_LAYERS 12

// From the finest, so that the first one good enough tells the most.
static const struct {
  TsGrouping grouping;
  const char *announcement;
} candidates[] = {
    {TS_GROUPING_COST_CENTRE, N_("Grouped by cost centre.")},
    {TS_GROUPING_SOURCE, N_("Grouped by source location.")},
    {TS_GROUPING_MODULE, N_("Grouped by module.")},
    {TS_GROUPING_NAME, N_("Grouped by name.")},
    {TS_GROUPING_TYPE, N_("Grouped by type.")},
    {TS_GROUPING_NAMESPACE, N_("Grouped by namespace.")},
    {TS_GROUPING_PACKAGE, N_("Grouped by package.")},
    {TS_GROUPING_KIND, N_("Grouped by closure kind.")},
};

static TsPartition *partition_by(const TsProfile *profile, TsGrouping grouping) {
  return ts_partition_new(profile, (TsSplit){grouping, NULL, TS_NONE});
}

static gboolean knows_class(TsGrouping grouping, const TsBandInfo *info) {
  switch (grouping) {
  case TS_GROUPING_COST_CENTRE:
  case TS_GROUPING_MODULE:
  case TS_GROUPING_NAMESPACE:
    return info->module != NULL;
  case TS_GROUPING_PACKAGE:
    return info->package != NULL;
  case TS_GROUPING_TYPE:
    return info->type != NULL;
  case TS_GROUPING_KIND:
    return info->kind != TS_CLOSURE_UNKNOWN;
  case TS_GROUPING_SOURCE:
    return info->source != NULL;
  default:
    return TRUE;
  }
}

// The percentage of the kept bands, over the whole run, that the largest classes hold. A class of
// unknowns explains nothing.
static double share_explained(const TsProfile *profile, const TsPartition *partition,
                              const guint8 *kept, guint n_layers) {
  guint32 count = partition->classes->len;
  g_autofree double *sizes = g_new0(double, count + 1);
  double whole = 0;
  for (guint32 band = 0; band < profile->heap->n_bands; band++) {
    double mean = kept[band] ? profile->figures[band].mean : 0;
    whole += mean;
    if (knows_class(partition->split.grouping, &profile->bands[band]))
      sizes[partition->class_of_band[band]] += mean;
  }

  // Most of a great many classes are too small to change the answer, and need not be sorted.
  g_autofree TsRanked *large = g_new(TsRanked, count + 1);
  guint32 n_large = 0;
  for (guint32 i = 0; i < count; i++)
    if (sizes[i] * n_layers * NEGLIGIBLE > whole)
      large[n_large++] = (TsRanked){100 * sizes[i] / whole, 0, i};
  ts_rank(large, n_large);
  if (n_large > 0 && large[0].score >= EVERYTHING && partition->split.grouping != TS_GROUPING_NONE)
    return 0;
  double held = 0;
  for (guint32 i = 0; i < MIN(n_large, n_layers); i++)
    held += large[i].score;
  return whole > 0 ? held : 100;
}

static guint judged_layers(const TsQuery *query) {
  return MAX(query->n_layers, MIN_JUDGED_LAYERS);
}

static TsPartition *choose_automatically(const TsProfile *profile, const TsQuery *query,
                                         const guint8 *kept, TsGroupingChoice *choice) {
  if (profile->sets_renumbered)
    return partition_by(profile, TS_GROUPING_NAME);
  TsPartition *best = partition_by(profile, TS_GROUPING_NONE);
  double ungrouped = share_explained(profile, best, kept, judged_layers(query));
  if (ungrouped >= TOO_LITTLE)
    return best;
  double best_share = TOO_LITTLE;
  for (gsize i = 0; i < G_N_ELEMENTS(candidates) && best_share < ENOUGH; i++) {
    if (!ts_grouping_applies(candidates[i].grouping, profile))
      continue;
    g_autoptr(TsPartition) partition = partition_by(profile, candidates[i].grouping);
    double share = share_explained(profile, partition, kept, judged_layers(query));
    if (share > best_share) {
      ts_partition_free(best);
      best = g_steal_pointer(&partition);
      best_share = share;
      choice->announcement = _(candidates[i].announcement);
      choice->ungrouped_share = ungrouped;
    }
  }
  return best;
}

TsPartition *ts_grouping_choose(const TsProfile *profile, TsQuery *query, const guint8 *kept,
                                TsGroupingChoice *choice) {
  *choice = (TsGroupingChoice){.asked = query->grouping};
  if (!ts_grouping_applies(query->grouping, profile))
    query->grouping = TS_GROUPING_NONE;

  const TsFocus *step =
      query->focus->len > 0 ? g_ptr_array_index(query->focus, query->focus->len - 1) : NULL;
  if (step && (query->grouping == TS_GROUPING_AUTO || query->grouping == step->grouping)) {
    query->grouping = step->grouping;
    return ts_partition_new(profile, ts_focus_inside(step, profile));
  }
  if (query->grouping != TS_GROUPING_AUTO)
    return partition_by(profile, query->grouping);
  choice->for_retainers = profile->sets_renumbered;
  TsPartition *partition = choose_automatically(profile, query, kept, choice);
  query->grouping = partition->split.grouping;
  return partition;
}

static char *explain_automatic(const TsSlice *slice, TsGroupingChoice choice) {
  GString *text = g_string_new(choice.announcement);
  const TsGroup *largest = &slice->groups[0];
  for (guint32 i = 1; i < slice->n_groups; i++)
    if (slice->groups[i].figures.share > largest->figures.share)
      largest = &slice->groups[i];
  if (largest->figures.share > 0) {
    g_autofree char *name = largest->context
                                ? g_strdup_printf("%s (%s)", largest->name, largest->context)
                                : g_strdup(largest->name);
    g_string_append_c(text, ' ');
    g_string_append_printf(text, _("The largest group, %s, holds %s of the heap."), name,
                           ts_percent(largest->figures.share).text);
  }
  guint layers = judged_layers(slice->query);
  g_string_append_c(text, ' ');
  g_string_append_printf(text,
                         ngettext("Ungrouped, the %u largest band holds only %s.",
                                  "Ungrouped, the %u largest bands hold only %s.", layers),
                         layers, ts_percent(choice.ungrouped_share).text);
  return g_string_free(text, FALSE);
}

static gboolean guesses_modules(const TsSlice *slice) {
  TsGrouping grouping = ts_slice_private(slice)->partition->split.grouping;
  if (grouping != TS_GROUPING_MODULE && grouping != TS_GROUPING_NAMESPACE)
    return FALSE;
  for (guint32 band = 0; band < slice->profile->heap->n_bands; band++)
    if (slice->profile->bands[band].home && !slice->profile->bands[band].module)
      return TRUE;
  return FALSE;
}

char *ts_grouping_explain(const TsSlice *slice, TsGroupingChoice choice) {
  if (choice.asked != TS_GROUPING_AUTO && choice.asked != slice->query->grouping)
    return g_strdup_printf(_("The bands of this profile cannot be grouped that way (%s), so they "
                             "are shown one by one."),
                           ts_grouping_title(choice.asked));
  if (choice.for_retainers)
    return g_strdup(_("Grouped by name, because GHC numbers retainer sets anew at each "
                      "census, which splits one set over many bands."));
  g_autofree char *automatic = choice.announcement ? explain_automatic(slice, choice) : NULL;
  if (!guesses_modules(slice))
    return g_steal_pointer(&automatic);
  return g_strjoin(" ",
                   _("Bands whose own module is unknown are counted under the nearest module that "
                     "their label tells."),
                   automatic, NULL);
}
