// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "app/cli/subject.h"

// The plain `summary`. `slice` is NULL for a run without a heap.
void ts_summary_write(GString *out, TsSubject *subject, const TsSlice *slice,
                      const TsOptions *options);
void ts_summary_write_section(GString *out, const TsSection *section);
// The lines that say which run this is.
void ts_summary_write_identity(GString *out, const TsRun *run);
