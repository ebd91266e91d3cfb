// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "formats/part.h"

// Sets the heap of `run` from a .hp and an eventlog, either of which may be NULL.
void ts_merge_heaps(TsRun *run, const TsPart *hp, const TsPart *log, gboolean keep_hp);
