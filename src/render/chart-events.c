// SPDX-License-Identifier: BSD-3-Clause

#include "render/chart-private.h"
#include "render/peaks.h"

#include <glib/gi18n.h>
#include <math.h>

#define CAPTION_FONT ((TsFont){.size = 13, .bold = TRUE})
#define CAPTION_X 12
#define NAME_ROOM 40 // the least that a marker's name is given
#define MAX_NAME_WIDTH 220
#define MESSAGE_HEIGHT 5
#define REACH 3             // how near the pointer has to be
#define MAX_TICK_STEPS 1600 // across the plot, however wide, to bound a vector picture

typedef struct {
  const TsMarker *marker;
  double x;
  char *name; // NULL for one that had no room
  double width;
} Flag;

static void clear_flag(gpointer data) {
  g_free(((Flag *)data)->name);
}

// The first event in the columns from `column` to before `end`, or TS_NONE. The search starts at
// `cursor` and moves it.
static guint32 event_in(const TsChart *chart, GArray *events, guint column, guint end,
                        guint32 *cursor) {
  TsTimes times = ts_times_of(events);
  *cursor = ts_times_seek(times, *cursor, chart->elapsed[column]);
  return *cursor < times.count && ts_times_at(times, *cursor) < chart->elapsed[end] ? *cursor
                                                                                    : TS_NONE;
}

// Likewise, and also a collection that is still going on.
static guint32 pause_in(const TsChart *chart, GArray *pauses, guint column, guint end,
                        guint32 *cursor) {
  guint32 found = event_in(chart, pauses, column, end, cursor);
  if (found == TS_NONE && *cursor > 0 && chart->elapsed[end] > chart->elapsed[column] &&
      g_array_index(pauses, TsPause, *cursor - 1).end > chart->elapsed[column])
    return *cursor - 1;
  return found;
}

static gpointer list_major_pauses(gconstpointer data) {
  const GArray *pauses = data;
  GArray *majors = g_array_new(FALSE, FALSE, sizeof(TsPause));
  for (guint i = 0; i < pauses->len; i++)
    if (g_array_index(pauses, TsPause, i).major)
      g_array_append_val(majors, g_array_index(pauses, TsPause, i));
  return majors;
}

static GArray *major_pauses(const TsTimeline *timeline) {
  return (GArray *)ts_index_get(&timeline->indexes, "major-pauses", list_major_pauses,
                                timeline->pauses, (GDestroyNotify)g_array_unref);
}

static guint tick_step(const TsChart *chart) {
  return chart->n_columns / MAX_TICK_STEPS + 1;
}

static void add_flag(TsChart *chart, guint32 index) {
  const TsSlice *slice = chart->spec.slice;
  const TsMarker *marker = &g_array_index(chart->timeline->markers, TsMarker, index);
  double time =
      ts_run_convert_time(slice->profile->run, TS_CLOCK_ELAPSED, slice->query->clock, marker->time);
  Flag flag = {marker, MIN(floor(ts_chart_x(chart, time)), chart->plot.x + chart->plot.width - 1),
               NULL, 0};
  if (time >= chart->spec.from && time <= chart->spec.to)
    g_array_append_val(chart->markers, flag);
}

static void name_flags(TsChart *chart) {
  Flag *flags = (Flag *)(gpointer)chart->markers->data;
  guint count = chart->markers->len;
  double free_from = 0;
  if (chart->spec.caption)
    free_from = CAPTION_X + ts_text_measure(chart->spec.caption, CAPTION_FONT) + 6;
  // In a crowd a few whole names say more than many stubs.
  double least = count * NAME_ROOM > chart->plot.width ? 3 * NAME_ROOM : NAME_ROOM;
  for (guint i = 0, next = 0; i < count; i++) {
    Flag *flag = &flags[i];
    if (flag->x < free_from)
      continue;
    while (next < count && flags[next].x < flag->x + least)
      next++;
    double room = (next < count ? flags[next].x - 4 : chart->width) - flag->x - 5;
    // At the right edge the name goes to the left of its line.
    double left_room = next < count ? 0 : flag->x - MAX(free_from, chart->plot.x) - 5;
    flag->name =
        ts_text_fit(flag->marker->text, TS_AXIS_FONT, MIN(MAX(room, left_room), MAX_NAME_WIDTH));
    flag->width = ts_text_measure(flag->name, TS_AXIS_FONT) + 5;
    if (flag->width > room + 5)
      flag->width = -flag->width;
    free_from = flag->x + MAX(flag->width, 0) + 4;
  }
}

void ts_chart_place_markers(TsChart *chart) {
  chart->markers = g_array_new(FALSE, FALSE, sizeof(Flag));
  g_array_set_clear_func(chart->markers, clear_flag);
  if (!chart->timeline || chart->timeline->markers->len == 0)
    return;
  GArray *markers = chart->timeline->markers;
  guint32 cursor = 0;
  for (guint column = 0, end; column < chart->n_columns; column = end) {
    end = MIN(column + 3 * tick_step(chart), chart->n_columns);
    if (event_in(chart, markers, column, end, &cursor) != TS_NONE)
      add_flag(chart, cursor);
  }
  // A marker after the last census converts to that census, on the very edge.
  cursor = ts_times_seek(ts_times_of(markers), cursor, chart->elapsed[chart->n_columns]);
  if (cursor < markers->len)
    add_flag(chart, cursor);
  name_flags(chart);
}

gboolean ts_chart_markers_cross(const TsChart *chart, TsBox box) {
  for (guint i = 0; i < chart->markers->len; i++) {
    const Flag *flag = &g_array_index(chart->markers, Flag, i);
    if (flag->name && flag->x >= box.x && flag->x <= box.x + box.width)
      return TRUE;
  }
  return FALSE;
}

static void paint_flags(const TsChart *chart, TsPainter *painter) {
  const TsTheme *theme = chart->spec.theme;
  TsBox plot = chart->plot;
  gboolean crowded = chart->markers->len * NAME_ROOM > plot.width;
  for (guint i = 0; i < chart->markers->len; i++) {
    const Flag *flag = &g_array_index(chart->markers, Flag, i);
    double rise = flag->name ? TS_ROW_HEIGHT - 3 : 0;
    double drop = flag->name || !crowded ? plot.height : MESSAGE_HEIGHT;
    ts_paint_rectangle(painter, (TsBox){flag->x, plot.y - rise, 1, rise + drop},
                       ts_colour_faded(theme->text, 0.32));
    if (flag->name)
      ts_paint_text(painter, flag->x + MIN(flag->width, 5), plot.y - TS_ROW_HEIGHT / 2.0,
                    flag->name, TS_AXIS_FONT, theme->text, TS_ALIGN_START);
  }
}

typedef guint32 (*Finder)(const TsChart *, GArray *, guint, guint, guint32 *);

// Fills the columns of `row` that hold an event, each run of them as one rectangle.
static void paint_ticks(const TsChart *chart, TsPainter *painter, GArray *events, Finder find,
                        TsBox row, TsColour colour) {
  guint32 cursor = 0;
  guint start = 0;
  for (guint column = 0, end; events->len > 0 && column < chart->n_columns; column = end) {
    end = MIN(column + tick_step(chart), chart->n_columns);
    gboolean found = find(chart, events, column, end, &cursor) != TS_NONE;
    if (found && end < chart->n_columns)
      continue;
    ts_paint_rectangle(
        painter, (TsBox){row.x + start, row.y, (found ? end : column) - start, row.height}, colour);
    start = end;
  }
}

static TsBox message_row(const TsChart *chart) {
  return (TsBox){chart->plot.x, chart->plot.y, chart->plot.width, MESSAGE_HEIGHT};
}

static void paint_pauses(const TsChart *chart, TsPainter *painter) {
  const TsTheme *theme = chart->spec.theme;
  TsBox row = {chart->pauses.x, chart->pauses.y + 3, chart->pauses.width, chart->pauses.height - 6};
  ts_paint_describe(painter, _("Garbage collections; major ones stand out"));
  paint_ticks(chart, painter, chart->timeline->pauses, pause_in, row, theme->grid);
  paint_ticks(chart, painter, major_pauses(chart->timeline), pause_in, row,
              ts_colour_mix(theme->dim_text, theme->background, 0.45));
  ts_paint_describe(painter, NULL);
  /* Translators: garbage collection, beside a strip with room for three letters. */
  ts_paint_text(painter, row.x - 22, ts_box_centre(row).y + 1, _("GC"), (TsFont){.size = 10},
                theme->dim_text, TS_ALIGN_END);
}

void ts_chart_paint_events(const TsChart *chart, TsPainter *painter) {
  const TsChartSpec *spec = &chart->spec;
  if (spec->caption) {
    g_autofree char *caption = ts_text_fit(spec->caption, CAPTION_FONT, chart->plot.width);
    ts_paint_text(painter, CAPTION_X, TS_ROW_HEIGHT / 2.0, caption, CAPTION_FONT, spec->theme->text,
                  TS_ALIGN_START);
  }
  if (!chart->timeline)
    return;
  paint_ticks(chart, painter, chart->timeline->messages, event_in, message_row(chart),
              ts_colour_faded(spec->theme->accent, 0.6));
  paint_flags(chart, painter);
  if (chart->pauses.height > 0)
    paint_pauses(chart, painter);
}

static const TsMarker *flag_at(const TsChart *chart, TsPoint point) {
  double above = chart->plot.y - point.y;
  if (above > TS_ROW_HEIGHT || above < -2 * MESSAGE_HEIGHT)
    return NULL;
  const TsMarker *named = NULL;
  for (guint i = 0; i < chart->markers->len; i++) {
    const Flag *flag = &g_array_index(chart->markers, Flag, i);
    double along = point.x - flag->x;
    if (fabs(along) <= REACH)
      return flag->marker;
    if (above > 0 && along >= MIN(flag->width, 0) && along <= MAX(flag->width, 0))
      named = flag->marker;
  }
  return named;
}

// The event in the column under `x`, or else in the nearest within reach.
static gconstpointer event_near(const TsChart *chart, GArray *events, Finder find, double x,
                                guint reach) {
  guint column = CLAMP(x - chart->plot.x, 0, chart->n_columns - 1);
  for (guint distance = 0; distance <= reach; distance++) {
    guint32 cursor = 0;
    guint32 found = find(chart, events, column - MIN(distance, column),
                         MIN(column + distance + 1, chart->n_columns), &cursor);
    if (found != TS_NONE)
      return events->data + (gsize)found * g_array_get_element_size(events);
  }
  return NULL;
}

void ts_chart_hit_events(const TsChart *chart, TsPoint point, TsChartHit *hit) {
  const TsTimeline *timeline = chart->timeline;
  if (!timeline)
    return;
  hit->marker = flag_at(chart, point);
  if (!hit->marker && ts_box_contains(ts_box_grown(message_row(chart), REACH), point))
    hit->marker = event_near(chart, timeline->messages, event_in, point.x, REACH);
  if (chart->pauses.height > 0 && ts_box_contains(chart->pauses, point)) {
    hit->pause = event_near(chart, major_pauses(timeline), pause_in, point.x, 0);
    if (!hit->pause)
      hit->pause = event_near(chart, timeline->pauses, pause_in, point.x, REACH);
  }
}
