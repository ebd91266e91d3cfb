// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "analysis/source.h"

// The lines of a source file around a span.
typedef struct {
  char *path;
  GPtrArray *lines; // valid UTF-8, with tabs spread as GHC counts columns
  guint first_line;
} TsExcerpt;

// Blocks. An error says why the source cannot be shown.
TsExcerpt *ts_excerpt_read(const TsSpan *span, const TsRun *run, const char *folder,
                           GError **error);
void ts_excerpt_free(TsExcerpt *excerpt);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsExcerpt, ts_excerpt_free)
