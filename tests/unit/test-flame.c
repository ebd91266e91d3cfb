// SPDX-License-Identifier: BSD-3-Clause

#include "support/scene.h"

#define WIDTH 1000
#define DEPTH 10000

static guint32 add_node(TsTree *tree, guint32 parent, const char *label, double time) {
  TsCostCentre centre = {label, "Main", NULL};
  TsNode node = {.centre = tree->centres->len, .parent = parent, .stack_id = TS_NONE, .time = time};
  g_array_append_val(tree->centres, centre);
  g_array_append_val(tree->nodes, node);
  return tree->nodes->len - 1;
}

// The root calls "small" (node 1, 20%) and then a chain (from node 2, 70%).
static Scene *scene_with_chain(guint depth) {
  TsRun *run = ts_run_new();
  TsTree *tree = run->tree = ts_tree_new(TS_TREE_REPORT);
  tree->has_time = TRUE;
  add_node(tree, TS_NONE, "MAIN", 10);
  add_node(tree, 0, "small", 20);
  for (guint32 i = 0, parent = 0; i < depth; i++)
    parent = add_node(tree, parent, "loop", i + 1 == depth ? 70 : 0);
  ts_tree_close(tree);
  ts_tree_inherit(tree);
  return scene_new(run);
}

static void test_widths_and_order(void) {
  g_autoptr(Scene) scene = scene_with_chain(2);
  g_autoptr(TsFlame) flame = ts_flame_new(&scene->export.flame, WIDTH);
  TsBox small, large;
  g_assert_true(ts_flame_box(flame, 1, &small));
  g_assert_true(ts_flame_box(flame, 2, &large));
  g_assert_cmpfloat_with_epsilon(large.width, 700, 1.5);
  g_assert_cmpfloat_with_epsilon(small.width, 200, 1.5);
  g_assert_cmpfloat(large.x, <, small.x);
  g_assert_cmpuint(ts_flame_hit(flame, 800, small.y + 3), ==, 1);
  g_assert_cmpuint(ts_flame_hit(flame, 950, small.y + 3), ==, TS_NONE);
  g_assert_cmpuint(ts_flame_hit(flame, 5, -1), ==, TS_NONE);
  g_assert_cmpuint(ts_flame_hit(flame, 5, ts_flame_height(flame) + 1), ==, TS_NONE);
}

static void test_zoom_keeps_a_way_back(void) {
  g_autoptr(Scene) scene = scene_with_chain(2);
  scene->export.flame.root = 1;
  g_autoptr(TsFlame) flame = ts_flame_new(&scene->export.flame, WIDTH);
  TsBox box;
  g_assert_false(ts_flame_box(flame, 2, &box));
  g_assert_true(ts_flame_box(flame, 1, &box));
  g_assert_cmpfloat_with_epsilon(box.width, WIDTH, 1.5);
  g_assert_cmpuint(ts_flame_hit(flame, 5, box.y - 5), ==, 0);
}

static void test_deep_tree_paints_only_rows_in_view(void) {
  g_autoptr(Scene) scene = scene_with_chain(DEPTH);
  g_autoptr(TsFlame) flame = ts_flame_new(&scene->export.flame, WIDTH);
  double height = ts_flame_height(flame);
  g_assert_cmpuint(ts_flame_hit(flame, 5, height - 5), ==, DEPTH + 1);
  g_autoptr(GString) svg = g_string_new(NULL);
  TsPainter painter = ts_svg_painter(svg);
  ts_flame_paint(flame, &painter, height - 3 * height / (DEPTH + 1), height);
  g_assert_cmpuint(g_string_replace(svg, "<rect", "", 0), ==, 3);
}

static void test_marks(void) {
  g_autoptr(Scene) scene = scene_with_chain(2);
  scene->export.flame.marked = (guint8[]){0, 1, 0, 0};
  g_autoptr(TsFlame) flame = ts_flame_new(&scene->export.flame, WIDTH);
  g_autoptr(GString) svg = g_string_new(NULL);
  TsPainter painter = ts_svg_painter(svg);
  ts_flame_paint(flame, &painter, 0, 1000);
  g_assert_cmpuint(g_string_replace(svg, ts_colour_hex(ts_theme(FALSE)->accent).text, "", 0), ==,
                   1);
}

static void test_weight_not_measured(void) {
  g_autoptr(Scene) scene = scene_with_chain(2);
  scene->export.flame.weight = TS_COST_LIVE_MEAN;
  g_autoptr(TsFlame) flame = ts_flame_new(&scene->export.flame, WIDTH);
  g_assert_cmpfloat(ts_flame_height(flame), ==, 0);
  g_assert_cmpuint(ts_flame_hit(flame, 5, 5), ==, TS_NONE);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/flame/widths-and-order", test_widths_and_order);
  g_test_add_func("/flame/zoom-keeps-a-way-back", test_zoom_keeps_a_way_back);
  g_test_add_func("/flame/deep-tree", test_deep_tree_paints_only_rows_in_view);
  g_test_add_func("/flame/marks", test_marks);
  g_test_add_func("/flame/weight-not-measured", test_weight_not_measured);
  return g_test_run();
}
