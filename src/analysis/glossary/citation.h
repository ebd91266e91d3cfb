// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <glib.h>

typedef enum {
  TS_CITE_NOTHING,
  TS_CITE_PROFILING,
  TS_CITE_RESIDENCY,
  TS_CITE_BIOGRAPHY,
  TS_CITE_RETAINERS,
  TS_CITE_COLLECTOR,
  TS_CITE_OS_MEMORY,
  TS_CITE_STATS,
  TS_CITE_CENSUS,
  TS_CITE_BUILTINS,
  TS_CITE_LDV,
  TS_CITE_AREA,
  TS_CITE_CLOSURE_TYPES,
  TS_CITE_APPLY,
  TS_CITE_THUNKS,
  TS_CITE_MISC_CLOSURES,
  TS_CITE_PREP,
  TS_CITE_NAMES,
  TS_CITE_TYPES,
  TS_N_CITATIONS,
} TsCitation;

// Sets a source's name and address, or leaves both alone for TS_CITE_NOTHING.
void ts_cite(TsCitation citation, char **name, char **url);

// Append to plain text, each on a line of its own. NULL adds nothing.
void ts_text_add_line(GString *text, guint indent, const char *line);
void ts_text_add_citation(GString *text, guint indent, const char *name, const char *url);
