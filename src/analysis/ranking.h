// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <glib.h>

typedef struct {
  double score, tie_break;
  guint32 id;
} TsRanked;

// Puts the highest score first, then the highest tie-break, then the lowest id.
void ts_rank(TsRanked *entries, gsize count);
// The place of each name in reading order. Names that read alike share a place.
guint32 *ts_rank_names(const char *const *names, guint32 count);
