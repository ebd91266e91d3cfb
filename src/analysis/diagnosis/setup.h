// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "analysis/shapes/series.h"
#include "core/command.h"

#define TS_DEFAULT_INTERVAL 0.1
#define TS_MIB (1024.0 * 1024)

// How a program was built and run, as far as its files tell.
typedef struct {
  const TsProfile *profile;
  const TsRun *run;
  const TsHeap *heap;     // real censuses only, or NULL
  guint version;          // 902 for GHC 9.2; 0 when unknown
  gboolean profiled;      // a profiled build
  gboolean heap_profiled; // censuses forced extra collections
  TsCommand *command;
} TsSetup;

TsSetup *ts_setup_new(const TsProfile *profile);
void ts_setup_free(TsSetup *setup);

// What follows `prefix` in the last runtime flag that starts with it, or NULL.
const char *ts_setup_flag(const TsSetup *setup, const char *prefix);

// The seconds between censuses, as asked for or else as seen.
double ts_setup_interval(const TsSetup *setup);
// Whether the heap profile may leave out thread stacks.
gboolean ts_setup_hides_stacks(const TsSetup *setup);

// The same run with other profiling flags, quoted for a shell. The flags end with NULL, and
// empty ones are skipped.
char *ts_setup_command(const TsSetup *setup, ...) G_GNUC_NULL_TERMINATED;
// The flag that asks for a census every `seconds`, to one significant digit.
char *ts_interval_flag(double seconds);

// The band with this name, such as "STACK", or TS_NONE.
guint32 ts_setup_find_band(const TsSetup *setup, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsSetup, ts_setup_free)
