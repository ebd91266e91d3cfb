// SPDX-License-Identifier: BSD-3-Clause

#include "analysis/costs.h"
#include "analysis/selection.h"
#include "support/run-builder.h"

#include <math.h>

#define SEEDS 60

typedef struct {
  GRand *random;
  TsProfile *profile;
  guint32 n_bands, n_censuses;
  guint64 *bytes;
} Sample;

static void clear_sample(Sample *sample) {
  g_rand_free(sample->random);
  ts_profile_unref(sample->profile);
  g_free(sample->bytes);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sample, clear_sample)

static guint below(const Sample *sample, guint32 end) {
  return g_rand_int_range(sample->random, 0, end);
}

static char *random_label(const Sample *sample, TsBreakdown breakdown, guint32 band) {
  guint a = below(sample, 3);
  guint b = below(sample, 4);
  if (breakdown == TS_BREAKDOWN_COST_CENTRE)
    return g_strdup_printf("(%u)f%u/g%u/N%u.M%u%s", band, below(sample, 9), b, a, b,
                           below(sample, 5) ? ".CAF" : "...");
  if (breakdown == TS_BREAKDOWN_INFO_TABLE)
    return g_strdup_printf("0x%x", band);
  return a ? g_strdup_printf("p%u-1.0:N%u.M%u.C%u", b, a, b, band)
           : g_strdup_printf("THUNK_%u", band);
}

// The first seed is large enough to be shared between two threads.
static Sample random_sample(guint32 seed) {
  static const TsBreakdown breakdowns[] = {TS_BREAKDOWN_COST_CENTRE, TS_BREAKDOWN_CLOSURE_TYPE,
                                           TS_BREAKDOWN_INFO_TABLE};
  static const TsInfoTable entries[] = {{"sat_s1A_info", "Int", "f", "N.A", "A.hs:1:1", 16},
                                        {"Just_con_info", "Maybe", "", "N.B", "B.hs:2:1", 2},
                                        {"go_info", "", "f", "M", "", 9}};
  Sample sample = {.random = g_rand_new_with_seed(seed)};
  TsBreakdown breakdown = breakdowns[seed % G_N_ELEMENTS(breakdowns)];
  sample.n_bands = seed == 0 ? 300 : 1 + below(&sample, 80);
  sample.n_censuses = seed == 0 ? 2500 : 1 + below(&sample, 40);
  g_auto(GStrv) labels = g_new0(char *, sample.n_bands + 1);
  for (guint32 band = 0; band < sample.n_bands; band++)
    labels[band] = random_label(&sample, breakdown, band);
  g_autofree double *times = g_new0(double, sample.n_censuses);
  for (guint32 census = 1; census < sample.n_censuses; census++)
    times[census] = times[census - 1] + below(&sample, 5) / 8.0;
  sample.bytes = g_new(guint64, sample.n_bands * sample.n_censuses);
  for (guint32 cell = 0; cell < sample.n_bands * sample.n_censuses; cell++)
    sample.bytes[cell] = below(&sample, 3) ? below(&sample, 1000000) : 0;

  g_autoptr(TsRun) run = ts_run_new();
  run->heap = ts_test_heap_new(breakdown, (const char *const *)labels, sample.n_bands, times,
                               sample.n_censuses, sample.bytes);
  for (guint32 band = 0; breakdown == TS_BREAKDOWN_INFO_TABLE && band < sample.n_bands; band++)
    run->heap->bands[band].info = band % 4 < 3 ? &entries[band % 4] : NULL;
  sample.profile = ts_profile_new(run);
  return sample;
}

static TsSlice *random_slice(const Sample *sample, TsGrouping grouping) {
  g_autoptr(TsQuery) query = ts_query_new();
  query->grouping = grouping;
  query->sort = below(sample, TS_N_SORTS);
  query->n_layers = below(sample, 15);
  if (below(sample, 3)) {
    const double *times = sample->profile->heap->times[TS_CLOCK_MUTATOR];
    query->from = times[below(sample, sample->n_censuses)] / 2;
    query->to = query->from * 2 + below(sample, 4);
  }
  return ts_slice_new(sample->profile, query, NULL);
}

static void assert_conserved(const TsSlice *slice) {
  for (guint32 census = 0; census < slice->n_censuses; census++) {
    guint64 sum = 0;
    for (guint32 layer = 0; layer < slice->n_layers; layer++)
      sum += slice->values[census * slice->n_layers + layer];
    g_assert_cmpuint(sum, ==, slice->profile->heap->censuses[census].total);
    g_assert_cmpuint(sum, ==, slice->totals[census]);
  }
  for (guint32 group = 0; group < slice->n_groups; group++)
    g_assert_cmpuint(ts_slice_find_group(slice, slice->groups[group].key), ==, group);
}

// Opening a layer shows just its bytes, and hiding it just the rest.
static void assert_drills_down(const TsSlice *slice, guint32 layer) {
  g_autoptr(TsQuery) opening = ts_query_copy(slice->query);
  g_autoptr(TsQuery) hiding = ts_query_copy(slice->query);
  ts_query_open_group(opening, slice, slice->layers[layer].group);
  ts_query_hide_group(hiding, slice, slice->layers[layer].group);
  g_autoptr(TsSlice) opened = ts_slice_new(slice->profile, opening, NULL);
  g_autoptr(TsSlice) hidden = ts_slice_new(slice->profile, hiding, NULL);
  for (guint32 census = 0; census < slice->n_censuses; census++) {
    guint64 bytes = slice->values[census * slice->n_layers + layer];
    g_assert_cmpuint(opened->totals[census], ==, bytes);
    g_assert_cmpuint(hidden->totals[census], ==, slice->totals[census] - bytes);
  }
}

static void test_groupings_conserve_totals(void) {
  for (guint32 seed = 0; seed < SEEDS; seed++) {
    g_auto(Sample) sample = random_sample(seed);
    for (TsGrouping grouping = 0; grouping < TS_N_GROUPINGS; grouping++) {
      g_autoptr(TsSlice) slice = random_slice(&sample, grouping);
      assert_conserved(slice);
      assert_drills_down(slice, below(&sample, slice->n_layers));
      g_autoptr(TsCosts) costs = ts_costs_new(sample.profile, slice);
      if (sample.profile->has_live_bytes)
        g_assert_cmpfloat(costs->inherited[TS_COST_LIVE_AT_PEAK][0], ==, slice->total.peak);
    }
  }
}

static double *series_of(const Sample *sample, const guint8 *bands) {
  double *series = g_new0(double, sample->n_censuses);
  for (guint32 census = 0; census < sample->n_censuses; census++)
    for (guint32 band = 0; band < sample->n_bands; band++)
      series[census] += bands[band] ? (double)sample->bytes[census * sample->n_bands + band] : 0;
  return series;
}

static void assert_close(double found, double expected) {
  g_assert_cmpfloat_with_epsilon(found, expected, 1e-6 + 1e-8 * fabs(expected));
}

static void assert_figures(TsFigures found, const double *t, const double *y, guint32 count) {
  double area = 0, mean_t = 0, mean_y = 0, tt = 0, ty = 0, yy = 0;
  guint32 peak = 0;
  for (guint32 i = 0; i < count; i++) {
    area += i > 0 ? (t[i] - t[i - 1]) * (y[i] + y[i - 1]) / 2 : 0;
    mean_t += t[i] / count;
    mean_y += y[i] / count;
    peak = y[i] > y[peak] ? i : peak;
  }
  for (guint32 i = 0; i < count; i++) {
    tt += (t[i] - mean_t) * (t[i] - mean_t);
    ty += (t[i] - mean_t) * (y[i] - mean_y);
    yy += (y[i] - mean_y) * (y[i] - mean_y);
  }
  double duration = t[count - 1] - t[0];
  g_assert_cmpfloat(found.peak, ==, y[peak]);
  g_assert_cmpfloat(found.peak_time, ==, t[peak]);
  g_assert_cmpfloat(found.first, ==, y[0]);
  g_assert_cmpfloat(found.last, ==, y[count - 1]);
  assert_close(found.byte_seconds, area);
  assert_close(found.mean, duration > 0 ? area / duration : mean_y);
  assert_close(found.variation, sqrt(yy / count));
  assert_close(found.growth, duration > 0 ? ty / tt : 0);
  assert_close(found.fit, duration > 0 && yy > 1e-6 ? ty * ty / tt / yy : 0);
}

static void assert_group(const Sample *sample, const TsSlice *slice, guint32 group,
                         TsFigures figures) {
  g_autofree guint8 *bands = ts_bands_of_group(slice, group);
  g_autofree double *series = series_of(sample, bands);
  g_autoptr(TsHighlight) highlight = ts_highlight_new(slice, bands);
  guint32 count = slice->end - slice->first;
  assert_figures(figures, slice->times + slice->first, series + slice->first, count);
  assert_figures(highlight->figures, slice->times + slice->first, series + slice->first, count);
  assert_close(figures.share * slice->total.mean, 100 * figures.mean);
}

static void test_range_figures(void) {
  for (guint32 seed = 0; seed < SEEDS; seed++) {
    g_auto(Sample) sample = random_sample(seed);
    for (TsGrouping grouping = 0; grouping < TS_N_GROUPINGS; grouping++) {
      g_autoptr(TsSlice) slice = random_slice(&sample, grouping);
      g_assert_cmpuint(slice->first, <, slice->end);
      guint32 group = below(&sample, slice->n_groups);
      assert_group(&sample, slice, group, slice->groups[group].figures);
      const TsLayer *top = &slice->layers[slice->n_layers - 1];
      assert_group(&sample, slice, top->group, top->figures);
      guint32 highest = ts_slice_highest_census(slice, slice->first, slice->end);
      g_assert_cmpuint(slice->totals[highest], ==, slice->total.peak);
      g_assert_cmpfloat(slice->times[highest], ==, slice->total.peak_time);
    }
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/slice/groupings-conserve-totals", test_groupings_conserve_totals);
  g_test_add_func("/slice/range-figures", test_range_figures);
  return g_test_run();
}
