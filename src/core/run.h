// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "core/native.h"
#include "core/statistics.h"
#include "core/timeline.h"

typedef struct {
  const char *path;   // in the file system's encoding; NULL for pasted text and standard input
  const char *name;   // to show
  const char *format; // "hp", "prof", "prof-json", "eventlog", "rts-stats", "os-time" and so on
} TsRunFile;

typedef struct {
  guint32 id;
  // The set's stacks, NULL-terminated. Each is "Module.inner,Module.outer", and "" is MAIN.
  const char **stacks;
} TsRetainerSet;

// Everything known about one run of a program. A reader fills one for its file, the loader merges
// those, and from then on it is immutable. Any part can be missing (NULL, empty or not `present`).
typedef struct {
  GPtrArray *pools; // TsStrings that the strings below live in
  GArray *files;    // TsRunFile
  const char *program;
  const char *command;       // "prog arg… +RTS flag…", as far as it is known
  gboolean command_as_typed; // it may have a wrapper, and lacks GHCRTS and -with-rtsopts
  const char *date;          // as GHC prints it
  const char *ghc_version;   // "9.0.2"
  gboolean profiled;         // known to be a profiled build
  guint capabilities;        // 0 when unknown
  guint64 nursery_bytes;     // for each capability; 0 when unknown
  gboolean mixed;            // the files come from different runs, so stack numbers do not join

  TsHeap *heap;
  TsTree *tree; // the .prof, or else the eventlog's time samples, or else the native profile
  TsTimeline *timeline;
  GArray *retainer_sets; // TsRetainerSet
  GArray *symbols;       // TsSymbol, largest first
  TsRtsStats rts;
  TsOsStats os;
  GPtrArray *warnings; // whole sentences
} TsRun;

TsRun *ts_run_new(void);
TsRun *ts_run_ref(TsRun *run);
void ts_run_unref(TsRun *run);

// For readers and the loader.
const char *ts_run_intern(TsRun *run, const char *text, gssize length);
void ts_run_warn(TsRun *run, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Whether times on one clock can be placed on the other, by the censuses that have both.
gboolean ts_run_can_convert(const TsRun *run, TsClock from, TsClock to);
// Interpolates between those censuses, and holds at the last one. NAN when it cannot convert.
double ts_run_convert_time(const TsRun *run, TsClock from, TsClock to, double time);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsRun, ts_run_unref)
