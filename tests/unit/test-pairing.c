// SPDX-License-Identifier: BSD-3-Clause

#include "support/loading.h"
#include "support/log-writer.h"

// Totals are given as digits. In the .hp, census n is at n seconds. In the log it is at n² seconds,
// and missing where there is a blank.
static TsRun *load_pair(const char *in_hp, const char *in_log) {
  g_autoptr(GString) hp = g_string_new(HP_HEADER("x"));
  for (guint n = 1; in_hp[n - 1]; n++)
    g_string_append_printf(hp, HP_SAMPLE("%u", "THUNK\t%c\n"), n, in_hp[n - 1], n);
  g_string_append(hp, HP_SAMPLE("99", ""));

  g_autoptr(LogWriter) log = log_new(TRUE);
  log_heap_profile(log, TS_BREAKDOWN_CLOSURE_TYPE, "");
  for (guint n = 1; in_log[n - 1]; n++) {
    if (in_log[n - 1] == ' ')
      log_event(log, TS_TAG_CENSUS_BEGIN, "");
    else
      log_census(log, n * n, "THUNK", in_log[n - 1] - '0');
  }
  log_at(log, 100);
  log_event(log, TS_TAG_MARKER, "s", "done");
  log_end(log);
  file_write("x.eventlog", log->bytes->data, log->bytes->len);
  return load_path(file_write("x.hp", hp->str, -1));
}

static double elapsed(const TsRun *run, guint n) {
  return run->heap->times[TS_CLOCK_ELAPSED][n - 1];
}

static void test_by_index(void) {
  g_autoptr(TsRun) run = load_pair("555", "555");
  g_assert_cmpint(run->heap->clock, ==, TS_CLOCK_MUTATOR);
  g_assert_cmpfloat(elapsed(run, 3), ==, 9);
  g_assert_cmpfloat(ts_run_convert_time(run, TS_CLOCK_ELAPSED, TS_CLOCK_MUTATOR, 6.5), ==, 2.5);
  g_assert_cmpuint(run->warnings->len, ==, 0);
}

static void test_lost_censuses(void) {
  g_autoptr(TsRun) run = load_pair("12345", "1 34");
  g_assert_cmpfloat(elapsed(run, 2), ==, 5);
  g_assert_cmpfloat(elapsed(run, 4), ==, 16);
  g_assert_cmpfloat(elapsed(run, 5), ==, 20);
  g_assert_true(has_warning(run, "2 of the 5 censuses have no match"));
}

static void test_repeated_totals_are_not_guessed(void) {
  g_autoptr(TsRun) run = load_pair("1557", "1 57");
  g_assert_cmpfloat(elapsed(run, 2), ==, 6);
  g_assert_true(has_warning(run, "2 of the 4 censuses have no match"));
}

static void test_no_pairs(void) {
  static const char *const logs[] = {"", "6789", "1987"};
  for (gsize i = 0; i < G_N_ELEMENTS(logs); i++) {
    g_autoptr(TsRun) run = load_pair("1234", logs[i]);
    g_assert_false(ts_run_can_convert(run, TS_CLOCK_ELAPSED, TS_CLOCK_MUTATOR));
    g_assert_true(has_warning(run, "clocks are kept apart"));
  }
}

static void test_short_hp_hides_nothing(void) {
  static const char *const profiles[] = {"", "12"};
  for (gsize i = 0; i < G_N_ELEMENTS(profiles); i++) {
    g_autoptr(TsRun) run = load_pair(profiles[i], "1234");
    g_assert_cmpuint(run->heap->n_censuses, ==, 4);
    g_assert_true(has_warning(run, "fewer censuses"));
    g_assert_false(has_warning(run, "no censuses"));
  }
}

static TsRun *load_with(LogWriter *log, const char *hp) {
  log_end(log);
  file_write("x.eventlog", log->bytes->data, log->bytes->len);
  return load_path(file_write("x.hp", hp, -1));
}

static void test_many_band(void) {
  g_autoptr(LogWriter) log = log_new(TRUE);
  log_heap_profile(log, TS_BREAKDOWN_RETAINER, "");
  log_census(log, 7, "(2)main", 8);
  g_autoptr(TsRun) run = load_with(log, HP_HEADER("x") HP_SAMPLE("1", "(2)main\t8\nMANY\t64\n"));
  g_assert_cmpuint(run->heap->censuses[0].total, ==, 72);
  g_assert_cmpfloat(elapsed(run, 1), ==, 7);
}

static void test_stacks_are_lent(void) {
  g_autoptr(LogWriter) log = log_new(TRUE);
  log_cost_centre(log, 1, "λλλ");
  log_cost_centre(log, 2, "left");
  log_cost_centre(log, 3, "right");
  log_event(log, TS_TAG_CENSUS_BEGIN, "");
  for (guint outer = 2; outer <= 3; outer++)
    log_event(log, TS_TAG_STACK_BAND, "18144", 0, (guint64)8, 2, 1, outer);
  log_event(log, TS_TAG_CENSUS_END, "");
  g_autoptr(TsRun) run =
      load_with(log, HP_HEADER("x") HP_SAMPLE("1", "(5)λ\xce...\t8\n(6)λ\xce...\t8\n"));
  g_assert_cmpuint(run->heap->bands[1].id, ==, 6);
  g_assert_cmpstr(run->heap->bands[0].stack[1]->label, ==, "left");
  g_assert_cmpstr(run->heap->bands[1].stack[1]->label, ==, "right");
}

static void test_info_tables_need_no_pairs(void) {
  g_autoptr(LogWriter) log = log_new(TRUE);
  log_event(log, TS_TAG_INFO_TABLE, "8zzzzzz", (guint64)0x10, "t", "15", "Int", "go", "Main", "");
  g_autoptr(TsRun) run = load_with(log, HP_HEADER("x") HP_SAMPLE("1", "0x10\t8\n"));
  g_assert_cmpstr(run->heap->bands[0].info->label, ==, "go");
}

static void test_log_without_bands(void) {
  g_autoptr(LogWriter) log = log_new(FALSE);
  log_heap_profile(log, TS_BREAKDOWN_RETAINER, "");
  log_at(log, 3);
  log_event(log, TS_TAG_CENSUS_BEGIN, "8", (guint64)0);
  log_end(log);
  file_write("x.eventlog", log->bytes->data, log->bytes->len);
  g_autoptr(TsRun) run = load_path(file_write(
      "x.hp", HP_HEADER("x +RTS -hr") HP_SAMPLE("0.10", "(2)f\t8\n") HP_SAMPLE("0.90", ""), -1));
  g_assert_cmpuint(run->warnings->len, ==, 0);
  g_assert_cmpfloat_with_epsilon(run->heap->times[TS_CLOCK_ELAPSED][0], 3, 1e-6);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/pairing/by-index", test_by_index);
  g_test_add_func("/pairing/lost-censuses", test_lost_censuses);
  g_test_add_func("/pairing/repeated-totals", test_repeated_totals_are_not_guessed);
  g_test_add_func("/pairing/no-pairs", test_no_pairs);
  g_test_add_func("/pairing/short-hp", test_short_hp_hides_nothing);
  g_test_add_func("/pairing/many-band", test_many_band);
  g_test_add_func("/pairing/stacks", test_stacks_are_lent);
  g_test_add_func("/pairing/info-tables", test_info_tables_need_no_pairs);
  g_test_add_func("/pairing/log-without-bands", test_log_without_bands);
  return g_test_run();
}
