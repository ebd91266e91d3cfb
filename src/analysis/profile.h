// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "core/run.h"

// What one series of bytes did over a span of censuses.
typedef struct {
  guint64 peak;
  double peak_time;
  double byte_seconds;
  double mean;         // over time
  double share;        // percent of the whole heap in the span
  double growth;       // bytes a second, by least squares
  double fit;          // r² of that line
  double variation;    // standard deviation
  guint64 first, last; // at the span's ends
} TsFigures;

// A band, as far as all of the run's files explain it. Unknown strings are NULL.
typedef struct {
  const char *name;    // never NULL: the innermost cost centre, or the best name known
  const char *context; // what follows it, dimmed: callers, or an info table's place
  const char *key;     // never NULL: what the band is, in terms that survive a rebuild
  const char *module, *package, *source, *type, *closure_kind;
  guint32 owner;        // the tree node whose live bytes these are, or TS_NONE
  const guint32 *nodes; // every node that the band links to
  guint32 n_nodes;
} TsBandInfo;

// A run with its files joined. Immutable, and shared between threads.
typedef struct {
  TsRun *run;
  // The run's censuses. Without any, the live readings of its timeline as one band. Else NULL.
  TsHeap *heap;
  gboolean heap_is_live_gauge;
  TsTree *tree;          // the run's, or one made from band labels; NULL when it has no nodes
  TsBandInfo *bands;     // one for each band of `heap`
  TsFigures *figures;    // of each band, over the whole run on the default clock
  TsFigures total;       // likewise
  const char *link_note; // why bands lead to no cost centres, or only to a module; else NULL
  GPtrArray *warnings;   // the run's, then those of joining
} TsProfile;

TsProfile *ts_profile_new(TsRun *run);
TsProfile *ts_profile_ref(TsProfile *profile);
void ts_profile_unref(TsProfile *profile);

// Name and context together.
char *ts_profile_band_full_name(const TsProfile *profile, guint32 band);
// Cost-centre names, outermost first, or NULL. The strings belong to the profile.
GPtrArray *ts_profile_band_stack(const TsProfile *profile, guint32 band);
// Why this band has no name or no row in the tree, or NULL.
const char *ts_profile_band_note(const TsProfile *profile, guint32 band);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsProfile, ts_profile_unref)
