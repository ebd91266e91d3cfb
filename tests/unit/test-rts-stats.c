// SPDX-License-Identifier: BSD-3-Clause

#include "support/report-text.h"

#define MIB (1 << 20)
#define ONE_LINE                                                                                   \
  "<<ghc: 9000000 bytes, 80 GCs, 300/900 avg/max bytes residency (6 samples), 22M in use, 0.001 "  \
  "INIT (0.002 elapsed), 0.025 MUT (0.433 elapsed), 0.058 GC (0.107 elapsed) :ghc>>\n"

static void test_summary(void) {
  static const char *const changes[][2] = {
      {"\\A", ""},
      {"(\\d)\\.(\\d+[s%])", "\\1,\\2"},
      {" +", " "},
      {"\n", "\r"},
      {"\\S+", "\x1b[1;32m\\0\x1b[0m"},
      {"^(?!')", "2025-03-03T12:00:01.1234567Z tally> "},
      {"\\A|\\z", "[3 of 9] Compiling Main\ntime for 12 bytes\n"},
  };
  g_autofree char *clean = load_seed("statistics/summary.stats");
  for (gsize i = 0; i < G_N_ELEMENTS(changes); i++) {
    g_autofree char *text = substitute(clean, changes[i][0], changes[i][1]);
    g_autoptr(TsRun) run = read_report(text, "rts-stats");
    const TsRtsStats *rts = &run->rts;
    assert_warned(run, NULL);
    g_assert_cmpstr(run->command, ==,
                    "render-n2 3600 +RTS -N2 -hc -p -i0.004 -l -srender-n2.stats");
    g_assert_true(run->profiled);
    g_assert_cmpuint(run->capabilities, ==, 2);
    g_assert_cmpint(rts->allocated_bytes, ==, 4174758776);
    g_assert_cmpint(rts->max_residency_bytes, ==, 6460512);
    g_assert_cmpint(rts->total_memory_bytes, ==, 18 * MIB);
    g_assert_cmpint(rts->collections, ==, 2220);
    g_assert_cmpint(rts->parallel_collections, ==, 2219);
    assert_near(rts->major_cpu, 0.737);
    assert_near(rts->max_pause, 0.0044);
    assert_near(rts->cpu[TS_PHASE_GC], 0.871);
    assert_near(rts->elapsed[TS_PHASE_PROF], 0.279);
    assert_near(rts->printed_productivity, 74.9);
  }
}

static void test_old_summary(void) {
  g_autoptr(TsRun) run =
      read_report("/home/a b/.stack-work/bin/old.exe 3 +RTS -sstderr\n"
                  " 5,000 bytes allocated in the heap\n"
                  "   700 bytes copied during GC (scavenged)\n"
                  "    20 bytes copied during GC (not scavenged)\n"
                  "  Generation 0:    25 collections,     0 parallel,  0.10s,  0.10s elapsed\n"
                  "  Generation 1:     2 collections,     0 parallel,  0.20s,  0.20s elapsed\n"
                  "  Task  0 (worker) :  MUT time:   9.00s  (  9.00s elapsed)\n"
                  "                      GC  time:   9.00s  (  9.00s elapsed)\n"
                  "  INIT  time    0.02s  (  0.00s elapsed)\n"
                  "  GC    time    0.30s  (  0.30s elapsed)\n"
                  "  RP    time    0.25s  (  0.25s elapsed)\n"
                  "  PROF  time    0.50s  (  0.50s elapsed)\n"
                  "  %GC time      12.5%  (11.0% elapsed)\n",
                  "rts-stats");
  assert_warned(run, NULL);
  g_assert_cmpstr(run->command, ==, "old 3 +RTS -sstderr");
  g_assert_cmpint(run->rts.copied_bytes, ==, 720);
  g_assert_cmpint(run->rts.collections, ==, 27);
  assert_near(run->rts.cpu[TS_PHASE_GC], 0.3);
  assert_near(run->rts.cpu[TS_PHASE_PROF], 0.75);
  assert_near(run->rts.printed_gc_percent, 12.5);
  g_assert_cmpfloat(run->rts.cpu[TS_PHASE_MUT], <, 0);
}

static void test_faults_of_ghc(void) {
  g_autoptr(TsRun) total =
      read_report("22,986,504 bytes maximum residency (15 sample(s))\n"
                  "21 MB total memory in use (0 MB lost due to fragmentation)\n",
                  "rts-stats");
  assert_warned(total, "GHC 8.6");
  g_assert_cmpint(total->rts.total_memory_bytes, <, 0);

  g_autoptr(TsRun) times = read_report("Gen 0 9 colls, 0 par 1.00s 1.00s 0.0001s 0.0002s\n"
                                       "Gen 1 3 colls, 0 par 4.00s 4.00s 0.0001s 0.0002s\n"
                                       "INIT time 0.00s ( 0.00s elapsed)\n"
                                       "MUT time 1.00s ( 1.00s elapsed)\n"
                                       "GC time 5.00s ( 5.00s elapsed)\n"
                                       "PROF time 3.00s ( 3.00s elapsed)\n",
                                       "rts-stats");
  assert_warned(times, "GHC 7.2");
  assert_near(times->rts.cpu[TS_PHASE_GC], 2);
  assert_near(times->rts.cpu[TS_PHASE_MUT], 4);
}

static void test_one_line(void) {
  static const char *const changes[][2] = {
      {"\\A", "no newline"}, {"(\\d)\\.", "\\1,"}, {" (residency|MUT)", "\n\\1"}};
  for (gsize i = 0; i < G_N_ELEMENTS(changes); i++) {
    g_autofree char *text = substitute(ONE_LINE, changes[i][0], changes[i][1]);
    g_autoptr(TsRun) run = read_report(text, "rts-stats");
    assert_warned(run, NULL);
    g_assert_cmpint(run->rts.allocated_bytes, ==, 9000000);
    g_assert_cmpint(run->rts.avg_residency_bytes, ==, 300);
    g_assert_cmpint(run->rts.total_memory_bytes, ==, 22 * MIB);
    g_assert_cmpint(run->rts.collections, ==, 80);
    assert_near(run->rts.elapsed[TS_PHASE_MUT], 0.433);
    assert_near(run->rts.cpu[TS_PHASE_GC], 0.058);
    g_assert_cmpfloat(run->rts.cpu[TS_PHASE_TOTAL], <, 0);
  }
}

static void test_machine_readable(void) {
  static const char *const changes[][2] = {
      {"\\A", ""}, {"\"mut_(cpu|wall)", "\"mutator_\\1"}, {"(\"\\d)\\.", "\\1,"}};
  g_autofree char *clean = load_seed("statistics/machine-readable.stats");
  for (gsize i = 0; i < G_N_ELEMENTS(changes); i++) {
    g_autofree char *text = substitute(clean, changes[i][0], changes[i][1]);
    g_autoptr(TsRun) run = read_report(text, "rts-stats");
    assert_warned(run, NULL);
    g_assert_cmpint(run->rts.max_residency_bytes, ==, 9595232);
    g_assert_cmpint(run->rts.total_memory_bytes, ==, 28 * MIB);
    g_assert_cmpint(run->rts.major_collections, ==, 138);
    assert_near(run->rts.cpu[TS_PHASE_MUT], 0.611212);
    g_assert_cmpfloat(run->rts.printed_productivity, >, 40);
  }
}

static void test_collections(void) {
  g_autofree char *text = load_seed("statistics/collections.stats");
  g_autoptr(TsRun) run = read_report(text, "rts-stats");
  assert_warned(run, NULL);
  const GArray *live = run->timeline->gauges[TS_GAUGE_LIVE];
  const TsPause *pauses = (gpointer)run->timeline->pauses->data;
  g_assert_cmpuint(live->len, ==, 2);
  g_assert_cmpuint(((TsReading *)(gpointer)live->data)[1].bytes, ==, 310000);
  g_assert_cmpuint(run->timeline->pauses->len, ==, 4);
  g_assert_true(!pauses[2].major && pauses[3].major);
  assert_near(pauses[3].start, 0.09);
  g_assert_cmpint(run->rts.collections, ==, 4);
  assert_near(run->rts.cpu[TS_PHASE_GC], 0.012);
  assert_near(run->rts.cpu[TS_PHASE_EXIT], 0);

  g_autofree char *rows = substitute(text, "4096(?s:.*)", "");
  g_autoptr(TsRun) killed = read_report(rows, "rts-stats");
  assert_warned(killed, "no closing summary");
  g_assert_cmpint(killed->rts.max_residency_bytes, ==, 310000);
  g_assert_cmpint(killed->rts.allocated_bytes, ==, 4000000);
}

static void test_several_runs(void) {
  g_autofree char *first = load_seed("statistics/collections.stats");
  g_autofree char *text =
      g_strconcat(first, "Linking tally\n$ ./tally 7 +RTS -t\n", ONE_LINE, NULL);
  g_autoptr(TsRun) run = read_report(text, "rts-stats");
  assert_warned(run, "statistics of 2 runs. The last is shown, from line 31");
  g_assert_cmpstr(run->command, ==, "tally 7 +RTS -t");
  g_assert_cmpint(run->rts.allocated_bytes, ==, 9000000);
  g_assert_cmpint(run->rts.copied_bytes, <, 0);
  g_assert_null(run->timeline);
}

static void test_advice_is_no_command(void) {
  g_autoptr(TsRun) run =
      read_report("Use +RTS -Ksize -RTS to increase it.\n" ONE_LINE, "rts-stats");
  g_assert_null(run->command);
}

static void test_lines_run_together(void) {
  g_autofree char *clean = load_seed("statistics/summary.stats");
  g_autofree char *text = substitute(clean, "(?<!' )(?<!')\\s+", " ");
  g_autoptr(TsRun) expected = read_report(clean, "rts-stats");
  g_autoptr(TsRun) run = read_report(text, "rts-stats");
  g_assert_cmpmem(&run->rts, sizeof run->rts, &expected->rts, sizeof expected->rts);
}

static void test_repeated_keys(void) {
  g_autoptr(TsRun) run = read_report(" [(\"bytes allocated\", \"845\")\n ,(\"num_GCs\", \"80\")\n"
                                     " ,(\"num_GCs\", \"80\")\n ]\n",
                                     "rts-stats");
  g_assert_cmpint(run->rts.allocated_bytes, ==, 845);
  assert_warned(run, NULL);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/rts-stats/summary", test_summary);
  g_test_add_func("/rts-stats/old-summary", test_old_summary);
  g_test_add_func("/rts-stats/faults-of-ghc", test_faults_of_ghc);
  g_test_add_func("/rts-stats/one-line", test_one_line);
  g_test_add_func("/rts-stats/machine-readable", test_machine_readable);
  g_test_add_func("/rts-stats/collections", test_collections);
  g_test_add_func("/rts-stats/several-runs", test_several_runs);
  g_test_add_func("/rts-stats/advice-is-no-command", test_advice_is_no_command);
  g_test_add_func("/rts-stats/lines-run-together", test_lines_run_together);
  g_test_add_func("/rts-stats/repeated-keys", test_repeated_keys);
  return g_test_run();
}
