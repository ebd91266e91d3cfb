// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "core/timeline.h"
#include "formats/log-names.h"

// The time-profile samples of an eventlog.
typedef struct TsLogSamples TsLogSamples;

TsLogSamples *ts_log_samples_new(void);
void ts_log_samples_free(TsLogSamples *samples);
void ts_log_samples_add(TsLogSamples *samples, const TsEvent *event);
// Sets the samples of `timeline` and their tree, if there are any.
void ts_log_samples_fill(TsLogSamples *samples, TsLogNames *names, TsTimeline *timeline);
