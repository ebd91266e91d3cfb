// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "analysis/slice.h"

// What a pattern matches. Immutable, and shared between threads.
typedef struct {
  guint8 *bands; // masks; NULL when the profile has no heap or no tree
  guint8 *nodes;
  guint8 *groups; // the slice's groups that match or hold a matching band
  guint32 n_groups, n_nodes;
} TsMatches;

// Ignores case. `slice` can be NULL. A bad regular expression gives an error that says why.
TsMatches *ts_matches_new(const TsProfile *profile, const TsSlice *slice, const char *pattern,
                          gboolean is_regex, GError **error);
TsMatches *ts_matches_ref(TsMatches *matches);
void ts_matches_unref(TsMatches *matches);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsMatches, ts_matches_unref)
