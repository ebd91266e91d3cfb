// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "analysis/comparison.h"

// Limits on a run, for continuous integration.

typedef enum {
  TS_CHECK_PASSED,
  TS_CHECK_FAILED,
  TS_CHECK_NO_DATA,
} TsCheckOutcome;

typedef struct {
  TsCheckOutcome outcome;
  char *text; // the figure against its limit and, for a failure, the bands responsible
} TsCheck;

// `slice` holds the whole run, and is NULL for a run without a heap.
TsCheck ts_check_peak(const TsSlice *slice, guint64 limit);
TsCheck ts_check_residency(const TsRun *run, const TsSlice *slice, guint64 limit);
TsCheck ts_check_no_growth(const TsProfile *profile);
// On the census peak, or else on maximum residency. Never on time, which is noisy.
TsCheck ts_check_baseline(const TsComparison *comparison, double tolerance_percent);
