// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Runs made in memory, for tests of what comes after reading.

#include "core/run.h"

// A heap on the mutator clock, from bytes[census * n_bands + band]. A label's "(n)" becomes its id.
TsHeap *ts_test_heap_new(TsBreakdown breakdown, const char *const *labels, guint32 n_bands,
                         const double *times, guint32 n_censuses, const guint64 *bytes);

// A run from lines of "label<TAB>bytes bytes…", with censuses at 1 s, 2 s and so on.
TsRun *ts_test_run_new(TsBreakdown breakdown, const char *bands);

// A report with exact figures, from lines of "label module source no. entries ticks bytes" that
// are indented by one blank for each level.
TsTree *ts_test_tree_new(const char *rows);
