// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "analysis/diagnosis/setup.h"
#include "analysis/finding.h"

// Each appends TsFindings, most important first.
void ts_add_shape_findings(GPtrArray *findings, const TsSetup *setup, guint limit);
// From everything but the heap's shape. It skips a band that a finding already blames.
void ts_add_evidence_findings(GPtrArray *findings, const TsSetup *setup);
