// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "analysis/closure-kind.h"
#include "analysis/figures.h"
#include "core/run.h"

// A band, as far as all of the run's files explain it. Unknown strings are NULL.
typedef struct {
  const char *name;    // never NULL: the innermost cost centre, or the best name known
  const char *context; // what follows it, dimmed: callers, or an info table's place
  const char *key;     // never NULL: what the band is, in terms that survive a rebuild
  const char *module, *package, *source, *type, *closure_kind;
  const char *bare_name; // for -hr, a name that all the bands of one set share; else NULL
  guint32 identity;      // the first band of a renumbered retainer set; else the band itself
  TsClosureKind kind;
  // The module. When that is unknown, the nearest thing to it: the module of the CAF that the stack
  // starts from, or the namespace shared by the stacks that a cut label could stand for.
  const char *home;
  const char *note;         // see ts_profile_band_note
  gboolean context_is_path; // the context lists callers, innermost first
  gboolean stack_is_known;  // the path to `owner` is the band's whole stack
  guint32 owner;            // the tree node whose live bytes these are, or TS_NONE
  const guint32 *nodes;     // every node that the band links to
  guint32 n_nodes;
} TsBandInfo;

// The name that a band shares with its like.
static inline const char *ts_band_info_family(const TsBandInfo *info) {
  return info->bare_name ? info->bare_name : info->name;
}

// A run with its files joined. Immutable, and shared between threads.
typedef struct {
  TsRun *run;
  // The run's censuses. Without any, one gauge of its timeline as one band. Else NULL.
  TsHeap *heap;
  gboolean heap_is_live_gauge; // the heap is `gauge`, and not censuses
  TsGauge gauge;               // live data, unless only blocks or heap size were measured
  // The run's tree, plus a row for each stack that holds live bytes and that the report left out.
  // Node numbers can therefore differ from run->tree's. NULL when it has no nodes.
  TsTree *tree;
  gboolean has_live_bytes;  // every band has an owner
  gboolean sets_renumbered; // one retainer set is split over several bands
  // For each node of the timeline's sample tree, its node here or TS_NONE. NULL without samples.
  guint32 *sample_nodes;
  TsBandInfo *bands;     // one for each band of `heap`
  TsFigures *figures;    // of each band, over the whole run on the default clock
  TsFigures total;       // likewise
  const char *link_note; // why bands lead to no cost centres, or only to a module; else NULL
  GPtrArray *warnings;   // the run's, then those of joining

  TsStrings *strings; // what `bands` points into
  GPtrArray *links;   // likewise: GArray of guint32
} TsProfile;

TsProfile *ts_profile_new(TsRun *run);
TsProfile *ts_profile_ref(TsProfile *profile);
void ts_profile_unref(TsProfile *profile);

// Name and context together.
char *ts_profile_band_full_name(const TsProfile *profile, guint32 band);
// Cost-centre names, outermost first and without the root, or NULL. The array owns the strings.
GPtrArray *ts_profile_band_stack(const TsProfile *profile, guint32 band);
// Why this band has no name or no row in the tree, or NULL.
const char *ts_profile_band_note(const TsProfile *profile, guint32 band);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsProfile, ts_profile_unref)
