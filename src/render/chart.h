// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "analysis/finding.h"
#include "analysis/selection.h"
#include "core/note.h"
#include "render/painter.h"

// The margins beside the plot. They are fixed, so that it keeps still under zoom and lines up with
// whatever is above or below it.
#define TS_PLOT_LEFT 68
#define TS_PLOT_RIGHT 14

// All that a chart shows. It borrows its pointers, and those marked "or NULL" are optional.
typedef struct {
  const TsSlice *slice;
  const TsPalette *palette;
  const TsTheme *theme;
  double from, to;              // the visible time, on the slice's clock
  double top;                   // bytes that the y axis must reach, to share it; 0 to fit
  const TsHighlight *highlight; // or NULL
  const GPtrArray *findings;    // TsFinding, or NULL
  const GPtrArray *notes;       // TsNote, or NULL
  gboolean show_gauges;         // live, blocks and heap size as lines
  const char *caption;          // "Before", or NULL
  const TsSlice *overlay;       // another run, whose total is drawn as a line, or NULL
  gboolean relative_time;       // the x axis reads as a share of the run
  gboolean omit_time_title;     // the caller prints it, once for several charts
  double divergence;            // where two runs stop looking alike, or NAN
} TsChartSpec;

// The time that "fit" shows.
void ts_chart_extent(const TsSlice *slice, double *from, double *to);
char *ts_chart_time_title(const TsChartSpec *spec);
// The most bytes that the chart has to draw.
double ts_chart_highest(const TsChartSpec *spec);
// A gauge is left out without readings, on a clock that they cannot be placed on, when it is the
// band itself, in share mode and beside an overlay (which is drawn in the theme's text colour).
gboolean ts_chart_shows_gauge(const TsChartSpec *spec, TsGauge gauge);

typedef struct {
  guint32 census;         // the nearest, or TS_NONE outside the plot
  guint32 layer;          // TS_NONE above the stack
  guint32 note;           // the callout under the pointer, or TS_NONE
  guint32 finding;        // likewise
  const TsMarker *marker; // a marker or message there, or NULL
  const TsPause *pause;   // a collection in the strip, or NULL
} TsChartHit;

// A chart laid out at one size: plot, axes, names, range, markers, pauses, findings and notes. The
// legend is not part of it.
typedef struct TsChart TsChart;

TsChart *ts_chart_new(const TsChartSpec *spec, double width, double height);
void ts_chart_free(TsChart *chart);

TsBox ts_chart_plot(const TsChart *chart);
double ts_chart_x(const TsChart *chart, double time);
double ts_chart_time(const TsChart *chart, double x);
TsChartHit ts_chart_hit(const TsChart *chart, double x, double y);
// Where a note's callout is from its anchor, in the terms of TsNote's dx and dy.
void ts_chart_note_offset(const TsChart *chart, guint32 note, double *dx, double *dy);
// FALSE for a note that is out of view or found no room.
gboolean ts_chart_note_box(const TsChart *chart, guint32 note, TsBox *box);
// Whether a note in view is cut short or left out for want of room.
gboolean ts_chart_abridges_note(const TsChart *chart, guint32 note);
// The letters that stand for such a note: "A" for the first.
TsText ts_note_tag(guint32 note);

// Draws for a screen with `scale` device pixels to the unit.
void ts_chart_draw(const TsChart *chart, cairo_t *cr, int scale);
void ts_chart_paint(const TsChart *chart, TsPainter *painter);
// The height that a layer takes up in each pixel column of the plot, to light it on hover.
// Both ends are equal in a column without data.
void ts_chart_layer_extent(const TsChart *chart, guint32 layer, guint column, double *top,
                           double *bottom);
// The y of a layer's upper edge at a census.
double ts_chart_layer_y(const TsChart *chart, guint32 census, guint32 layer);

// The whole run's total, small, with the visible part marked. Its x is linear in the extent.
void ts_overview_draw(const TsChartSpec *spec, cairo_t *cr, TsBox box);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsChart, ts_chart_free)
