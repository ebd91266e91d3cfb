// SPDX-License-Identifier: BSD-3-Clause

#include "analysis/search.h"
#include "analysis/selection.h"
#include "core/error.h"
#include "support/run-builder.h"

#include <string.h>

typedef struct {
  TsProfile *profile;
  TsQuery *query;
  TsSlice *slice;
} View;

static void clear_view(View *view) {
  ts_profile_unref(view->profile);
  ts_query_free(view->query);
  ts_slice_unref(view->slice);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(View, clear_view)

static View view_of(TsBreakdown breakdown, const char *bands) {
  g_autoptr(TsRun) run = ts_test_run_new(breakdown, bands);
  View view = {ts_profile_new(run), ts_query_new(), NULL};
  view.slice = ts_slice_new(view.profile, view.query, NULL);
  return view;
}

// Slices again, and checks the names of the layers from the bottom.
static void expect_layers(View *view, const char *expected) {
  ts_slice_unref(view->slice);
  view->slice = ts_slice_new(view->profile, view->query, NULL);
  g_autoptr(GString) names = g_string_new(NULL);
  for (guint32 layer = 0; layer < view->slice->n_layers; layer++)
    g_string_append_printf(names, "%s%s", layer ? "|" : "", view->slice->layers[layer].name);
  g_assert_cmpstr(names->str, ==, expected);
}

static const char letters[] = "d\t50 50\nb\t40 40\ne\t30 30\na\t20 20\nc\t10 10";

static void test_other(void) {
  g_auto(View) view = view_of(TS_BREAKDOWN_TYPE, letters);
  view.query->n_layers = 4;
  expect_layers(&view, "d|b|e|a|c");
  view.query->n_layers = 2;
  expect_layers(&view, "d|b|other");
  g_assert_cmpfloat(view.slice->layers[2].figures.share, ==, 40);
  g_autofree guint8 *rest = ts_bands_of_group(view.slice, TS_NONE);
  g_assert_cmpmem(rest, 5, "\0\0\1\1\1", 5);
  view.query->sort = TS_SORT_NAME;
  expect_layers(&view, "b|d|other");
  ts_query_open_group(view.query, view.slice, TS_NONE);
  expect_layers(&view, "a|c|e");
  g_ptr_array_set_size(view.query->focus, 0);
  expect_layers(&view, "b|d|other");
  ts_query_hide_group(view.query, view.slice, TS_NONE);
  expect_layers(&view, "b|d");
  ts_query_hide_group(view.query, view.slice, 0);
  expect_layers(&view, "d");
}

static void test_filters(void) {
  g_auto(View) view = view_of(TS_BREAKDOWN_TYPE, letters);
  view.query->filter = g_strdup("[a-d]");
  view.query->exclude = g_strdup("^b$");
  expect_layers(&view, "d|a|c");
  g_assert_cmpuint(view.slice->totals[0], ==, 80);
  view.query->exclude[1] = '.';
  expect_layers(&view, "");
  view.query->exclude[1] = '(';
  g_autoptr(GError) error = NULL;
  g_assert_null(ts_slice_new(view.profile, view.query, &error));
  g_assert_error(error, TS_ERROR, TS_ERROR_USAGE);
  g_assert_nonnull(strstr(error->message, "missing"));
}

static void test_small_leak_under_large_band(void) {
  g_auto(View) view = view_of(TS_BREAKDOWN_TYPE, "flat\t1000000000 1000000000 1000000000\n"
                                                 "leak\t1000 2000 3000\n"
                                                 "both\t90000000001 90000000002 90000000003");
  view.query->sort = TS_SORT_GROWTH;
  expect_layers(&view, "leak|both|flat");
  g_assert_cmpfloat(view.slice->groups[0].figures.growth, ==, 1000);
  g_assert_cmpfloat(view.slice->groups[1].figures.fit, ==, 1);
  g_assert_cmpfloat(view.slice->groups[2].figures.variation, ==, 0);
}

static void test_ranges_of_one_and_no_census(void) {
  g_auto(View) view = view_of(TS_BREAKDOWN_TYPE, "a\t1 9 1\nb\t30 3 30");
  view.query->from = view.query->to = 2;
  expect_layers(&view, "a|b");
  g_assert_cmpfloat(view.slice->groups[0].figures.share, ==, 75);
  view.query->from = view.query->to = 2.5;
  expect_layers(&view, "b|a");
  g_assert_cmpuint(view.slice->total.peak, ==, 0);
}

static void test_eras_in_numeric_order(void) {
  g_auto(View) view = view_of(TS_BREAKDOWN_ERA, "10\t9\n9\t1\n2\t5");
  expect_layers(&view, "era 2|era 9|era 10");
}

static void test_namespaces_open_by_level(void) {
  g_auto(View) view = view_of(TS_BREAKDOWN_MODULE, "Sky.Syntax.C\t50\nSky.Syntax.Go\t40\nSky\t5\n"
                                                   "Text.Doc.A\t3\nText.Doc.B\t2\nSkyline\t1");
  view.query->grouping = TS_GROUPING_NAMESPACE;
  expect_layers(&view, "Sky|Text.Doc|Skyline");
  g_assert_cmpstr(view.slice->groups[0].context, ==, "3 modules, mostly Sky.Syntax");
  ts_query_open_group(view.query, view.slice, 0);
  expect_layers(&view, "Sky.Syntax|Sky");
  ts_query_open_group(view.query, view.slice, 0);
  expect_layers(&view, "Sky.Syntax.C|Sky.Syntax.Go");
  g_assert_cmpstr(ts_focus_title(view.query->focus->pdata[1]), ==, "Sky.Syntax");
}

static void test_automatic_grouping(void) {
  g_autoptr(GString) bands = g_string_new("(1)main\t20\n");
  for (guint i = 0; i < 60; i++)
    g_string_append_printf(bands, "(%u)syntax/Sky.Syntax.L%u.CAF\t3\n", i + 2, i);
  g_auto(View) view = view_of(TS_BREAKDOWN_COST_CENTRE, bands->str);
  expect_layers(&view, "syntax|main");
  g_assert_cmpstr(view.slice->groups[0].context, ==, "60 bands from Sky.Syntax");
  g_assert_nonnull(strstr(view.slice->grouping_note, "90.0%"));
  ts_query_open_group(view.query, view.slice, 0);
  g_autoptr(TsSlice) opened = ts_slice_new(view.profile, view.query, NULL);
  g_autoptr(TsSlice) again = ts_slice_new(view.profile, opened->query, NULL);
  g_assert_cmpuint(opened->n_groups, ==, 60);
  g_assert_cmpuint(again->n_groups, ==, 60);
}

static void test_focus_on_a_row_holds_for_another_run(void) {
  g_auto(View) before = view_of(TS_BREAKDOWN_COST_CENTRE, "(1)a/main\t1");
  g_auto(View) after = view_of(TS_BREAKDOWN_COST_CENTRE,
                               "(9)z\t9\n(8)x/a/main\t4\n(7)a/main\t3\n(6)b/main\t5\n(5)main\t1");
  ts_query_open_node(after.query, before.profile, 1);
  expect_layers(&after, "a|b|main");
  ts_query_open_group(after.query, after.slice, 0);
  expect_layers(&after, "x|a");
  ts_query_open_node(before.query, after.profile, after.profile->bands[0].owner);
  expect_layers(&before, "");
}

static void test_keys_survive_a_rebuild(void) {
  g_auto(View) before = view_of(TS_BREAKDOWN_DESCRIPTION, "<M.sat_s1A>\t1\n<M.sat_s1B>\t9");
  g_auto(View) after = view_of(TS_BREAKDOWN_DESCRIPTION, "<M.sat_s7x>\t8\n<M.sat_s7y>\t2");
  for (guint32 group = 0; group < 2; group++)
    g_assert_cmpuint(ts_slice_find_group(after.slice, before.slice->groups[group].key), ==, group);
}

static void test_sparklines(void) {
  g_auto(View) view = view_of(TS_BREAKDOWN_TYPE, "a\t0 100 0");
  g_autofree guint8 *line = ts_slice_sparklines(view.slice);
  g_assert_cmpuint(line[0], ==, 0);
  g_assert_cmpuint(line[TS_SPARK_POINTS / 4], ==, 127);
  g_assert_cmpuint(line[TS_SPARK_POINTS / 2], ==, 255);
  g_assert_cmpuint(line[TS_SPARK_POINTS - 1], ==, 0);
}

static void test_search(void) {
  g_auto(View) view = view_of(TS_BREAKDOWN_COST_CENTRE, "(1)Größe/main\t3\n(2)f.(.)/main\t2");
  g_autoptr(TsMatches) text = ts_matches_new(view.profile, view.slice, "GRÖ", FALSE, NULL);
  g_assert_cmpmem(text->groups, 2, "\1\0", 2);
  g_assert_cmpuint(text->n_nodes, ==, 1);
  g_autoptr(TsMatches) literal = ts_matches_new(view.profile, view.slice, "(.", FALSE, NULL);
  g_assert_cmpmem(literal->bands, 2, "\0\1", 2);
  g_autoptr(GError) error = NULL;
  g_assert_null(ts_matches_new(view.profile, NULL, "(.", TRUE, &error));
  g_assert_error(error, TS_ERROR, TS_ERROR_USAGE);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/slice/other", test_other);
  g_test_add_func("/slice/filters", test_filters);
  g_test_add_func("/slice/small-leak-under-large-band", test_small_leak_under_large_band);
  g_test_add_func("/slice/ranges-of-one-and-no-census", test_ranges_of_one_and_no_census);
  g_test_add_func("/slice/eras-in-numeric-order", test_eras_in_numeric_order);
  g_test_add_func("/slice/namespaces-open-by-level", test_namespaces_open_by_level);
  g_test_add_func("/slice/automatic-grouping", test_automatic_grouping);
  g_test_add_func("/slice/focus-on-a-row", test_focus_on_a_row_holds_for_another_run);
  g_test_add_func("/slice/keys-survive-a-rebuild", test_keys_survive_a_rebuild);
  g_test_add_func("/slice/sparklines", test_sparklines);
  g_test_add_func("/slice/search", test_search);
  return g_test_run();
}
