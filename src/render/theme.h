// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "analysis/slice.h"
#include "core/units.h"

typedef struct {
  double red, green, blue, alpha;
} TsColour;

typedef struct {
  gboolean dark;
  TsColour background, text, dim_text, grid, accent, other;
} TsTheme;

const TsTheme *ts_theme(gboolean dark);
#define TS_N_COLOURS 16
// The colour at one place in the sequence of band colours.
TsColour ts_theme_colour(const TsTheme *theme, guint index);

// From `from` at 0 to `to` at 1.
TsColour ts_colour_mix(TsColour from, TsColour to, double amount);
TsColour ts_colour_faded(TsColour colour, double alpha);
// A band's colour while others are highlighted.
TsColour ts_theme_dimmed(const TsTheme *theme, TsColour colour);
// Black or white, whichever reads better on `fill`.
TsColour ts_colour_ink(TsColour fill);
// How far apart two colours are in Oklab, for the reader who tells them apart worst: one with full
// colour vision, protanopia, deuteranopia or tritanopia.
double ts_colour_distance(TsColour a, TsColour b);
// Neighbouring bands get colours at least this far apart.
#define TS_DISTINCT_COLOURS 0.08
TsText ts_colour_hex(TsColour colour); // "#3f72af"

TsColour ts_gauge_colour(const TsTheme *theme, TsGauge gauge);
const char *ts_gauge_title(TsGauge gauge);

// Remembers the colour of each band by its key, through zooming, filtering and comparing.
typedef struct TsPalette TsPalette;

TsPalette *ts_palette_new(void);
TsPalette *ts_palette_copy(const TsPalette *palette);
void ts_palette_free(TsPalette *palette);
// Gives colours to the layers that have none. `second` is the other run's slice, or NULL.
void ts_palette_assign(TsPalette *palette, const TsSlice *slice, const TsSlice *second);
TsColour ts_palette_colour(const TsPalette *palette, const TsTheme *theme, const TsLayer *layer);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsPalette, ts_palette_free)
