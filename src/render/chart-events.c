// SPDX-License-Identifier: BSD-3-Clause

#include "render/chart-private.h"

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

static TsBox message_row(const TsChart *chart) {
  return (TsBox){chart->plot.x, chart->plot.y, chart->plot.width, MESSAGE_HEIGHT};
}

// Fills the columns that hold a message, each run of them as one rectangle.
static void paint_messages(const TsChart *chart, TsPainter *painter) {
  GArray *messages = chart->timeline->messages;
  TsBox row = message_row(chart);
  guint32 cursor = 0;
  guint start = 0;
  for (guint column = 0, end; messages->len > 0 && column < chart->n_columns; column = end) {
    end = MIN(column + tick_step(chart), chart->n_columns);
    gboolean found = event_in(chart, messages, column, end, &cursor) != TS_NONE;
    if (found && end < chart->n_columns)
      continue;
    ts_paint_rectangle(painter,
                       (TsBox){row.x + start, row.y, (found ? end : column) - start, row.height},
                       ts_colour_faded(chart->spec.theme->accent, 0.6));
    start = end;
  }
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
  paint_messages(chart, painter);
  paint_flags(chart, painter);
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

// The message in the column under `x`, or else in the nearest within reach.
static const TsMarker *message_near(const TsChart *chart, double x) {
  GArray *messages = chart->timeline->messages;
  guint column = CLAMP(x - chart->plot.x, 0, chart->n_columns - 1);
  for (guint distance = 0; distance <= REACH; distance++) {
    guint32 cursor = 0;
    guint32 found = event_in(chart, messages, column - MIN(distance, column),
                             MIN(column + distance + 1, chart->n_columns), &cursor);
    if (found != TS_NONE)
      return &g_array_index(messages, TsMarker, found);
  }
  return NULL;
}

const TsMarker *ts_chart_marker_at(const TsChart *chart, TsPoint point) {
  if (!chart->timeline)
    return NULL;
  const TsMarker *marker = flag_at(chart, point);
  if (!marker && ts_box_contains(ts_box_grown(message_row(chart), REACH), point))
    return message_near(chart, point.x);
  return marker;
}
