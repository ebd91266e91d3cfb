// SPDX-License-Identifier: BSD-3-Clause

#include "formats/loader.h"
#include "support/diagnose.h"

#include <math.h>

#define MIB (1024.0 * 1024)
#define N_SEEDS 40

// A band's size from 0 to 1, at a time from 0 to 1. `chance` is fixed for a run, from 0 to 1.
typedef double (*Curve)(double at, double chance);

static double ramp(double at, double from, double to) {
  return CLAMP((at - from) / (to - from), 0, 1);
}

static double nothing(G_GNUC_UNUSED double at, G_GNUC_UNUSED double chance) {
  return 0;
}

static double leak(double at, double chance) {
  return pow(at, 0.6 + 1.4 * chance);
}

static double late_leak(double at, double chance) {
  return ramp(at, 0.2 + 0.4 * chance, 1);
}

static double leak_then_exit(double at, double chance) {
  return leak(at, chance) * (1 - ramp(at, 0.96, 1));
}

static double stairs(double at, double chance) {
  double steps = 6.5 + floor(6 * chance);
  return floor(at * steps) / steps;
}

static double triangle(double at, double chance) {
  double peak = 0.25 + 0.45 * chance;
  return ramp(at, 0.05, peak) - ramp(at, peak, 0.92);
}

static double cliff(double at, double chance) {
  return at < 0.35 + 0.45 * chance ? ramp(at, 0, 0.1 + 0.2 * chance) : 0;
}

static double teeth(double at, double chance) {
  return fmod(at * (3.7 + 4 * chance), 1);
}

static double spike(double at, double chance) {
  double start = 0.2 + 0.6 * chance;
  return at < start + 0.06 ? ramp(at, start, start + 0.03) : 0;
}

static double table(double at, G_GNUC_UNUSED double chance) {
  return ramp(at, 0, 0.04);
}

static double load(double at, double chance) {
  return ramp(at, 0, 0.05 + 0.65 * chance);
}

static double load_then_exit(double at, double chance) {
  return load(at, chance / 2) * (1 - ramp(at, 0.96, 1));
}

static double warm_up(double at, double chance) {
  return 1 - exp(-at * (4 + 10 * chance));
}

static double load_then_creep(double at, double chance) {
  return 0.85 * ramp(at, 0.5 + 0.1 * chance, 0.65 + 0.1 * chance) + 0.15 * at;
}

static double replaced(double at, double chance) {
  return 1 - leak(at, chance);
}

typedef struct {
  const char *name;
  Curve subject, other;
  double other_size;            // as a multiple of the subject's
  const char *kind, *also_kind; // of the subject and of the other; NULL when healthy
} Scenario;

static const Scenario scenarios[] = {
    {"leak", leak, nothing, 0, "growth", NULL},
    {"late-leak", late_leak, nothing, 0, "growth", NULL},
    {"leak-then-exit", leak_then_exit, nothing, 0, "growth", NULL},
    {"stairs", stairs, nothing, 0, "growth", NULL},
    {"leak-beside-table", leak, load, 200, "growth", NULL},
    {"leak-under-sawtooth", leak, teeth, 5, "growth", "sawtooth"},
    {"leak-and-cliff", leak, cliff, 3, "growth", "cliff"},
    {"leak-and-spike", leak, spike, 4, "growth", "spike"},
    {"build-up", triangle, nothing, 0, "build-up", NULL},
    {"build-up-on-table", triangle, table, 2, "build-up", NULL},
    {"cliff", cliff, nothing, 0, "cliff", NULL},
    {"sawtooth", teeth, nothing, 0, "sawtooth", NULL},
    {"spike", spike, nothing, 0, "spike", NULL},
    {"noise", nothing, nothing, 0, NULL, NULL},
    {"load", load, nothing, 0, NULL, NULL},
    {"load-then-exit", load_then_exit, nothing, 0, NULL, NULL},
    {"load-then-creep", load_then_creep, nothing, 0, NULL, NULL},
    {"warm-up", warm_up, nothing, 0, NULL, NULL},
    {"turnover", leak, replaced, 1, NULL, NULL},
};

static TsDiagnosis *simulate(const Scenario *scenario, guint seed, guint censuses, double size) {
  static const char *const labels[] = {"(1)subject", "(2)other", "(3)work", "(4)base"};
  g_autoptr(GRand) random = g_rand_new_with_seed(seed);
  double chance = g_rand_double(random), noise = g_rand_double_range(random, 0.02, 0.2);
  double seconds = pow(10, g_rand_double_range(random, -1, 4));
  g_autoptr(GString) text = hp_text_new("prog +RTS -hc");
  for (guint census = 0; census < censuses; census++) {
    double at = (census + g_rand_double_range(random, 0.3, 0.9)) / censuses;
    const double bytes[] = {size * scenario->subject(at, chance),
                            size * scenario->other(at, chance) * scenario->other_size,
                            size * noise * g_rand_double(random), size / 50};
    hp_text_add(text, at * seconds, labels, bytes, G_N_ELEMENTS(labels));
  }
  return diagnose_texts(text->str, NULL);
}

static guint count_shapes(const TsDiagnosis *diagnosis) {
  guint count = 0;
  for (guint i = 0; i < diagnosis->findings->len; i++)
    count += ((const TsFinding *)g_ptr_array_index(diagnosis->findings, i))->is_shape;
  return count;
}

// The finding of this kind with `culprit` in one of its first `places` bands, or NULL.
static const TsFinding *find_blamed(const TsDiagnosis *diagnosis, const char *kind,
                                    const char *culprit, guint places) {
  const TsFinding *finding = diagnosis_finding(diagnosis, kind);
  for (guint i = 0; finding && i < MIN(finding->n_bands, places); i++)
    if (strstr(diagnosis->profile->heap->bands[finding->bands[i]].label, culprit))
      return finding;
  return NULL;
}

static void test_scenario(gconstpointer data) {
  const Scenario *scenario = data;
  static const guint lengths[] = {45, 135, 400, 5000};
  for (guint seed = 0; seed < N_SEEDS; seed++) {
    guint censuses = lengths[seed % G_N_ELEMENTS(lengths)];
    g_autoptr(TsDiagnosis) diagnosis = simulate(scenario, seed, censuses, MIB * pow(9, seed % 5));
    gboolean right =
        count_shapes(diagnosis) == (guint)(!!scenario->kind + !!scenario->also_kind) &&
        (!scenario->kind || find_blamed(diagnosis, scenario->kind, "subject", 1)) &&
        (!scenario->also_kind || find_blamed(diagnosis, scenario->also_kind, "other", 1));
    for (guint i = 0; !right && i < diagnosis->findings->len; i++)
      g_test_message("%s", ((TsFinding *)g_ptr_array_index(diagnosis->findings, i))->text);
    if (!right) {
      g_test_message("wrong for seed %u, with %u censuses", seed, censuses);
      g_test_fail();
    }
  }
}

static void test_floor(void) {
  g_autoptr(TsDiagnosis) small = simulate(&scenarios[0], 1, 100, 0.35 * MIB);
  g_assert_cmpuint(small->findings->len, ==, 0);
  assert_contains(small->verdict, "Nothing stands out");
  g_autoptr(TsDiagnosis) large = simulate(&scenarios[0], 1, 100, 0.6 * MIB);
  g_assert_nonnull(diagnosis_finding(large, "growth"));
}

static TsDiagnosis *simulate_bands(const char *const *labels, guint count,
                                   double (*bytes_of)(guint band, double at)) {
  g_autoptr(GString) text = hp_text_new("prog +RTS -hc");
  g_autofree double *bytes = g_new(double, count);
  for (guint census = 1; census <= 120; census++) {
    for (guint band = 0; band < count; band++)
      bytes[band] = bytes_of(band, census / 120.0);
    hp_text_add(text, census / 10.0, labels, bytes, count);
  }
  return diagnose_texts(text->str, NULL);
}

static double family_under_sawtooth(guint band, double at) {
  return band == 0 ? 40 * MIB * teeth(at, 0.5) : 4000 * at;
}

// No member is near the floor, and the sawtooth hides their sum from the total.
static void test_family(void) {
  g_autoptr(GPtrArray) labels = g_ptr_array_new_with_free_func(g_free);
  for (guint band = 0; band <= 300; band++)
    g_ptr_array_add(labels, g_strdup_printf("(%u)%s/f%u", band, band ? "intern" : "batch", band));
  g_autoptr(TsDiagnosis) diagnosis =
      simulate_bands((const char *const *)labels->pdata, labels->len, family_under_sawtooth);
  const TsFinding *growth = diagnosis_finding(diagnosis, "growth");
  g_assert_cmpuint(diagnosis->findings->len, ==, 2);
  g_assert_cmpstr(growth->title, ==, "Growth in intern");
  g_assert_cmpuint(growth->n_bands, ==, TS_MAX_FINDING_BANDS);
  g_assert_cmpuint(growth->all_bands->len, >, 250);
}

static double staggered_cliffs(guint band, double at) {
  return at < 0.2 + 0.08 * band ? 100 * MIB : 1;
}

static void test_no_flood(void) {
  static const char *const labels[] = {"(1)a", "(2)b", "(3)c", "(4)d", "(5)e", "(6)f", "(7)g"};
  g_autoptr(TsDiagnosis) diagnosis = simulate_bands(labels, G_N_ELEMENTS(labels), staggered_cliffs);
  g_assert_cmpuint(diagnosis->findings->len, >, 0);
  g_assert_cmpuint(diagnosis->findings->len, <=, TS_MAX_FINDINGS);
}

static double peak_at;

static double late_peak(G_GNUC_UNUSED guint band, double at) {
  return 8 * MIB * (ramp(at, 0, peak_at) - ramp(at, peak_at, 1));
}

// A climb is a build-up or growth, wherever its peak falls between them.
static void test_late_peak(void) {
  static const char *const labels[] = {"(1)only"};
  for (guint percent = 80; percent < 100; percent++) {
    peak_at = percent / 100.0;
    g_autoptr(TsDiagnosis) diagnosis = simulate_bands(labels, 1, late_peak);
    g_test_message("peak at %u%%", percent);
    g_assert_cmpuint(count_shapes(diagnosis), ==, 1);
    g_assert_true(diagnosis_finding(diagnosis, "build-up") ||
                  diagnosis_finding(diagnosis, "growth"));
  }
}

static double rising_troughs(G_GNUC_UNUSED guint band, double at) {
  return 8 * MIB * teeth(at, 0.9) + 5 * MIB * at;
}

static void test_rising_troughs(void) {
  static const char *const labels[] = {"(1)only"};
  g_autoptr(TsDiagnosis) diagnosis = simulate_bands(labels, 1, rising_troughs);
  g_assert_nonnull(diagnosis_finding(diagnosis, "sawtooth"));
  assert_contains(diagnosis_finding(diagnosis, "growth")->text, "troughs");
}

static double leak_beside_load(guint band, double at) {
  return band == 0 ? 2 * MIB * at : 60 * MIB * ramp(at, 0.5, 0.6);
}

static void test_load_is_mentioned(void) {
  static const char *const labels[] = {"(1)leak", "(2)table"};
  g_autoptr(TsDiagnosis) diagnosis = simulate_bands(labels, 2, leak_beside_load);
  g_assert_cmpuint(count_shapes(diagnosis), ==, 1);
  assert_contains(find_blamed(diagnosis, "growth", "leak", 1)->causes, "Largest part: table");
}

static double cliff_then_exit(guint band, double at) {
  return 8 * MIB * (band == 0 ? cliff(at, 0.5) : table(at, 0) * (at < 0.995));
}

// The two drops of the total are not one gradual drain.
static void test_cliff_then_exit(void) {
  static const char *const labels[] = {"(1)tree", "(2)table"};
  g_autoptr(TsDiagnosis) diagnosis = simulate_bands(labels, 2, cliff_then_exit);
  g_assert_cmpuint(count_shapes(diagnosis), ==, 1);
  g_assert_nonnull(find_blamed(diagnosis, "cliff", "tree", 1));
}

static double narrow_teeth(G_GNUC_UNUSED guint band, double at) {
  return 8 * MIB * fmod(at * 43.3, 1);
}

static void test_narrow_teeth(void) {
  static const char *const labels[] = {"(1)only"};
  g_autoptr(TsDiagnosis) diagnosis = simulate_bands(labels, 1, narrow_teeth);
  g_assert_nonnull(diagnosis_finding(diagnosis, "sawtooth"));
}

// Each request builds its data and drops it, but they are of all sizes.
static void test_requests(void) {
  static const char *const labels[] = {"(1)request"};
  for (guint seed = 0; seed < N_SEEDS; seed++) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GString) text = hp_text_new("prog +RTS -hc");
    for (guint request = 0, census = 0; request < 150; request++)
      for (int step = 1, steps = g_rand_int_range(random, 1, 16); step <= steps; step++)
        hp_text_add(text, ++census, labels, (const double[]){step * MIB}, 1);
    g_autoptr(TsDiagnosis) diagnosis = diagnose_texts(text->str, NULL);
    g_assert_cmpuint(count_shapes(diagnosis), ==, 0);
  }
}

// Each set has another number in every census, and the larger one is constant.
static void test_renumbered_sets(void) {
  g_autoptr(GString) text = hp_text_new("prog +RTS -hr");
  for (guint census = 1; census <= 60; census++) {
    g_autofree char *table = g_strdup_printf("(%u)table", 100 + census);
    g_autofree char *leak = g_strdup_printf("(%u)leak", 200 + census);
    hp_text_add(text, census, (const char *[]){table, leak},
                (const double[]){20 * MIB, census * MIB / 10}, 2);
  }
  g_autoptr(TsDiagnosis) diagnosis = diagnose_texts(text->str, NULL);
  g_assert_cmpuint(count_shapes(diagnosis), ==, 1);
  g_assert_cmpuint(find_blamed(diagnosis, "growth", "leak", 1)->n_bands, ==, 1);
}

// The heap again, with every `stride`th census, and with sizes and times scaled.
static TsDiagnosis *resample(const TsHeap *heap, guint stride, double scale) {
  g_autoptr(GString) text = hp_text_new("prog");
  g_autofree const char **labels = g_new(const char *, heap->n_bands);
  g_autofree double *bytes = g_new(double, heap->n_bands);
  for (guint32 i = 0; i < heap->n_censuses; i += stride) {
    const TsCensus *census = &heap->censuses[i];
    for (guint32 cell = 0; cell < census->count; cell++) {
      labels[cell] = heap->bands[census->bands[cell]].label;
      bytes[cell] = scale * census->bytes[cell];
    }
    hp_text_add(text, scale * heap->times[heap->clock][i], labels, bytes, census->count);
  }
  return diagnose_texts(text->str, NULL);
}

enum {
  CASE,
  SHAPE,
  CULPRIT,
  FROM,
  TO
};

static void check_truth(const char *zoo, char **row) {
  g_autofree char *path = g_strdup_printf("%s/%s/%s.hp", zoo, row[CASE], row[CASE]);
  g_autoptr(TsLoader) loader = ts_loader_new(FALSE);
  ts_loader_add_path(loader, path);
  g_autoptr(TsRun) run = ts_loader_read(loader, NULL, NULL, NULL, NULL);
  g_autoptr(TsProfile) profile = ts_profile_new(run);
  TsDiagnosis *diagnoses[] = {ts_diagnosis_new(profile), resample(run->heap, 3, 1),
                              resample(run->heap, 1, 1000), resample(run->heap, 3, 20)};
  g_test_message("%s: %s", row[CASE], row[SHAPE]);
  for (guint i = 0; i < G_N_ELEMENTS(diagnoses); i++) {
    g_autoptr(TsDiagnosis) diagnosis = diagnoses[i];
    if (g_str_equal(row[SHAPE], "none")) {
      g_assert_cmpuint(diagnosis->findings->len, ==, 0);
      continue;
    }
    const TsFinding *finding = find_blamed(diagnosis, row[SHAPE], row[CULPRIT], 2);
    g_assert_nonnull(finding);
    if (i > 0)
      continue;
    const double *times = run->heap->times[run->heap->clock];
    double from = g_ascii_strtod(row[FROM], NULL), to = g_ascii_strtod(row[TO], NULL);
    g_assert_cmpfloat_with_epsilon(times[finding->first_census], from, 0.1 * (to - from));
    g_assert_cmpfloat_with_epsilon(times[finding->last_census], to, 0.1 * (to - from));
  }
}

static void test_zoo(void) {
  const char *corpus = g_getenv("TS_CORPUS");
  g_autofree char *zoo = g_build_filename(corpus ? corpus : "", "zoo", NULL);
  g_autofree char *path = g_build_filename(zoo, "truth.tsv", NULL);
  g_autofree char *truth = NULL;
  if (!g_file_get_contents(path, &truth, NULL, NULL)) {
    g_test_skip("no corpus");
    return;
  }
  g_auto(GStrv) lines = g_strsplit(g_strchomp(truth), "\n", -1);
  for (char **line = lines + 1; *line; line++) {
    g_auto(GStrv) row = g_strsplit(*line, "\t", -1);
    check_truth(zoo, row);
  }
}

static double late_triangle_and_leak(guint band, double at) {
  return MIB *
         (band == 0 ? 36 * (ramp(at, 0, 0.88) - 0.93 * ramp(at, 0.88, 1)) : 23 * ramp(at, 0, 0.88));
}

static void test_build_up_starts_with_its_band(void) {
  g_autoptr(TsDiagnosis) diagnosis =
      simulate_bands((const char *[]){"(1)subject", "(2)other"}, 2, late_triangle_and_leak);
  const TsFinding *finding = find_blamed(diagnosis, "build-up", "subject", 1);
  g_assert_nonnull(finding);
  g_assert_cmpuint(finding->first_census, <, 15);
}

static TsDiagnosis *diagnose_sizes(const double *mebibytes, guint count) {
  g_autoptr(GString) text = hp_text_new("prog +RTS -hc");
  for (guint census = 0; census < count; census++)
    hp_text_add(text, census + 1, (const char *[]){"(1)only"},
                (const double[]){mebibytes[census] * MIB}, 1);
  return diagnose_texts(text->str, NULL);
}

static void test_short_leak_caught_exiting(void) {
  static const double sizes[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 10.6};
  g_autoptr(TsDiagnosis) diagnosis = diagnose_sizes(sizes, G_N_ELEMENTS(sizes));
  g_assert_nonnull(diagnosis_finding(diagnosis, "growth"));
}

static void test_short_spike_needs_stillness(void) {
  static const double still[] = {2, 2, 2, 2, 2, 15, 2, 2, 2, 2, 2, 2};
  static const double busy[] = {2, 3, 1.5, 2.5, 2, 15, 3, 1.5, 2.5, 1, 3, 2};
  g_autoptr(TsDiagnosis) spiked = diagnose_sizes(still, G_N_ELEMENTS(still));
  g_assert_nonnull(diagnosis_finding(spiked, "spike"));
  g_autoptr(TsDiagnosis) noisy = diagnose_sizes(busy, G_N_ELEMENTS(busy));
  g_assert_cmpuint(count_shapes(noisy), ==, 0);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS(scenarios); i++) {
    g_autofree char *path = g_strconcat("/shapes/scenario/", scenarios[i].name, NULL);
    g_test_add_data_func(path, &scenarios[i], test_scenario);
  }
  g_test_add_func("/shapes/floor", test_floor);
  g_test_add_func("/shapes/family", test_family);
  g_test_add_func("/shapes/no-flood", test_no_flood);
  g_test_add_func("/shapes/rising-troughs", test_rising_troughs);
  g_test_add_func("/shapes/late-peak", test_late_peak);
  g_test_add_func("/shapes/load-is-mentioned", test_load_is_mentioned);
  g_test_add_func("/shapes/cliff-then-exit", test_cliff_then_exit);
  g_test_add_func("/shapes/narrow-teeth", test_narrow_teeth);
  g_test_add_func("/shapes/requests", test_requests);
  g_test_add_func("/shapes/renumbered-sets", test_renumbered_sets);
  g_test_add_func("/shapes/zoo", test_zoo);
  g_test_add_func("/shapes/build-up-starts-with-its-band", test_build_up_starts_with_its_band);
  g_test_add_func("/shapes/short-leak-caught-exiting", test_short_leak_caught_exiting);
  g_test_add_func("/shapes/short-spike-needs-stillness", test_short_spike_needs_stillness);
  return g_test_run();
}
