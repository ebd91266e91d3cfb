// SPDX-License-Identifier: BSD-3-Clause

#include "support/loading.h"

// A file of the corpus, unpacked when it is under large/. NULL, and the test skipped, without it.
static const char *corpus_file(const char *name) {
  const char *corpus = g_getenv("TS_CORPUS");
  g_autofree char *xz = g_find_program_in_path("xz");
  if (!corpus || !g_file_test(corpus, G_FILE_TEST_IS_DIR) || !xz) {
    g_test_skip("needs the corpus and xz");
    return NULL;
  }
  g_autofree char *path = g_build_filename(corpus, name, NULL);
  if (!g_str_has_prefix(name, "large/"))
    return g_intern_string(path);
  const char *target = file_write(name, "", 0);
  g_autofree char *packed = g_strconcat(path, ".xz", NULL);
  g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(0);
  g_subprocess_launcher_set_stdout_file_path(launcher, target);
  g_autoptr(GSubprocess) child =
      g_subprocess_launcher_spawn(launcher, NULL, xz, "-dc", packed, NULL);
  g_assert_true(g_subprocess_wait_check(child, NULL, NULL));
  return target;
}

static TsRun *load_alone(const char *path) {
  g_autoptr(TsLoader) loader = ts_loader_new(TRUE);
  ts_loader_add_path(loader, path);
  return read_loader(loader);
}

static void assert_pandoc_figures(const TsHeap *heap) {
  const double *times = heap->times[TS_CLOCK_MUTATOR];
  guint64 peak = 0;
  double area = 0;
  for (guint32 i = 1; i < heap->n_censuses; i++) {
    peak = MAX(peak, heap->censuses[i].total);
    area += (times[i] - times[i - 1]) *
            (double)(heap->censuses[i].total + heap->censuses[i - 1].total) / 2;
  }
  g_assert_cmpuint(heap->n_censuses, ==, 283);
  g_assert_cmpuint(heap->n_bands, ==, 4920);
  g_assert_cmpfloat(times[282], ==, 5.179458);
  g_assert_cmpuint(peak, ==, 38050176);
  g_assert_cmpfloat_with_epsilon(area, 94077372, 1);
}

static void test_damaged_pandoc(void) {
  const char *hp = corpus_file("large/pandoc-hc/convert.hp");
  if (!hp)
    return;
  g_autoptr(TsRun) log = load_alone(corpus_file("large/pandoc-hc/convert.eventlog"));
  g_autoptr(TsRun) run = load_path(hp);
  assert_pandoc_figures(run->heap);
  g_assert_cmpuint(log->heap->n_censuses, >=, 210);
  g_assert_true(has_warning(log, "is damaged in"));
  for (guint32 i = 0, partner = 0; i < log->heap->n_censuses; i++, partner++) {
    while (partner < 283 && run->heap->censuses[partner].total != log->heap->censuses[i].total)
      partner++;
    g_assert_cmpuint(partner, <, 283);
    g_assert_cmpfloat(run->heap->times[TS_CLOCK_ELAPSED][partner], ==,
                      log->heap->times[TS_CLOCK_ELAPSED][i]);
  }
}

// What the events add up to is what the runtime printed, and each census is in both files.
static void test_files_of_a_run_agree(void) {
  static const char *const logs[] = {
      "zoo/render-n2/render-n2.eventlog", "zoo/hits-leak/hits-leak.eventlog",
      "zoo/unicode-lambda/unicode-lambda.eventlog", "ghc-9.6/info-table/orders.eventlog",
      "ghc-9.6/late-cost-centres/orders.eventlog"};
  for (gsize i = 0; i < G_N_ELEMENTS(logs); i++) {
    const char *path = corpus_file(logs[i]);
    if (!path)
      return;
    g_autoptr(TsRun) log = load_alone(path);
    g_autoptr(TsRun) run = load_path(path);
    g_assert_cmpuint(run->warnings->len, ==, 0);
    g_assert_cmpint(run->heap->clock, ==, TS_CLOCK_MUTATOR);
    g_assert_cmpuint(run->heap->n_censuses, ==, log->heap->n_censuses);
    for (guint32 k = 0; k < log->heap->n_censuses; k++)
      g_assert_cmpuint(run->heap->censuses[k].total, ==, log->heap->censuses[k].total);
    g_assert_false(run->rts.from_events);
    g_assert_cmpint(run->rts.allocated_bytes, ==, log->rts.allocated_bytes);
    g_assert_cmpint(run->rts.copied_bytes, ==, log->rts.copied_bytes);
    g_assert_cmpint(run->rts.max_residency_bytes, ==, log->rts.max_residency_bytes);
    g_assert_cmpint(run->rts.major_collections, ==, log->rts.major_collections);
    g_assert_cmpint(run->rts.collections, ==, log->timeline->pauses->len);
  }
}

static void test_info_table(void) {
  const char *path = corpus_file("ghc-9.6/info-table/orders.hp");
  if (!path)
    return;
  g_autoptr(TsRun) run = load_path(path);
  g_assert_cmpstr(band_named(run->heap, "0x40c5c8")->info->source, ==, "Orders.hs:18:39-56");
  g_assert_null(band_named(run->heap, "0xa68750")->info);
}

static void test_oldest_logs(void) {
  static const struct {
    const char *name;
    int collections;
  } logs[] = {{"public/haskell-ThreadScope/parfib.eventlog", 7},
              {"public/haskell-ghc-events/queens-ghc-6.12.1.eventlog", 10}};
  for (gsize i = 0; i < G_N_ELEMENTS(logs); i++) {
    const char *path = corpus_file(logs[i].name);
    if (!path)
      return;
    g_autoptr(TsRun) run = load_alone(path);
    g_assert_cmpint(run->rts.collections, ==, logs[i].collections);
    g_assert_cmpuint(run->warnings->len, ==, 0);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/heap-corpus/damaged-pandoc", test_damaged_pandoc);
  g_test_add_func("/heap-corpus/files-of-a-run-agree", test_files_of_a_run_agree);
  g_test_add_func("/heap-corpus/info-table", test_info_table);
  g_test_add_func("/heap-corpus/oldest-logs", test_oldest_logs);
  return g_test_run();
}
