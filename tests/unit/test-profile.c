// SPDX-License-Identifier: BSD-3-Clause

#include "analysis/costs.h"
#include "analysis/selection.h"
#include "support/run-builder.h"

static const char report[] = "MAIN MAIN <built-in> 100 0 0 8\n"
                             " CAF Main <entire-module> 101 0 0 8\n"
                             "  main Main Main.hs:3:1-9 102 1 10 8\n"
                             "   buildTheIndex Data.Index Index.hs:7:1-20 103 1 30 8\n"
                             "    insert Data.Index Index.hs:9:1-20 104 9 40 8\n"
                             "   buildTheTable Data.Table Table.hs:5:1-20 105 1 10 8\n"
                             "    insert Data.Table Table.hs:8:1-20 106 9 10 8\n";

static TsRun *run_with_report(TsBreakdown breakdown, const char *bands) {
  TsRun *run = ts_test_run_new(breakdown, bands);
  run->tree = ts_test_tree_new(report);
  return run;
}

static void assert_full_name(const TsProfile *profile, guint32 band, const char *expected) {
  g_autofree char *name = ts_profile_band_full_name(profile, band);
  g_assert_cmpstr(name, ==, expected);
}

static guint32 stack_id_of(const TsProfile *profile, guint32 band) {
  return ts_tree_node(profile->tree, profile->bands[band].owner)->stack_id;
}

static void test_number_restores_cut_label(void) {
  g_autoptr(TsRun) run = run_with_report(TS_BREAKDOWN_COST_CENTRE,
                                         "(106)insert/buildTheT...\t5\nMAIN\t1\n(101)Main.CAF\t1");
  g_autoptr(TsProfile) profile = ts_profile_new(run);
  g_assert_true(profile->tree == run->tree);
  assert_full_name(profile, 0, "insert/buildTheTable/main/Main.CAF");
  g_assert_cmpstr(profile->bands[0].source, ==, "Table.hs:8:1-20");
  g_assert_cmpuint(profile->bands[1].owner, ==, 0);
  g_assert_cmpuint(stack_id_of(profile, 2), ==, 101);
  g_autoptr(GPtrArray) stack = ts_profile_band_stack(profile, 0);
  g_assert_cmpuint(stack->len, ==, 4);
  g_assert_cmpstr(stack->pdata[0], ==, "Main.CAF");
  g_assert_cmpstr(stack->pdata[3], ==, "insert");
  g_assert_cmpuint(profile->warnings->len, ==, 0);
}

static void test_number_of_another_stack(void) {
  g_autoptr(TsRun) run = run_with_report(TS_BREAKDOWN_COST_CENTRE, "(106)main/Main.CAF\t5");
  g_autoptr(TsProfile) profile = ts_profile_new(run);
  g_assert_cmpuint(stack_id_of(profile, 0), ==, 102);
  g_assert_cmpuint(profile->warnings->len, ==, 1);
}

static void test_label_that_fits_several_rows(void) {
  g_autoptr(TsRun) run = run_with_report(TS_BREAKDOWN_COST_CENTRE,
                                         "(104)insert/buildThe...\t5\n(7)buildTheIndex/m...\t5");
  run->mixed = TRUE;
  g_autoptr(TsProfile) profile = ts_profile_new(run);
  g_assert_cmpuint(stack_id_of(profile, 0), ==, TS_NONE);
  g_assert_cmpuint(profile->bands[0].n_nodes, ==, 2);
  g_assert_null(profile->bands[0].module);
  g_assert_cmpstr(profile->bands[0].home, ==, "Data");
  guint32 row = profile->bands[0].owner;
  while (ts_tree_node(profile->tree, row)->stack_id == TS_NONE)
    row = ts_tree_node(profile->tree, row)->parent;
  g_assert_cmpstr(ts_tree_centre(profile->tree, row)->label, ==, "main");
  g_assert_null(ts_profile_band_stack(profile, 0));
  g_assert_cmpuint(stack_id_of(profile, 1), ==, 103);
}

static void test_unmatched_bands_add_up(void) {
  g_autoptr(TsRun) run =
      run_with_report(TS_BREAKDOWN_COST_CENTRE, "(9)PINNED\t700\n(200)pruned/main/Main.CAF\t20\n"
                                                "(104)insert/buildTheI...\t3\n(201)gone/lo...\t1");
  g_autoptr(TsProfile) profile = ts_profile_new(run);
  g_autoptr(TsQuery) query = ts_query_new();
  g_autoptr(TsSlice) slice = ts_slice_new(profile, query, NULL);
  g_autoptr(TsCosts) costs = ts_costs_new(profile, slice);
  const double *live = costs->inherited[TS_COST_LIVE_AT_PEAK];
  g_assert_cmpfloat(live[0], ==, 724);
  g_assert_cmpfloat(costs->individual[TS_COST_LIVE_AT_PEAK][0], ==, 0);
  g_assert_cmpstr(ts_tree_centre(profile->tree, profile->bands[0].owner)->label, ==, "PINNED");
  g_assert_cmpfloat(live[ts_tree_node(profile->tree, profile->bands[1].owner)->parent], ==, 23);
  g_assert_nonnull(ts_profile_band_note(profile, 1));
  g_assert_cmpuint(stack_id_of(profile, 2), ==, 104);
  g_assert_cmpuint(run->tree->nodes->len, ==, 7);
}

static void test_tree_from_labels(void) {
  g_autoptr(TsRun) run = ts_test_run_new(
      TS_BREAKDOWN_COST_CENTRE,
      "(1)</>/main.\\/main/Main.CAF\t1\n(2)main/Main.CAF\t1\n(3)go/Größ\xC3...\t1\n(4)>>=/<$>\t1");
  g_autoptr(TsProfile) profile = ts_profile_new(run);
  g_assert_cmpint(profile->tree->origin, ==, TS_TREE_BANDS);
  g_assert_cmpstr(profile->bands[0].name, ==, "</>");
  g_assert_cmpuint(ts_tree_node(profile->tree, profile->bands[0].owner)->depth, ==, 4);
  g_assert_cmpuint(ts_tree_node(profile->tree, profile->bands[1].owner)->end, >,
                   profile->bands[0].owner);
  assert_full_name(profile, 2, "go/Größ…");
  g_assert_cmpstr(profile->bands[3].name, ==, ">>=");
}

static void test_eventlog_stack(void) {
  static const TsCostCentre centres[] = {{"main", "Main", "Main.hs:3:1-9"},
                                         {"CAF", "Main", "<entire-module>"}};
  static const TsCostCentre *const stack[] = {&centres[0], &centres[1]};
  g_autoptr(TsRun) run = run_with_report(TS_BREAKDOWN_COST_CENTRE, "main/Main.CAF\t1");
  run->heap->bands[0].stack = stack;
  run->heap->bands[0].depth = 2;
  g_autoptr(TsProfile) joined = ts_profile_new(run);
  g_assert_cmpuint(stack_id_of(joined, 0), ==, 102);
  g_clear_pointer(&run->tree, ts_tree_unref);
  g_autoptr(TsProfile) alone = ts_profile_new(run);
  g_assert_cmpstr(alone->bands[0].key, ==, joined->bands[0].key);
  g_assert_cmpstr(alone->bands[0].source, ==, "Main.hs:3:1-9");
}

static void test_retainer_sets(void) {
  static const char *const stacks[] = {"Main.main,Main.CAF", "SYSTEM.SYSTEM", NULL};
  g_autoptr(TsRun) run = run_with_report(TS_BREAKDOWN_RETAINER,
                                         "(5)main,SYSTEM\t1\n(5)main\t1\n(6)SYSTEM\t1\nMANY\t1");
  TsRetainerSet sets[] = {{5, g_memdup2(stacks, sizeof stacks)},
                          {6, g_memdup2(stacks + 1, 2 * sizeof *stacks)}};
  g_array_append_vals(run->retainer_sets, sets, 2);
  g_autoptr(TsProfile) profile = ts_profile_new(run);
  g_assert_cmpstr(profile->bands[0].name, ==, "main, SYSTEM");
  g_assert_cmpuint(profile->bands[0].n_nodes, ==, 2);
  g_assert_cmpuint(ts_tree_node(profile->tree, profile->bands[0].nodes[0])->stack_id, ==, 102);
  // The same number, used for another set in another census.
  g_assert_cmpstr(profile->bands[1].name, ==, "main");
  g_assert_cmpuint(stack_id_of(profile, 1), ==, 102);
  g_assert_nonnull(ts_profile_band_note(profile, 1));
  g_assert_cmpstr(profile->bands[2].module, ==, "SYSTEM");
  g_assert_nonnull(ts_profile_band_note(profile, 3));
}

static void test_renumbered_retainer_set(void) {
  static const char *const stacks[] = {"SYSTEM.SYSTEM",
                                       "Data.Index.buildTheIndex,Main.main,Main.CAF", NULL};
  g_autoptr(TsRun) run = run_with_report(
      TS_BREAKDOWN_RETAINER, "(12345)SYSTEM,buildTheInd\t7 0 0\n(9876)SYSTEM,buildTheInde\t0 8 "
                             "0\n(77)SYSTEM,buildTheIndex\t0 0 9");
  g_array_append_vals(run->retainer_sets, &((TsRetainerSet){77, g_memdup2(stacks, sizeof stacks)}),
                      1);
  g_autoptr(TsProfile) profile = ts_profile_new(run);
  g_assert_cmpuint(ts_tree_node(profile->tree, profile->bands[0].nodes[1])->stack_id, ==, 103);
  g_assert_nonnull(ts_profile_band_note(profile, 0));
  g_assert_null(ts_profile_band_note(profile, 2));
  g_autoptr(TsQuery) query = ts_query_new();
  g_autoptr(TsSlice) slice = ts_slice_new(profile, query, NULL);
  g_assert_cmpuint(slice->n_groups, ==, 1);
  g_assert_cmpstr(slice->groups[0].name, ==, "SYSTEM, buildTheIndex");
  g_assert_nonnull(slice->grouping_note);
}

static void test_module_links(void) {
  g_autoptr(TsRun) run = run_with_report(
      TS_BREAKDOWN_DESCRIPTION, "<Data.Index.sat_s2CK>\t1\n<Data.Index.sat_sabc>\t1\nI#\t1");
  g_autoptr(TsProfile) profile = ts_profile_new(run);
  g_assert_nonnull(profile->link_note);
  g_assert_cmpstr(profile->bands[0].key, ==, profile->bands[1].key);
  g_autofree guint8 *nodes = ts_nodes_of_bands(profile, (guint8[]){1, 0, 1});
  g_assert_cmpmem(nodes, 7, "\0\0\0\1\1\0\0", 7);
  g_autofree guint8 *bands = ts_bands_of_nodes(profile, (guint8[]){0, 0, 1, 0, 0, 0, 0});
  g_assert_cmpmem(bands, 3, "\1\1\0", 3);
}

static void test_closure_types(void) {
  g_autoptr(TsRun) run = ts_test_run_new(TS_BREAKDOWN_CLOSURE_TYPE,
                                         "base64-bytestring-1.2-9f3c:Data.B64.:|\t1\n"
                                         "ghc-prim:GHC.Types.:\t1\nTHUNK_1_0\t1\nARR_WORDS\t1");
  g_autoptr(TsProfile) profile = ts_profile_new(run);
  g_assert_cmpstr(profile->bands[0].key, ==, "base64-bytestring:Data.B64.:|");
  g_assert_cmpstr(profile->bands[1].package, ==, "ghc-prim");
  assert_full_name(profile, 1, ": (GHC.Types)");
  g_assert_cmpint(profile->bands[1].kind, ==, TS_CLOSURE_CONSTRUCTOR);
  g_assert_cmpint(profile->bands[2].kind, ==, TS_CLOSURE_THUNK);
  g_assert_cmpint(profile->bands[3].kind, ==, TS_CLOSURE_ARRAY);
  g_assert_null(profile->tree);
}

static void test_info_tables(void) {
  static const TsInfoTable entries[] = {
      {"sat_s3c7_info", "Int", "order", "Main", "Orders.hs:18:39-56", 16},
      {"sat_s9Zq_info", "Int", "order", "Main", "Orders.hs:25:39-56", 16},
  };
  g_autoptr(TsRun) run = ts_test_run_new(TS_BREAKDOWN_INFO_TABLE, "0x1\t1\n0x2\t1\n0x3\t1");
  run->heap->bands[0].info = &entries[0];
  run->heap->bands[1].info = &entries[1];
  g_autoptr(TsProfile) profile = ts_profile_new(run);
  assert_full_name(profile, 0, "order (thunk :: Int, Orders.hs:18:39-56)");
  g_assert_cmpstr(profile->bands[0].key, ==, profile->bands[1].key);
  g_assert_null(ts_profile_band_note(profile, 0));
  g_assert_nonnull(ts_profile_band_note(profile, 2));
}

static void test_gauge_as_heap(void) {
  g_autoptr(TsRun) run = ts_run_new();
  run->timeline = ts_timeline_new();
  g_array_append_vals(run->timeline->gauges[TS_GAUGE_HEAP_SIZE], (TsReading[]){{1, 10}, {3, 30}},
                      2);
  g_autoptr(TsProfile) sized = ts_profile_new(run);
  g_assert_cmpstr(sized->bands[0].name, ==, "heap size");
  g_assert_cmpfloat(sized->total.byte_seconds, ==, 40);
  g_array_append_vals(run->timeline->gauges[TS_GAUGE_LIVE], &((TsReading){2, 5}), 1);
  g_autoptr(TsProfile) live = ts_profile_new(run);
  g_assert_cmpint(live->gauge, ==, TS_GAUGE_LIVE);
  g_assert_cmpuint(live->total.peak, ==, 5);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/profile/number-restores-cut-label", test_number_restores_cut_label);
  g_test_add_func("/profile/number-of-another-stack", test_number_of_another_stack);
  g_test_add_func("/profile/label-that-fits-several-rows", test_label_that_fits_several_rows);
  g_test_add_func("/profile/unmatched-bands-add-up", test_unmatched_bands_add_up);
  g_test_add_func("/profile/tree-from-labels", test_tree_from_labels);
  g_test_add_func("/profile/eventlog-stack", test_eventlog_stack);
  g_test_add_func("/profile/retainer-sets", test_retainer_sets);
  g_test_add_func("/profile/renumbered-retainer-set", test_renumbered_retainer_set);
  g_test_add_func("/profile/module-links", test_module_links);
  g_test_add_func("/profile/closure-types", test_closure_types);
  g_test_add_func("/profile/info-tables", test_info_tables);
  g_test_add_func("/profile/gauge-as-heap", test_gauge_as_heap);
  return g_test_run();
}
