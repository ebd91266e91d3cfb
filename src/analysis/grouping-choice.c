// SPDX-License-Identifier: BSD-3-Clause

#include "analysis/focus.h"
#include "analysis/ranking.h"
#include "analysis/slice-private.h"
#include "core/units.h"

#include <glib/gi18n.h>

// Percentages of the heap that the largest few hold.
#define TOO_LITTLE 50
#define ENOUGH 75
// Judging by fewer would regroup a heap only because the user asked for a plain chart of it.
#define MIN_JUDGED_LAYERS 12

// From the finest, so that the first one good enough tells the most.
static const TsGrouping candidates[] = {
    TS_GROUPING_COST_CENTRE, TS_GROUPING_SOURCE,    TS_GROUPING_MODULE,  TS_GROUPING_NAME,
    TS_GROUPING_TYPE,        TS_GROUPING_NAMESPACE, TS_GROUPING_PACKAGE, TS_GROUPING_KIND,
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
  g_autofree TsRanked *sizes = g_new0(TsRanked, count + 1);
  double whole = 0;
  for (guint32 band = 0; band < profile->heap->n_bands; band++) {
    double mean = kept[band] ? profile->figures[band].mean : 0;
    whole += mean;
    if (knows_class(partition->split.grouping, &profile->bands[band]))
      sizes[partition->class_of_band[band]].score += mean;
  }
  ts_rank(sizes, count);
  double held = 0;
  for (guint32 i = 0; i < MIN(count, n_layers); i++)
    held += sizes[i].score;
  return whole > 0 ? 100 * held / whole : 100;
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
    if (!ts_grouping_applies(candidates[i], profile))
      continue;
    g_autoptr(TsPartition) partition = partition_by(profile, candidates[i]);
    double share = share_explained(profile, partition, kept, judged_layers(query));
    if (share > best_share) {
      ts_partition_free(best);
      best = g_steal_pointer(&partition);
      best_share = share;
      choice->ungrouped_share = ungrouped;
    }
  }
  return best;
}

TsPartition *ts_grouping_choose(const TsProfile *profile, TsQuery *query, const guint8 *kept,
                                TsGroupingChoice *choice) {
  *choice = (TsGroupingChoice){.asked = query->grouping, .ungrouped_share = -1};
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

static char *explain_automatic(const TsSlice *slice, double ungrouped_share) {
  guint layers = judged_layers(slice->query);
  g_autofree char *reason = g_strdup_printf(
      ngettext("Bands are grouped (%s), because the largest %u holds only %s of the heap.",
               "Bands are grouped (%s), because the largest %u hold only %s of the heap.", layers),
      ts_grouping_title(slice->query->grouping), layers, ts_percent(ungrouped_share).text);
  const TsGroup *largest = &slice->groups[0];
  for (guint32 i = 1; i < slice->n_groups; i++)
    if (slice->groups[i].figures.share > largest->figures.share)
      largest = &slice->groups[i];
  if (largest->figures.share <= 0)
    return g_steal_pointer(&reason);
  g_autofree char *name = largest->context
                              ? g_strdup_printf("%s (%s)", largest->name, largest->context)
                              : g_strdup(largest->name);
  g_autofree char *result = g_strdup_printf(_("The largest group, %s, holds %s."), name,
                                            ts_percent(largest->figures.share).text);
  return g_strjoin(" ", reason, result, NULL);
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
    return g_strdup(_("Bands are grouped by name, because GHC numbers retainer sets anew at each "
                      "census, which splits one set over many bands."));
  g_autofree char *automatic =
      choice.ungrouped_share >= 0 ? explain_automatic(slice, choice.ungrouped_share) : NULL;
  if (!guesses_modules(slice))
    return g_steal_pointer(&automatic);
  return g_strjoin(" ",
                   _("Bands whose own module is unknown are counted under the nearest module that "
                     "their label tells."),
                   automatic, NULL);
}
