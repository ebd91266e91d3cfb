// SPDX-License-Identifier: BSD-3-Clause

#include "support/report-text.h"

static void assert_os(const TsRun *run, gint64 rss, double elapsed, double user) {
  g_assert_true(run->os.present);
  g_assert_cmpint(run->os.max_rss_bytes, ==, rss);
  assert_near(run->os.elapsed, elapsed);
  assert_near(run->os.user, user);
}

static void test_gnu(void) {
  g_autoptr(TsRun) brief = read_seed("statistics/gnu.time", "os-time");
  assert_os(brief, 30720 * 1024, 3723, 3.5);
  g_autoptr(TsRun) verbose = read_seed("statistics/gnu-verbose.time", "os-time");
  assert_os(verbose, 31825920, 1.74, 1.71);
  g_assert_cmpstr(verbose->command, ==, "hits-leak 2600 +RTS -hc -P -i0.005 -l -shits-leak.stats");
  assert_warned(verbose, NULL);
}

static void test_without_memory(void) {
  static const char *const texts[] = {
      "real 61.50\nuser 0.25\nsys 0.10",
      "\nreal\t1m1,500s\nuser\t0m0,250s\nsys\t0m0,100s\n",
      "./tally  0.25s user 0.10s system 1% cpu 1:01.50 total\n",
      "\t1m1.50s real\t\t0.25s user\t\t0.10s sys\n",
  };
  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
    g_autoptr(TsRun) run = read_report(texts[i], "os-time");
    assert_os(run, -1, 61.5, 0.25);
    assert_warned(run, NULL);
  }
}

static void test_bsd_units(void) {
  g_autoptr(TsRun) macos = read_seed("statistics/macos.time", "os-time");
  assert_os(macos, 20971520, 61.25, 0.52);
  assert_warned(macos, NULL);

  g_autoptr(TsRun) pages = read_report("20971520 maximum resident set size\n", "os-time");
  assert_os(pages, 20971520, -1, -1);
  assert_warned(pages, "read as bytes");

  g_autoptr(TsRun) odd = read_report("20484 maximum resident set size\n", "os-time");
  assert_os(odd, 20484 * 1024, -1, -1);
  assert_warned(odd, "read as KiB");

  g_autoptr(TsRun) scaled =
      read_report("1000 MiB total memory in use\n1048576 maximum resident set size\n", "rts-stats");
  assert_os(scaled, 1 << 30, -1, -1);
}

static void test_several_commands(void) {
  g_autoptr(TsRun) run = read_report("real 9.00\nuser 9.00\nreal 2.00\nuser 1.00\n", "os-time");
  assert_os(run, -1, 2, 1);
  assert_warned(run, "from line 3");
}

static void test_cycles_mark_macos(void) {
  g_autoptr(TsRun) run =
      read_report("0.11 real 0.02 user 0.03 sys\n1261569 maximum resident set size\n"
                  "555 cycles elapsed\n",
                  "os-time");
  assert_os(run, 1261569, 0.11, 0.02);
  assert_warned(run, NULL);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/os-time/gnu", test_gnu);
  g_test_add_func("/os-time/without-memory", test_without_memory);
  g_test_add_func("/os-time/bsd-units", test_bsd_units);
  g_test_add_func("/os-time/several-commands", test_several_commands);
  g_test_add_func("/os-time/cycles-mark-macos", test_cycles_mark_macos);
  return g_test_run();
}
