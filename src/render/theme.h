// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "analysis/slice.h"

typedef struct {
  double red, green, blue, alpha;
} TsColour;

typedef struct {
  gboolean dark;
  TsColour background, text, dim_text, grid, accent, other;
} TsTheme;

const TsTheme *ts_theme(gboolean dark);
// The colour at one place in the sequence of band colours.
TsColour ts_theme_colour(const TsTheme *theme, guint index);

// Remembers the colour of each band by its key, through zooming, filtering and comparing.
typedef struct TsPalette TsPalette;

TsPalette *ts_palette_new(void);
TsPalette *ts_palette_copy(const TsPalette *palette);
void ts_palette_free(TsPalette *palette);
// Gives colours to the layers that have none. `second` is the other run's slice, or NULL.
void ts_palette_assign(TsPalette *palette, const TsSlice *slice, const TsSlice *second);
TsColour ts_palette_colour(const TsPalette *palette, const TsTheme *theme, const TsLayer *layer);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsPalette, ts_palette_free)
