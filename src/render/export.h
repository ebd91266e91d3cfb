// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "analysis/comparison.h"
#include "render/flame.h"

typedef enum {
  TS_EXPORT_SVG,
  TS_EXPORT_PDF,
  TS_EXPORT_PNG,
  TS_EXPORT_HTML,
  TS_EXPORT_MARKDOWN,
  TS_EXPORT_CSV,
  TS_EXPORT_FOLDED,
  TS_N_EXPORT_FORMATS,
} TsExportFormat;

const char *ts_export_extension(TsExportFormat format); // "svg"
gboolean ts_export_format_for_path(const char *path, TsExportFormat *format, GError **error);

#define TS_FIGURE_WIDTH 1200
#define TS_FIGURE_HEIGHT 675

// What to export. It borrows its pointers.
typedef struct {
  const TsDiagnosis *diagnosis; // of the run, or of "after"
  const TsTheme *theme;
  const char *title; // NULL for the default
  int width, height;
  gboolean findings;
  gboolean report;                // a PDF holds the full report, as HTML and Markdown always do
  TsChartSpec chart;              // `slice` is NULL for a run without a heap
  TsFlameSpec flame;              // `costs` is NULL for a run without a tree
  gboolean show_flame;            // the figure is the flame graph; so it is when there is no chart
  const TsComparison *comparison; // or NULL
  TsChartSpec before;             // with `comparison`
} TsExport;

// Writes atomically, and never over a file of either run.
gboolean ts_export_write(const TsExport *export, const char *path, GError **error);
// The figure as an image, for a preview or the clipboard.
cairo_surface_t *ts_export_image(const TsExport *export, double scale);
// Loads the fonts, which a caller can do on a spare thread while files are read.
void ts_export_prepare(void);
