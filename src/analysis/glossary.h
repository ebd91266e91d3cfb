// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "analysis/profile.h"

typedef struct {
  char *term;
  char *text;           // a few sentences
  char *example;        // Haskell or a command, or NULL
  char *citation, *url; // NULL without a source to quote
  gboolean is_generic;  // it tells only what the break-down is, as it would for any ordinary band
} TsExplanation;

// What a band, cost centre, symbol or figure (such as "rts.max_residency_bytes") means, or NULL.
// Words are matched in any case, as a user types them.
TsExplanation *ts_explain(const char *name);
// The same where it is known what the name is, so that a function called `drag` is not taken for
// DRAG. A band has an explanation unless its break-down is unknown; a plain cost centre has none.
TsExplanation *ts_explain_band(const TsProfile *profile, guint32 band);
TsExplanation *ts_explain_cost_centre(const char *label);
// All of it as plain text, to print or copy.
char *ts_explanation_to_text(const TsExplanation *explanation);
void ts_explanation_free(TsExplanation *explanation);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsExplanation, ts_explanation_free)
