// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "core/run.h"
#include "formats/input.h"
#include "formats/log-names.h"

// Reads an eventlog, and goes on from where it stopped when the file has grown.
typedef struct TsEventlog TsEventlog;

gboolean ts_eventlog_detect(TsInput *input);

TsEventlog *ts_eventlog_new(void);
void ts_eventlog_free(TsEventlog *log);
// Fills `part` with all that has been read. A later call needs a seekable input.
gboolean ts_eventlog_read(TsEventlog *log, TsInput *input, TsRun *part, GError **error);

// For joining the log to other files.
const TsLogNames *ts_eventlog_names(const TsEventlog *log);
gint64 ts_eventlog_start(const TsEventlog *log); // Unix time, or 0
gboolean ts_eventlog_is_damaged(const TsEventlog *log);
gboolean ts_eventlog_has_census_times(const TsEventlog *log);
