// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "render/export.h"

// A figure is laid out at a size that suits its text, and scaled to the size asked for.
typedef struct {
  double width, height; // of the layout
  double scale;
} TsFigureSize;

TsFigureSize ts_figure_size(const TsExport *export, gboolean in_report);

// In a report the title, the findings and the notes are the report's to print, not the figure's.

// As an <svg> element.
void ts_figure_append_svg(const TsExport *export, GString *svg, gboolean in_report);
// With its top left at the origin, at the size asked for. `pixels` is as in TsPainter.
void ts_figure_draw(const TsExport *export, cairo_t *cr, double pixels, gboolean in_report);
