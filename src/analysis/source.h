// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "core/run.h"

// Lines and columns count from 1, and the end is included.
typedef struct {
  char *file;
  guint line, column, end_line, end_column;
} TsSpan;

// FALSE for text that names no file, such as <built-in>.
gboolean ts_span_parse(const char *source, TsSpan *span);
void ts_span_clear(TsSpan *span);
// The path of the span's file, beside or above the run's files or under `folder` (which can be
// NULL). NULL when there is none. Only regular files with a Haskell source ending are found.
char *ts_span_locate(const TsSpan *span, const TsRun *run, const char *folder);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TsSpan, ts_span_clear)
