// SPDX-License-Identifier: BSD-3-Clause

#include "analysis/closure-kind.h"

#include <glib/gi18n.h>
#include <string.h>

static const struct {
  const char *name, *plural;
} kinds[TS_N_CLOSURE_KINDS] = {
    {N_("closure"), N_("closures of unknown kind")},
    {N_("constructor"), N_("constructors")},
    {N_("function"), N_("functions")},
    {N_("thunk"), N_("thunks")},
    {N_("thunk or function"), N_("thunks and functions")},
    {N_("array"), N_("arrays")},
    {N_("stack"), N_("stacks")},
    {N_("mutable variable"), N_("mutable variables")},
    {N_("runtime object"), N_("runtime objects")},
};

// The families of GHC's ClosureTypes.h, with their numbers since 9.2. A longer name comes before
// one that it starts with.
static const struct {
  const char *name;
  guint first, last;
  TsClosureKind kind;
} families[] = {
    {"CONSTR", 1, 7, TS_CLOSURE_CONSTRUCTOR},
    {"FUN", 8, 14, TS_CLOSURE_FUNCTION},
    {"THUNK", 15, 22, TS_CLOSURE_THUNK},
    {"BCO", 23, 23, TS_CLOSURE_FUNCTION},
    {"AP_STACK", 26, 26, TS_CLOSURE_THUNK},
    {"AP", 24, 24, TS_CLOSURE_THUNK},
    {"PAP", 25, 25, TS_CLOSURE_FUNCTION},
    {"IND", 27, 28, TS_CLOSURE_RUNTIME},
    {"RET", 29, 36, TS_CLOSURE_STACK},
    {"BLOCKING_QUEUE", 37, 37, TS_CLOSURE_RUNTIME},
    {"BLACKHOLE", 38, 38, TS_CLOSURE_THUNK},
    {"MVAR", 39, 40, TS_CLOSURE_VARIABLE},
    {"TVAR", 41, 41, TS_CLOSURE_VARIABLE},
    {"ARR_WORDS", 42, 42, TS_CLOSURE_ARRAY},
    {"MUT_ARR_PTRS", 43, 46, TS_CLOSURE_ARRAY},
    {"MUT_VAR", 47, 48, TS_CLOSURE_VARIABLE},
    {"WEAK", 49, 49, TS_CLOSURE_RUNTIME},
    {"PRIM", 50, 50, TS_CLOSURE_RUNTIME},
    {"MUT_PRIM", 51, 51, TS_CLOSURE_RUNTIME},
    {"TSO", 52, 52, TS_CLOSURE_STACK},
    {"STACK", 53, 53, TS_CLOSURE_STACK},
    {"TREC_CHUNK", 54, 54, TS_CLOSURE_RUNTIME},
    {"SMALL_MUT_ARR_PTRS", 59, 62, TS_CLOSURE_ARRAY},
    {"COMPACT_NFDATA", 63, 63, TS_CLOSURE_RUNTIME},
    {"CONTINUATION", 64, 64, TS_CLOSURE_STACK},
};

const char *ts_closure_kind_id(TsClosureKind kind) {
  return kinds[kind].name;
}

const char *ts_closure_kind_name(TsClosureKind kind) {
  return _(kinds[kind].name);
}

const char *ts_closure_kind_plural(TsClosureKind kind) {
  return _(kinds[kind].plural);
}

TsClosureKind ts_closure_kind_of_number(guint closure_type) {
  for (gsize i = 0; i < G_N_ELEMENTS(families); i++)
    if (closure_type >= families[i].first && closure_type <= families[i].last)
      return families[i].kind;
  return TS_CLOSURE_UNKNOWN;
}

TsClosureKind ts_closure_kind_of_name(const char *name) {
  // The runtime's shared thunk code, as -hd and -hy name it.
  if (g_str_has_prefix(name, "stg_ap_") || g_str_has_prefix(name, "stg_sel"))
    return TS_CLOSURE_THUNK;
  for (gsize i = 0; i < G_N_ELEMENTS(families); i++) {
    gsize length = strlen(families[i].name);
    if (strncmp(name, families[i].name, length) == 0 && (!name[length] || name[length] == '_'))
      return families[i].kind;
  }
  return TS_CLOSURE_UNKNOWN;
}
