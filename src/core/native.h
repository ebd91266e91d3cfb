// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <glib.h>

typedef enum {
  TS_CLASS_HASKELL,
  TS_CLASS_GC,
  TS_CLASS_APPLY,
  TS_CLASS_ALLOCATION,
  TS_CLASS_SCHEDULER,
  TS_CLASS_PROFILING,
  TS_CLASS_RTS,
  TS_CLASS_FOREIGN,
  TS_CLASS_KERNEL,
  TS_CLASS_OTHER_PROCESS,
  TS_N_CLASSES,
} TsSymbolClass;

// One row of a native profile. The strings belong to the run.
typedef struct {
  const char *raw;
  const char *name;             // decoded: GHC.Base.$fOrdChar3
  const char *module, *package; // NULL when the symbol names none
  const char *process;          // NULL when the report names none
  TsSymbolClass symbol_class;
  double percent;
} TsSymbol;

const char *ts_symbol_class_id(TsSymbolClass symbol_class);    // "other_process"
const char *ts_symbol_class_title(TsSymbolClass symbol_class); // "Other processes", translated
