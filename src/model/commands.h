// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "model/view-state.h"

// What the user can do with the selection, from a menu, a shortcut or a double click.

gboolean ts_can_open_choice(TsViewState *state);
// Opens a group into its members, or focuses the chart on a row of the tree.
void ts_open_choice(TsViewState *state);
gboolean ts_can_hide_choice(TsViewState *state);
void ts_hide_choice(TsViewState *state);
// Keeps the first `depth` steps of the drill-down.
void ts_go_back_to(TsViewState *state, guint depth);

// Zooms to a shape and selects its bands. `index` is its place in the list on show.
void ts_show_finding(TsViewState *state, const TsFinding *finding, guint32 index);
void ts_add_finding_as_note(TsViewState *state, const TsFinding *finding);

// An empty note on the range, or else on the selected band at the pinned moment or its peak.
TsNote *ts_draft_note(TsViewState *state);
