// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "formats/eventlog.h"

// What one file or pasted text says about a run.
typedef struct {
  const char *path; // NULL for pasted text and standard input
  const char *name;
  const char *format;
  gint64 modified; // Unix seconds; 0 unless it is a file
  TsRun *run;
  const TsEventlog *log; // NULL for other formats
} TsPart;

typedef enum {
  TS_CONFLICT_NONE,
  TS_CONFLICT_COMMAND,
  TS_CONFLICT_DATE,
  TS_CONFLICT_FIGURES,
} TsConflict;

// What shows that two parts come from different runs, if anything does.
TsConflict ts_parts_conflict(const TsPart *a, const TsPart *b);
// Whether the statistics in `part` are too small for the run that took the censuses in `other`.
gboolean ts_part_falls_short(const TsPart *part, const TsPart *other);
