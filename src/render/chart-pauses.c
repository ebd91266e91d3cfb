// SPDX-License-Identifier: BSD-3-Clause

#include "render/chart-private.h"
#include "render/peaks.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_BARS 400       // across the plot, however wide, to bound a vector picture
#define MAJOR_SPACING 16   // major collections are marked when they average this far apart
#define MAJORS_PER_BAR 2.0 // at closer spacing, a bar spans about this many of them
#define REACH 3            // how near the pointer has to be

// What lets a frame cost the same however many collections there are.
typedef struct {
  GArray *majors; // TsPause
  double *paused; // the seconds of all collections before each one, and then of all
} PauseIndex;

static gpointer index_pauses(gconstpointer data) {
  const GArray *pauses = data;
  PauseIndex *index = g_new(PauseIndex, 1);
  *index =
      (PauseIndex){g_array_new(FALSE, FALSE, sizeof(TsPause)), g_new0(double, pauses->len + 1)};
  for (guint i = 0; i < pauses->len; i++) {
    TsPause pause = g_array_index(pauses, TsPause, i);
    index->paused[i + 1] = index->paused[i] + (pause.end - pause.start);
    if (pause.major)
      g_array_append_val(index->majors, pause);
  }
  return index;
}

static void free_index(gpointer data) {
  PauseIndex *index = data;
  g_array_unref(index->majors);
  g_free(index->paused);
  g_free(index);
}

static const PauseIndex *index_of(const TsTimeline *timeline) {
  return ts_index_get(&timeline->indexes, "pauses", index_pauses, timeline->pauses, free_index);
}

// The first collection that is going on in the columns from `column` to before `end`, or NULL.
static const TsPause *pause_in(const TsChart *chart, GArray *pauses, guint column, guint end) {
  double from = chart->elapsed[column], to = chart->elapsed[end];
  guint32 next = ts_times_seek(ts_times_of(pauses), 0, from);
  if (next < pauses->len && g_array_index(pauses, TsPause, next).start < to)
    return &g_array_index(pauses, TsPause, next);
  if (next > 0 && to > from && g_array_index(pauses, TsPause, next - 1).end > from)
    return &g_array_index(pauses, TsPause, next - 1);
  return NULL;
}

static double paused_before(const TsTimeline *timeline, const PauseIndex *index, double time) {
  guint32 next = ts_times_seek(ts_times_of(timeline->pauses), 0, time);
  if (next == 0)
    return 0;
  return index->paused[next] -
         MAX(g_array_index(timeline->pauses, TsPause, next - 1).end - time, 0);
}

static guint count_in_view(const TsChart *chart, GArray *pauses) {
  guint32 first = ts_times_seek(ts_times_of(pauses), 0, chart->elapsed[0]);
  return ts_times_seek(ts_times_of(pauses), first, chart->elapsed[chart->n_columns]) - first;
}

// As high as the share of its columns' elapsed time that went to collecting.
static TsBox bar_of(const TsChart *chart, const PauseIndex *index, TsBox row, guint column,
                    guint end) {
  const TsTimeline *timeline = chart->timeline;
  double from = chart->elapsed[column], to = chart->elapsed[end], height = 0;
  if (pause_in(chart, timeline->pauses, column, end)) {
    double paused = paused_before(timeline, index, to) - paused_before(timeline, index, from);
    height = fmin(fmax(paused / (to - from) * row.height, 1), row.height);
  }
  return (TsBox){row.x + column, row.y + row.height - height, end - column, height};
}

// One outline, since separate bars would show seams when scaled.
static void paint_bars(const TsChart *chart, const PauseIndex *index, TsPainter *painter, TsBox row,
                       guint width) {
  TsPoint points[2 * MAX_BARS + 2] = {{row.x, row.y + row.height}};
  guint count = 1;
  for (guint column = 0; column < chart->n_columns; column += width) {
    TsBox bar = bar_of(chart, index, row, column, MIN(column + width, chart->n_columns));
    points[count++] = (TsPoint){bar.x, bar.y};
    points[count++] = (TsPoint){bar.x + bar.width, bar.y};
  }
  points[count++] = (TsPoint){row.x + row.width, row.y + row.height};
  const TsTheme *theme = chart->spec.theme;
  painter->path(painter, points, count, ts_colour_mix(theme->dim_text, theme->background, 0.6), 0);
}

static void paint_majors(const TsChart *chart, const PauseIndex *index, TsPainter *painter,
                         TsBox row, guint width) {
  const TsTheme *theme = chart->spec.theme;
  for (guint column = 0, end; column < chart->n_columns; column = end) {
    end = MIN(column + width, chart->n_columns);
    if (pause_in(chart, index->majors, column, end))
      ts_paint_rectangle(painter, bar_of(chart, index, row, column, end),
                         ts_colour_mix(theme->dim_text, theme->background, 0.25));
  }
}

static void paint_shares(const TsChart *chart, TsPainter *painter, TsBox row) {
  const PauseIndex *index = index_of(chart->timeline);
  double spacing = row.width / MAX(count_in_view(chart, index->majors), 1);
  guint width = spacing >= MAJOR_SPACING ? 2 : MAX(ceil(MAJORS_PER_BAR * spacing), 6);
  width = MAX(width, chart->n_columns / MAX_BARS + 1);
  paint_bars(chart, index, painter, row, width);
  if (spacing >= MAJOR_SPACING)
    paint_majors(chart, index, painter, row, width);
}

void ts_chart_paint_pauses(const TsChart *chart, TsPainter *painter) {
  if (chart->pauses.height == 0)
    return;
  const TsTheme *theme = chart->spec.theme;
  TsBox row = {chart->pauses.x, chart->pauses.y + 3, chart->pauses.width, chart->pauses.height - 4};
  ts_paint_describe(painter, _("Share of the elapsed time spent in garbage collection"));
  ts_paint_rectangle(painter, row, ts_colour_mix(theme->grid, theme->background, 0.5));
  paint_shares(chart, painter, row);
  ts_paint_describe(painter, NULL);
  /* Translators: garbage collection, beside a strip with room for six letters. */
  ts_paint_text(painter, row.x - 8, ts_box_centre(row).y + 3, _("GC"), (TsFont){.size = 10},
                theme->dim_text, TS_ALIGN_END);
}

const TsPause *ts_chart_pause_at(const TsChart *chart, TsPoint point) {
  if (chart->pauses.height == 0 || !ts_box_contains(chart->pauses, point))
    return NULL;
  guint column = MIN(point.x - chart->plot.x, chart->n_columns - 1);
  const TsPause *pause = pause_in(chart, index_of(chart->timeline)->majors, column, column + 1);
  for (guint distance = 0; !pause && distance <= REACH; distance++)
    pause = pause_in(chart, chart->timeline->pauses, column - MIN(distance, column),
                     MIN(column + distance + 1, chart->n_columns));
  return pause;
}
