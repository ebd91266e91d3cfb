// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "analysis/diagnosis/setup.h"
#include "analysis/finding.h"

// Each appends TsFindings, most important first.
void ts_add_shape_findings(GPtrArray *findings, const TsSetup *setup, const GPtrArray *episodes);
// From everything but the heap's shape. It skips a band that a finding already blames.
void ts_add_evidence_findings(GPtrArray *findings, const TsSetup *setup);

// What was loaded and then held, when that dwarfs all else that happened. Otherwise NULL.
char *ts_describe_load(const TsSetup *setup, const GPtrArray *episodes);
