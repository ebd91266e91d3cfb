// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "formats/part.h"

// Fills `run` from its parts, which it does not change. Of two parts that say the same kind of
// thing, the earlier one wins. With `keep_hp`, the .hp file's bands stay the run's bands even when
// the eventlog is ahead.
void ts_merge_parts(TsRun *run, const TsPart *parts, guint count, gboolean keep_hp);
