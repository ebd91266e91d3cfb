// SPDX-License-Identifier: BSD-3-Clause

#include "analysis/outline.h"
#include "support/run-builder.h"

static const char report[] = "MAIN MAIN <built-in> 1 0 0 0\n"
                             " main Main M.hs:1:1 2 1 10 0\n"
                             "  idle Main M.hs:2:1 3 1 0 0\n"
                             "  go Lib L.hs:1:1 4 2 10 0\n"
                             "   step Lib L.hs:2:1 5 4 20 0\n"
                             "    go Lib L.hs:1:1 6 8 30 0\n"
                             "  show Main M.hs:3:1 7 1 5 0\n"
                             "   step Lib L.hs:2:1 8 1 25 0\n";

static const TsOutlineOrder by_time = {TS_ORDER_INHERITED, TS_COST_TIME, FALSE};

static TsCosts *costs_of(TsRun *run, const TsQuery *query) {
  g_autoptr(TsProfile) profile = ts_profile_new(run);
  g_autoptr(TsQuery) whole = ts_query_new();
  g_autoptr(TsSlice) slice = run->heap ? ts_slice_new(profile, query ? query : whole, NULL) : NULL;
  return ts_costs_new(profile, slice);
}

static TsCosts *costs_of_report(const char *rows) {
  g_autoptr(TsRun) run = ts_run_new();
  run->tree = ts_test_tree_new(rows);
  return costs_of(run, NULL);
}

// Each row as its depth in dots, its name and its inherited cost.
static void expect_costs(const TsOutline *outline, TsCost cost, const char *expected) {
  g_autoptr(GString) text = g_string_new(NULL);
  for (guint32 position = 0; position < ts_outline_length(outline); position++) {
    TsOutlineRow row = ts_outline_row(outline, position);
    g_assert_cmpuint(ts_outline_position(outline, row.id), ==, position);
    g_string_append_printf(text, "%s%.*s%s=%.0f", position ? " " : "", (int)row.depth, "........",
                           row.name, row.inherited[cost]);
  }
  g_assert_cmpstr(text->str, ==, expected);
}

static void expect(const TsOutline *outline, const char *expected) {
  expect_costs(outline, TS_COST_TIME, expected);
}

static void test_top_down(void) {
  g_autoptr(TsCosts) costs = costs_of_report(report);
  g_autoptr(TsOutline) outline = ts_outline_new(costs, TS_OUTLINE_TOP_DOWN, by_time);
  expect(outline, "MAIN=100 .main=100 ..go=60 ...step=50 ..show=30");
  ts_outline_set_expanded(outline, 2, FALSE);
  ts_outline_show_zero_cost(outline, TRUE);
  ts_outline_sort(outline, (TsOutlineOrder){TS_ORDER_NAME, 0, TRUE});
  expect(outline, "MAIN=100 .main=100 ..go=60 ..idle=0 ..show=30");
  ts_outline_expand_all(outline, TRUE);
  g_assert_cmpuint(ts_outline_length(outline), ==, 8);
}

static void test_recursion_counts_once(void) {
  g_autoptr(TsCosts) costs = costs_of_report(report);
  g_autoptr(TsOutline) flat = ts_outline_new(costs, TS_OUTLINE_FLAT, by_time);
  expect(flat, "MAIN=100 main=100 step=75 go=60 show=30");
  g_assert_cmpfloat(ts_outline_row(flat, 3).individual[TS_COST_TIME], ==, 40);
  g_assert_cmpuint(ts_outline_row(flat, 3).entries, ==, 10);
  g_autofree guint8 *nodes = ts_outline_nodes(flat, 3);
  g_assert_cmpmem(nodes, 8, "\0\0\0\1\0\1\0\0", 8);

  g_autoptr(TsOutline) modules = ts_outline_new(costs, TS_OUTLINE_MODULES, by_time);
  ts_outline_set_expanded(modules, 2, TRUE);
  expect(modules, "MAIN=100 Main=100 Lib=85 .step=75 .go=60");
}

static void test_callers_and_restoring(void) {
  static const char opened[] = "MAIN=100 main=100 step=75 .go=50 ..main=50 .show=25 go=60 show=30";
  g_autoptr(TsCosts) costs = costs_of_report(report);
  g_autoptr(TsOutline) outline = ts_outline_new(costs, TS_OUTLINE_CALLERS, by_time);
  ts_outline_set_expanded(outline, 2, TRUE);
  ts_outline_set_expanded(outline, 3, TRUE);
  expect(outline, opened);

  g_autoptr(TsOutline) same = ts_outline_new(costs, TS_OUTLINE_CALLERS, by_time);
  ts_outline_restore(same, outline);
  g_assert_cmpuint(ts_outline_position(same, ts_outline_row(outline, 4).id), ==, 4);
  g_autoptr(TsCosts) reloaded_costs = costs_of_report(report);
  g_autoptr(TsOutline) reloaded = ts_outline_new(reloaded_costs, TS_OUTLINE_CALLERS, by_time);
  ts_outline_restore(reloaded, outline);
  expect(reloaded, opened);
}

static void test_filter_and_mark(void) {
  g_autoptr(TsCosts) costs = costs_of_report(report);
  g_autoptr(TsOutline) outline = ts_outline_new(costs, TS_OUTLINE_TOP_DOWN, by_time);
  ts_outline_expand_all(outline, FALSE);
  g_autoptr(TsMatches) matches = ts_matches_new(costs->profile, NULL, "Lib.step", FALSE, NULL);
  ts_outline_filter(outline, matches);
  expect(outline, "MAIN=100 .main=100 ..go=60 ...step=50 ..show=30 ...step=25");
  g_assert_true(ts_outline_row(outline, 3).matched && !ts_outline_row(outline, 3).expandable);
  ts_outline_filter(outline, NULL);
  expect(outline, "MAIN=100 .main=100");

  g_assert_cmpuint(ts_outline_mark(outline, (guint8[8]){[2] = 1}), ==, 4);
  expect(outline, "MAIN=100 .main=100 ..go=60 ..show=30 ..idle=0");
  g_assert_cmpuint(ts_outline_mark(outline, NULL), ==, TS_NONE);
  g_assert_cmpuint(ts_outline_length(outline), ==, 4);
}

static void test_live_bytes(void) {
  g_autoptr(TsRun) run =
      ts_test_run_new(TS_BREAKDOWN_COST_CENTRE, "(8)step/show/main\t90 10\n(4)go/main\t5 40");
  run->tree = ts_test_tree_new(report);
  TsOutlineOrder order = {TS_ORDER_INHERITED, TS_COST_LIVE_AT_PEAK, FALSE};
  g_autoptr(TsCosts) costs = costs_of(run, NULL);
  g_autoptr(TsOutline) outline = ts_outline_new(costs, TS_OUTLINE_TOP_DOWN, order);
  expect_costs(outline, order.cost, "MAIN=95 .main=95 ..show=90 ...step=90 ..go=5");

  g_autoptr(TsQuery) query = ts_query_new();
  query->from = 2;
  g_autoptr(TsCosts) late = costs_of(run, query);
  g_assert_cmpfloat(late->inherited[TS_COST_LIVE_AT_PEAK][3], ==, 40);
  g_assert_false(late->time_follows_range);
}

static void test_live_bytes_by_module(void) {
  g_autoptr(TsRun) run = ts_test_run_new(TS_BREAKDOWN_MODULE, "Lib\t70\nMain\t5");
  run->tree = ts_test_tree_new(report);
  g_autoptr(TsCosts) costs = costs_of(run, NULL);
  g_autoptr(TsOutline) outline = ts_outline_new(costs, TS_OUTLINE_MODULES, by_time);
  expect_costs(outline, TS_COST_LIVE_MEAN, "MAIN=0 Main=5 Lib=70");
}

static void test_time_follows_range(void) {
  g_autoptr(TsRun) run = ts_test_run_new(TS_BREAKDOWN_COST_CENTRE, "(2)main\t1 1 1");
  run->heap->times[TS_CLOCK_ELAPSED] = g_memdup2((double[]){10, 20, 30}, 3 * sizeof(double));
  run->tree = ts_test_tree_new(report);
  run->timeline = ts_timeline_new();
  run->timeline->sample_tree = ts_test_tree_new("MAIN MAIN <built-in> 0 0 0 0\n"
                                                " GC GC <built-in> 0 0 0 0\n"
                                                " main Main M.hs:1:1 0 0 0 0\n"
                                                "  show Main M.hs:3:1 0 0 0 0\n");
  TsTimeSample samples[] = {{11, 2}, {21, 3}, {22, 1}, {23, 3}, {24, 3}, {25, 2}};
  g_array_append_vals(run->timeline->samples, samples, G_N_ELEMENTS(samples));
  g_autoptr(TsQuery) query = ts_query_new();
  query->from = 2;
  g_autoptr(TsCosts) costs = costs_of(run, query);
  g_assert_true(costs->time_follows_range);
  g_autoptr(TsOutline) outline = ts_outline_new(costs, TS_OUTLINE_FLAT, by_time);
  expect(outline, "MAIN=100 main=100 show=75");
}

static void test_rounded_report(void) {
  g_autoptr(TsRun) run = ts_run_new();
  TsTree *tree = run->tree = ts_test_tree_new(report);
  tree->has_ticks = FALSE;
  ts_tree_node(tree, 4)->time = ts_tree_node(tree, 7)->time = 0;
  g_array_append_vals(tree->flat, &((TsFlatCost){ts_tree_node(tree, 4)->centre, 45, 0}), 1);
  g_autoptr(TsCosts) costs = costs_of(run, NULL);
  g_assert_cmpfloat(costs->inherited[TS_COST_TIME][0], ==, 100);
  g_autoptr(TsOutline) flat = ts_outline_new(costs, TS_OUTLINE_FLAT, by_time);
  g_assert_cmpfloat(ts_outline_row(flat, 2).individual[TS_COST_TIME], ==, 45);
}

static void test_top_cost_centres(void) {
  g_autoptr(TsTree) tree = ts_test_tree_new(report);
  g_autoptr(GArray) top = ts_top_cost_centres(tree, 2);
  g_assert_cmpuint(top->len, ==, 2);
  g_assert_cmpfloat(g_array_index(top, TsFlatCost, 0).time, ==, 45);
  g_assert_cmpfloat(g_array_index(top, TsFlatCost, 1).time, ==, 40);
}

static void test_deep_tree(void) {
  const guint depth = 10000;
  g_autoptr(TsRun) run = ts_run_new();
  run->tree = ts_tree_new(TS_TREE_SAMPLES);
  run->tree->has_time = TRUE;
  g_autoptr(TsTreeBuilder) builder = ts_tree_builder_new(run->tree);
  for (guint32 i = 0, node = TS_NONE; i < depth; i++) {
    g_autofree char *name = g_strdup_printf("f%u", i);
    node = ts_tree_builder_child(builder, node, ts_tree_builder_centre(builder, name, "M", NULL));
    ts_tree_node(run->tree, node)->time = 100.0 / depth;
  }
  g_free(ts_tree_builder_finish(builder));
  ts_tree_inherit(run->tree);
  g_autoptr(TsCosts) costs = costs_of(run, NULL);
  g_autoptr(TsOutline) outline = ts_outline_new(costs, TS_OUTLINE_TOP_DOWN, by_time);
  g_assert_cmpuint(ts_outline_length(outline), <, 20);
  ts_outline_expand_all(outline, TRUE);
  g_assert_cmpuint(ts_outline_length(outline), ==, depth);
  g_autoptr(TsOutline) callers = ts_outline_new(costs, TS_OUTLINE_CALLERS, by_time);
  ts_outline_expand_all(callers, TRUE);
  g_assert_cmpuint(ts_outline_length(callers), >, 2 * depth);
  g_assert_cmpuint(ts_outline_length(callers), <, 10 * depth);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/outline/top-down", test_top_down);
  g_test_add_func("/outline/recursion-counts-once", test_recursion_counts_once);
  g_test_add_func("/outline/callers-and-restoring", test_callers_and_restoring);
  g_test_add_func("/outline/filter-and-mark", test_filter_and_mark);
  g_test_add_func("/outline/live-bytes", test_live_bytes);
  g_test_add_func("/outline/live-bytes-by-module", test_live_bytes_by_module);
  g_test_add_func("/outline/time-follows-range", test_time_follows_range);
  g_test_add_func("/outline/rounded-report", test_rounded_report);
  g_test_add_func("/outline/top-cost-centres", test_top_cost_centres);
  g_test_add_func("/outline/deep-tree", test_deep_tree);
  return g_test_run();
}
