// SPDX-License-Identifier: BSD-3-Clause

#include "core/error.h"
#include "support/scene.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#define HOSTILE "=<script>&|\\\"\001;"
#define MEGABYTE 1000000

static const char statistics[] =
    "   1,000,000,000 bytes allocated in the heap\n"
    "     200,000,000 bytes copied during GC\n"
    "      30,000,000 bytes maximum residency (9 sample(s))\n"
    "              90 MiB total memory in use (0 MB lost due to fragmentation)\n"
    "  MUT     time    1.000s  (  1.000s elapsed)\n"
    "  GC      time    3.000s  (  3.000s elapsed)\n"
    "  Total   time    4.000s  (  4.000s elapsed)\n";

static char *path_of(const char *name) {
  g_assert_cmpint(g_mkdir_with_parents(g_get_user_data_dir(), 0700), ==, 0);
  return g_build_filename(g_get_user_data_dir(), name, NULL);
}

static char *read_back(const char *name, gsize *length) {
  g_autofree char *path = path_of(name);
  char *contents;
  g_assert_true(g_file_get_contents(path, &contents, length, NULL));
  return contents;
}

static gboolean try_export(const Scene *scene, const char *name, GError **error) {
  g_autofree char *path = path_of(name);
  return ts_export_write(&scene->export, path, error);
}

static char *exported(const Scene *scene, const char *name, gsize *length) {
  g_autoptr(GError) error = NULL;
  try_export(scene, name, &error);
  g_assert_no_error(error);
  return read_back(name, length);
}

static gsize exported_size(const Scene *scene, const char *name) {
  gsize length;
  g_free(exported(scene, name, &length));
  return length;
}

static guint count_files(void) {
  g_autoptr(GDir) folder = g_dir_open(g_get_user_data_dir(), 0, NULL);
  guint count = 0;
  while (g_dir_read_name(folder))
    count++;
  return count;
}

static void collect_text(G_GNUC_UNUSED GMarkupParseContext *context, const char *text, gsize length,
                         gpointer all, G_GNUC_UNUSED GError **error) {
  g_string_append_len(all, text, length);
}

// The text that a reader of well-formed XML finds.
static char *svg_text(const Scene *scene) {
  g_autofree char *svg = exported(scene, "figure.svg", NULL);
  GString *all = g_string_new(NULL);
  GMarkupParser parser = {.text = collect_text};
  g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&parser, 0, all, NULL);
  g_autoptr(GError) error = NULL;
  g_assert_true(g_markup_parse_context_parse(context, svg, -1, &error) &&
                g_markup_parse_context_end_parse(context, &error));
  g_assert_null(strstr(svg, "&#x1;"));
  return g_string_free(all, FALSE);
}

#define assert_holds(text, part) g_assert_nonnull(strstr(text, part))

static guint64 leaking(guint census, guint band) {
  return band == 0 ? (census + 1) * 100000 : 50000;
}

static Scene *hostile_scene(void) {
  g_autofree char *text = scene_hp(60, 2, HOSTILE, leaking);
  Scene *scene = scene_new(scene_read(text));
  scene_add_note(scene, 20, HOSTILE "\n# two\n```");
  scene->export.title = "</title>" HOSTILE;
  return scene;
}

static void test_format_for_path(void) {
  TsExportFormat format;
  g_autoptr(GError) error = NULL;
  g_assert_true(ts_export_format_for_path("a.b/Chart.PDF", &format, NULL));
  g_assert_cmpint(format, ==, TS_EXPORT_PDF);
  g_assert_false(ts_export_format_for_path("a.svg/chart", &format, &error));
  g_assert_error(error, TS_ERROR, TS_ERROR_USAGE);
  assert_holds(error->message, "a.svg/chart");
}

static void test_figure(void) {
  g_autoptr(Scene) scene = scene_of_heap(60, 2, leaking);
  scene_add_note(scene, 20, "Cache filled");
  const TsFinding *finding = g_ptr_array_index(scene->diagnosis->findings, 0);
  g_autofree char *text = svg_text(scene);
  const char *parts[] = {"demo · heap by type", "demo +RTS -hy", "band0",       "5.7 MiB",
                         "Mutator CPU time",    "Cache filled",  finding->title};
  for (guint i = 0; i < G_N_ELEMENTS(parts); i++)
    assert_holds(text, parts[i]);
  scene->export.findings = FALSE;
  g_autofree char *plain = svg_text(scene);
  g_assert_null(strstr(plain, finding->title));
}

static void test_abridged_note_is_printed_in_full(void) {
  g_autoptr(Scene) scene = scene_of_heap(60, 2, leaking);
  scene_add_note(scene, 20, "1\n2\n3\n4\n5\n6\nlast");
  scene->export.findings = FALSE;
  g_autofree char *text = svg_text(scene);
  assert_holds(text, "A · 1");
  assert_holds(text, "last");
}

static void test_texts_stay_whole(void) {
  static const char note[] = "The syntax definitions are loaded here and never freed";
  g_autoptr(Scene) scene = scene_of_heap(60, 2, leaking);
  scene_add_note(scene, 20, note);
  scene->export.title = "The heap of the nightly import before the accumulator was made strict, on "
                        "the largest of the input files that we could find, at -O2";
  g_autofree char *svg = exported(scene, "figure.svg", NULL);
  const char *lines[] = {note,   scene->export.title, "Heap memory", "Mutator CPU time", "0 s",
                         "0 MiB"};
  for (guint i = 0; i < G_N_ELEMENTS(lines); i++) {
    g_autofree char *element = g_strdup_printf(">%s</text>", lines[i]);
    assert_holds(svg, element);
  }
}

static void test_small_figure_keeps_every_note(void) {
  g_autoptr(Scene) scene = scene_of_heap(60, 2, leaking);
  scene->export.width = 640;
  scene->export.height = 400;
  for (guint i = 0; i < 10; i++) {
    g_autofree char *text = g_strdup_printf("request %u arrives", i);
    scene_add_note(scene, 20 + i, text);
  }
  g_autofree char *svg = exported(scene, "figure.svg", NULL);
  for (guint i = 0; i < 10; i++) {
    g_autofree char *element = g_strdup_printf(">request %u arrives</text>", i);
    assert_holds(svg, element);
  }
}

static void test_png_has_the_exact_size(void) {
  static const int sizes[][2] = {{1200, 675}, {333, 127}, {16, 16}, {2001, 1203}, {5000, 90}};
  g_autoptr(Scene) scene = hostile_scene();
  g_autofree char *path = path_of("figure.png");
  for (guint i = 0; i < G_N_ELEMENTS(sizes); i++) {
    scene->export.width = sizes[i][0];
    scene->export.height = sizes[i][1];
    g_assert_true(try_export(scene, "figure.png", NULL));
    cairo_surface_t *image = cairo_image_surface_create_from_png(path);
    g_assert_cmpint(cairo_image_surface_get_width(image), ==, sizes[i][0]);
    g_assert_cmpint(cairo_image_surface_get_height(image), ==, sizes[i][1]);
    cairo_surface_destroy(image);
  }
}

static void test_pdf_is_vector_with_text(void) {
  g_autoptr(Scene) scene = hostile_scene();
  for (int report = 0; report < 2; report++) {
    scene->export.report = report;
    gsize length;
    g_autofree char *pdf = exported(scene, "out.pdf", &length);
    g_assert_true(g_str_has_prefix(pdf, "%PDF-"));
    g_assert_nonnull(memmem(pdf, length, "/ToUnicode", 10));
    g_assert_null(memmem(pdf, length, "/Subtype /Image", 15));
  }
}

static void test_names_stay_text(void) {
  g_autoptr(Scene) scene = hostile_scene();
  g_autofree char *text = svg_text(scene);
  assert_holds(text, "=<script>&|\\\" ;0");

  g_autofree char *html = exported(scene, "report.html", NULL);
  g_assert_null(strstr(html, "<script"));
  assert_holds(html, "<g><title>=&lt;script&gt;&amp;|\\&quot; ;0");
  g_assert_false(g_regex_match_simple("src=|url\\(|@import|<link", html, 0, 0));

  g_autofree char *markdown = exported(scene, "my (1).md", NULL);
  assert_holds(markdown, "| \\=&lt;script\\>\\&\\|\\\\\" ;0 |");
  assert_holds(markdown, "<br>\\# two<br>\\`\\`\\`\n");
  assert_holds(markdown, "](my%20%281%29-figure.svg)");
  g_autofree char *image = read_back("my (1)-figure.svg", NULL);
  assert_holds(image, "<svg");

  g_autofree char *csv = exported(scene, "data.csv", NULL);
  assert_holds(csv, "\n1,1,\"'=<script>&|\\\"\" ;0\",,100000\n");
  g_autofree char *folded = exported(scene, "data.folded", NULL);
  g_assert_cmpstr(folded, ==, "=<script>&|\\\" :0 6000000\n=<script>&|\\\" :1 50000\n");
}

static void test_reports_hold_the_same(void) {
  g_autofree char *hp = scene_hp(60, 2, "band", leaking);
  TsRun *run = scene_read(hp);
  g_autoptr(TsRun) printed = scene_read(statistics);
  run->rts = printed->rts;
  ts_run_warn(run, "A census was cut short");
  g_autoptr(Scene) scene = scene_new(run);
  scene_add_note(scene, 20, "Cache filled");
  const char *parts[] = {"Findings", "Cache filled", "Memory held",           "28.6 MiB",
                         "75.0%",    "Top bands",    "A census was cut short"};
  for (guint format = 0; format < 2; format++) {
    g_autofree char *report = exported(scene, format ? "report.md" : "report.html", NULL);
    for (guint i = 0; i < G_N_ELEMENTS(parts); i++)
      assert_holds(report, parts[i]);
  }
}

static void test_statistics_alone(void) {
  g_autoptr(Scene) scene = scene_new(scene_read(statistics));
  g_autofree char *text = svg_text(scene);
  assert_holds(text, "28.6 MiB");
  assert_holds(text, "75.0%");
  g_autoptr(GError) error = NULL;
  g_assert_false(try_export(scene, "data.csv", &error));
  assert_holds(error->message, "data.csv");

  g_autoptr(GString) more = g_string_new(statistics);
  g_string_replace(more, " 30,000,000", " 45,000,000", 1);
  g_autoptr(Scene) after = scene_new(scene_read(more->str));
  g_autoptr(TsComparison) comparison =
      ts_comparison_new(scene->diagnosis, NULL, after->diagnosis, NULL);
  after->export.comparison = comparison;
  g_autofree char *compared = svg_text(after);
  assert_holds(compared, "+50.0%");
  g_autofree char *report = exported(after, "report.md", NULL);
  assert_holds(report, "## Before · Memory held");
  g_assert_true(strstr(report, "## After · Memory held") < strstr(report, "## Before · Time"));
}

static TsComparison *compare(const Scene *before, Scene *after) {
  TsComparison *comparison =
      ts_comparison_new(before->diagnosis, before->slice, after->diagnosis, after->slice);
  ts_palette_assign(after->palette, after->slice, before->slice);
  after->export.comparison = comparison;
  after->export.before = before->export.chart;
  after->export.before.palette = after->palette;
  return comparison;
}

static void test_comparison(void) {
  g_autoptr(Scene) before = scene_of_heap(60, 1, leaking);
  g_autoptr(Scene) after = scene_of_heap(60, 2, leaking);
  g_autoptr(TsComparison) comparison = compare(before, after);
  g_autofree char *report = exported(after, "report.md", NULL);
  assert_holds(report, "| band1 | new | 48.8 KiB | \\+48.8 KiB |");
  g_autofree char *text = svg_text(after);
  assert_holds(text, "Before");
  assert_holds(text, "new");
  g_autofree char *csv = exported(after, "data.csv", NULL);
  assert_holds(csv, "\nbefore,60,60,band0,,6000000\nafter,1,1,band0,,100000\n");
}

static void test_csv_conserves_totals(void) {
  g_autoptr(Scene) scene = scene_of_heap(50, 40, scene_noise);
  scene->query->from = 10;
  scene->query->to = 20;
  scene_update(scene);
  g_autofree char *csv = exported(scene, "data.csv", NULL);
  g_auto(GStrv) lines = g_strsplit(g_strchomp(csv), "\n", -1);
  g_assert_cmpstr(lines[0], ==, "census,time_s,band,context,bytes");
  guint64 totals[51] = {0};
  for (GStrv line = lines + 1; *line; line++)
    totals[g_ascii_strtoull(*line, NULL, 10)] +=
        g_ascii_strtoull(strrchr(*line, ',') + 1, NULL, 10);
  for (guint census = 1; census <= 50; census++)
    g_assert_cmpuint(totals[census], ==,
                     census >= 10 && census <= 20 ? scene->slice->totals[census - 1] : 0);
}

static void test_folded_tree(void) {
  g_autoptr(Scene) scene =
      scene_new(scene_read("main;parse 30\nmain;parse;lex 60\nmain;print 10\n"));
  g_autofree char *folded = exported(scene, "data.folded", NULL);
  g_assert_true(g_regex_match_simple(
      "main;\\S*parse 30+\n.*parse;\\S*lex 60+\n.*main;\\S*print 10+\n$", folded, 0, 0));
  g_autofree char *text = svg_text(scene);
  assert_holds(text, "90.0%");
}

static void test_size_is_bounded(void) {
  g_autofree char *name = g_strnfill(500, '"');
  g_autofree char *hp = scene_hp(40, 300, name, scene_noise);
  g_autoptr(Scene) wordy = scene_new(scene_read(hp));
  g_autoptr(Scene) jagged = scene_of_heap(3000, 150, scene_noise);
  g_autofree char *note = g_strnfill(5000, '&');
  for (guint i = 0; i < 400; i++)
    scene_add_note(wordy, i * 4, note);
  for (guint n_layers = 12; n_layers < 1000; n_layers *= 30) {
    wordy->query->n_layers = jagged->query->n_layers = n_layers;
    scene_update(wordy);
    scene_update(jagged);
    g_autoptr(TsComparison) comparison = compare(jagged, wordy);
    wordy->export.report = FALSE;
    g_assert_cmpuint(exported_size(jagged, "figure.png"), <, MEGABYTE);
    g_assert_cmpuint(exported_size(wordy, "figure.svg"), <, MEGABYTE);
    g_assert_cmpuint(exported_size(wordy, "figure.pdf"), <, MEGABYTE);
    wordy->export.report = TRUE;
    g_assert_cmpuint(exported_size(wordy, "report.html"), <, 2 * MEGABYTE);
    g_assert_cmpuint(exported_size(wordy, "report.pdf"), <, 2 * MEGABYTE);
    g_assert_cmpuint(exported_size(wordy, "report.md"), <, MEGABYTE);
  }
}

static void test_never_over_an_input(void) {
  g_autoptr(Scene) before = scene_of_heap(5, 1, leaking);
  g_autoptr(Scene) after = scene_of_heap(5, 2, leaking);
  g_autoptr(TsComparison) comparison = compare(before, after);
  g_autofree char *input = path_of("run-figure.svg"), *alias = path_of("alias.csv");
  g_assert_true(g_file_set_contents(input, "profile", -1, NULL));
  g_assert_cmpint(symlink(input, alias), ==, 0);
  g_array_index(before->profile->run->files, TsRunFile, 0).path = input;
  static const char *const names[] = {"run-figure.svg", "run.md", "alias.csv"};
  for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
    g_autoptr(GError) error = NULL;
    g_assert_false(try_export(after, names[i], &error));
    g_assert_error(error, TS_ERROR, TS_ERROR_OUTPUT);
  }
  g_autofree char *contents = read_back(names[0], NULL);
  g_assert_cmpstr(contents, ==, "profile");
  g_assert_cmpuint(count_files(), ==, 2);
}

// A limit on file sizes makes a write fail part of the way through, as a full disk does.
static void test_full_disk(void) {
  g_autoptr(Scene) scene = hostile_scene();
  struct rlimit usual;
  g_assert_cmpint(getrlimit(RLIMIT_FSIZE, &usual), ==, 0);
  signal(SIGXFSZ, SIG_IGN);
  for (TsExportFormat format = 0; format < TS_N_EXPORT_FORMATS; format++) {
    g_autofree char *name = g_strconcat("out.", ts_export_extension(format), NULL);
    g_autofree char *path = path_of(name);
    g_assert_true(g_file_set_contents(path, "earlier", -1, NULL));
    g_autoptr(GError) error = NULL;
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){16, usual.rlim_max});
    try_export(scene, name, &error);
    setrlimit(RLIMIT_FSIZE, &usual);
    g_assert_error(error, TS_ERROR, TS_ERROR_OUTPUT);
    g_autofree char *contents = read_back(name, NULL);
    g_assert_cmpstr(contents, ==, "earlier");
    g_assert_cmpuint(count_files(), ==, format + 1);
  }
}

static gpointer draw_image(gpointer export) {
  cairo_surface_t *image = ts_export_image(export, 0.5);
  char *checksum = g_compute_checksum_for_data(G_CHECKSUM_MD5, cairo_image_surface_get_data(image),
                                               (gsize)cairo_image_surface_get_stride(image) *
                                                   cairo_image_surface_get_height(image));
  cairo_surface_destroy(image);
  return checksum;
}

static void test_threads_draw_alike(void) {
  g_autoptr(Scene) scene = hostile_scene();
  scene->query->mode = TS_MODE_LINES;
  scene_update(scene);
  GThread *threads[4];
  for (guint i = 0; i < G_N_ELEMENTS(threads); i++)
    threads[i] = g_thread_new("export", draw_image, &scene->export);
  g_autofree char *expected = draw_image(&scene->export);
  for (guint i = 0; i < G_N_ELEMENTS(threads); i++) {
    g_autofree char *checksum = g_thread_join(threads[i]);
    g_assert_cmpstr(checksum, ==, expected);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/export/format-for-path", test_format_for_path);
  g_test_add_func("/export/figure", test_figure);
  g_test_add_func("/export/abridged-note", test_abridged_note_is_printed_in_full);
  g_test_add_func("/export/texts-stay-whole", test_texts_stay_whole);
  g_test_add_func("/export/small-figure", test_small_figure_keeps_every_note);
  g_test_add_func("/export/png-size", test_png_has_the_exact_size);
  g_test_add_func("/export/pdf", test_pdf_is_vector_with_text);
  g_test_add_func("/export/names-stay-text", test_names_stay_text);
  g_test_add_func("/export/reports", test_reports_hold_the_same);
  g_test_add_func("/export/statistics-alone", test_statistics_alone);
  g_test_add_func("/export/comparison", test_comparison);
  g_test_add_func("/export/csv-totals", test_csv_conserves_totals);
  g_test_add_func("/export/folded-tree", test_folded_tree);
  g_test_add_func("/export/size-is-bounded", test_size_is_bounded);
  g_test_add_func("/export/never-over-an-input", test_never_over_an_input);
  g_test_add_func("/export/full-disk", test_full_disk);
  g_test_add_func("/export/threads", test_threads_draw_alike);
  return g_test_run();
}
