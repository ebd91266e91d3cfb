// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "formats/log-events.h"

#define TAG_ENVIRONMENT 31
#define TAG_FUTURE 300 // declared, but unknown to the reader

// Writes an eventlog, laid out as GHC 9 does.
typedef struct {
  GByteArray *bytes;
  guint64 time; // of the next event, in nanoseconds; each event adds 100
  gsize block;  // the offset of the open block's marker, or 0
} LogWriter;

// Without `census_ends`, the log is as GHC wrote it before 8.10.
LogWriter *log_new(gboolean census_ends);
void log_free(LogWriter *log);

// `fields` has a letter for each argument: 1, 2 and 4 for a guint in that many bytes, 8 for a
// guint64, z for a terminated string and s for one that is not.
void log_event(LogWriter *log, guint tag, const char *fields, ...);
void log_block(LogWriter *log, guint capability);
void log_at(LogWriter *log, double seconds);
void log_end(LogWriter *log);

void log_heap_profile(LogWriter *log, guint breakdown, const char *biography_filter);
void log_cost_centre(LogWriter *log, guint id, const char *label);
void log_string_band(LogWriter *log, const char *label, guint64 bytes);
// A census with one band.
void log_census(LogWriter *log, double seconds, const char *label, guint64 bytes);
// A time sample whose stack is `inner` called from `outer`.
void log_time_sample(LogWriter *log, guint capability, guint inner, guint outer);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(LogWriter, log_free)
