// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "core/run.h"
#include "formats/text-pattern.h"

// The rows of +RTS -S, one for each collection.
typedef struct {
  gint64 allocated, copied, live, generation;
  double elapsed;                  // of this collection
  double total_cpu, total_elapsed; // of the run, when it ended
} TsCollection;

gboolean ts_collection_parse(TsLine line, TsCollection *collection);

// Stores the timeline of an array of TsCollection. `n_generations` is 0 when no summary gave it.
void ts_gc_log_store(const GArray *collections, guint n_generations, TsRun *run);
// The figures that the rows give, for a run that ended before its summary.
void ts_gc_log_summarise(const GArray *collections, TsRtsStats *stats);
