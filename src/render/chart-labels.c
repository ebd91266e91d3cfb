// SPDX-License-Identifier: BSD-3-Clause

#include "render/chart-private.h"

#include <math.h>

#define LABEL_FONT ((TsFont){.size = 12})
#define LABEL_HEIGHT 15
#define MAX_LABEL_WIDTH 280
#define CELL 8 // columns that are looked at as one

typedef struct {
  char *text;
  TsBox box;
  TsColour colour;
} Label;

// The heights that a layer covers all across some columns.
typedef struct {
  double top, bottom;
} Room;

static void clear_label(gpointer data) {
  g_free(((Label *)data)->text);
}

static Room shared_room(Room a, Room b) {
  return (Room){MAX(a.top, b.top), MIN(a.bottom, b.bottom)};
}

// FALSE when the layer is nowhere thick enough.
static gboolean measure_cells(const TsChart *chart, guint32 layer, Room *cells, guint count) {
  gboolean any = FALSE;
  for (guint cell = 0; cell < count; cell++) {
    Room room = {-INFINITY, INFINITY}, column;
    for (guint i = 0; i < CELL && room.bottom - room.top >= LABEL_HEIGHT; i++) {
      ts_chart_layer_extent(chart, layer, cell * CELL + i, &column.top, &column.bottom);
      room = shared_room(room, column);
    }
    cells[cell] = room;
    any |= room.bottom - room.top >= LABEL_HEIGHT;
  }
  return any;
}

static gboolean crosses_a_line(const TsChart *chart, TsBox box) {
  double left = (box.x - chart->plot.x) / chart->plot.width,
         right = left + box.width / chart->plot.width;
  for (guint i = 1; i < chart->n_curves; i++) {
    const TsTrace *trace = chart->curves[i].trace;
    double top = INFINITY, bottom = -INFINITY;
    guint first = ts_times_search(trace->x, trace->count, left);
    for (guint point = first - (first > 0); point < trace->count; point++) {
      double y = ts_chart_y(chart, trace->values[point]);
      top = MIN(top, y);
      bottom = MAX(bottom, y);
      if (trace->x[point] > right)
        break;
    }
    if (top < box.y + box.height && bottom > box.y)
      return TRUE;
  }
  return FALSE;
}

static double centre_of_mass(const Room *cells, guint count) {
  double mass = 0, moment = 0;
  for (guint cell = 0; cell < count; cell++) {
    double height = MAX(cells[cell].bottom - cells[cell].top, 0);
    mass += height;
    moment += height * (cell + 0.5);
  }
  return moment / mass;
}

static gboolean crosses_a_rule(const TsChart *chart, TsBox box) {
  const TsQuery *query = chart->spec.slice->query;
  double times[] = {query->from, query->to, chart->spec.divergence};
  for (guint i = 0; i < G_N_ELEMENTS(times); i++)
    if (ts_box_contains(box, (TsPoint){ts_chart_x(chart, times[i]), box.y}))
      return TRUE;
  return ts_chart_markers_cross(chart, box);
}

// Finds the roomiest place for a label, leaning to the middle of its band.
static gboolean find_place(const TsChart *chart, const Room *cells, guint count, TsBox *box) {
  guint span = ceil(box->width / CELL) + 2;
  double best = 0, centre = centre_of_mass(cells, count);
  for (guint start = 0; start + span <= count; start++) {
    Room room = cells[start];
    for (guint i = 1; i < span && room.bottom - room.top >= LABEL_HEIGHT; i++)
      room = shared_room(room, cells[start + i]);
    double middle = start + span / 2.0, height = room.bottom - room.top;
    double score = height * (1 - 0.9 * fabs(middle - centre) / count);
    TsBox place = {round(chart->plot.x + middle * CELL - box->width / 2),
                   (room.top + room.bottom - LABEL_HEIGHT) / 2, box->width, LABEL_HEIGHT};
    if (height >= LABEL_HEIGHT && score > best && crosses_a_rule(chart, ts_box_grown(place, 8)))
      score /= 2;
    if (height >= LABEL_HEIGHT && score > best &&
        !ts_chart_remarks_cover(chart, ts_box_grown(place, 4)) && !crosses_a_line(chart, place)) {
      best = score;
      *box = place;
    }
  }
  return best > 0;
}

// A layer that the highlight splits is named on its dimmed part's terms.
static TsColour label_colour(const TsChart *chart, guint32 index) {
  const TsChartSpec *spec = &chart->spec;
  const TsLayer *layer = &spec->slice->layers[index];
  if (!ts_chart_layer_is_lit(chart, index))
    return spec->theme->dim_text;
  if (spec->highlight && spec->highlight->figures.byte_seconds < layer->figures.byte_seconds / 2)
    return spec->theme->text;
  return ts_colour_ink(ts_palette_colour(spec->palette, spec->theme, layer));
}

void ts_chart_place_labels(TsChart *chart) {
  const TsSlice *slice = chart->spec.slice;
  chart->labels = g_array_new(FALSE, FALSE, sizeof(Label));
  g_array_set_clear_func(chart->labels, clear_label);
  guint count = chart->n_columns / CELL;
  g_autofree Room *cells = g_new0(Room, count);
  for (guint32 layer = 0; layer < slice->n_layers; layer++) {
    if (!measure_cells(chart, layer, cells, count))
      continue;
    Label label = {.text = ts_text_fit(slice->layers[layer].name, LABEL_FONT, MAX_LABEL_WIDTH),
                   .colour = label_colour(chart, layer)};
    label.box.width = ts_text_measure(label.text, LABEL_FONT);
    if (find_place(chart, cells, count, &label.box))
      g_array_append_val(chart->labels, label);
    else
      clear_label(&label);
  }
}

void ts_chart_paint_labels(const TsChart *chart, TsPainter *painter) {
  for (guint i = 0; i < chart->labels->len; i++) {
    const Label *label = &g_array_index(chart->labels, Label, i);
    TsPoint centre = ts_box_centre(label->box);
    ts_paint_text(painter, centre.x, centre.y, label->text, LABEL_FONT, label->colour,
                  TS_ALIGN_CENTRE);
  }
}
