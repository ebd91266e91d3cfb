// SPDX-License-Identifier: BSD-3-Clause

#include "analysis/source.h"

static void expect_span(const char *source, const char *expected) {
  g_auto(TsSpan) span = {0};
  g_autofree char *found = ts_span_parse(source, &span)
                               ? g_strdup_printf("%s %u %u %u %u", span.file, span.line,
                                                 span.column, span.end_line, span.end_column)
                               : NULL;
  g_assert_cmpstr(found, ==, expected);
}

static void test_parse(void) {
  expect_span("T.hs:11:1-15", "T.hs 11 1 11 15");
  expect_span("a b/M.hs:(15,1)-(16,41)", "a b/M.hs 15 1 16 41");
  expect_span("C:\\src\\T.hs:11:3", "C:\\src\\T.hs 11 3 11 3");
  expect_span("<no location info>", NULL);
  expect_span("T.hs:", NULL);
  expect_span("T.hs:(9,1)-(2,1)", NULL);
  expect_span(NULL, NULL);
}

static char *make_file(const char *relative) {
  char *path = g_build_filename(g_get_user_data_dir(), relative, NULL);
  g_autofree char *folder = g_path_get_dirname(path);
  g_assert_cmpint(g_mkdir_with_parents(folder, 0700), ==, 0);
  g_assert_true(g_file_set_contents(path, "", 0, NULL));
  return path;
}

static void expect_found(const TsRun *run, char *file, const char *folder, const char *expected) {
  g_autofree char *found = ts_span_locate(&(TsSpan){.file = file}, run, folder);
  g_assert_cmpstr(found, ==, expected);
}

static void test_locate(void) {
  g_autofree char *profile = make_file("project/runs/today/app.hp");
  g_autofree char *above = make_file("project/src/Main.hs");
  g_autofree char *secret = make_file("project/secret.txt");
  g_autofree char *library = make_file("vendor/lib-1.0/src/Lib/Types.hs");
  g_autofree char *vendor = g_build_filename(g_get_user_data_dir(), "vendor", NULL);
  g_autofree char *sources = g_build_filename(vendor, "lib-1.0", "src", NULL);
  g_autoptr(TsRun) run = ts_run_new();
  g_array_append_vals(run->files, (TsRunFile[]){{NULL, "pasted", "prof"}, {profile, "app", "hp"}},
                      2);

  expect_found(run, "src\\Main.hs", NULL, above);
  expect_found(run, "secret.txt", NULL, NULL);
  expect_found(run, secret, NULL, NULL);
  expect_found(run, "src/Lib/Types.hs", NULL, NULL);
  expect_found(run, "src/Lib/Types.hs", vendor, library);
  expect_found(run, "src/Lib/Types.hs", sources, library);
  expect_found(run, "/build/elsewhere/src/Lib/Types.hs", sources, library);
  expect_found(run, "src/Other/Lib/Types.hs", sources, NULL);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/source/parse", test_parse);
  g_test_add_func("/source/locate", test_locate);
  return g_test_run();
}
