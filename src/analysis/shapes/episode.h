// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "analysis/shapes/shape.h"

typedef struct {
  guint32 band, identity;
  double bytes;
} TsCulprit;

// One thing that happened to the heap, however many series show it.
typedef struct {
  TsShapeKind kind;
  guint32 first, last; // censuses
  guint32 high_census;
  double high, low; // bytes
  guint teeth;      // of a sawtooth, or of the one above a growth
  GArray *culprits; // TsCulprit, largest share first; never empty
} TsEpisode;

// The episodes of a profile, most important first. A load comes last, if it dwarfs the rest.
GPtrArray *ts_find_episodes(const TsProfile *profile);
