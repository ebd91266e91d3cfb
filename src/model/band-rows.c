// SPDX-License-Identifier: BSD-3-Clause

#include "model/band-rows.h"

#include <math.h>

typedef struct {
  const TsBandRows *rows;
  TsBandColumn column;
  int direction;
} Order;

const TsGroup *ts_band_rows_group(const TsBandRows *rows, const TsBandRow *row) {
  return &rows->scene->sides[row->side].slice->groups[row->group];
}

double ts_band_rows_value(const TsBandRows *rows, const TsBandRow *row, TsBandColumn column) {
  static const TsFigures absent = {0};
  const TsFigures *figures =
      row->side == TS_SIDE_RUN ? &ts_band_rows_group(rows, row)->figures : &absent;
  switch (column) {
  case TS_BAND_PEAK:
    return figures->peak;
  case TS_BAND_MEAN:
    return figures->mean;
  case TS_BAND_SHARE:
    return figures->share;
  case TS_BAND_GROWTH:
    return figures->growth;
  case TS_BAND_FIT:
    return figures->fit;
  case TS_BAND_NET:
    return (double)figures->last - (double)figures->first;
  case TS_BAND_PEAK_BEFORE:
    return row->change ? row->change->before_peak : 0;
  case TS_BAND_PEAK_CHANGE:
    return row->change ? ts_band_change_bytes(row->change) : 0;
  case TS_BAND_STATUS:
    return row->change ? row->change->status : TS_BAND_KEPT;
  default:
    return figures->variation;
  }
}

static int compare_rows(gconstpointer a, gconstpointer b, gpointer data) {
  const Order *order = data;
  if (order->column == TS_BAND_NAME)
    return order->direction * g_ascii_strcasecmp(ts_band_rows_group(order->rows, a)->name,
                                                 ts_band_rows_group(order->rows, b)->name);
  double first = ts_band_rows_value(order->rows, a, order->column);
  double second = ts_band_rows_value(order->rows, b, order->column);
  if (order->column == TS_BAND_PEAK_CHANGE) {
    first = fabs(first);
    second = fabs(second);
  }
  return order->direction * ((first < second) - (first > second));
}

static void add_row(TsBandRows *rows, TsBandRow row) {
  const TsMatches *matches = rows->scene->matches;
  if (!matches || (row.side == TS_SIDE_RUN && matches->groups[row.group]))
    rows->rows[rows->n_rows++] = row;
}

// Every group of the main run, and those of the baseline that are gone.
static void add_groups(TsBandRows *rows, TsSide side) {
  const TsSlice *slice = rows->scene->sides[side].slice;
  const TsComparison *comparison = rows->scene->comparison;
  const guint32 *changes = NULL;
  if (rows->has_changes)
    changes = side == TS_SIDE_RUN ? comparison->after_change : comparison->before_change;
  if (!slice || (side == TS_SIDE_BASELINE && !changes))
    return;
  rows->sparklines[side] = ts_slice_sparklines(slice);
  rows->rows = g_renew(TsBandRow, rows->rows, rows->n_rows + slice->n_groups);
  for (guint32 group = 0; group < slice->n_groups; group++) {
    TsBandRow row = {side, group, NULL};
    if (changes && changes[group] != TS_NONE)
      row.change = &g_array_index(comparison->bands, TsBandChange, changes[group]);
    if (side == TS_SIDE_RUN || (row.change && row.change->status == TS_BAND_GONE))
      add_row(rows, row);
  }
}

TsBandRows *ts_band_rows_new(TsScene *scene, TsBandColumn sorted_by, gboolean reversed) {
  TsBandRows *rows = g_new0(TsBandRows, 1);
  rows->scene = ts_scene_ref(scene);
  rows->has_changes = scene->comparison && scene->comparison->after_change;
  for (TsSide side = 0; side < TS_N_SIDES; side++)
    add_groups(rows, side);
  Order order = {rows, sorted_by, reversed ? -1 : 1};
  g_qsort_with_data(rows->rows, rows->n_rows, sizeof(TsBandRow), compare_rows, &order);
  return rows;
}

void ts_band_rows_free(TsBandRows *rows) {
  ts_scene_unref(rows->scene);
  g_free(rows->rows);
  for (TsSide side = 0; side < TS_N_SIDES; side++)
    g_free(rows->sparklines[side]);
  g_free(rows);
}
