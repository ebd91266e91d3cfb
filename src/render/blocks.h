// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "render/theme.h"

// Content without layout: what a figure's margins and each format of a report are made from. All
// text in it is valid UTF-8 of bounded length, with no control characters but line breaks.

#define TS_MAX_COLUMNS 6

typedef enum {
  TS_KEY_NONE,
  TS_KEY_AREA,
  TS_KEY_LINE,
} TsKeyShape;

typedef struct {
  char *cells[TS_MAX_COLUMNS];
  char *remark; // dimmed, under the first cell, or NULL
  TsKeyShape key;
  TsColour colour; // of the key and the bar
  double bar;      // from 0 to 1
} TsRow;

typedef enum {
  TS_BLOCK_HEADING,
  TS_BLOCK_TEXT,
  TS_BLOCK_ASIDE, // dimmed
  TS_BLOCK_CODE,
  TS_BLOCK_ITEM, // a finding or a note
  TS_BLOCK_TABLE,
} TsBlockKind;

typedef enum {
  TS_BARS_NONE,
  TS_BARS_EACH,   // one in each row
  TS_BARS_JOINED, // one above the table, divided among the rows
} TsBars;

typedef struct {
  TsBlockKind kind;
  char *text;
  char *url;         // that the text links to, or NULL
  gboolean indented; // belongs to the item before it

  char *tag, *lead; // an item's number or letter, and its first words in bold
  gboolean badge;   // the tag is a finding's number

  GArray *rows; // TsRow. The first column names a row, and the others hold figures.
  guint n_columns;
  gboolean has_header; // the first row is one
  TsBars bars;
} TsBlock;

// An empty array that owns its blocks.
GPtrArray *ts_blocks_new(void);
TsBlock *ts_blocks_add(GPtrArray *blocks, TsBlockKind kind, const char *text);
TsBlock *ts_blocks_add_item(GPtrArray *blocks, const char *tag, const char *lead, const char *text);
// `header` is NULL, or has `n_columns` titles.
TsBlock *ts_blocks_add_table(GPtrArray *blocks, guint n_columns, const char *const *header);
// The result lasts until the next row is added.
TsRow *ts_block_add_row(TsBlock *table, const char *const *cells, const char *remark);

static inline const TsRow *ts_block_row(const TsBlock *table, guint row) {
  return &g_array_index(table->rows, TsRow, row);
}
