// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "model/view-state.h"
#include "render/flame.h"

// Turns the view state into what the renderer draws, and moves the visible time.

// The colours of the current scene, shared by all views of one state.
const TsPalette *ts_viewport_palette(TsViewState *state);
// Borrows from the state's current scene and notes. `slice` is NULL when the side has no chart.
TsChartSpec ts_viewport_chart_spec(TsViewState *state, TsSide side, const TsTheme *theme);

// Likewise. `costs` is NULL when the main run has no tree, or no costs in it.
TsFlameSpec ts_viewport_flame_spec(TsViewState *state, const TsTheme *theme);

// These are on the main run's axis, and always finite.
TsInterval ts_viewport_extent(TsViewState *state);
TsInterval ts_viewport_visible(TsViewState *state);

// A factor above 1 zooms in. NAN as `about` is the pinned moment if it is in view, else the middle.
void ts_viewport_zoom(TsViewState *state, double factor, double about);
// Shows this much time from `from`, as far as the run reaches.
void ts_viewport_show(TsViewState *state, double from, double length);
