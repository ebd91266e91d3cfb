// SPDX-License-Identifier: BSD-3-Clause

#include "render/text.h"

#define FONT ((TsFont){.size = 13})

static void test_line(void) {
  static const struct {
    const char *text;
    gsize limit;
    const char *line;
  } cases[] = {
      {"a\tb\nc\033d", 99, "a b c d"}, {"bad\xff", 99, "bad\xef\xbf\xbd"},
      {"\xef\xbf\xbf", 99, " "},       {"żółtażaba", 9, "żółtażaba"},
      {"żółtażaba", 5, "żó…ba"},       {"", 5, ""},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *line = ts_text_line(cases[i].text, cases[i].limit);
    g_assert_cmpstr(line, ==, cases[i].line);
  }
}

static void test_fit(void) {
  for (guint width = 60; width < 200; width += 7) {
    g_autofree char *line =
        ts_text_fit("Text.Pandoc.Readers.Markdown.WWWWWWWWWWWW.parse", FONT, width);
    g_assert_cmpfloat(ts_text_measure(line, FONT), <=, width);
    g_assert_true(g_pattern_match_simple("T*…*e", line));
  }
}

static void test_wrap(void) {
  const char *text =
      "The map grew by 1.5 MiB <b>&amp;</b> in a run of 20 s, averylongwordthatfitsnowhereatall";
  for (guint width = 70; width < 200; width += 3) {
    gboolean cut;
    g_auto(GStrv) all = ts_text_wrap(text, FONT, width, 50, &cut);
    g_assert_false(cut);
    g_autofree char *joined = g_strjoinv("\n", all);
    g_assert_nonnull(strstr(joined, "1.5 MiB"));
    for (GStrv line = all; *line; line++)
      g_assert_cmpfloat(ts_text_measure(*line, FONT), <=, width + 1);

    g_auto(GStrv) two = ts_text_wrap(text, FONT, width, 2, &cut);
    g_assert_true(cut);
    g_assert_cmpuint(g_strv_length(two), ==, 2);
    g_assert_true(g_str_has_suffix(two[1], "…"));
  }
}

static void test_names_break_at_dots(void) {
  g_auto(GStrv) lines = ts_text_wrap("GHC.IO.Encoding.CAF", FONT,
                                     ts_text_measure("GHC.IO.Encoding.CA", FONT), 5, NULL);
  g_assert_cmpstrv(lines, ((const char *[]){"GHC.IO.Encoding.", "CAF", NULL}));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/text/line", test_line);
  g_test_add_func("/text/fit", test_fit);
  g_test_add_func("/text/wrap", test_wrap);
  g_test_add_func("/text/names-break-at-dots", test_names_break_at_dots);
  return g_test_run();
}
