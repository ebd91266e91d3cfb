// SPDX-License-Identifier: BSD-3-Clause

#include "support/report-text.h"

static const TsSymbol *symbol_at(const TsRun *run, guint index) {
  g_assert_cmpuint(index, <, run->symbols->len);
  return (const TsSymbol *)(gpointer)run->symbols->data + index;
}

static void assert_classes(const TsRun *run, const char *expected) {
  double percent[TS_N_CLASSES] = {0};
  for (guint i = 0; i < run->symbols->len; i++)
    percent[symbol_at(run, i)->symbol_class] += symbol_at(run, i)->percent;
  g_autoptr(GString) text = g_string_new(NULL);
  for (guint each = 0; each < TS_N_CLASSES; each++)
    if (percent[each] > 0)
      g_string_append_printf(text, "%s %g; ", ts_symbol_class_id(each), percent[each]);
  g_assert_cmpstr(text->str, ==, expected);
}

static void test_opreport(void) {
  g_autoptr(TsRun) run = read_seed("native/opreport.txt", "opreport");
  assert_classes(run, "haskell 30; gc 30; apply 8; allocation 0.006; foreign 7; kernel 6; "
                      "other_process 5; ");
  assert_warned(run, "add up to 86.0%");
  g_assert_cmpstr(run->program, ==, "tally");
  g_assert_cmpstr(symbol_at(run, 2)->name, ==, "Data.Map.Internal.balanceL");
  g_assert_cmpstr(symbol_at(run, 2)->package, ==, "containers-0.6.7");
  assert_near(ts_tree_node(run->tree, 0)->inherited_time, 86.006);
}

static void test_opreport_columns(void) {
  g_autoptr(TsRun) run = read_report(
      "vma      samples  cum. samples  %  cum. %  linenr info  symbol name\n"
      "00401000 60       60      60.0000  60.0000  Evac.c:12    evacuate1\n"
      "00402000 40       100     40.0000 100.0000  (no location information)  Main_f_info\n",
      "opreport");
  assert_classes(run, "haskell 40; gc 60; ");
  assert_outline(run->tree,
                 "0 All samples, 1 Garbage collector, 2 evacuate1, 1 Haskell code, 2 Main, 3 f");
}

static void test_perf_report(void) {
  g_autofree char *aligned = load_seed("native/perf-report.txt");
  g_autofree char *collapsed = substitute(aligned, " +", " ");
  const char *texts[] = {aligned, collapsed};
  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
    g_autoptr(TsRun) run = read_report(texts[i], "perf-report");
    assert_classes(run, "haskell 35; gc 50; foreign 3; kernel 8; other_process 4; ");
    assert_warned(run, "several events");
    g_assert_cmpstr(symbol_at(run, 0)->name, ==, "scavenge_block1");
    assert_near(symbol_at(run, 0)->percent, 50);
    g_assert_cmpstr(symbol_at(run, 1)->raw, ==, "Main_zdwcount_info");
    g_assert_cmpstr(symbol_at(run, 4)->process, ==, "Web Content");
  }
}

static void test_stripped_program(void) {
  g_autoptr(TsRun) run = read_report("  99.00%  tally  tally  [.] 0x4f10\n", "perf-report");
  assert_classes(run, "foreign 99; ");
  assert_warned(run, "stripped");
}

static void test_perf_script(void) {
  g_autoptr(TsRun) run = read_seed("native/perf-script.txt", "perf-script");
  assert_classes(run, "haskell 30; gc 60; kernel 10; ");
  assert_warned(run, "Those of cpu-clock:u");
  g_assert_cmpstr(run->program, ==, "my tally");
}

static void test_folded(void) {
  g_autoptr(TsRun) run = read_seed("native/stacks.folded", "folded");
  assert_warned(run, NULL);
  assert_classes(run, "haskell 40; gc 49.5; foreign 0.5; kernel 10; ");
  assert_outline(run->tree, "0 All samples, 1 tally, 2 StgRun, 3 go, 4 do_fault, "
                            "2 GarbageCollect, 3 evacuate, 2 operator new(unsigned long)");
  assert_near(ts_tree_node(run->tree, 3)->inherited_time, 50);

  g_autoptr(TsRun) centres = read_report("MAIN.MAIN 1\nMAIN.MAIN;Data.Map.go.\\ 3\n", "folded");
  assert_classes(centres, "haskell 100; ");
  g_assert_cmpstr(symbol_at(centres, 0)->module, ==, "Data.Map");
}

static void test_opreport_without_heading(void) {
  g_autoptr(TsRun) run = read_report(
      "60 60.0000 libxul.so firefox paint\n40 40.0000 prog prog evacuate\n", "opreport");
  assert_classes(run, "gc 40; other_process 60; ");
  assert_refused("1 0.5000 loss\n2 0.2500 loss\n", "holds no heap profile");
}

static void test_perf_columns(void) {
  static const char *const texts[] = {"# Overhead  Symbol        Shared Object  Command\n"
                                      "    70.00%  [.] evacuate  my prog        my prog\n"
                                      "    30.00%  [.] memcpy    libc.so.6      Web Content\n",
                                      "# Overhead  CPU  Command      Shared Object  Symbol\n"
                                      "    70.00%  001  my prog      my prog        [.] evacuate\n"
                                      "    30.00%  002  Web Content  libc.so.6      [.] memcpy\n"};
  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
    g_autoptr(TsRun) run = read_report(texts[i], "perf-report");
    assert_classes(run, "gc 70; other_process 30; ");
    g_assert_cmpstr(run->program, ==, "my prog");
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/native-profile/opreport", test_opreport);
  g_test_add_func("/native-profile/opreport-columns", test_opreport_columns);
  g_test_add_func("/native-profile/perf-report", test_perf_report);
  g_test_add_func("/native-profile/stripped-program", test_stripped_program);
  g_test_add_func("/native-profile/perf-script", test_perf_script);
  g_test_add_func("/native-profile/folded", test_folded);
  g_test_add_func("/native-profile/opreport-without-heading", test_opreport_without_heading);
  g_test_add_func("/native-profile/perf-columns", test_perf_columns);
  return g_test_run();
}
