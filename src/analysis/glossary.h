// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <glib.h>

typedef struct {
  char *term;
  char *text;           // a few sentences
  char *example;        // Haskell or a command, or NULL
  char *citation, *url; // NULL without a source to quote
} TsExplanation;

// What a band, cost centre, symbol or figure (such as "rts.max_residency_bytes") means, or NULL.
TsExplanation *ts_explain(const char *name);
// All of it as plain text, to print or copy.
char *ts_explanation_to_text(const TsExplanation *explanation);
void ts_explanation_free(TsExplanation *explanation);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsExplanation, ts_explanation_free)
