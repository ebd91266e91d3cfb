// SPDX-License-Identifier: BSD-3-Clause

#include "support/report-text.h"

#define HEADER                                                                                     \
  "\tMon Mar  3 12:00 2025 Time and Allocation Profiling Report  (Final)\n\n"                      \
  "\t   tally +RTS -N2 -p -RTS say \"hi\"\n\n"                                                     \
  "\ttotal time  =        0.69 secs   (1378 ticks @ 1000 us, 2 processors)\n"                      \
  "\ttotal alloc = 12,345,678,901 bytes  (excludes profiling overheads)\n\n"

#define FLAT                                                                                       \
  "COST CENTRE MODULE SRC                  %time %alloc\n\n"                                       \
  "größe       Main   a b/M.hs:6:34-57      70.0   60.0\n"                                       \
  "f.\\         Main   T.hs:(15,1)-(16,41)   20.0   30.0\n\n\n"

#define TREE_HEADING                                                                               \
  "                                                         individual      inherited\n"           \
  "COST CENTRE MODULE SRC                 no.     entries  %time %alloc   %time %alloc\n\n"

#define MAIN "MAIN        MAIN   <built-in>          100           0   10.0   10.0   100.0  100.0\n"
#define ROW1 " main       Main   <no location info>  201           1    0.0    0.0    70.0   60.0\n"
#define ROW2 "  größe     Main   a b/M.hs:6:34-57    202        5000   70.0   60.0    70.0   60.0\n"
#define ROW3 " CAF        Main   <entire-module>     203           0    0.0    0.0    20.0   30.0\n"
#define ROW4                                                                                       \
  "  f.\\       Main   T.hs:(15,1)-(16,41) 204          12   20.0   30.0    20.0   30.0\n"
#define TREE TREE_HEADING MAIN ROW1 ROW2 ROW3 ROW4
#define OUTLINE "0 MAIN, 1 main, 2 größe, 1 CAF, 2 f.\\"

static void assert_whole_report(const char *text) {
  g_autoptr(TsRun) run = read_report(text, "prof");
  const TsTree *tree = run->tree;
  assert_warned(run, NULL);
  g_assert_cmpstr(run->command, ==, "tally say \"hi\" +RTS -N2 -p");
  g_assert_cmpstr(run->date, ==, "Mon Mar  3 12:00 2025");
  g_assert_true(run->profiled);
  g_assert_cmpuint(run->capabilities, ==, 2);
  assert_near(tree->seconds, 0.69);
  g_assert_cmpint(tree->ticks, ==, 1378);
  g_assert_cmpint(tree->alloc_bytes, ==, 12345678901);
  assert_outline(tree, OUTLINE);
  g_assert_cmpstr(ts_tree_centre(tree, 1)->source, ==, "<no location info>");
  g_assert_cmpstr(ts_tree_centre(tree, 2)->source, ==, "a b/M.hs:6:34-57");
  const TsNode *node = ts_tree_node(tree, 2);
  g_assert_cmpuint(node->stack_id, ==, 202);
  g_assert_cmpuint(node->entries, ==, 5000);
  assert_near(node->alloc, 60);
  assert_near(ts_tree_node(tree, 3)->inherited_time, 20);
  g_assert_cmpuint(tree->flat->len, ==, 2);
  g_assert_cmpuint(((TsFlatCost *)(gpointer)tree->flat->data)->centre, ==, node->centre);
}

static void test_as_saved(void) {
  static const char *const changes[][2] = {
      {"\\A", ""},
      {"\n", "\r\n"},
      {"\\A", "\xef\xbb\xbf"},
      {"(\\d)\\.(\\d)", "\\1,\\2"},
      {"\n", "  \n\n"},
      {"\n\\z", ""},
      {"^", "    "},
      {"^", "> "},
      {"^COST", "See: COST"},
      {"^", "2025-03-03T12:00:01.1234567Z "},
      {"^ +", ""},
      {" ", "\xc2\xa0"},
      {"\\A|\\z", "\nsome output 1 2\n"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(changes); i++) {
    g_autofree char *text = substitute(HEADER FLAT TREE, changes[i][0], changes[i][1]);
    assert_whole_report(text);
  }
}

static void test_fixed_widths(void) {
  g_autoptr(TsRun) run = read_seed("prof/fixed-widths.prof", "prof");
  assert_warned(run, NULL);
  assert_outline(run->tree, "0 MAIN, 1 main, 2 aNameTooLongForItsColumnByFar, 3 strike, 1 CAF");
  g_assert_null(ts_tree_centre(run->tree, 2)->source);
  g_assert_cmpint(run->tree->ticks, ==, 20);
}

static void test_ticks_and_bytes(void) {
  g_autoptr(TsRun) run = read_seed("prof/ticks-and-bytes.prof", "prof");
  guint64 ticks = 0;
  guint64 bytes = 0;
  for (guint32 i = 0; i < run->tree->nodes->len; i++) {
    ticks += ts_tree_node(run->tree, i)->ticks;
    bytes += ts_tree_node(run->tree, i)->bytes;
  }
  g_assert_true(run->tree->has_bytes && !run->tree->includes_builtins);
  g_assert_cmpint(ticks, ==, run->tree->ticks);
  g_assert_cmpint(bytes, ==, run->tree->alloc_bytes);
}

static void test_entries_fused_with_id(void) {
  g_autoptr(TsRun) run =
      read_report("COST CENTRE MODULE SRC          no.    entries  %time %alloc   %time %alloc\n"
                  "MAIN        MAIN   <built-in>   100          0    0.0    0.0   100.0  100.0\n"
                  " eleven     Main   T.hs:1:1-15  20112345678901   50.0   50.0    50.0   50.0\n"
                  " twelve     Main   T.hs:2:1-15  202123456789012   50.0   50.0    50.0   50.0\n"
                  " unaligned Main T.hs:3:1-15 20398765432109 0.0 0.0 0.0 0.0\n",
                  "prof");
  static const guint64 entries[] = {0, 12345678901, 123456789012, 98765432109};
  for (guint32 i = 1; i <= 3; i++) {
    g_assert_cmpuint(ts_tree_node(run->tree, i)->stack_id, ==, 200 + i);
    g_assert_cmpuint(ts_tree_node(run->tree, i)->entries, ==, entries[i]);
  }
  g_assert_cmpstr(ts_tree_centre(run->tree, 2)->source, ==, "T.hs:2:1-15");
}

static void test_module_fused_with_id(void) {
  g_autoptr(TsRun) run =
      read_report("COST CENTRE MODULE        no.     entries  %time %alloc   %time %alloc\n"
                  "MAIN        MAIN         4000           0    0.0    0.0   100.0  100.0\n"
                  " six        Data.Base64104975           1   50.0   50.0    50.0   50.0\n"
                  " seven      Data.Base641049760           1   50.0   50.0    50.0   50.0\n",
                  "prof");
  g_assert_cmpstr(ts_tree_centre(run->tree, 1)->module, ==, "Data.Base64");
  g_assert_cmpstr(ts_tree_centre(run->tree, 2)->module, ==, "Data.Base64");
  g_assert_cmpuint(ts_tree_node(run->tree, 1)->stack_id, ==, 104975);
  g_assert_cmpuint(ts_tree_node(run->tree, 2)->stack_id, ==, 1049760);
}

static void test_odd_labels(void) {
  g_autoptr(TsRun) run = read_report(
      TREE_HEADING MAIN
      "  orphan    Main   T.hs:1:1            201           1    0.0    0.0     0.0    0.0\n"
      " two Words  Main   C:\\T.hs:2:1         202           1   90.0   90.0    90.0   90.0\n"
      " bad\xff       Main   T.hs:3:1            203           1    0.0    0.0     0.0    0.0\n"
      " GC         GC     <built-in>          204           0    0.0    0.0     0.0    0.0\n",
      "prof");
  assert_outline(run->tree, "0 MAIN, 1 orphan, 1 two Words, 1 bad\uFFFD, 1 GC");
  g_assert_true(run->tree->includes_builtins);
}

static void test_garbled_rows(void) {
  g_autoptr(TsRun) run =
      read_report(TREE_HEADING MAIN ROW1 ROW2 " CAF        Main   <enti\x01\x02   0.0\n"
                                              "  g         Main   T.hs:1:1   205   1    0.0    0.0 "
                                              " h  Main T.hs:2:1 206 1 0.0 0.0 0.0 0.0\n" ROW4,
                  "prof");
  assert_outline(run->tree, "0 MAIN, 1 main, 2 größe, 1 f.\\");
  assert_warned(run, "2 rows of the tree could not be read and were skipped, the first on line 7");
}

static void test_collapsed_blanks(void) {
  static const char *const patterns[][2] = {{" +", " "}, {"^ +| (?= )", ""}};
  for (gsize i = 0; i < G_N_ELEMENTS(patterns); i++) {
    g_autofree char *text = substitute(HEADER FLAT TREE, patterns[i][0], patterns[i][1]);
    g_autoptr(TsRun) run = read_report(text, "prof");
    g_assert_true(run->tree->nesting_uncertain);
    assert_warned(run, "nesting of the rows is uncertain");
    assert_outline(run->tree, "0 MAIN, 1 main, 1 größe, 1 CAF, 1 f.\\");
    g_assert_cmpuint(ts_tree_node(run->tree, 2)->entries, ==, 5000);
  }
}

static void test_pieces(void) {
  g_autoptr(TsRun) header = read_report(HEADER, "prof");
  assert_warned(header, "none of its rows");
  g_assert_cmpint(header->tree->ticks, ==, 1378);

  g_autoptr(TsRun) flat = read_report(FLAT, "prof");
  assert_warned(flat, "not the tree");
  g_assert_cmpuint(flat->tree->flat->len, ==, 2);
  g_assert_cmpint(flat->tree->ticks, <, 0);

  g_autoptr(TsRun) start = read_report(HEADER FLAT TREE_HEADING MAIN ROW1 ROW2, "prof");
  assert_warned(start, "cut short");

  g_autoptr(TsRun) middle = read_report(ROW1 ROW2 ROW3, "prof");
  assert_warned(middle, "starts in the middle");
  assert_outline(middle->tree, "0 MAIN, 1 main, 2 größe, 1 CAF");

  g_autoptr(TsRun) two = read_report(HEADER TREE_HEADING MAIN HEADER FLAT TREE, "prof");
  assert_warned(two, "several time reports");
  assert_outline(two->tree, OUTLINE);
}

static void test_retainer_sets(void) {
  g_autoptr(TsRun) run = read_report("Retainer Profiling: 0, at 0.01 seconds\n"
                                     "\tMax auxiliary stack size = 3\n" HEADER FLAT TREE
                                     "\nRetainer sets created during profiling:\n"
                                     "SET 4 = {<>}\n"
                                     "SET 9 = {<Main.<$>,Main.main>, <Main.>>>, <SYSTEM.SYSTEM>}\n",
                                     "prof");
  assert_warned(run, NULL);
  assert_outline(run->tree, OUTLINE);
  g_assert_cmpuint(run->retainer_sets->len, ==, 2);
  const TsRetainerSet *sets = (gpointer)run->retainer_sets->data;
  g_assert_cmpstrv(sets[0].stacks, ((const char *[]){"", NULL}));
  g_assert_cmpuint(sets[1].id, ==, 9);
  g_assert_cmpstrv(sets[1].stacks,
                   ((const char *[]){"Main.<$>,Main.main", "Main.>>", "SYSTEM.SYSTEM", NULL}));

  g_autoptr(TsRun) killed = read_report("Retainer Profiling: 0, at -4.5 seconds\nRetaine", "prof");
  assert_warned(killed, "does not list their sets");
  g_assert_null(killed->tree);
}

static void test_deep_and_wide(void) {
  g_autoptr(GString) text = g_string_new(TREE_HEADING MAIN);
  for (int i = 0; i < 100000; i++)
    g_string_append_printf(text, " w%d Main T.hs:1:1 %d 1 0.0 0.0 0.0 0.0\n", i, i);
  for (int depth = 1; depth <= 10000; depth++)
    g_string_append_printf(text, "%*sd Main T.hs:1:1 1 1 0.0 0.0 90.0 90.0\n", depth, "");
  g_autoptr(TsRun) run = read_report(text->str, "prof");
  g_assert_cmpuint(run->tree->nodes->len, ==, 110001);
  g_assert_cmpuint(ts_tree_node(run->tree, 100000)->parent, ==, 0);
  g_assert_cmpuint(ts_tree_node(run->tree, 110000)->depth, ==, 10000);
}

static void test_text_around_the_rows(void) {
  static const char *const cases[][2] = {
      {TREE_HEADING MAIN ROW1 ROW2 ".... \n", "cut short: the tree lacks the rows after line 6"},
      {TREE_HEADING MAIN ROW1 "  […]\n" ROW2, "left out on line 6"},
      {TREE_HEADING MAIN ROW1 ROW2 "```\n", "cut short"},
      {TREE_HEADING MAIN ROW1 ROW2 " f Main nan\n g Main nan\n", "2 rows of the tree"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(TsRun) run = read_report(cases[i][0], "prof");
    assert_outline(run->tree, "0 MAIN, 1 main, 2 größe");
    assert_warned(run, cases[i][1]);
    g_assert_cmpuint(run->warnings->len, ==, 1);
  }
}

static void test_newline_in_argument(void) {
  g_autofree char *text = substitute(HEADER FLAT, "say ", "say\n");
  g_autoptr(TsRun) run = read_report(text, "prof");
  g_assert_cmpstr(run->command, ==, "tally say \"hi\" +RTS -N2 -p");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/time-report/as-saved", test_as_saved);
  g_test_add_func("/time-report/fixed-widths", test_fixed_widths);
  g_test_add_func("/time-report/ticks-and-bytes", test_ticks_and_bytes);
  g_test_add_func("/time-report/entries-fused-with-id", test_entries_fused_with_id);
  g_test_add_func("/time-report/module-fused-with-id", test_module_fused_with_id);
  g_test_add_func("/time-report/odd-labels", test_odd_labels);
  g_test_add_func("/time-report/garbled-rows", test_garbled_rows);
  g_test_add_func("/time-report/collapsed-blanks", test_collapsed_blanks);
  g_test_add_func("/time-report/pieces", test_pieces);
  g_test_add_func("/time-report/retainer-sets", test_retainer_sets);
  g_test_add_func("/time-report/deep-and-wide", test_deep_and_wide);
  g_test_add_func("/time-report/text-around-the-rows", test_text_around_the_rows);
  g_test_add_func("/time-report/newline-in-argument", test_newline_in_argument);
  return g_test_run();
}
