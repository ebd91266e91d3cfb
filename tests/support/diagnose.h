// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "analysis/diagnosis.h"

// The diagnosis of texts pasted into one run. The texts end with NULL.
TsDiagnosis *diagnose_texts(const char *text, ...) G_GNUC_NULL_TERMINATED;
// The first finding of a kind, or NULL.
const TsFinding *diagnosis_finding(const TsDiagnosis *diagnosis, const char *kind);

// Writes a .hp census by census. Bands of 0 bytes are left out.
GString *hp_text_new(const char *job);
void hp_text_add(GString *text, double time, const char *const *labels, const double *bytes,
                 guint count);

#define assert_contains(text, part)                                                                \
  G_STMT_START {                                                                                   \
    if (!strstr((text), (part)))                                                                   \
      g_assert_cmpstr((text), ==, (part));                                                         \
  }                                                                                                \
  G_STMT_END
