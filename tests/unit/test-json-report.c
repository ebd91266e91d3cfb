// SPDX-License-Identifier: BSD-3-Clause

#include "formats/limits.h"
#include "support/report-text.h"

static void assert_tally(const TsRun *run) {
  const TsTree *tree = run->tree;
  assert_warned(run, NULL);
  g_assert_cmpstr(run->command, ==, "tally a\"b C:\\new\\ x +RTS -pj -N2");
  g_assert_cmpstr(run->date, ==, "Mon Mar  3 12:00 2025");
  g_assert_cmpuint(run->capabilities, ==, 2);
  assert_near(tree->seconds, 0.2);
  assert_outline(tree, "0 MAIN, 1 main.\\, 2 q\"uo, 1 GC");
  g_assert_cmpstr(ts_tree_centre(tree, 1)->source, ==, "src\\new.hs:4:1-9");
  g_assert_cmpstr(ts_tree_centre(tree, 2)->source, ==, "src\\Tally.hs:(7,1)-(9,20)");
  g_assert_cmpstr(ts_tree_centre(tree, 2)->module, ==, "Größe");
  g_assert_cmpuint(ts_tree_node(tree, 1)->entries, ==, G_MAXUINT64);
  assert_near(ts_tree_node(tree, 1)->time, 25);
  assert_near(ts_tree_node(tree, 1)->inherited_alloc, 87.5);
  g_assert_true(tree->includes_builtins && !tree->has_stack_ids);
}

static void test_unescaped(void) {
  g_autoptr(TsRun) run = read_seed("json/unescaped.prof", "prof-json");
  assert_tally(run);
}

static void test_among_retainer_lines(void) {
  g_autofree char *json = load_seed("json/unescaped.prof");
  g_autofree char *text = g_strconcat("Retainer Profiling: 0, at 0.1 seconds\n", json,
                                      "\nSET 2 = {<SYSTEM.SYSTEM>}\n", NULL);
  g_autofree char *crlf = substitute(text, "\n", "\r\n");
  g_autoptr(TsRun) run = read_report(crlf, "prof-json");
  assert_tally(run);
  g_assert_cmpuint(run->retainer_sets->len, ==, 1);
}

static void test_reformatted(void) {
  g_autoptr(TsRun) run = read_seed("json/reformatted.json", "prof-json");
  g_assert_cmpstr(run->command, ==, "tally a\"b 😀\t +RTS -pj");
  assert_near(run->tree->seconds, 0.01);
  assert_outline(run->tree, "0 MAIN, 1 größe");
  g_assert_cmpstr(ts_tree_centre(run->tree, 1)->source, ==, "a/T.hs:1:1");
  assert_near(ts_tree_node(run->tree, 1)->alloc, 75);
}

static void test_damaged(void) {
  static const char *const changes[][3] = {
      {"\"id\": 8, \"entries\"", "\"id\": 77, \"entries\"", "cost centre 77"},
      {"\"alloc\": 3000", "\"alloc\": many", "byte 7"},
      {"551615", "551616", "not JSON as +RTS -pj writes it"},
      {"\"profile\"(?s:.*)", "", "lacks its totals or its tree"},
  };
  g_autofree char *json = load_seed("json/unescaped.prof");
  for (gsize i = 0; i < G_N_ELEMENTS(changes); i++) {
    g_autofree char *text = substitute(json, changes[i][0], changes[i][1]);
    assert_refused(text, changes[i][2]);
  }
}

static char *nest(guint depth) {
  GString *text = g_string_new(
      "{\"program\": \"p\", \"rts_arguments\": [], \"total_ticks\": 1, \"total_alloc\": 1, "
      "\"cost_centres\": [{\"id\": 1, \"label\": \"f\", \"module\": \"M\"}], \"profile\": ");
  for (guint i = 0; i <= depth; i++)
    g_string_append(text, "{\"id\":1,\"entries\":1,\"alloc\":0,\"ticks\":0,\"children\":[");
  for (guint i = 0; i <= depth; i++)
    g_string_append(text, "]}");
  return g_string_free(g_string_append_c(text, '}'), FALSE);
}

static void test_depth(void) {
  g_autofree char *deep = nest(100000);
  g_autoptr(TsRun) run = read_report(deep, "prof-json");
  g_assert_cmpuint(ts_tree_node(run->tree, 100000)->depth, ==, 100000);
  g_autofree char *too_deep = nest(TS_MAX_TREE_DEPTH + 1);
  assert_refused(too_deep, "deeper than the limit");
}

static void test_json_as_argument(void) {
  g_autoptr(TsRun) run = read_report(
      "{\n\"program\": \"p\",\n\"arguments\": [\"./p\", \"{\"a\":[\"x\"],\"b\":[\"y\"]}\"],\n"
      "\"rts_arguments\": [\"-pj\"],\"total_ticks\": 3,\"total_alloc\":9,\n"
      "\"cost_centres\": [{\"id\": 1, \"label\": \"MAIN\", \"module\": \"MAIN\"}],\n"
      "\"profile\": {\"id\": 1, \"entries\": 0, \"alloc\": 9, \"ticks\": 3, \"children\": []}\n}\n",
      "prof-json");
  g_assert_cmpstr(run->command, ==, "p {\"a\":[\"x\"],\"b\":[\"y\"]} +RTS -pj");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/json-report/unescaped", test_unescaped);
  g_test_add_func("/json-report/among-retainer-lines", test_among_retainer_lines);
  g_test_add_func("/json-report/reformatted", test_reformatted);
  g_test_add_func("/json-report/damaged", test_damaged);
  g_test_add_func("/json-report/depth", test_depth);
  g_test_add_func("/json-report/json-as-argument", test_json_as_argument);
  return g_test_run();
}
