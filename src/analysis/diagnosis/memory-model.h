// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "analysis/diagnosis/setup.h"

typedef enum {
  TS_RATIO_UNKNOWN,
  TS_RATIO_TINY_HEAP, // the nursery and rounding to whole MiB outweigh the live data
  TS_RATIO_UNMODELLED,
  TS_RATIO_LOW,
  TS_RATIO_NORMAL,
  TS_RATIO_AFTER_SPIKE,
  TS_RATIO_HIGH,
} TsRatioVerdict;

// The runtime's total memory, divided by what the collector is known to need. The parts are bytes
// and add up to the total.
typedef struct {
  TsRatioVerdict verdict;
  double ratio;     // of the total to maximum residency
  double low, high; // the normal ratios for the run's flags
  double live, nursery, copy_space, garbage, rest;
} TsMemoryModel;

TsMemoryModel ts_memory_model(const TsSetup *setup);
