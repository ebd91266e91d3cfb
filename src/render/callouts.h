// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "render/painter.h"

#define TS_MAX_CALLOUTS 40 // more could not be told apart

typedef struct {
  TsPoint anchor;
  TsPoint offset; // where its centre should be from the anchor; 0, 0 for anywhere near
  TsBox box;      // its size is given, and its position found
  gboolean placed;
} TsCallout;

// Places callouts inside `area`, clear of one another. They prefer to stay
// above `skyline`, the top of the data in each column of the area. FALSE when one found no room.
gboolean ts_callouts_place(TsCallout *const *callouts, guint count, TsBox area,
                           const float *skyline);
// The point of its box that its leader leaves from.
TsPoint ts_callout_foot(const TsCallout *callout);
// Whether its box, leader or anchor is in `box`.
gboolean ts_callout_touches(const TsCallout *callout, TsBox box);
