// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <glib.h>

typedef enum {
  TS_CLOSURE_UNKNOWN,
  TS_CLOSURE_CONSTRUCTOR,
  TS_CLOSURE_FUNCTION,
  TS_CLOSURE_THUNK,
  TS_CLOSURE_THUNK_OR_FUNCTION, // -hd names both alike
  TS_CLOSURE_ARRAY,
  TS_CLOSURE_STACK,
  TS_CLOSURE_VARIABLE,
  TS_CLOSURE_RUNTIME,
  TS_N_CLOSURE_KINDS,
} TsClosureKind;

const char *ts_closure_kind_id(TsClosureKind kind);     // "thunk"
const char *ts_closure_kind_name(TsClosureKind kind);   // "thunk", translated
const char *ts_closure_kind_plural(TsClosureKind kind); // "thunks", translated

// From an info table's closure type.
TsClosureKind ts_closure_kind_of_number(guint closure_type);
// From one of the runtime's names, such as THUNK_1_0. Any other name is unknown.
TsClosureKind ts_closure_kind_of_name(const char *name);
