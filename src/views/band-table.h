// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "views/view.h"

// Every band or group with its figures for the range, or what changed in a comparison.
#define TS_TYPE_BAND_TABLE (ts_band_table_get_type())
G_DECLARE_FINAL_TYPE(TsBandTable, ts_band_table, TS, BAND_TABLE, TsView)
