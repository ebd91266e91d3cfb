// SPDX-License-Identifier: BSD-3-Clause

// Times each interaction of the window on one input, and prints "name TAB milliseconds".
// An interaction lasts from the request until its result is drawn. "longest stall" is the longest
// that the main loop was kept from its next turn, from the start of loading to the end.

#include "model/work.h"
#include "support/window-driver.h"
#include "views/canvas.h"
#include "views/cost-tree.h"
#include "views/export-job.h"
#include "views/viewport.h"

#include <glib/gstdio.h>
#include <stdio.h>

#define FRAMES 101

static Driver driver;
static gint64 started, woke, longest_stall;
static const char *stalled_in, *current = "open";

static int watch_poll(GPollFD *fds, guint count, int timeout) {
  gint64 busy = g_get_monotonic_time() - woke;
  if (woke && busy > longest_stall) {
    longest_stall = busy;
    stalled_in = current;
  }
  int ready = g_poll(fds, count, timeout);
  woke = g_get_monotonic_time();
  return ready;
}

static void print_time(const char *name, gint64 microseconds) {
  printf("%s\t%" G_GINT64_FORMAT ".%02d\n", name, microseconds / 1000,
         (int)(microseconds % 1000 / 10));
}

static void begin(const char *name) {
  current = name;
  started = woke = g_get_monotonic_time();
}

static void finish(void) {
  driver_settle(&driver);
  print_time(current, g_get_monotonic_time() - started);
}

static const TsSideScene *run_side(void) {
  return &ts_view_state_get_scene(driver.state)->sides[TS_SIDE_RUN];
}

static int compare_times(const void *a, const void *b) {
  return (*(const gint64 *)a > *(const gint64 *)b) - (*(const gint64 *)a < *(const gint64 *)b);
}

// The median of the canvas's own work for a frame, without GTK's presenting it.
static void time_frames(const char *name, void (*step)(GtkWidget *canvas, guint frame)) {
  GtkWidget *canvas = driver_find(driver.window, TS_TYPE_CANVAS);
  gint64 times[FRAMES];
  for (guint frame = 0; frame < FRAMES; frame++) {
    begin(name);
    step(canvas, frame);
    g_autoptr(GtkSnapshot) snapshot = gtk_snapshot_new();
    GTK_WIDGET_GET_CLASS(canvas)->snapshot(canvas, snapshot);
    times[frame] = g_get_monotonic_time() - started;
    driver_settle(&driver);
  }
  qsort(times, FRAMES, sizeof *times, compare_times);
  print_time(name, times[FRAMES / 2]);
}

static void hover(GtkWidget *canvas, guint frame) {
  ts_canvas_point_at(TS_CANVAS(canvas), gtk_widget_get_width(canvas) * (0.1 + 0.8 * frame / FRAMES),
                     gtk_widget_get_height(canvas) * (0.3 + 0.05 * (frame % 10)));
}

static void zoom(G_GNUC_UNUSED GtkWidget *canvas, G_GNUC_UNUSED guint frame) {
  ts_viewport_zoom(driver.state, 1.02, NAN);
}

static void pan(G_GNUC_UNUSED GtkWidget *canvas, guint frame) {
  TsInterval extent = ts_viewport_extent(driver.state);
  double half = (extent.to - extent.from) / 2;
  ts_viewport_show(driver.state, extent.from + half * frame / FRAMES, half);
}

static void time_action(const char *name, const char *action) {
  begin(name);
  driver_act(&driver, action);
  finish();
}

static void time_chart(void) {
  time_frames("hover frame", hover);
  time_frames("zoom frame", zoom);
  time_frames("pan frame", pan);
  ts_view_state_set_visible(driver.state, TS_WHOLE_RUN);
  begin("select");
  ts_view_state_choose(driver.state, ts_choice_new_for_group(run_side()->slice, 0));
  finish();
  time_action("drill down", "open-choice");
  time_action("go back", "back");
  begin("regroup");
  ts_view_state_edit_query(driver.state)->grouping = TS_GROUPING_MODULE;
  finish();
  begin("ungroup");
  ts_view_state_edit_query(driver.state)->grouping = TS_GROUPING_NONE;
  finish();
  TsInterval extent = ts_viewport_extent(driver.state);
  begin("range");
  ts_view_state_set_range(driver.state, (TsInterval){extent.to * 0.2, extent.to * 0.8});
  finish();
  time_action("clear range", "clear");
  time_action("band table", "show-page::bands");
  driver_act(&driver, "show-page::tree");
  driver_settle(&driver);
}

static void time_tree(void) {
  static const char *const shapes[] = {"top-down tree", "callers", "flat", "by module"};
  GtkWidget *tree = driver_find(driver.window, TS_TYPE_COST_TREE);
  GtkColumnView *columns = driver_find(tree, GTK_TYPE_COLUMN_VIEW);
  g_autoptr(GtkColumnViewColumn) name =
      g_list_model_get_item(gtk_column_view_get_columns(columns), 0);
  begin("expand all");
  ts_cost_tree_expand_all(TS_COST_TREE(tree), TRUE);
  finish();
  begin("sort");
  gtk_column_view_sort_by_column(columns, name, GTK_SORT_ASCENDING);
  finish();
  begin("select row");
  gtk_single_selection_set_selected(GTK_SINGLE_SELECTION(gtk_column_view_get_model(columns)), 1);
  finish();
  for (guint shape = G_N_ELEMENTS(shapes); shape-- > 0;) {
    begin(shapes[shape]);
    gtk_drop_down_set_selected(driver_find_id(tree, "shapes"), shape);
    finish();
  }
  time_action("flame graph", "show-page::flame");
  driver_act(&driver, "show-page::tree");
}

static void note_export(gpointer written, gpointer job, G_GNUC_UNUSED const GError *error) {
  *(gboolean *)written = job != NULL;
}

// As the export dialog does once a file is chosen. A format that the run has no data for is left
// out.
static void time_exports(void) {
  static const TsWorkKind kind = {ts_export_job_write, note_export,
                                  (GDestroyNotify)ts_export_job_free, NULL};
  g_autofree char *folder = g_dir_make_tmp("thunkscope-XXXXXX", NULL);
  for (TsExportFormat format = 0; format < TS_N_EXPORT_FORMATS; format++) {
    g_autofree char *name = g_strconcat("export ", ts_export_extension(format), NULL);
    GCancellable *writing = NULL;
    gboolean written = FALSE;
    begin(g_intern_string(name));
    TsExportJob *job = ts_export_job_new(driver.state, ts_theme(FALSE), NULL);
    job->path = g_strconcat(folder, "/out.", ts_export_extension(format), NULL);
    ts_work_start(&writing, &kind, job, &written);
    driver_settle(&driver);
    if (written)
      print_time(current, g_get_monotonic_time() - started);
  }
  g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
  for (const char *file; (file = g_dir_read_name(files));) {
    g_autofree char *path = g_build_filename(folder, file, NULL);
    g_unlink(path);
  }
  g_rmdir(folder);
}

static void time_the_rest(const char *path) {
  begin("search");
  ts_view_state_set_search(driver.state, "parse", FALSE);
  finish();
  begin("end search");
  ts_view_state_set_search(driver.state, NULL, FALSE);
  finish();
  time_action("copy image", "copy-image");
  time_exports();
  begin("compare, with reading");
  ts_opener_open_paths(driver.opener, (const char *[]){path, NULL}, TS_OPEN_AFTER);
  finish();
}

// From a census reaching the file until it is drawn, of which up to half a second is the wait
// between two looks at the file.
static void time_following(const char *path) {
  g_autofree char *folder = g_dir_make_tmp("thunkscope-XXXXXX", NULL);
  g_autofree char *growing = g_build_filename(folder, "growing.hp", NULL);
  g_autoptr(GMappedFile) whole = g_mapped_file_new(path, FALSE, NULL);
  const char *bytes = g_mapped_file_get_contents(whole);
  gsize length = g_mapped_file_get_length(whole);
  gsize head = length - length / 50;
  FILE *file = fopen(growing, "w");
  g_assert_true(file && fwrite(bytes, 1, head, file) == head && fflush(file) == 0);
  begin("open a growing file");
  ts_opener_open_paths(driver.opener, (const char *[]){growing, NULL}, TS_OPEN_NEW);
  finish();
  guint32 before = run_side()->slice->n_censuses;
  g_assert_true(fwrite(bytes + head, 1, length - head, file) == length - head && fclose(file) == 0);
  begin("follow its last 2%");
  while (run_side()->slice->n_censuses == before)
    g_main_context_iteration(NULL, TRUE);
  finish();
  g_unlink(growing);
  g_rmdir(folder);
}

int main(int argc, char **argv) {
  if (argc != 2) {
    g_printerr("usage: bench-window FILE\n");
    return 2;
  }
  g_setenv("GSETTINGS_BACKEND", "memory", TRUE);
  started = g_get_monotonic_time();
  driver_start(&driver, argv[1]);
  gtk_window_set_default_size(GTK_WINDOW(driver.window), 1600, 900);
  g_main_context_set_poll_func(NULL, watch_poll);
  finish();
  if (!run_side()->profile) {
    g_printerr("%s did not open\n", argv[1]);
    return 1;
  }
  if (run_side()->slice)
    time_chart();
  if (run_side()->costs)
    time_tree();
  time_the_rest(argv[1]);
  if (g_str_has_suffix(argv[1], ".hp") && run_side()->slice && run_side()->slice->n_censuses >= 100)
    time_following(argv[1]);
  print_time("longest stall", longest_stall);
  g_printerr("The longest stall was in: %s\n", stalled_in);
  driver_stop(&driver);
  return 0;
}
