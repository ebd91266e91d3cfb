// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "core/native.h"

// The part of GHC's runtime that a symbol belongs to, or TS_CLASS_FOREIGN.
TsSymbolClass ts_runtime_symbol_class(const char *symbol);
// Whether only a program built by GHC has such a symbol. Many have an `allocate` or a `schedule`.
gboolean ts_is_unmistakably_runtime(const char *symbol);
