// SPDX-License-Identifier: BSD-3-Clause

#include "model/band-rows.h"
#include "model/commands.h"
#include "model/excerpt.h"
#include "support/scratch-run.h"

typedef struct {
  TsViewState *state;
  TsOpener *opener;
  char *failure;
} Fixture;

static const TsSideScene *run_side(Fixture *fixture) {
  return &ts_view_state_get_scene(fixture->state)->sides[TS_SIDE_RUN];
}

static void keep_failure(Fixture *fixture, const char *message) {
  fixture->failure = g_strdup(message);
}

static void open_run(Fixture *fixture, const char *name, guint censuses, guint step,
                     gboolean finished, TsOpenPurpose purpose) {
  g_autofree char *path = scratch_run_write(name, censuses, step, finished);
  scratch_open(fixture->opener, path, purpose);
}

static void set_up(Fixture *fixture, G_GNUC_UNUSED gconstpointer data) {
  fixture->state = ts_view_state_new();
  fixture->opener = ts_opener_new(fixture->state);
  g_signal_connect_swapped(fixture->opener, "failed", G_CALLBACK(keep_failure), fixture);
  open_run(fixture, "demo", 40, 100000, TRUE, TS_OPEN_NEW);
}

static void tear_down(Fixture *fixture, G_GNUC_UNUSED gconstpointer data) {
  g_assert_finalize_object(fixture->opener);
  g_assert_finalize_object(fixture->state);
  g_free(fixture->failure);
}

static void choose(Fixture *fixture, const char *name) {
  const TsSlice *slice = run_side(fixture)->slice;
  ts_view_state_choose(fixture->state, ts_choice_new_for_group(slice, scratch_group(slice, name)));
  scratch_settle(fixture->opener);
}

static void test_band_marks_its_node(Fixture *fixture, G_GNUC_UNUSED gconstpointer data) {
  choose(fixture, "leak");
  const TsScene *scene = ts_view_state_get_scene(fixture->state);
  const TsTree *tree = run_side(fixture)->profile->tree;
  for (guint32 node = 0; node < tree->nodes->len; node++)
    g_assert_cmpint(scene->marked_nodes[node] != 0, ==,
                    g_str_equal(ts_tree_centre(tree, node)->label, "leak"));
  g_assert_cmpuint(run_side(fixture)->highlight->figures.peak, ==, 4000000);

  g_auto(TsSpan) span = {0};
  g_assert_true(ts_span_parse(scene->choice->source, &span));
  g_autoptr(TsExcerpt) excerpt = ts_excerpt_read(&span, scene->choice->profile->run, NULL, NULL);
  g_assert_cmpstr(excerpt->lines->pdata[span.line - excerpt->first_line], ==, "leak = more");
}

static void test_node_lights_its_subtree(Fixture *fixture, G_GNUC_UNUSED gconstpointer data) {
  TsProfile *profile = run_side(fixture)->profile;
  guint8 *nodes = g_new0(guint8, profile->tree->nodes->len);
  nodes[1] = TRUE;
  ts_view_state_choose(fixture->state,
                       ts_choice_new_for_nodes(TS_CHOICE_ROW, profile, nodes, 1, "main"));
  scratch_settle(fixture->opener);
  g_assert_cmpuint(run_side(fixture)->highlight->n_bands, ==, 2);
  g_assert_cmpuint(run_side(fixture)->highlight->figures.peak, ==, 5000000);
}

static void test_range_and_hide(Fixture *fixture, G_GNUC_UNUSED gconstpointer data) {
  ts_view_state_set_range(fixture->state, (TsInterval){5, 10});
  choose(fixture, "table");
  g_assert_cmpuint(run_side(fixture)->slice->total.peak, ==, 2000000);
  g_autoptr(TsNote) draft = ts_draft_note(fixture->state);
  g_assert_cmpfloat(draft->end, ==, 10);
  ts_hide_choice(fixture->state);
  scratch_settle(fixture->opener);
  g_assert_cmpuint(run_side(fixture)->slice->total.peak, ==, 1000000);
}

static void test_search(Fixture *fixture, G_GNUC_UNUSED gconstpointer data) {
  ts_view_state_set_search(fixture->state, "le(", TRUE);
  scratch_settle(fixture->opener);
  g_assert_nonnull(ts_view_state_get_scene(fixture->state)->search_error);
  ts_view_state_set_search(fixture->state, "LEAK", FALSE);
  scratch_settle(fixture->opener);
  g_assert_cmpuint(ts_view_state_get_scene(fixture->state)->matches->n_groups, ==, 1);
  ts_view_state_request_match(fixture->state, 1);
  g_assert_cmpstr(ts_view_state_get_choice(fixture->state)->name, ==, "leak");
}

static void test_growth_sort(Fixture *fixture, G_GNUC_UNUSED gconstpointer data) {
  open_run(fixture, "slow", 40, 1000, TRUE, TS_OPEN_NEW);
  TsScene *scene = ts_view_state_get_scene(fixture->state);
  g_autoptr(TsBandRows) by_peak = ts_band_rows_new(scene, TS_BAND_PEAK, FALSE);
  g_autoptr(TsBandRows) by_growth = ts_band_rows_new(scene, TS_BAND_GROWTH, FALSE);
  g_assert_cmpstr(ts_band_rows_group(by_peak, by_peak->rows)->name, ==, "table");
  g_assert_cmpstr(ts_band_rows_group(by_growth, by_growth->rows)->name, ==, "leak");
}

static void test_failure_keeps_the_run(Fixture *fixture, G_GNUC_UNUSED gconstpointer data) {
  g_autofree char *path = scratch_path("absent.hp");
  scratch_open(fixture->opener, path, TS_OPEN_NEW);
  g_assert_nonnull(strstr(fixture->failure, "absent.hp"));
  g_assert_cmpuint(run_side(fixture)->slice->n_censuses, ==, 40);
}

static void test_new_load_cancels_old(Fixture *fixture, G_GNUC_UNUSED gconstpointer data) {
  g_autofree char *slow = scratch_run_write("slow", 40000, 10, TRUE);
  ts_opener_open_paths(fixture->opener, (const char *[]){slow, NULL}, TS_OPEN_NEW);
  open_run(fixture, "quick", 7, 10, TRUE, TS_OPEN_NEW);
  g_assert_cmpuint(run_side(fixture)->slice->n_censuses, ==, 7);
  g_assert_null(fixture->failure);
}

static void test_paste_joins_the_run(Fixture *fixture, G_GNUC_UNUSED gconstpointer data) {
  ts_opener_open_text(fixture->opener, "  9,000,000 bytes maximum residency (40 sample(s))\n",
                      TS_OPEN_ADD);
  scratch_settle(fixture->opener);
  g_assert_cmpint(run_side(fixture)->profile->run->rts.max_residency_bytes, ==, 9000000);
  g_assert_cmpuint(run_side(fixture)->slice->n_censuses, ==, 40);

  // A second value for the same figure is another run.
  ts_opener_open_text(fixture->opener, "  4,500,000 bytes maximum residency (40 sample(s))\n",
                      TS_OPEN_ADD);
  scratch_settle(fixture->opener);
  const TsComparison *comparison = ts_view_state_get_scene(fixture->state)->comparison;
  g_assert_cmpfloat(ts_comparison_change(comparison, "rts.max_residency_bytes")->percent, ==, -50);
}

static void set_flag(gboolean *flag) {
  *flag = TRUE;
}

static void test_follow_then_compare(Fixture *fixture, G_GNUC_UNUSED gconstpointer data) {
  open_run(fixture, "live", 10, 100000, FALSE, TS_OPEN_NEW);
  choose(fixture, "leak");
  ts_view_state_set_visible(fixture->state, (TsInterval){2, 4});
  g_free(scratch_run_write("live", 20, 100000, FALSE));
  WAIT_UNTIL(run_side(fixture)->slice->n_censuses == 20);
  g_assert_cmpuint(run_side(fixture)->highlight->figures.peak, ==, 2000000);
  g_assert_cmpfloat(ts_view_state_get_visible(fixture->state).to, ==, 4);

  gboolean replaced = FALSE;
  g_signal_connect_swapped(ts_view_state_get_document(fixture->state, TS_SIDE_RUN), "replaced",
                           G_CALLBACK(set_flag), &replaced);
  g_free(scratch_run_write("live", 30, 10, FALSE));
  WAIT_UNTIL(replaced);
  g_assert_cmpuint(run_side(fixture)->slice->n_censuses, ==, 20);

  ts_opener_reopen(fixture->opener, TS_OPEN_AFTER);
  scratch_settle(fixture->opener);
  const TsComparison *comparison = ts_view_state_get_scene(fixture->state)->comparison;
  const TsBandChange *change = &g_array_index(comparison->bands, TsBandChange, 0);
  g_assert_cmpstr(change->name, ==, "leak");
  g_assert_cmpuint(change->before_peak, ==, 2000000);
  g_assert_cmpuint(change->after_peak, ==, 300);
}

static void add(const char *path, void (*test)(Fixture *, gconstpointer)) {
  g_test_add(path, Fixture, NULL, set_up, test, tear_down);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  add("/view-state/band-marks-its-node", test_band_marks_its_node);
  add("/view-state/node-lights-its-subtree", test_node_lights_its_subtree);
  add("/view-state/range-and-hide", test_range_and_hide);
  add("/view-state/search", test_search);
  add("/view-state/growth-sort", test_growth_sort);
  add("/view-state/failure-keeps-the-run", test_failure_keeps_the_run);
  add("/view-state/new-load-cancels-old", test_new_load_cancels_old);
  add("/view-state/paste-joins-the-run", test_paste_joins_the_run);
  add("/view-state/follow-then-compare", test_follow_then_compare);
  return g_test_run();
}
