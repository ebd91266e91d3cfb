// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "model/scene.h"

// The columns of the band table, in the order of its template.
typedef enum {
  TS_BAND_NAME,
  TS_BAND_SHAPE,
  TS_BAND_PEAK,
  TS_BAND_MEAN,
  TS_BAND_SHARE,
  TS_BAND_GROWTH,
  TS_BAND_FIT,
  TS_BAND_NET,
  TS_BAND_PEAK_BEFORE,
  TS_BAND_PEAK_CHANGE,
  TS_BAND_STATUS,
  TS_N_BAND_COLUMNS,
} TsBandColumn;

typedef struct {
  TsSide side; // the baseline for a band that is gone
  guint32 group;
  const TsBandChange *change; // NULL outside a comparison
} TsBandRow;

// The groups of a scene that its search matches, in order.
typedef struct {
  TsScene *scene;
  TsBandRow *rows;
  guint32 n_rows;
  gboolean has_changes;
  guint8 *sparklines[TS_N_SIDES];
} TsBandRows;

// Names ascend and figures descend, unless `reversed`.
TsBandRows *ts_band_rows_new(TsScene *scene, TsBandColumn sorted_by, gboolean reversed);
void ts_band_rows_free(TsBandRows *rows);

const TsGroup *ts_band_rows_group(const TsBandRows *rows, const TsBandRow *row);
double ts_band_rows_value(const TsBandRows *rows, const TsBandRow *row, TsBandColumn column);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsBandRows, ts_band_rows_free)
