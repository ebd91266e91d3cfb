// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "formats/report-reader.h"

// The time report of +RTS -pj.

gboolean ts_json_report_is_next(TsInput *input);
// Reads up to the closing brace. A report that is cut short gives the rows that are whole.
void ts_json_report_read(TsInput *input, TsReport *report);
