// SPDX-License-Identifier: BSD-3-Clause

#include "support/scene.h"

#include <math.h>

#define WIDTH 900
#define HEIGHT 500
#define MANY 50000
#define SPIKE_AT 31337

typedef cairo_surface_t Image;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Image, cairo_surface_destroy)

static TsChart *chart_of(const Scene *scene) {
  return ts_chart_new(&scene->export.chart, WIDTH, HEIGHT);
}

static Image *draw(const TsChart *chart, int scale) {
  Image *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, WIDTH * scale, HEIGHT * scale);
  cairo_t *cr = cairo_create(image);
  cairo_scale(cr, scale, scale);
  ts_chart_draw(chart, cr, scale);
  g_assert_cmpint(cairo_status(cr), ==, CAIRO_STATUS_SUCCESS);
  cairo_destroy(cr);
  cairo_surface_flush(image);
  return image;
}

static gboolean has_colour(Image *image, TsBox box, TsColour colour) {
  guint32 wanted = 0xff000000 | g_ascii_strtoull(ts_colour_hex(colour).text + 1, NULL, 16);
  const guint32 *pixels = (gconstpointer)cairo_image_surface_get_data(image);
  for (int y = box.y; y < box.y + box.height; y++)
    for (int x = box.x; x < box.x + box.width; x++)
      if (pixels[y * cairo_image_surface_get_width(image) + x] == wanted)
        return TRUE;
  return FALSE;
}

static TsColour layer_colour(const Scene *scene, guint32 layer) {
  return ts_palette_colour(scene->palette, ts_theme(FALSE), &scene->slice->layers[layer]);
}

static char *svg_of(const TsChart *chart) {
  GString *svg = g_string_new(NULL);
  TsPainter painter = ts_svg_painter(svg);
  ts_chart_paint(chart, &painter);
  return g_string_free(svg, FALSE);
}

static guint64 flat(G_GNUC_UNUSED guint census, guint band) {
  return (3 - band) << 20;
}

// One census is far above the rest, in the smaller band.
static guint64 spike(guint census, guint band) {
  return band == 0 ? 1000000 : census == SPIKE_AT ? 9000000 : 1000;
}

static void test_peak_survives(void) {
  g_autoptr(Scene) scene = scene_of_heap(MANY, 2, spike);
  static const TsMode modes[] = {TS_MODE_STACKED, TS_MODE_LINES};
  for (guint i = 0; i < G_N_ELEMENTS(modes); i++) {
    scene->query->mode = modes[i];
    scene_update(scene);
    g_assert_cmpfloat(ts_chart_highest(&scene->export.chart), ==, i == 0 ? 10000000 : 9000000);
    g_autoptr(TsChart) chart = chart_of(scene);
    double x = ts_chart_x(chart, SPIKE_AT + 1), y = ts_chart_layer_y(chart, SPIKE_AT, 1);
    g_assert_cmpfloat(y, >=, ts_chart_plot(chart).y);
    g_assert_cmpuint(ts_chart_hit(chart, x, y).census, ==, SPIKE_AT);
    for (int scale = 1; scale <= 2; scale++) {
      g_autoptr(Image) image = draw(chart, scale);
      g_assert_true(has_colour(image, (TsBox){(x - 2) * scale, y * scale, 4 * scale, 3 * scale},
                               layer_colour(scene, 1)));
    }
  }
}

// The smaller band's spike is hidden in the total, by a dip of the larger.
static guint64 masked_spike(guint census, guint band) {
  return census == SPIKE_AT ? band * 1500000 : (1 - band) * 2000000 + 1;
}

static void test_lines_keep_each_peak(void) {
  g_autoptr(Scene) scene = scene_of_heap(MANY, 2, masked_spike);
  scene->query->mode = TS_MODE_LINES;
  scene_update(scene);
  g_autoptr(TsChart) chart = chart_of(scene);
  double top, bottom;
  ts_chart_layer_extent(chart, 1, ts_chart_x(chart, SPIKE_AT + 1) - ts_chart_plot(chart).x, &top,
                        &bottom);
  g_assert_cmpfloat_with_epsilon((top + bottom) / 2, ts_chart_layer_y(chart, SPIKE_AT, 1), 0.01);
}

static void test_axis_fits_the_view(void) {
  g_autoptr(Scene) scene = scene_of_heap(MANY, 2, spike);
  scene->export.chart.to = 1000;
  g_assert_cmpfloat(ts_chart_highest(&scene->export.chart), ==, 1001000);
  g_autoptr(TsChart) chart = chart_of(scene);
  g_autofree char *svg = svg_of(chart);
  g_assert_nonnull(strstr(svg, ">800 KiB<"));
  g_assert_nonnull(strstr(svg, ">500 s<"));
  g_assert_nonnull(strstr(svg, ">Mutator CPU time<"));
}

static void test_only_what_was_measured(void) {
  g_autoptr(Scene) scene = scene_of_heap(4, 2, flat);
  scene->export.chart.to = 6;
  g_autoptr(TsChart) chart = chart_of(scene);
  g_autoptr(Image) image = draw(chart, 1);
  double first = ts_chart_x(chart, 1), last = ts_chart_x(chart, 4);
  TsColour colour = layer_colour(scene, 0);
  g_assert_false(has_colour(image, (TsBox){0, 0, first - 2, HEIGHT}, colour));
  g_assert_false(has_colour(image, (TsBox){last + 1, 0, WIDTH - last - 2, HEIGHT}, colour));
  g_assert_true(has_colour(image, (TsBox){first + 1, 0, 1, HEIGHT}, colour));

  double boundary = ts_chart_layer_y(chart, 1, 0), x = ts_chart_x(chart, 2.4);
  g_assert_cmpuint(ts_chart_hit(chart, x, boundary + 2).layer, ==, 0);
  g_assert_cmpuint(ts_chart_hit(chart, x, boundary - 2).layer, ==, 1);
  g_assert_cmpuint(ts_chart_hit(chart, x, boundary).census, ==, 1);
  g_assert_cmpuint(ts_chart_hit(chart, last + 9, boundary).layer, ==, TS_NONE);
  g_assert_cmpuint(ts_chart_hit(chart, 2, boundary).census, ==, TS_NONE);
}

static void test_few_censuses(void) {
  g_autofree char *none = scene_hp(0, 0, "", flat);
  const char *sample = "BEGIN_SAMPLE 0.5\nband\t100\nEND_SAMPLE 0.5\n";
  g_autoptr(GString) text = g_string_new(none);
  for (guint count = 0; count < 4; count++) {
    if (count != 1)
      g_string_append(text, sample);
    g_autoptr(Scene) scene = scene_new(scene_read(text->str));
    if (count == 0)
      scene->slice->n_censuses = scene->slice->end = 0;
    ts_chart_extent(scene->slice, &scene->export.chart.from, &scene->export.chart.to);
    g_autoptr(TsChart) chart = chart_of(scene);
    g_autoptr(Image) image = draw(chart, 1);
    g_assert_cmpint(has_colour(image, ts_chart_plot(chart), ts_theme_colour(ts_theme(FALSE), 0)),
                    ==, count > 0);
    g_assert_cmpint(ts_chart_hit(chart, WIDTH / 2.0, HEIGHT / 2.0).census != TS_NONE, ==,
                    count > 0);
  }
}

static void test_any_size_and_zoom(void) {
  g_autoptr(Scene) scene = scene_of_heap(3000, 20, scene_noise);
  scene_add_note(scene, 1500, "A note")->end = 2000;
  g_autoptr(GRand) random = g_rand_new_with_seed(3);
  TsChartSpec *spec = &scene->export.chart;
  for (guint trial = 0; trial < 90; trial++) {
    scene->query->mode = trial % TS_N_MODES;
    scene_update(scene);
    spec->from = g_rand_double_range(random, -500, 3200);
    spec->to = spec->from + pow(10, g_rand_double_range(random, -9, 5));
    g_autoptr(TsChart) chart =
        ts_chart_new(spec, g_rand_int_range(random, 0, WIDTH), g_rand_int_range(random, 0, HEIGHT));
    cairo_surface_destroy(draw(chart, 1));
    g_autofree char *svg = svg_of(chart);
    g_assert_null(strstr(svg, "nan"));
    TsBox plot = ts_chart_plot(chart);
    for (guint column = 0; column < plot.width; column++) {
      double top, bottom;
      ts_chart_layer_extent(chart, scene->slice->n_layers - 1, column, &top, &bottom);
      g_assert_cmpfloat(top, >=, plot.y - 2);
      g_assert_cmpfloat(bottom, <=, plot.y + plot.height + 2);
    }
  }
}

static void test_highlight_within_other(void) {
  g_autoptr(Scene) scene = scene_of_heap(10, 3, flat);
  scene->query->n_layers = 1;
  scene_update(scene);
  g_autoptr(TsHighlight) highlight = ts_highlight_new(scene->slice, (guint8[]){0, 0, 1});
  scene->export.chart.highlight = highlight;
  g_autoptr(TsChart) chart = chart_of(scene);
  g_autoptr(Image) image = draw(chart, 1);
  const TsTheme *theme = ts_theme(FALSE);
  TsBox column = {ts_chart_x(chart, 1.5), 0, 1, HEIGHT};
  g_assert_false(has_colour(image, column, layer_colour(scene, 0)));
  g_assert_true(has_colour(image, column, ts_theme_dimmed(theme, layer_colour(scene, 0))));
  g_assert_true(has_colour(image, column, theme->dim_text));
  g_assert_true(has_colour(image, column, ts_theme_dimmed(theme, theme->other)));
}

static void assert_callouts_apart(const Scene *scene, double width, double height) {
  g_autoptr(TsChart) chart = ts_chart_new(&scene->export.chart, width, height);
  TsBox plot = ts_chart_plot(chart), box, other;
  for (guint i = 0; i < scene->notes->len; i++) {
    g_assert_true(ts_chart_note_box(chart, i, &box));
    g_assert_true(ts_box_contains(plot, (TsPoint){box.x, box.y}));
    g_assert_true(ts_box_contains(plot, (TsPoint){box.x + box.width, box.y + box.height}));
    g_assert_cmpuint(ts_chart_hit(chart, box.x + 3, box.y + 3).note, ==, i);
    for (guint j = 0; j < i; j++)
      g_assert_false(ts_chart_note_box(chart, j, &other) && ts_box_overlaps(box, other));
  }
}

static void test_crowded_notes(void) {
  g_autoptr(Scene) scene = scene_of_heap(100, 5, scene_noise);
  g_autoptr(GRand) random = g_rand_new_with_seed(5);
  for (guint trial = 0; trial < 30; trial++) {
    g_ptr_array_set_size(scene->notes, 0);
    double centre = g_rand_double_range(random, 0, 95);
    for (guint i = 0; i < 10; i++) {
      g_autofree char *text = g_strnfill(g_rand_int_range(random, 1, 40 + trial * 10), 'n');
      TsNote *note =
          scene_add_note(scene, centre + g_rand_double_range(random, 0, trial % 5), text);
      if (trial % 3 == 0 && g_rand_boolean(random))
        note->dx = note->dy = g_rand_double_range(random, -900, 900);
    }
    assert_callouts_apart(scene, WIDTH, HEIGHT);
    assert_callouts_apart(scene, 600, 130);
  }
}

static void test_dragged_note(void) {
  g_autoptr(Scene) scene = scene_of_heap(100, 2, flat);
  TsNote *note = scene_add_note(scene, 50, "Here");
  note->dx = -120;
  note->dy = 90;
  scene_add_note(scene, 500, "Out of view");
  g_autoptr(TsChart) chart = chart_of(scene);
  double dx, dy;
  ts_chart_note_offset(chart, 0, &dx, &dy);
  g_assert_cmpfloat_with_epsilon(dx, -120, 1);
  g_assert_cmpfloat_with_epsilon(dy, 90, 1);
  g_assert_false(ts_chart_note_box(chart, 1, &(TsBox){0}));
}

// An eventlog's clock runs twice as fast as the censuses', if they are `paired` at all.
static Scene *scene_with_events(gboolean paired) {
  static const double elapsed[] = {2, 4, 6, 8};
  g_autofree char *text = scene_hp(4, 2, "band", flat);
  TsRun *run = scene_read(text);
  if (paired)
    run->heap->times[TS_CLOCK_ELAPSED] = g_memdup2(elapsed, sizeof elapsed);
  TsTimeline *timeline = run->timeline = ts_timeline_new();
  g_array_append_vals(timeline->markers,
                      (TsMarker[]){{3, "parse"}, {3.001, "crowded"}, {9, "done"}}, 3);
  g_array_append_vals(timeline->messages, (TsMarker[]){{7, "hello"}}, 1);
  g_array_append_vals(timeline->pauses, (TsPause[]){{1, 1.001, FALSE}, {5, 5.5, TRUE}}, 2);
  g_array_append_vals(timeline->gauges[TS_GAUGE_HEAP_SIZE],
                      (TsReading[]){{2, 1 << 24}, {7, 1 << 24}}, 2);
  Scene *scene = scene_new(run);
  scene->export.chart.show_gauges = TRUE;
  return scene;
}

static void test_events_on_the_other_clock(void) {
  g_autoptr(Scene) scene = scene_with_events(TRUE);
  const TsChartSpec *spec = &scene->export.chart;
  g_assert_true(ts_chart_shows_gauge(spec, TS_GAUGE_HEAP_SIZE));
  g_assert_false(ts_chart_shows_gauge(spec, TS_GAUGE_LIVE));
  g_assert_cmpfloat(ts_chart_highest(spec), ==, 1 << 24);
  g_autoptr(TsChart) chart = chart_of(scene);
  TsBox plot = ts_chart_plot(chart);
  g_assert_cmpstr(ts_chart_hit(chart, ts_chart_x(chart, 1.5), plot.y - 5).marker->text, ==,
                  "parse");
  g_assert_cmpstr(ts_chart_hit(chart, ts_chart_x(chart, 4), plot.y - 5).marker->text, ==, "done");
  g_assert_cmpstr(ts_chart_hit(chart, ts_chart_x(chart, 3.5), plot.y + 2).marker->text, ==,
                  "hello");
  double strip = plot.y + plot.height + 6;
  g_assert_true(ts_chart_hit(chart, ts_chart_x(chart, 2.7), strip).pause->major);
  g_assert_false(ts_chart_hit(chart, ts_chart_x(chart, 0.5), strip).pause->major);
  g_assert_null(ts_chart_hit(chart, ts_chart_x(chart, 2), strip).pause);
  g_autofree char *svg = svg_of(chart);
  g_assert_nonnull(strstr(svg, ">parse<"));
  g_assert_null(strstr(svg, ">crowded<"));
}

// The major collection fills its time, so its bars are the strip's height. The brief one has a
// pixel.
static void test_pauses_show_their_share(void) {
  g_autoptr(Scene) scene = scene_with_events(TRUE);
  g_autoptr(TsChart) chart = chart_of(scene);
  g_autofree char *svg = svg_of(chart);
  char *strip = strstr(svg, "garbage collection</title>");
  *strstr(strip, "</g>") = '\0';
  TsBox plot = ts_chart_plot(chart);
  g_autofree char *major =
      g_strdup_printf("y=\"%d\" width=\"[23]\" height=\"10\"", (int)(plot.y + plot.height + 4));
  g_assert_true(g_regex_match_simple(major, strip, 0, 0));
  g_autofree char *brief = g_strdup_printf(" %d ", (int)(plot.y + plot.height + 13));
  g_assert_nonnull(strstr(strip, brief));
}

static void test_unpaired_clocks_stay_apart(void) {
  g_autoptr(Scene) scene = scene_with_events(FALSE);
  g_assert_false(ts_chart_shows_gauge(&scene->export.chart, TS_GAUGE_HEAP_SIZE));
  g_autoptr(TsChart) chart = chart_of(scene);
  g_autofree char *svg = svg_of(chart);
  g_assert_null(strstr(svg, ">parse<"));
  g_assert_null(strstr(svg, ">GC<"));
}

static void test_compared_charts_share_a_scale(void) {
  g_autoptr(Scene) logged = scene_with_events(TRUE);
  g_autoptr(Scene) plain = scene_of_heap(MANY, 2, spike);
  TsChartSpec *before = &logged->export.chart, *after = &plain->export.chart;
  before->caption = after->caption = "Run";
  g_autoptr(TsChart) upper = chart_of(logged);
  g_autoptr(TsChart) lower = chart_of(plain);
  g_assert_cmpfloat(ts_chart_plot(upper).height, ==, ts_chart_plot(lower).height);

  // The other run's spike is in view only when both are stretched to one length.
  before->overlay = plain->slice;
  g_assert_cmpfloat(ts_chart_highest(before), ==, 5 << 20);
  before->relative_time = TRUE;
  g_assert_cmpfloat(ts_chart_highest(before), ==, 10000000);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/chart/peak-survives", test_peak_survives);
  g_test_add_func("/chart/lines-keep-each-peak", test_lines_keep_each_peak);
  g_test_add_func("/chart/axis-fits-the-view", test_axis_fits_the_view);
  g_test_add_func("/chart/only-what-was-measured", test_only_what_was_measured);
  g_test_add_func("/chart/few-censuses", test_few_censuses);
  g_test_add_func("/chart/any-size-and-zoom", test_any_size_and_zoom);
  g_test_add_func("/chart/highlight-within-other", test_highlight_within_other);
  g_test_add_func("/chart/crowded-notes", test_crowded_notes);
  g_test_add_func("/chart/dragged-note", test_dragged_note);
  g_test_add_func("/chart/events-on-the-other-clock", test_events_on_the_other_clock);
  g_test_add_func("/chart/pauses-show-their-share", test_pauses_show_their_share);
  g_test_add_func("/chart/unpaired-clocks-stay-apart", test_unpaired_clocks_stay_apart);
  g_test_add_func("/chart/compared-charts-share-a-scale", test_compared_charts_share_a_scale);
  return g_test_run();
}
