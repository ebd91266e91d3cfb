// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "render/chart.h"

#include <gtk/gtk.h>

// Pango markup for what is under the pointer, or NULL when there is nothing to say.
// `rival` is the chart of the other run in a comparison, or NULL.
char *ts_hover_card_markup(const TsChartSpec *spec, const TsChartSpec *rival,
                           const TsChartHit *hit);

PangoLayout *ts_hover_card_layout(GtkWidget *widget, const char *markup);
// Draws the card beside a point, inside `bounds`. It is drawn rather than made of widgets so that
// moving the pointer never lays the window out again.
void ts_hover_card_snapshot(GtkSnapshot *snapshot, PangoLayout *layout, const TsTheme *theme,
                            TsBox bounds, double x, double y);

// Appends `format` with its arguments escaped.
void ts_markup_append(GString *markup, const char *format, ...) G_GNUC_PRINTF(2, 3);
// At most `length` characters, with the middle left out.
char *ts_shorten(const char *text, glong length);
