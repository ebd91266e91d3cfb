// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "core/run.h"

#include <json-glib/json-glib.h>

// Tells one run from another that later takes its file name, by checksums of its first
// measurements. A run that has grown since, or is opened with other siblings, still matches.
JsonArray *ts_run_identity_new(const TsRun *run);
gboolean ts_run_identity_matches(JsonArray *identity, const TsRun *run);
