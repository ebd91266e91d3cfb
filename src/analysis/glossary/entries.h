// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "analysis/glossary/citation.h"

// Titles and texts are untranslated. In a text, {name}, {module} and {package} stand for parts of
// the name that is being explained.
typedef struct {
  const char *id;
  const char *title; // a figure's label; NULL for a name
  const char *text;
  const char *example; // code, or NULL
  TsCitation citation;
} TsEntry;

extern const TsEntry ts_entries[];
extern const guint ts_n_entries;

// NULL when there is none.
const TsEntry *ts_entry_find(const char *id);
