// SPDX-License-Identifier: BSD-3-Clause

#include "render/content.h"
#include "render/writers.h"

#include <math.h>

#define BAR_CELLS 20

// Besides CommonMark's own, GitHub reads $ as mathematics and ~ as struck out.
static gboolean is_special(const char *at, const char *line) {
  if (strchr("\\`*_[]<>&|$~#", *at))
    return TRUE;
  if (at == line)
    return strchr("+-=:", *at) != NULL;
  return strchr(".)", *at) && at == line + strspn(line, "0123456789") &&
         (at[1] == ' ' || at[1] == '\n' || !at[1]);
}

static void append_text(GString *out, const char *text) {
  for (const char *at = text, *line = text; *at; at++) {
    if (*at == ' ' && at == line) {
      line++;
    } else if (*at == '\n') {
      g_string_append(out, "<br>");
    } else if (*at == '<') {
      g_string_append(out, "&lt;"); // not every dialect takes a backslash here
    } else {
      if (is_special(at, line))
        g_string_append_c(out, '\\');
      g_string_append_c(out, *at);
    }
  }
}

static void append_code(GString *out, const char *text) {
  gsize longest = 2;
  for (const char *at = text; *at; at++)
    longest = MAX(longest, strspn(at, "`"));
  g_autofree char *fence = g_strnfill(longest + 1, '`');
  g_string_append_printf(out, "%s\n%s\n%s", fence, text, fence);
}

static void append_row(GString *out, const TsBlock *table, const TsRow *row) {
  g_string_append(out, "| ");
  append_text(out, row->cells[0]);
  if (row->remark) {
    g_string_append(out, "<br><sub>");
    append_text(out, row->remark);
    g_string_append(out, "</sub>");
  }
  for (guint column = 1; column < table->n_columns; column++) {
    g_string_append(out, " | ");
    append_text(out, row->cells[column]);
  }
  if (table->bars != TS_BARS_NONE) {
    g_string_append(out, " | ");
    for (long cell = 0; cell < lround(row->bar * BAR_CELLS); cell++)
      g_string_append(out, "█");
  }
  g_string_append(out, " |");
}

static void append_table(GString *out, const TsBlock *table) {
  // Markdown has no table without a header.
  TsRow blank = {.cells = {[0 ... TS_MAX_COLUMNS - 1] = ""}};
  append_row(out, table, table->has_header ? ts_block_row(table, 0) : &blank);
  g_string_append(out, "\n|:--|");
  for (guint column = 1; column < table->n_columns; column++)
    g_string_append(out, "--:|");
  if (table->bars != TS_BARS_NONE)
    g_string_append(out, ":--|");
  for (guint i = table->has_header; i < table->rows->len; i++) {
    g_string_append_c(out, '\n');
    append_row(out, table, ts_block_row(table, i));
  }
}

static void append_block(GString *out, const TsBlock *block) {
  if (block->kind == TS_BLOCK_TABLE) {
    append_table(out, block);
  } else if (block->kind == TS_BLOCK_CODE) {
    append_code(out, block->text);
  } else if (block->url) {
    g_string_append_c(out, '[');
    append_text(out, block->text);
    g_string_append_printf(out, "](<%s>)", block->url);
  } else {
    if (block->kind == TS_BLOCK_HEADING)
      g_string_append(out, "## ");
    if (block->kind == TS_BLOCK_ITEM) {
      g_string_append_printf(out, "**%s. ", block->tag);
      append_text(out, block->lead);
      g_string_append(out, "** — ");
    }
    append_text(out, block->text);
  }
  g_string_append(out, "\n\n");
}

void ts_write_markdown(const TsExport *export, const char *image, GString *out) {
  g_autofree char *title = ts_content_title(export);
  g_autofree char *command = ts_content_commands(export);
  g_autofree char *link = g_uri_escape_string(image, NULL, FALSE);
  g_string_append(out, "# ");
  append_text(out, title);
  g_string_append(out, "\n\n");
  if (command) {
    append_code(out, command);
    g_string_append(out, "\n\n");
  }
  g_string_append(out, "![");
  append_text(out, title);
  g_string_append_printf(out, "](%s)\n\n", link);
  g_autoptr(GPtrArray) blocks = ts_content_report(export);
  for (guint i = 0; i < blocks->len; i++)
    append_block(out, g_ptr_array_index(blocks, i));
  g_string_truncate(out, out->len - 1);
}
