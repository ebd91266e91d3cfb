// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <glib.h>

// What a linker symbol written by GHC stands for.
typedef struct {
  char *package, *module; // NULL when the symbol names none
  char *name;             // without the module
  gboolean is_haskell;    // compiled Haskell, as opposed to the runtime or C
} TsSymbolName;

// Undoes GHC's Z-encoding. Any other symbol keeps its name, less the C compiler's suffixes.
void ts_symbol_name_decode(const char *symbol, TsSymbolName *name);
void ts_symbol_name_clear(TsSymbolName *name);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TsSymbolName, ts_symbol_name_clear)
