// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <glib.h>

// All that the command line prints goes through here. It comes out as UTF-8 in any locale, with
// control characters other than the line feed written as \uXXXX, which JSON reads back unchanged.

// To standard output. A reader that has gone away is not an error.
gboolean ts_console_print(const char *text, GError **error);

// To standard error.
void ts_console_error(const char *message);
void ts_console_warning(const char *message);
void ts_console_warnings(const GPtrArray *messages);
void ts_console_remark(const char *message);

// The columns that text on standard output may take.
guint ts_console_width(void);

// A line on standard error, when that is a terminal and reading is slow enough to need one.
typedef struct TsProgress TsProgress;

TsProgress *ts_progress_new(void);
// A TsProgressFunc.
void ts_progress_update(double fraction, gpointer progress);
// Erases the line.
void ts_progress_free(TsProgress *progress);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsProgress, ts_progress_free)
