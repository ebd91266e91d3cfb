// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "render/blocks.h"
#include "render/painter.h"

// Blocks typeset at one width, as strips that can be shared out among columns or pages.
typedef struct TsFlow TsFlow;

// How much a break before a strip would disturb.
typedef enum {
  TS_BREAK_LINE,    // within a paragraph, or after a heading
  TS_BREAK_BLOCK,   // between paragraphs or rows
  TS_BREAK_SECTION, // before a heading or an item
} TsBreak;

#define TS_FLOW_ALL_LINES 400

// Each text keeps to `max_lines`. At 0 it has one line, which a row shares with its remark.
TsFlow *ts_flow_new(const GPtrArray *blocks, const TsTheme *theme, double width, guint max_lines);
void ts_flow_free(TsFlow *flow);

guint ts_flow_length(const TsFlow *flow);
double ts_flow_height(const TsFlow *flow, guint first, guint end);
TsBreak ts_flow_break(const TsFlow *flow, guint strip); // before a strip, or at the end
// The end of the strips from `first` on that go into `height`, at a break as good as `wanted` if
// there is one. It takes at least one strip.
guint ts_flow_fit(const TsFlow *flow, guint first, double height, TsBreak wanted);
void ts_flow_paint(const TsFlow *flow, TsPainter *painter, guint first, guint end, TsPoint origin);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsFlow, ts_flow_free)
