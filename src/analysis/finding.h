// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "core/heap.h"

#define TS_MAX_FINDINGS 5
#define TS_MAX_FINDING_BANDS 5

// Strings other than `kind`, `title` and `text` can be NULL.
typedef struct {
  const char *kind; // "cliff", "growth", "gc-share" and so on
  char *title;      // a few words
  char *text;       // what was measured
  char *causes;     // what can cause it
  char *next;       // the run that tells the causes apart
  char *command;    // that run, quoted for a shell
  char *citation, *url;

  gboolean is_shape; // the rest is set for shapes only
  guint32 first_census, last_census;
  guint64 bytes;
  guint32 bands[TS_MAX_FINDING_BANDS]; // largest share first
  guint n_bands;
  GArray *all_bands; // guint32: every band responsible, to select
} TsFinding;

TsFinding *ts_finding_new(const char *kind);
void ts_finding_free(TsFinding *finding);
// All of it as plain text, to print or copy.
char *ts_finding_to_text(const TsFinding *finding);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsFinding, ts_finding_free)
