// SPDX-License-Identifier: BSD-3-Clause

#include "analysis/costs.h"

#include "analysis/ranking.h"
#include "analysis/slice/private.h"

#include <math.h>

// A text report prints percentages to one decimal.
#define ROUNDING 0.1

static void inherit(TsCosts *costs, TsCost cost) {
  const TsTree *tree = costs->profile->tree;
  double *inherited = g_memdup2(costs->individual[cost], tree->nodes->len * sizeof(double));
  for (guint32 node = tree->nodes->len; node-- > 1;)
    inherited[ts_tree_node(tree, node)->parent] += inherited[node];
  costs->inherited[cost] = inherited;
}

// The whole run's ticks or bytes, if the tree counts them for each node; else 0.
static double exact_total(const TsTree *tree, TsCost cost) {
  if (cost == TS_COST_TIME)
    return tree->has_ticks && tree->ticks > 0 ? (double)tree->ticks : 0;
  return tree->has_bytes && tree->alloc_bytes > 0 ? (double)tree->alloc_bytes : 0;
}

static double individual_percent(const TsNode *node, TsCost cost, double total) {
  if (total > 0)
    return 100 * (double)(cost == TS_COST_TIME ? node->ticks : node->bytes) / total;
  return cost == TS_COST_TIME ? node->time : node->alloc;
}

static void take_from_report(TsCosts *costs, TsCost cost) {
  const TsTree *tree = costs->profile->tree;
  double total = exact_total(tree, cost);
  costs->whole[cost] = 100;
  costs->individual[cost] = g_new(double, tree->nodes->len);
  for (guint32 node = 0; node < tree->nodes->len; node++)
    costs->individual[cost][node] = individual_percent(ts_tree_node(tree, node), cost, total);
  inherit(costs, cost);
  // Rounded figures do not add up, and nor do exact ones when some rows are missing from the text.
  for (guint32 i = 0; i < tree->nodes->len; i++) {
    const TsNode *node = ts_tree_node(tree, i);
    double printed = cost == TS_COST_TIME ? node->inherited_time : node->inherited_alloc;
    if (total == 0 || printed > costs->inherited[cost][i] + ROUNDING)
      costs->inherited[cost][i] = printed;
  }
}

static double elapsed_time(const TsSlice *slice, double time) {
  return isinf(time) ? time
                     : ts_run_convert_time(slice->profile->run, slice->query->clock,
                                           TS_CLOCK_ELAPSED, time);
}

static gboolean can_follow_range(const TsProfile *profile, const TsSlice *slice) {
  return slice && profile->sample_nodes && profile->run->timeline->samples->len > 0 &&
         (isfinite(slice->query->from) || isfinite(slice->query->to)) &&
         ts_run_can_convert(profile->run, slice->query->clock, TS_CLOCK_ELAPSED);
}

static void count_samples(TsCosts *costs, const TsSlice *slice) {
  const TsProfile *profile = costs->profile;
  const GArray *samples = profile->run->timeline->samples;
  double from = elapsed_time(slice, slice->query->from);
  double to = elapsed_time(slice, slice->query->to);
  double *time = costs->individual[TS_COST_TIME] = g_new0(double, profile->tree->nodes->len);
  double count = 0;
  for (guint i = 0; i < samples->len; i++) {
    const TsTimeSample *sample = &g_array_index(samples, TsTimeSample, i);
    guint32 node = profile->sample_nodes[sample->node];
    if (sample->time >= from && sample->time <= to && node != TS_NONE) {
      time[node]++;
      count++;
    }
  }
  for (guint32 node = 0; count > 0 && node < profile->tree->nodes->len; node++)
    time[node] = 100 * time[node] / count;
  inherit(costs, TS_COST_TIME);
  costs->whole[TS_COST_TIME] = 100;
  costs->time_follows_range = TRUE;
}

static void measure_bands(TsCosts *costs, const TsSlice *slice) {
  const TsProfile *profile = costs->profile;
  const TsHeap *heap = profile->heap;
  double *at_peak = costs->of_bands[TS_COST_LIVE_AT_PEAK] = g_new0(double, heap->n_bands + 1);
  double *mean = costs->of_bands[TS_COST_LIVE_MEAN] = g_new0(double, heap->n_bands + 1);
  guint32 highest = ts_slice_highest_census(slice, slice->first, slice->end);
  if (highest == TS_NONE)
    return;

  const TsCensus *census = &heap->censuses[highest];
  for (guint32 i = 0; i < census->count; i++)
    if (slice->group_of_band[census->bands[i]] != TS_NONE)
      at_peak[census->bands[i]] = (double)census->bytes[i];
  g_autofree TsFigures *in_range =
      ts_slice_is_whole_run(slice)
          ? NULL
          : ts_figures_of_groups(ts_slice_range(slice), NULL, heap->n_bands);
  for (guint32 band = 0; band < heap->n_bands; band++)
    if (slice->group_of_band[band] != TS_NONE)
      mean[band] = (in_range ? in_range : profile->figures)[band].mean;
  costs->whole[TS_COST_LIVE_AT_PEAK] = (double)slice->totals[highest];
  costs->whole[TS_COST_LIVE_MEAN] = slice->total.mean;
}

static void give_to_owners(TsCosts *costs, TsCost cost) {
  const TsProfile *profile = costs->profile;
  costs->individual[cost] = g_new0(double, profile->tree->nodes->len);
  for (guint32 band = 0; band < profile->heap->n_bands; band++)
    costs->individual[cost][profile->bands[band].owner] += costs->of_bands[cost][band];
  inherit(costs, cost);
}

TsCosts *ts_costs_new(TsProfile *profile, const TsSlice *slice) {
  TsCosts *costs = g_atomic_rc_box_new0(TsCosts);
  costs->profile = ts_profile_ref(profile);
  if (!profile->tree)
    return costs;
  if (can_follow_range(profile, slice))
    count_samples(costs, slice);
  else if (profile->tree->has_time)
    take_from_report(costs, TS_COST_TIME);
  if (profile->tree->has_alloc)
    take_from_report(costs, TS_COST_ALLOC);

  if (slice && (profile->has_live_bytes || profile->heap->breakdown == TS_BREAKDOWN_MODULE))
    measure_bands(costs, slice);
  if (slice && profile->has_live_bytes) {
    give_to_owners(costs, TS_COST_LIVE_AT_PEAK);
    give_to_owners(costs, TS_COST_LIVE_MEAN);
  }
  return costs;
}

TsCosts *ts_costs_ref(TsCosts *costs) {
  return g_atomic_rc_box_acquire(costs);
}

static void clear_costs(gpointer data) {
  TsCosts *costs = data;
  ts_profile_unref(costs->profile);
  for (TsCost cost = 0; cost < TS_N_COSTS; cost++) {
    g_free(costs->individual[cost]);
    g_free(costs->inherited[cost]);
    g_free(costs->of_bands[cost]);
  }
}

void ts_costs_unref(TsCosts *costs) {
  g_atomic_rc_box_release_full(costs, clear_costs);
}

static GArray *sum_by_centre(const TsTree *tree) {
  GArray *sums = g_array_new(FALSE, TRUE, sizeof(TsFlatCost));
  g_array_set_size(sums, tree->centres->len);
  double ticks = exact_total(tree, TS_COST_TIME);
  double bytes = exact_total(tree, TS_COST_ALLOC);
  for (guint32 i = 0; i < tree->nodes->len; i++) {
    const TsNode *node = ts_tree_node(tree, i);
    TsFlatCost *sum = &g_array_index(sums, TsFlatCost, node->centre);
    sum->centre = node->centre;
    sum->time += individual_percent(node, TS_COST_TIME, ticks);
    sum->alloc += individual_percent(node, TS_COST_ALLOC, bytes);
  }
  return sums;
}

GArray *ts_top_cost_centres(const TsTree *tree, guint limit) {
  g_autoptr(GArray) all = tree->flat->len > 0 ? g_array_ref(tree->flat) : sum_by_centre(tree);
  g_autofree TsRanked *ranked = g_new(TsRanked, all->len + 1);
  guint32 count = 0;
  for (guint32 i = 0; i < all->len; i++) {
    const TsFlatCost *cost = &g_array_index(all, TsFlatCost, i);
    if (cost->time > 0 || cost->alloc > 0)
      ranked[count++] = (TsRanked){cost->time, cost->alloc, i};
  }
  ts_rank(ranked, count);
  GArray *top = g_array_new(FALSE, FALSE, sizeof(TsFlatCost));
  for (guint32 i = 0; i < MIN(count, limit); i++)
    g_array_append_val(top, g_array_index(all, TsFlatCost, ranked[i].id));
  return top;
}
