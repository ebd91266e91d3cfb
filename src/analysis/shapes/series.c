// SPDX-License-Identifier: BSD-3-Clause

#include "analysis/shapes/series.h"

#include <math.h>

#define MAX_POINTS 2048
// For each way of ranking bands or families.
#define MAX_CANDIDATES 16

// A band or a family that may get a series.
typedef struct {
  guint32 id; // the band, or the family's first band
  double score;
} Candidate;

// Each cell of a census is added to one sum: its band's own, that of the rest of its family, or one
// that nobody reads. There are several of the last kind so that additions do not wait on each
// other.
#define N_UNREAD_SUMS 8
#define MAX_SUMS (N_UNREAD_SUMS + 4 * MAX_CANDIDATES)

typedef struct {
  const TsProfile *profile;
  GPtrArray *series; // the total, then one for each sum that is read
  guint8 *sum_of_band;
  guint8 family_of_sum[MAX_SUMS]; // for a band's own sum; 0 without one
  guint n_sums;
} Plan;

static void free_series(gpointer data) {
  TsSeries *series = data;
  g_clear_pointer(&series->bands, g_array_unref);
  g_free(series->points);
  g_free(series);
}

static TsSeries *add_series(Plan *plan) {
  TsSeries *series = g_new0(TsSeries, 1);
  series->heap = &plan->profile->total;
  series->points = g_new(TsPoint, MIN(plan->profile->heap->n_censuses, MAX_POINTS));
  if (plan->series->len > 0) {
    series->bands = g_array_new(FALSE, FALSE, sizeof(guint32));
    plan->n_sums++;
  }
  g_ptr_array_add(plan->series, series);
  return series;
}

static TsSeries *series_of_sum(const Plan *plan, guint sum) {
  return g_ptr_array_index(plan->series, sum - N_UNREAD_SUMS + 1);
}

// Keeps the best candidates in `best`, highest score first. A score of 0 marks an empty place.
static void consider(Candidate best[MAX_CANDIDATES], guint32 id, double score) {
  guint place = MAX_CANDIDATES;
  for (; place > 0 && score > best[place - 1].score; place--)
    if (place < MAX_CANDIDATES)
      best[place] = best[place - 1];
  if (place < MAX_CANDIDATES)
    best[place] = (Candidate){id, score};
}

// The first band with each band's name.
static guint32 *find_families(const TsProfile *profile) {
  guint32 *families = g_new(guint32, profile->heap->n_bands);
  g_autoptr(GHashTable) firsts = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint32 band = 0; band < profile->heap->n_bands; band++) {
    const char *name = ts_band_info_family(&profile->bands[band]);
    gpointer first = NULL;
    gboolean known = g_hash_table_lookup_extended(firsts, name, NULL, &first);
    families[band] = known ? GPOINTER_TO_UINT(first) : band;
    if (!known)
      g_hash_table_insert(firsts, (gpointer)name, GUINT_TO_POINTER(band));
  }
  return families;
}

static void plan_families(Plan *plan) {
  guint32 n_bands = plan->profile->heap->n_bands;
  g_autofree guint32 *families = find_families(plan->profile);
  struct {
    double peaks, variation;
    guint32 size;
    guint8 sum;
  } *totals = g_malloc0_n(n_bands, sizeof *totals);
  for (guint32 band = 0; band < n_bands; band++) {
    totals[families[band]].peaks += plan->profile->figures[band].peak;
    totals[families[band]].variation += plan->profile->figures[band].variation;
    totals[families[band]].size++;
  }
  Candidate best[MAX_CANDIDATES] = {0};
  for (guint32 first = 0; first < n_bands; first++)
    if (totals[first].size > 1 && totals[first].peaks >= TS_SIZE_FLOOR)
      consider(best, first, totals[first].variation);
  for (guint i = 0; i < MAX_CANDIDATES && best[i].score > 0; i++) {
    totals[best[i].id].sum = plan->n_sums;
    add_series(plan);
  }
  for (guint32 band = 0; band < n_bands; band++) {
    guint sum = totals[families[band]].sum;
    plan->sum_of_band[band] = sum ? sum : band % N_UNREAD_SUMS;
    if (sum)
      g_array_append_val(series_of_sum(plan, sum)->bands, band);
  }
  g_free(totals);
}

static void plan_bands(Plan *plan) {
  Candidate best[3][MAX_CANDIDATES] = {0};
  for (guint32 band = 0; band < plan->profile->heap->n_bands; band++) {
    const TsFigures *figures = &plan->profile->figures[band];
    // A renumbered set is whole only as a family.
    gboolean is_fragment =
        plan->profile->sets_renumbered && plan->sum_of_band[band] >= N_UNREAD_SUMS;
    if (figures->peak < TS_SIZE_FLOOR || is_fragment)
      continue;
    consider(best[0], band, figures->variation);
    consider(best[1], band, figures->peak - figures->mean);
    consider(best[2], band, figures->growth * figures->fit);
  }
  guint first_own_sum = plan->n_sums;
  for (guint ranking = 0; ranking < G_N_ELEMENTS(best); ranking++)
    for (guint i = 0; i < MAX_CANDIDATES && best[ranking][i].score > 0; i++) {
      guint32 band = best[ranking][i].id;
      guint family = plan->sum_of_band[band];
      if (family >= first_own_sum)
        continue;
      plan->family_of_sum[plan->n_sums] = family >= N_UNREAD_SUMS ? family : 0;
      plan->sum_of_band[band] = plan->n_sums;
      g_array_append_val(add_series(plan)->bands, band);
    }
}

// Gives each series' bytes at a census.
static void measure(const Plan *plan, const TsCensus *census, guint64 bytes[MAX_SUMS]) {
  guint64 sums[MAX_SUMS] = {0};
  const guint8 *sum_of_band = plan->sum_of_band;
  if (plan->n_sums > N_UNREAD_SUMS)
    for (guint32 cell = 0; cell < census->count; cell++)
      sums[sum_of_band[census->bands[cell]]] += census->bytes[cell];
  bytes[0] = census->total;
  // Backwards, so that a family has its bands' own sums before it is read.
  for (guint sum = plan->n_sums; sum-- > N_UNREAD_SUMS;) {
    bytes[sum - N_UNREAD_SUMS + 1] = sums[sum];
    sums[plan->family_of_sum[sum]] += sums[sum];
  }
}

static void append_point(TsSeries *series, const TsHeap *heap, guint32 census, guint64 bytes) {
  const double *times = heap->times[heap->clock];
  guint32 last = heap->n_censuses - 1;
  double length = times[last] - times[0];
  double at = length > 0 ? (times[census] - times[0]) / length : (double)census / MAX(last, 1);
  series->points[series->n_points++] = (TsPoint){at, bytes, heap->censuses[census].total, census};
}

static void read_stretch(const Plan *plan, guint32 first, guint32 end) {
  const TsHeap *heap = plan->profile->heap;
  struct {
    guint64 bytes;
    guint32 census;
  } extremes[MAX_SUMS][2] = {0};
  for (guint32 census = first; census < end; census++) {
    guint64 bytes[MAX_SUMS] = {0};
    measure(plan, &heap->censuses[census], bytes);
    for (guint i = 0; i < plan->series->len; i++)
      for (guint high = 0; high < 2; high++)
        if (census == first ||
            (high ? bytes[i] >= extremes[i][1].bytes : bytes[i] < extremes[i][0].bytes)) {
          extremes[i][high].bytes = bytes[i];
          extremes[i][high].census = census;
        }
  }
  for (guint i = 0; first < end && i < plan->series->len; i++) {
    TsSeries *series = g_ptr_array_index(plan->series, i);
    guint earlier = extremes[i][1].census < extremes[i][0].census;
    append_point(series, heap, extremes[i][earlier].census, extremes[i][earlier].bytes);
    if (extremes[i][0].census != extremes[i][1].census)
      append_point(series, heap, extremes[i][!earlier].census, extremes[i][!earlier].bytes);
  }
}

static int compare_doubles(const void *a, const void *b) {
  double left = *(const double *)a, right = *(const double *)b;
  return (left > right) - (left < right);
}

double ts_median(double *values, guint count) {
  qsort(values, count, sizeof *values, compare_doubles);
  return values[(count - 1) / 2];
}

// The standard deviation of the noise, from the median second difference, which neither a slope nor
// a few jumps disturb.
static double measure_noise(const TsSeries *series) {
  double bends[256];
  guint available = series->n_points - 2, count = MIN(available, G_N_ELEMENTS(bends));
  for (guint i = 0; i < count; i++)
    bends[i] = fabs(ts_bend(series->points + 1 + i * available / count));
  return ts_median(bends, count) / (0.6745 * sqrt(6));
}

GPtrArray *ts_series_collect(const TsProfile *profile) {
  const TsHeap *heap = profile->heap;
  g_autofree guint8 *sum_of_band = g_new0(guint8, heap->n_bands);
  Plan plan = {.profile = profile,
               .series = g_ptr_array_new_with_free_func(free_series),
               .sum_of_band = sum_of_band,
               .n_sums = N_UNREAD_SUMS};
  add_series(&plan);
  plan_families(&plan);
  plan_bands(&plan);
  guint64 count = heap->n_censuses;
  guint64 stretches = count <= MAX_POINTS ? count : MAX_POINTS / 2;
  for (guint64 i = 0; i < stretches; i++)
    read_stretch(&plan, i * count / stretches, (i + 1) * count / stretches);
  const TsSeries *total = g_ptr_array_index(plan.series, 0);
  for (guint i = 0; i < plan.series->len; i++) {
    TsSeries *series = g_ptr_array_index(plan.series, i);
    series->noise = measure_noise(series);
    series->total = total;
  }
  return plan.series;
}

double ts_deepest_fall(const TsPoint *first, const TsPoint *last) {
  double highest = 0, deepest = 0;
  for (const TsPoint *point = first; point <= last; point++) {
    highest = MAX(highest, point->bytes);
    deepest = MAX(deepest, highest - point->bytes);
  }
  return deepest;
}
