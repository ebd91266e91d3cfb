// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "analysis/finding.h"
#include "analysis/glossary.h"
#include "analysis/measures.h"

// Lays out plain text for the console's width. NULL text adds nothing.

#define TS_PAGE_INDENT 2

void ts_page_heading(GString *out, const char *text);
void ts_page_paragraph(GString *out, guint indent, const char *text);
// For commands, code and addresses, which must survive being copied.
void ts_page_verbatim(GString *out, guint indent, const char *text);
void ts_page_citation(GString *out, guint indent, const char *citation, const char *url);
void ts_page_findings(GString *out, const GPtrArray *findings);
void ts_page_explanation(GString *out, guint indent, const TsExplanation *explanation);

// A band's name and context, shortened in the middle to fit a column.
char *ts_short_name(const TsSlice *slice, const TsGroup *group);

typedef struct TsColumns TsColumns;

// One letter for each column: l and r align it, and w wraps the last. Empty columns take no room.
TsColumns *ts_columns_new(const char *columns);
void ts_columns_free(TsColumns *table);
// Copies one cell for each column, of which any can be NULL, and then expects a NULL.
void ts_columns_add(TsColumns *table, ...) G_GNUC_NULL_TERMINATED;
// Text under the last row added.
void ts_columns_annotate(TsColumns *table, const char *text);
void ts_columns_write(const TsColumns *table, GString *out);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsColumns, ts_columns_free)
