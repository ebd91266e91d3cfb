// SPDX-License-Identifier: BSD-3-Clause

#include "core/native.h"

#include <glib/gi18n.h>

static const struct {
  const char *id, *title;
} classes[TS_N_CLASSES] = {
    {"haskell", N_("Haskell code")},   {"gc", N_("Garbage collector")},
    {"apply", N_("Apply and update")}, {"allocation", N_("Allocation")},
    {"scheduler", N_("Scheduler")},    {"profiling", N_("Profiling")},
    {"rts", N_("Other runtime")},      {"foreign", N_("Foreign code")},
    {"kernel", N_("Kernel")},          {"other_process", N_("Other processes")},
};

const char *ts_symbol_class_id(TsSymbolClass symbol_class) {
  return classes[symbol_class].id;
}

const char *ts_symbol_class_title(TsSymbolClass symbol_class) {
  return _(classes[symbol_class].title);
}
