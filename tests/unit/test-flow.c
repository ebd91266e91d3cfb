// SPDX-License-Identifier: BSD-3-Clause

#include "render/flow.h"

static char *painted(const TsFlow *flow, guint first, guint end) {
  GString *svg = g_string_new(NULL);
  TsPainter painter = ts_svg_painter(svg);
  ts_flow_paint(flow, &painter, first, end, (TsPoint){0, 0});
  return g_string_free(svg, FALSE);
}

static void test_every_page_has_the_header(void) {
  g_autoptr(GPtrArray) blocks = ts_blocks_new();
  TsBlock *table = ts_blocks_add_table(blocks, 2, (const char *[]){"Band", "Peak"});
  for (guint i = 0; i < 30; i++)
    ts_block_add_row(table, (const char *[]){"name", "1 B"}, NULL);
  g_autoptr(TsFlow) flow = ts_flow_new(blocks, ts_theme(FALSE), 400, TS_FLOW_ALL_LINES);
  guint pages = 0;
  for (guint first = 0, end; first < ts_flow_length(flow); first = end, pages++) {
    end = ts_flow_fit(flow, first, 200, TS_BREAK_BLOCK);
    g_assert_cmpfloat(ts_flow_height(flow, first, end), <=, 200);
    g_autofree char *svg = painted(flow, first, end);
    g_assert_nonnull(strstr(svg, ">Peak<"));
  }
  g_assert_cmpuint(pages, >, 2);
}

static void test_finding_loses_whole_sentences(void) {
  g_autoptr(GPtrArray) blocks = ts_blocks_new();
  ts_blocks_add_item(blocks, "1", "Slower",
                     "The first sentence needs more than the one line allowed. Another follows.")
      ->badge = TRUE;
  g_autoptr(TsFlow) flow = ts_flow_new(blocks, ts_theme(FALSE), 240, 1);
  g_autofree char *svg = painted(flow, 0, ts_flow_length(flow));
  g_assert_nonnull(strstr(svg, "allowed.<"));
  g_assert_null(strstr(svg, "Another"));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/flow/header-repeats", test_every_page_has_the_header);
  g_test_add_func("/flow/whole-sentences", test_finding_loses_whole_sentences);
  return g_test_run();
}
