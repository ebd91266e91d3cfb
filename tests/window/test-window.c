// SPDX-License-Identifier: BSD-3-Clause

#include "model/commands.h"
#include "model/settings.h"
#include "support/scratch-run.h"
#include "support/window-driver.h"
#include "views/band-table.h"
#include "views/canvas.h"
#include "views/cost-tree.h"
#include "views/flame-area.h"
#include "views/start-page.h"
#include "views/stats-panel.h"

static GStrv mime_folders;

static const TsSideScene *run_side(Driver *driver) {
  return &ts_view_state_get_scene(driver->state)->sides[TS_SIDE_RUN];
}

static void act(Driver *driver, const char *name) {
  driver_act(driver, name);
  driver_settle(driver);
}

static GtkSingleSelection *selection_of(Driver *driver, GType view) {
  GtkColumnView *columns = driver_find(driver_find(driver->window, view), GTK_TYPE_COLUMN_VIEW);
  return GTK_SINGLE_SELECTION(gtk_column_view_get_model(columns));
}

static void set_up(Driver *driver, G_GNUC_UNUSED gconstpointer data) {
  g_autofree char *path = scratch_run_write("demo", 40, 100000, TRUE);
  g_content_type_set_mime_dirs((const char *const *)mime_folders);
  driver_start(driver, path);
  driver_settle(driver);
}

static void tear_down(Driver *driver, G_GNUC_UNUSED gconstpointer data) {
  TsViewState *state = driver->state;
  g_object_add_weak_pointer(G_OBJECT(state), (gpointer *)&state);
  driver_stop(driver);
  g_assert_null(state);
}

static void choose_leak(Driver *driver) {
  const TsSlice *slice = run_side(driver)->slice;
  ts_view_state_choose(driver->state, ts_choice_new_for_group(slice, scratch_group(slice, "leak")));
  driver_settle(driver);
}

static void test_views_are_linked(Driver *driver, G_GNUC_UNUSED gconstpointer data) {
  GtkSingleSelection *tree = selection_of(driver, TS_TYPE_COST_TREE);
  choose_leak(driver);
  g_assert_cmpuint(gtk_single_selection_get_selected(tree), ==, 2);
  g_assert_true(
      driver_shows_text(driver_find(driver->window, TS_TYPE_STATS_PANEL), "Demo.hs:3:1-4"));

  gtk_single_selection_set_selected(tree, 1);
  driver_settle(driver);
  g_assert_cmpstr(ts_view_state_get_choice(driver->state)->name, ==, "main");
  g_assert_cmpuint(run_side(driver)->highlight->n_bands, ==, 2);
  act(driver, "clear");
  g_assert_cmpuint(gtk_single_selection_get_selected(tree), ==, GTK_INVALID_LIST_POSITION);
}

static void test_hover(Driver *driver, G_GNUC_UNUSED gconstpointer data) {
  TsCanvas *canvas = driver_find(driver->window, TS_TYPE_CANVAS);
  const TsSlice *slice = run_side(driver)->slice;
  ts_canvas_point_at(canvas, ts_canvas_x(canvas, 38),
                     gtk_widget_get_height(GTK_WIDGET(canvas)) * 0.6);
  driver_settle(driver);
  g_assert_cmpfloat(ts_view_state_get_hover(driver->state)->time, ==, 38);
  g_assert_cmpstr(ts_view_state_get_hover(driver->state)->key, ==,
                  slice->groups[scratch_group(slice, "leak")].key);
}

static void test_every_pane(Driver *driver, G_GNUC_UNUSED gconstpointer data) {
  choose_leak(driver);
  act(driver, "show-page::bands");
  g_assert_cmpuint(gtk_single_selection_get_selected(selection_of(driver, TS_TYPE_BAND_TABLE)), ==,
                   0);
  act(driver, "show-page::flame");
  g_assert_nonnull(driver_find(driver->window, TS_TYPE_FLAME_AREA));
  act(driver, "show-source");
  GtkTextBuffer *source = gtk_text_view_get_buffer(driver_find(driver->window, GTK_TYPE_TEXT_VIEW));
  g_autofree char *text = NULL;
  g_object_get(source, "text", &text, NULL);
  g_assert_nonnull(strstr(text, "3  leak = more"));

  act(driver, "show-page::tree");
  GtkWidget *tree = driver_find(driver->window, TS_TYPE_COST_TREE);
  for (guint shape = 4; shape-- > 0;) {
    gtk_drop_down_set_selected(driver_find_id(tree, "shapes"), shape);
    driver_settle(driver);
    g_assert_cmpuint(gtk_single_selection_get_selected(selection_of(driver, TS_TYPE_COST_TREE)), <,
                     9);
  }
}

static void test_drill_down(Driver *driver, G_GNUC_UNUSED gconstpointer data) {
  choose_leak(driver);
  act(driver, "open-choice");
  g_assert_cmpuint(run_side(driver)->slice->total.peak, ==, 4000000);
  g_assert_true(driver_shows_text(driver->window, "Whole heap"));
  act(driver, "back");
  g_assert_cmpuint(run_side(driver)->slice->total.peak, ==, 5000000);

  ts_view_state_set_range(driver->state, (TsInterval){5, 15});
  driver_settle(driver);
  g_assert_true(driver_shows_text(driver->window, "Grew most"));
  g_assert_true(driver_shows_text(driver->window, "whole run"));
  act(driver, "zoom-to-range");
  g_assert_cmpfloat(ts_view_state_get_visible(driver->state).to, ==, 15);
}

static void test_search_filters(Driver *driver, G_GNUC_UNUSED gconstpointer data) {
  act(driver, "search");
  gtk_editable_set_text(driver_find(driver->window, GTK_TYPE_SEARCH_ENTRY), "tab");
  driver_settle(driver);
  g_assert_true(driver_shows_text(driver->window, "1 band · 1 cost centre"));
  g_assert_cmpuint(g_list_model_get_n_items(G_LIST_MODEL(selection_of(driver, TS_TYPE_COST_TREE))),
                   ==, 3);
  g_signal_emit_by_name(gtk_widget_get_first_child(driver_find_id(driver->window, "filters")),
                        "clicked");
  driver_settle(driver);
  g_assert_cmpuint(run_side(driver)->slice->total.peak, ==, 1000000);
}

static void test_finding_becomes_note(Driver *driver, G_GNUC_UNUSED gconstpointer data) {
  const TsFinding *finding = run_side(driver)->diagnosis->findings->pdata[0];
  TsNotes *notes = ts_view_state_get_notes(driver->state, TS_SIDE_RUN);
  ts_show_finding(driver->state, finding, 0);
  ts_add_finding_as_note(driver->state, finding);
  driver_settle(driver);
  g_assert_cmpuint(run_side(driver)->highlight->figures.peak, ==, 4000000);
  g_assert_true(driver_shows_text(driver->window, finding->title));
  g_assert_cmpuint(ts_notes_get(notes)->len, ==, 1);
  act(driver, "undo");
  g_assert_cmpuint(ts_notes_get(notes)->len, ==, 0);
}

static void test_error_keeps_the_run(Driver *driver, G_GNUC_UNUSED gconstpointer data) {
  g_autofree char *path = scratch_path("<b>&.hp");
  g_assert_true(g_file_set_contents(path, "", 0, NULL));
  scratch_open(driver->opener, path, TS_OPEN_NEW);
  driver_settle(driver);
  g_assert_true(driver_shows_text(driver->window, "<b>&.hp"));
  g_assert_nonnull(driver_find(driver->window, TS_TYPE_CANVAS));
}

static void test_compare(Driver *driver, G_GNUC_UNUSED gconstpointer data) {
  g_autofree char *path = scratch_run_write("fixed", 30, 10, TRUE);
  scratch_open(driver->opener, path, TS_OPEN_AFTER);
  driver_settle(driver);
  g_assert_true(driver_shows_text(driver->window, "What changed"));
  act(driver, "show-page::tree");
  act(driver, "own-scales");
  act(driver, "relative-time");
  g_assert_cmpfloat(ts_view_state_get_scene(driver->state)->sides[TS_SIDE_BASELINE].time_scale, ==,
                    40.0 / 30);
  act(driver, "overlay");
  act(driver, "swap");
  g_assert_cmpuint(run_side(driver)->slice->n_censuses, ==, 40);
  act(driver, "stop-comparing");
  g_assert_false(driver_shows_text(driver->window, "What changed"));
}

static void test_pasted_statistics_alone(Driver *driver, G_GNUC_UNUSED gconstpointer data) {
  act(driver, "close-run");
  g_assert_true(driver_shows_text(driver_find(driver->window, TS_TYPE_START_PAGE), "demo.hp"));
  gdk_clipboard_set_text(
      gtk_widget_get_clipboard(driver->window),
      "<<ghc: 9000000000 bytes, 80 GCs, 31457280/41943040 avg/max bytes residency "
      "(6 samples), 100M in use, 0.0 INIT (0.0 elapsed), 2.0 MUT (2.0 elapsed), "
      "1.0 GC (1.0 elapsed) :ghc>>");
  driver_act(driver, "paste");
  WAIT_UNTIL(run_side(driver)->profile);
  driver_settle(driver);
  g_assert_null(driver_find(driver->window, TS_TYPE_CANVAS));
  g_assert_true(driver_shows_text(driver->window, "40.0 MiB"));
}

static void test_example_in_the_dark(Driver *driver, G_GNUC_UNUSED gconstpointer data) {
  g_settings_set_string(ts_settings(), "style", "dark");
  act(driver, "example");
  g_assert_cmpstr(run_side(driver)->profile->run->program, ==, "etl-batches");
  g_assert_true(ts_view_theme(driver_find(driver->window, TS_TYPE_CANVAS))->dark);
  g_settings_reset(ts_settings(), "style");
}

static void test_copy_image(Driver *driver, G_GNUC_UNUSED gconstpointer data) {
  act(driver, "copy-image");
  GdkContentFormats *formats = gdk_clipboard_get_formats(gtk_widget_get_clipboard(driver->window));
  g_assert_true(gdk_content_formats_contain_mime_type(formats, "image/png"));
}

static void test_close_while_busy(Driver *driver, G_GNUC_UNUSED gconstpointer data) {
  g_autofree char *path = scratch_run_write("long", 50000, 10, TRUE);
  driver_act(driver, "export");
  ts_opener_open_paths(driver->opener, (const char *[]){path, NULL}, TS_OPEN_NEW);
  g_assert_true(ts_opener_is_busy(driver->opener));
}

static void add(const char *path, void (*test)(Driver *, gconstpointer)) {
  g_test_add(path, Driver, NULL, set_up, test, tear_down);
}

int main(int argc, char **argv) {
  // GTK must find its display and its image types before the test folders are isolated.
  gtk_init();
  mime_folders = g_strdupv((GStrv)g_content_type_get_mime_dirs());
  g_assert_nonnull(ts_settings());
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  add("/window/views-are-linked", test_views_are_linked);
  add("/window/hover", test_hover);
  add("/window/every-pane", test_every_pane);
  add("/window/drill-down", test_drill_down);
  add("/window/search-filters", test_search_filters);
  add("/window/finding-becomes-note", test_finding_becomes_note);
  add("/window/error-keeps-the-run", test_error_keeps_the_run);
  add("/window/compare", test_compare);
  add("/window/pasted-statistics-alone", test_pasted_statistics_alone);
  add("/window/example-in-the-dark", test_example_in_the_dark);
  add("/window/copy-image", test_copy_image);
  add("/window/close-while-busy", test_close_while_busy);
  return g_test_run();
}
