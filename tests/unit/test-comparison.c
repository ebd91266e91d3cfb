// SPDX-License-Identifier: BSD-3-Clause

// What the command line cannot show of a comparison. tests/cli/test_compare.py has the rest.

#include "analysis/comparison.h"
#include "formats/loader.h"

static TsProfile *profile_of_run(TsRun *run) {
  TsProfile *profile = ts_profile_new(run);
  ts_run_unref(run);
  return profile;
}

// Each row is "DEPTH LABEL MODULE SOURCE", in pre-order under the root.
static TsProfile *profile_of_rows(const char *const *rows) {
  TsRun *run = ts_run_new();
  run->tree = ts_tree_new(TS_TREE_REPORT);
  g_autoptr(TsTreeBuilder) builder = ts_tree_builder_new(run->tree);
  guint32 path[8] = {ts_tree_builder_child(builder, TS_NONE,
                                           ts_tree_builder_centre(builder, "MAIN", "MAIN", NULL))};
  for (; *rows; rows++) {
    g_auto(GStrv) words = g_strsplit(*rows, " ", -1);
    int depth = g_ascii_digit_value(*words[0]);
    guint32 centre = ts_tree_builder_centre(builder, words[1], words[2], words[3]);
    path[depth] = ts_tree_builder_child(builder, path[depth - 1], centre);
  }
  g_free(ts_tree_builder_finish(builder));
  return profile_of_run(run);
}

static TsProfile *profile_of_census(const char *bands) {
  g_autofree char *text = g_strdup_printf("JOB \"p +RTS -hc\"\nDATE \"\"\nSAMPLE_UNIT \"seconds\"\n"
                                          "VALUE_UNIT \"bytes\"\nBEGIN_SAMPLE 1\n%sEND_SAMPLE 1\n",
                                          bands);
  g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
  g_autoptr(TsLoader) loader = ts_loader_new(TRUE);
  ts_loader_add_text(loader, "census", bytes);
  return profile_of_run(ts_loader_read(loader, NULL, NULL, NULL, NULL));
}

static TsComparison *compare(TsProfile *before, TsProfile *after) {
  g_autoptr(TsQuery) query = ts_query_new();
  query->grouping = TS_GROUPING_NONE;
  g_autoptr(TsSlice) was = before->heap ? ts_slice_new(before, query, NULL) : NULL;
  g_autoptr(TsSlice) now = after->heap ? ts_slice_new(after, query, NULL) : NULL;
  g_autoptr(TsDiagnosis) first = ts_diagnosis_new(before);
  g_autoptr(TsDiagnosis) second = ts_diagnosis_new(after);
  return ts_comparison_new(first, was, second, now);
}

// The source of what the node with this source is matched with, or NULL.
static const char *matched_source(const TsComparison *comparison, const char *source) {
  const TsTree *before = comparison->before->profile->tree;
  const TsTree *after = comparison->after->profile->tree;
  guint32 node = 0;
  while (g_strcmp0(ts_tree_centre(after, node)->source, source) != 0)
    node++;
  guint32 match = comparison->before_node[node];
  return match == TS_NONE ? NULL : ts_tree_centre(before, match)->source;
}

static void test_nodes_by_path_and_module(void) {
  g_autoptr(TsProfile) before = profile_of_rows((const char *[]){
      "1 main Main a", "2 go A b", "3 leaf A c", "2 go B d", "1 CAF:lvl_r1Ab Main e", NULL});
  g_autoptr(TsProfile) after =
      profile_of_rows((const char *[]){"1 CAF:lvl_r9Zz Main E", "1 main Main A", "2 go B D",
                                       "3 leaf A X", "2 go C Y", "2 go A B", "3 leaf A C", NULL});
  g_autoptr(TsComparison) comparison = compare(before, after);
  static const char *const pairs[][2] = {{"A", "a"}, {"B", "b"},  {"C", "c"}, {"D", "d"},
                                         {"E", "e"}, {"X", NULL}, {"Y", NULL}};
  for (guint i = 0; i < G_N_ELEMENTS(pairs); i++)
    g_assert_cmpstr(matched_source(comparison, pairs[i][0]), ==, pairs[i][1]);
}

static void test_namesakes_by_source_then_order(void) {
  g_autoptr(TsProfile) before =
      profile_of_rows((const char *[]){"1 f.\\ M 10", "1 f.\\ M 20", "1 f.\\ M 30", NULL});
  g_autoptr(TsProfile) after = profile_of_rows(
      (const char *[]){"1 f.\\ M 20", "1 f.\\ M 11", "1 f.\\ M 31", "1 f.\\ M 40", NULL});
  g_autoptr(TsComparison) comparison = compare(before, after);
  g_assert_cmpstr(matched_source(comparison, "20"), ==, "20");
  g_assert_cmpstr(matched_source(comparison, "11"), ==, "10");
  g_assert_cmpstr(matched_source(comparison, "31"), ==, "30");
  g_assert_null(matched_source(comparison, "40"));
}

static void test_namesakes_by_what_they_call(void) {
  g_autoptr(TsProfile) before = profile_of_rows(
      (const char *[]){"1 f.\\ M 10", "2 write M a", "1 f.\\ M 20", "2 read M b", NULL});
  g_autoptr(TsProfile) after =
      profile_of_rows((const char *[]){"1 f.\\ M 31", "2 write M A", "1 f.\\ M 20", "2 index M C",
                                       "1 f.\\ M 11", "2 read M B", NULL});
  g_autoptr(TsComparison) comparison = compare(before, after);
  g_assert_cmpstr(matched_source(comparison, "A"), ==, "a");
  g_assert_cmpstr(matched_source(comparison, "B"), ==, "b");
  g_assert_null(matched_source(comparison, "20"));
}

static void test_a_cut_label_stands_for_several_bands(void) {
  g_autoptr(TsProfile) whole = profile_of_census("(1)aVeryLongFunctionName/left/main\t10\n"
                                                 "(2)short/main\t20\n"
                                                 "(3)aVeryLongFunctionName/right/main\t30\n");
  g_autoptr(TsProfile) cut = profile_of_census("(7)short/main\t20\n"
                                               "(8)aVeryLongFunctionName...\t45\n");
  g_autofree guint8 *alike = ts_bands_alike(cut, (const guint8[]){0, 1}, whole);
  g_assert_true(alike[0] && !alike[1] && alike[2]);

  g_autoptr(TsComparison) comparison = compare(whole, cut);
  g_assert_cmpuint(comparison->bands->len, ==, 2);
  g_assert_cmpuint(g_array_index(comparison->bands, TsBandChange, 0).before_peak, ==, 40);
  const guint32 *group = comparison->before_slice->group_of_band;
  g_assert_cmpuint(comparison->before_change[group[0]], ==, 0);
  g_assert_cmpuint(comparison->before_change[group[1]], ==, 1);
  g_assert_cmpuint(comparison->before_change[group[2]], ==, 0);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/comparison/nodes-by-path-and-module", test_nodes_by_path_and_module);
  g_test_add_func("/comparison/namesakes", test_namesakes_by_source_then_order);
  g_test_add_func("/comparison/namesakes-by-callees", test_namesakes_by_what_they_call);
  g_test_add_func("/comparison/cut-label", test_a_cut_label_stands_for_several_bands);
  return g_test_run();
}
