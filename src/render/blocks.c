// SPDX-License-Identifier: BSD-3-Clause

#include "render/blocks.h"

#include "render/text.h"

// In characters.
#define MAX_TEXT 4000
#define MAX_CELL 300
#define MAX_REMARK 600

static void clear_row(gpointer data) {
  TsRow *row = data;
  for (guint i = 0; i < TS_MAX_COLUMNS; i++)
    g_free(row->cells[i]);
  g_free(row->remark);
}

static void free_block(gpointer data) {
  TsBlock *block = data;
  g_free(block->text);
  g_free(block->url);
  g_free(block->tag);
  g_free(block->lead);
  g_clear_pointer(&block->rows, g_array_unref);
  g_free(block);
}

GPtrArray *ts_blocks_new(void) {
  return g_ptr_array_new_with_free_func(free_block);
}

TsBlock *ts_blocks_add(GPtrArray *blocks, TsBlockKind kind, const char *text) {
  TsBlock *block = g_new0(TsBlock, 1);
  block->kind = kind;
  block->text =
      g_strstrip((kind == TS_BLOCK_HEADING ? ts_text_line : ts_text_lines)(text, MAX_TEXT));
  g_ptr_array_add(blocks, block);
  return block;
}

TsBlock *ts_blocks_add_item(GPtrArray *blocks, const char *tag, const char *lead,
                            const char *text) {
  TsBlock *item = ts_blocks_add(blocks, TS_BLOCK_ITEM, text);
  item->tag = g_strdup(tag);
  item->lead = g_strstrip(ts_text_line(lead, MAX_CELL));
  return item;
}

TsBlock *ts_blocks_add_table(GPtrArray *blocks, guint n_columns, const char *const *header) {
  TsBlock *table = ts_blocks_add(blocks, TS_BLOCK_TABLE, "");
  table->rows = g_array_new(FALSE, FALSE, sizeof(TsRow));
  g_array_set_clear_func(table->rows, clear_row);
  table->n_columns = n_columns;
  table->has_header = header != NULL;
  if (header)
    ts_block_add_row(table, header, NULL);
  return table;
}

TsRow *ts_block_add_row(TsBlock *table, const char *const *cells, const char *remark) {
  TsRow row = {.remark = remark && *remark ? ts_text_line(remark, MAX_REMARK) : NULL};
  for (guint i = 0; i < table->n_columns; i++)
    row.cells[i] = ts_text_line(cells[i], MAX_CELL);
  g_array_append_val(table->rows, row);
  return &g_array_index(table->rows, TsRow, table->rows->len - 1);
}
