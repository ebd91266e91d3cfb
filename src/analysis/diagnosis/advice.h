// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "analysis/diagnosis/setup.h"
#include "analysis/finding.h"
#include "analysis/shapes/shape.h"

// These set a finding's causes, its next run and that run's command.

// For a band whose name says more than its shape, such as STACK or LAG. FALSE for any other.
gboolean ts_advise_on_band(TsFinding *finding, const TsSetup *setup, const char *name);
// For a shape, and the band that is most of it.
void ts_advise_on_shape(TsFinding *finding, const TsSetup *setup, TsShapeKind kind, guint32 band);

// The flag that takes censuses the way this run did, or the best one that its build has.
const char *ts_heap_flag(const TsSetup *setup);
