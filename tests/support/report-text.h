// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Reads a report from text or from tests/fixtures/seeds, for the tests of its readers.

#include "formats/reports.h"

#include <string.h>

static inline TsRun *try_report(const char *text, gsize length, const char **format,
                                GError **error) {
  g_autoptr(GBytes) bytes = g_bytes_new_static(text, length);
  g_autoptr(TsInput) input = ts_input_new_for_bytes("pasted", bytes);
  g_autoptr(TsRun) run = ts_run_new();
  return ts_report_read(input, run, format, error) ? g_steal_pointer(&run) : NULL;
}

static inline TsRun *read_report(const char *text, const char *expected_format) {
  g_autoptr(GError) error = NULL;
  const char *format = NULL;
  TsRun *run = try_report(text, strlen(text), &format, &error);
  g_assert_no_error(error);
  g_assert_cmpstr(format, ==, expected_format);
  return run;
}

static inline char *load_seed(const char *path) {
  char *text = NULL;
  const char *file = g_test_get_filename(G_TEST_DIST, "fixtures", "seeds", path, NULL);
  g_assert_true(g_file_get_contents(file, &text, NULL, NULL));
  return text;
}

static inline TsRun *read_seed(const char *path, const char *expected_format) {
  g_autofree char *text = load_seed(path);
  return read_report(text, expected_format);
}

static inline char *substitute(const char *text, const char *pattern, const char *replacement) {
  g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
  return g_regex_replace(regex, text, -1, 0, replacement, 0, NULL);
}

static inline void assert_refused(const char *text, const char *cause) {
  g_autoptr(GError) error = NULL;
  const char *format = NULL;
  g_autoptr(TsRun) run = try_report(text, strlen(text), &format, &error);
  g_assert_null(run);
  g_assert_nonnull(strstr(error->message, "pasted"));
  if (!strstr(error->message, cause))
    g_error("“%s” does not say “%s”", error->message, cause);
}

// With NULL, that there is no warning.
static inline void assert_warned(const TsRun *run, const char *words) {
  g_autoptr(GString) all = g_string_new(NULL);
  for (guint i = 0; i < run->warnings->len; i++)
    g_string_append(all, run->warnings->pdata[i]);
  if (words ? !strstr(all->str, words) : all->len > 0)
    g_error("The warnings are “%s”, and “%s” was expected", all->str, words ? words : "");
}

// "depth label" of each node, joined by commas.
static inline void assert_outline(const TsTree *tree, const char *expected) {
  g_autoptr(GString) outline = g_string_new(NULL);
  for (guint32 i = 0; i < tree->nodes->len; i++)
    g_string_append_printf(outline, "%s%u %s", i ? ", " : "", ts_tree_node(tree, i)->depth,
                           ts_tree_centre(tree, i)->label);
  g_assert_cmpstr(outline->str, ==, expected);
}

#define assert_near(value, expected) g_assert_cmpfloat_with_epsilon(value, expected, 1e-9)
