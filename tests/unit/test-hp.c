// SPDX-License-Identifier: BSD-3-Clause

#include "formats/limits.h"
#include "support/loading.h"

#include <string.h>

#define FIRST HP_SAMPLE("0.10", "(7)go/main\t100\nMAIN\t16\n")
#define SECOND HP_SAMPLE("0.25", "MAIN\t16\n(7)go/main\t300\n(9)a b/main\t8\n")
#define CLOSING HP_SAMPLE("9.00", "")
#define PROFILE HP_HEADER("leak 5 +RTS -hc") FIRST SECOND CLOSING

static void test_markers_are_not_censuses(void) {
  g_autoptr(TsRun) run = load_bytes(PROFILE, -1);
  const TsHeap *heap = run->heap;
  g_assert_cmpuint(heap->n_censuses, ==, 2);
  g_assert_cmpfloat(heap->times[TS_CLOCK_MUTATOR][1], ==, 0.25);
  g_assert_cmpuint(heap->censuses[1].total, ==, 324);
  g_assert_cmpuint(band_named(heap, "(9)a b/main")->id, ==, 9);
  g_assert_cmpuint(band_named(heap, "MAIN")->id, ==, TS_NONE);
  g_assert_true(heap->finished && run->profiled);
  g_assert_cmpstr(run->program, ==, "leak");
  g_assert_cmpstr(run->date, ==, HP_DATE);
  g_assert_cmpuint(run->warnings->len, ==, 0);

  g_autoptr(TsRun) gap = load_bytes(HP_HEADER("x") FIRST HP_SAMPLE("0.20", "") SECOND CLOSING, -1);
  g_assert_cmpuint(gap->heap->n_censuses, ==, 3);
}

static void test_odd_labels(void) {
  g_autoptr(TsRun) run = load_bytes(
      HP_HEADER("x") HP_SAMPLE("0.10", "->P\t1\nMARK\t2\n->P\t4\nEND_SAMPLE\t8\nTr\xe9\t16\n"
                                       "Tr\xe8\t32\n\"a\tb 7\"\t64\n\t64\n"),
      -1);
  g_assert_cmpuint(run->heap->n_bands, ==, 6);
  g_assert_cmpuint(run->heap->censuses[0].total, ==, 127);
  g_assert_cmpuint(band_bytes(run->heap, 0, "->P"), ==, 5);
  g_assert_cmpuint(band_bytes(run->heap, 0, "END_SAMPLE"), ==, 8);
  g_assert_cmpuint(band_bytes(run->heap, 0, "Tr\uFFFD"), ==, 16);
  g_assert_cmpuint(band_bytes(run->heap, 0, "\"a\tb 7\""), ==, 64);
}

static void test_job(void) {
  g_autoptr(TsRun) run = load_bytes(HP_HEADER("x say \"\"hi\"\"\nthere +RTS -hy") FIRST, -1);
  g_assert_cmpstr(run->command, ==, "x say \"hi\"\nthere +RTS -hy");
  g_autoptr(TsRun) flags = load_bytes(HP_HEADER("x +RTS -N4 -A32m -hd -hbdrag,void") FIRST, -1);
  g_assert_cmpint(flags->heap->breakdown, ==, TS_BREAKDOWN_DESCRIPTION);
  g_assert_true(flags->heap->filtered);
  g_assert_cmpuint(flags->capabilities, ==, 4);
  g_assert_cmpuint(flags->nursery_bytes, ==, 32 << 20);
}

static void test_breakdown_from_labels(void) {
  static const char *const cases[][2] = {
      {"-hb", "VOID\t0\nLAG\t8\n"},
      {"-hi", "0x409f78\t8\n0x10\t8\n"},
      {"-he", "10\t8\n2\t8\n"},
      {"-hr", "(3)CAF,main\t8\n"},
      {"-hc", "(3)$fEq(,)/main\t8\nMAIN\t8\n"},
      {"-hT", "ghc-prim:GHC.Types.:\t8\nARR_WORDS\t8\n"},
      {"-hd", "<Main.sat_s2CK>\t8\nI#\t8\n"},
      {"-hy", "Map\t8\n*\t8\n"},
      {"-hm", "Data.Map\t8\nMAIN\t8\n"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *text = g_strdup_printf(HP_HEADER("x") HP_SAMPLE("0.1", "%s"), cases[i][1]);
    g_autoptr(TsRun) run = load_bytes(text, -1);
    g_assert_cmpstr(ts_breakdown_flag(run->heap->breakdown), ==, cases[i][0]);
  }
}

static void test_saved_forms(void) {
  static const char *const changes[][2] = {{"\n", "\r\n"},
                                           {"\n", "\n\n"},
                                           {"\n", " \n"},
                                           {".", ","},
                                           {"\t", "    "},
                                           {"\n", "\n    "},
                                           {"JOB", "\xef\xbb\xbf\nJOB"},
                                           {"END_SAMPLE 9.00\n", "END_SAMPLE 9.00"},
                                           {"END_SAMPLE 0.10\n", "END_SAMPLE 0.10\nMARK 0.11\n"}};
  g_autoptr(TsRun) clean = load_bytes(PROFILE, -1);
  for (gsize i = 0; i < G_N_ELEMENTS(changes); i++) {
    g_autoptr(GString) text = g_string_new(PROFILE);
    g_string_replace(text, changes[i][0], changes[i][1], 0);
    g_autoptr(TsRun) run = load_bytes(text->str, -1);
    assert_same_heap(clean->heap, run->heap);
    g_assert_cmpstr(run->command, ==, clean->command);
    g_assert_cmpuint(run->warnings->len, ==, 0);
  }
}

static void test_no_censuses(void) {
  g_autoptr(TsRun) brief = load_bytes(HP_HEADER("x") CLOSING, -1);
  g_assert_cmpuint(brief->heap->n_censuses, ==, 0);
  g_assert_true(has_warning(brief, "shorter than the interval") && has_warning(brief, "-i0.001"));
  g_autoptr(TsRun) killed = load_bytes(HP_HEADER("x +RTS -hb"), -1);
  g_assert_true(has_warning(killed, "-hb writes them all at exit"));
}

static void test_damage(void) {
  static const char *const samples[] = {
      HP_SAMPLE("0.20", "ghost\t1\nMAIN\t1x6\n"),
      HP_SAMPLE("0.20", "ghost\t1\nMAIN\t18446744073709551600\n"),
      HP_SAMPLE("0.20", "ghost\t9223372036854775807\nMAIN\t1\n"),
      "BEGIN_SAMPLE 0.20\nghost\t1\n",
      "BEGIN_SAMPLE 0.20\nghost\t1\nEND_SAMPLE 0.21\n",
      "ghost\t1\nEND_SAMPLE 0.20\n",
  };
  g_autoptr(TsRun) clean = load_bytes(PROFILE, -1);
  for (gsize i = 0; i < G_N_ELEMENTS(samples); i++) {
    g_autofree char *text = g_strconcat(HP_HEADER("x") FIRST, samples[i], SECOND CLOSING, NULL);
    g_autoptr(TsRun) run = load_bytes(text, -1);
    assert_same_heap(clean->heap, run->heap);
    g_assert_true(has_warning(run, "damaged line"));
  }
  assert_refused(HP_HEADER("x") HP_SAMPLE("0.1", "MAIN\n") CLOSING, -1, "line 8");
  assert_refused("JOB \"x\"\nDATE \"\"\nVALUE_UNIT \"words\"\n" FIRST, -1, "line 3");
  assert_refused(PROFILE PROFILE, -1, "a second profile");
}

static void test_clock_running_backwards(void) {
  g_autoptr(TsRun) run = load_bytes(HP_HEADER("x") SECOND FIRST CLOSING, -1);
  g_assert_cmpfloat(run->heap->times[TS_CLOCK_MUTATOR][1], ==, 0.25);
  g_assert_true(has_warning(run, "runs backwards"));
}

static void test_cut_anywhere(void) {
  g_autoptr(TsRun) whole = load_bytes(PROFILE, -1);
  for (gsize length = strlen("JOB \""); length < strlen(PROFILE) - 1; length++) {
    g_autoptr(TsRun) run = load_bytes(PROFILE, (gssize)length);
    assert_heap_starts(whole->heap, run->heap);
    g_assert_cmpuint(run->heap->n_censuses, ==,
                     (length + 1 >= strlen(PROFILE) - strlen(CLOSING)) +
                         (length + 1 >= strlen(PROFILE) - strlen(SECOND CLOSING)));
    g_assert_false(run->heap->finished);
    g_assert_true(has_warning(run, "killed or is still running"));
  }
}

#define BANDS 300

static GString *generate(GRand *random, guint censuses, guint64 *expected) {
  GString *text = g_string_new(HP_HEADER("x"));
  for (guint census = 0; census < censuses; census++) {
    g_string_append_printf(text, "BEGIN_SAMPLE %u.5\n", census);
    for (int left = g_rand_int_range(random, 1, 200); left > 0; left--) {
      int band = g_rand_int_range(random, 0, 1 + (int)(BANDS * census / censuses));
      guint64 bytes = (guint64)g_rand_int(random) << 16 >> g_rand_int_range(random, 0, 48);
      expected[census * BANDS + band] += bytes;
      g_string_append_printf(text, "(%d)%0*d\t%" G_GUINT64_FORMAT "\n", band, band % 90, 0, bytes);
    }
    g_string_append_printf(text, "END_SAMPLE %u.5\n", census);
  }
  return text;
}

// The largest is read by several threads.
static void test_reads_back(void) {
  for (guint censuses = 2; censuses <= 2000; censuses *= 10) {
    g_autoptr(GRand) random = g_rand_new_with_seed(censuses);
    g_autofree guint64 *expected = g_new0(guint64, censuses * BANDS);
    g_autofree guint64 *found = g_new0(guint64, censuses * BANDS);
    g_autoptr(GString) text = generate(random, censuses, expected);
    g_autoptr(TsRun) run = load_bytes(text->str, -1);
    const TsHeap *heap = run->heap;
    g_assert_cmpuint(heap->n_censuses, ==, censuses);
    for (guint census = 0; census < censuses; census++) {
      g_assert_cmpfloat(heap->times[TS_CLOCK_MUTATOR][census], ==, census + 0.5);
      for (guint32 i = 0; i < heap->censuses[census].count; i++)
        found[census * BANDS + heap->bands[heap->censuses[census].bands[i]].id] =
            heap->censuses[census].bytes[i];
    }
    g_assert_cmpmem(found, sizeof *found * censuses * BANDS, expected,
                    sizeof *found * censuses * BANDS);
  }
}

// Packed text cannot be shared out, so it shows what reading in order gives.
static void test_threads_change_nothing(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(7);
  g_autofree guint64 *expected = g_new0(guint64, 800 * BANDS);
  g_autoptr(GString) clean = generate(random, 800, expected);
  static const char *const insertions[] = {"", "junk\n", "END_SAMPLE 1\n", "JOB \"again\"\n"};
  for (gsize i = 0; i < 2 * G_N_ELEMENTS(insertions); i++) {
    g_autoptr(GString) text = g_string_new(clean->str);
    const char *line_end = strchr(text->str + text->len / 4 * (2 + i % 2), '\n');
    g_string_insert(text, line_end + 1 - text->str, insertions[i / 2]);
    g_autoptr(GBytes) packed = gzip_bytes(text->str, text->len);
    g_autoptr(GError) error = NULL;
    g_autoptr(GError) error_in_order = NULL;
    g_autoptr(TsRun) run = try_load_bytes(text->str, -1, &error);
    g_autoptr(TsRun) in_order = try_load_bytes(g_bytes_get_data(packed, NULL),
                                               (gssize)g_bytes_get_size(packed), &error_in_order);
    g_assert_cmpstr(run ? run->warnings->pdata[0] : error->message, ==,
                    in_order ? in_order->warnings->pdata[0] : error_in_order->message);
    if (run && in_order)
      assert_same_heap(run->heap, in_order->heap);
  }
}

static void test_sizes_of_every_length(void) {
  for (int digits = 1; digits <= 18; digits++) {
    g_autofree char *size = g_strndup("908172635445362718", digits);
    g_autofree char *text =
        g_strdup_printf(HP_HEADER("x") HP_SAMPLE("1", "a\t%s\n(12)long/label:9\t%s\n"), size, size);
    g_autoptr(TsRun) run = load_bytes(text, -1);
    guint64 expected = g_ascii_strtoull(size, NULL, 10);
    g_assert_cmpuint(band_bytes(run->heap, 0, "a"), ==, expected);
    g_assert_cmpuint(band_bytes(run->heap, 0, "(12)long/label:9"), ==, expected);
  }
}

static void test_labels_with_like_ends(void) {
  const guint count = 3000;
  g_autoptr(GString) text = g_string_new(HP_HEADER("x") "BEGIN_SAMPLE 1\n");
  for (guint i = 0; i < 2 * count; i++)
    g_string_append_printf(text, "containers:%04u:Internal.Bin\t%u\n", i % count, i % count);
  g_string_append(text, "END_SAMPLE 1\n");
  g_autoptr(TsRun) run = load_bytes(text->str, -1);
  g_assert_cmpuint(run->heap->n_bands, ==, count);
  g_assert_cmpuint(band_bytes(run->heap, 0, "containers:0001:Internal.Bin"), ==, 2);
  g_assert_cmpuint(band_bytes(run->heap, 0, "containers:2999:Internal.Bin"), ==, 5998);
}

static void test_band_limit(void) {
  g_autoptr(GString) text = g_string_new(HP_HEADER("x") "BEGIN_SAMPLE 1\n");
  for (guint band = 0; band <= TS_MAX_BANDS; band++) {
    char line[16];
    g_snprintf(line, sizeof line, "%x\t8\n", band);
    g_string_append(text, line);
  }
  assert_refused(text->str, -1, "limit of 4,000,000");
}

static void test_saved_and_pasted(void) {
  g_autoptr(TsRun) clean = load_bytes(PROFILE, -1);
  g_autofree char *returns = g_strdelimit(g_strdup(PROFILE), "\n", '\r');
  const char *texts[] = {returns, "$ cat leak.hp\n" PROFILE "$ \n", "```\n" PROFILE "```\n"};
  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
    g_autoptr(TsRun) run = load_bytes(texts[i], -1);
    assert_same_heap(clean->heap, run->heap);
    g_assert_cmpstr(run->command, ==, clean->command);
    g_assert_cmpuint(run->warnings->len, ==, 0);
  }
}

static void test_unusual_censuses(void) {
  g_autoptr(TsRun) killed = load_bytes(
      HP_HEADER("x") HP_SAMPLE("-0.000010", "STACK\t8\n") HP_SAMPLE("0.20", "") "BEGIN_SAM", -1);
  g_assert_cmpuint(killed->heap->n_censuses, ==, 2);
  g_assert_cmpfloat(killed->heap->times[TS_CLOCK_MUTATOR][0], ==, 0);
  g_assert_cmpint(killed->heap->breakdown, ==, TS_BREAKDOWN_CLOSURE_TYPE);
  g_autoptr(TsRun) filtered =
      load_bytes(HP_HEADER("x +RTS -hc -hmTypo") HP_SAMPLE("0.10", "") CLOSING, -1);
  g_assert_true(has_warning(filtered, "matched the run’s filter"));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/hp/markers-are-not-censuses", test_markers_are_not_censuses);
  g_test_add_func("/hp/odd-labels", test_odd_labels);
  g_test_add_func("/hp/job", test_job);
  g_test_add_func("/hp/breakdown-from-labels", test_breakdown_from_labels);
  g_test_add_func("/hp/saved-forms", test_saved_forms);
  g_test_add_func("/hp/no-censuses", test_no_censuses);
  g_test_add_func("/hp/damage", test_damage);
  g_test_add_func("/hp/clock-running-backwards", test_clock_running_backwards);
  g_test_add_func("/hp/cut-anywhere", test_cut_anywhere);
  g_test_add_func("/hp/reads-back", test_reads_back);
  g_test_add_func("/hp/threads-change-nothing", test_threads_change_nothing);
  g_test_add_func("/hp/sizes-of-every-length", test_sizes_of_every_length);
  g_test_add_func("/hp/labels-with-like-ends", test_labels_with_like_ends);
  g_test_add_func("/hp/band-limit", test_band_limit);
  g_test_add_func("/hp/saved-and-pasted", test_saved_and_pasted);
  g_test_add_func("/hp/unusual-censuses", test_unusual_censuses);
  return g_test_run();
}
