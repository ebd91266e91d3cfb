// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "analysis/costs.h"
#include "render/chart.h"

typedef struct {
  const TsCosts *costs;
  TsCost weight;
  guint32 root;         // the node zoomed to
  const guint8 *marked; // a node mask, or NULL
  const TsTheme *theme;
} TsFlameSpec;

// A flame graph laid out at one width, with its root at the top, under the nearest callers to zoom
// back out by. Callees are ordered by weight.
typedef struct TsFlame TsFlame;

TsFlame *ts_flame_new(const TsFlameSpec *spec, double width);
void ts_flame_free(TsFlame *flame);

double ts_flame_height(const TsFlame *flame);
guint32 ts_flame_hit(const TsFlame *flame, double x, double y); // a node, or TS_NONE
gboolean ts_flame_box(const TsFlame *flame, guint32 node, TsBox *box);
// Draws the rows that meet the clip.
void ts_flame_draw(const TsFlame *flame, cairo_t *cr);
// Paints the rows from `top` to `bottom`.
void ts_flame_paint(const TsFlame *flame, TsPainter *painter, double top, double bottom);
// One sentence on what the widths stand for.
const char *ts_flame_caption(TsCost weight);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsFlame, ts_flame_free)
