// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "core/tree.h"

// The length of the module that qualifies a name: 8 for "Data.Map.insert", 0 for "insert".
gsize ts_qualifier_length(const char *name);
// Whether a module is the namespace made of the first `length` bytes of `space`, or lies under it.
gboolean ts_namespace_holds(const char *space, gsize length, const char *module);
// The length of the namespace one level below the first `length` bytes of a module, which is
// `length` again when the module ends there.
gsize ts_namespace_deeper(const char *module, gsize length);
// The length of what a module shares with the namespace in the first `length` bytes of `space`.
gsize ts_namespace_shared(const char *space, gsize length, const char *module);

// Appends a name without the suffix that GHC makes up anew in each build: "sat" for "sat_s2CK".
void ts_append_stable_name(GString *text, const char *name, gsize length);
// Appends a cost centre as -hc writes it: its label, or Module.CAF.
void ts_append_centre_name(GString *text, const TsCostCentre *centre);

// A cost centre's source, or NULL where it has only a remark such as <built-in>.
const char *ts_centre_span(const TsCostCentre *centre);

// Orders as a reader would: without regard to case, and "era 9" before "era 10".
int ts_compare_names(const char *a, const char *b);
