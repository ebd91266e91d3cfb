// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "core/tree.h"
#include "formats/text-pattern.h"

// Splits the rows of the two tables of a text .prof.

// What the heading and the first row say about a table. A width is in code points, as GHC pads by
// those, and is 0 when unknown.
typedef struct {
  gboolean is_tree;
  gboolean has_source, has_counts; // SRC; ticks and bytes
  gsize module_column;             // from the start of the line
  gsize module_to_id_end;          // from the start of the module to the end of `no.`
} TsTableLayout;

typedef struct {
  gsize indent;
  TsLine label; // the first word
  TsLine place; // from the second word to the figures: the module and the source
  const char *id_end;
  TsNode costs;
} TsTableRow;

// FALSE when the line is no heading of a table.
gboolean ts_table_layout_read(TsLine heading, TsTableLayout *layout);
// For a piece of a tree that was pasted without its heading. FALSE when the line is no row of one.
gboolean ts_table_layout_guess(TsLine line, TsTableLayout *layout);

gboolean ts_table_row_split(TsLine line, const TsTableLayout *layout, TsTableRow *row);
// FALSE when the text before the figures is garbled. `source` is empty without a SRC column.
gboolean ts_table_row_name(const TsTableRow *row, const TsTableLayout *layout, TsLine *label,
                           TsLine *module, TsLine *source);

gsize ts_text_width(const char *start, const char *end);
