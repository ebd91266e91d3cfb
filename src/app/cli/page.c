// SPDX-License-Identifier: BSD-3-Clause

#include "app/cli/page.h"

#include "app/cli/console.h"

#include <glib/gi18n.h>

#define COLUMN_GAP 2
// A longer cell pushes the rest of its own row along, and leaves the other rows alone.
#define MAX_COLUMN_WIDTH 44
#define MAX_COLUMNS 8

struct TsColumns {
  const char *columns;
  guint widths[MAX_COLUMNS];
  GPtrArray *rows; // Row
};

typedef struct {
  char *cells[MAX_COLUMNS];
  char *annotation;
} Row;

static guint width_of(const char *text) {
  guint width = 0;
  for (; *text; text = g_utf8_next_char(text)) {
    gunichar c = g_utf8_get_char(text);
    width += g_unichar_iszerowidth(c) ? 0 : 1 + g_unichar_iswide(c);
  }
  return width;
}

static void pad(GString *out, guint count) {
  g_string_append_printf(out, "%*s", (int)count, "");
}

static void end_line(GString *out) {
  while (out->len > 0 && out->str[out->len - 1] == ' ')
    g_string_truncate(out, out->len - 1);
  g_string_append_c(out, '\n');
}

// A line never breaks between a number and its unit.
static gboolean is_unit(const char *word) {
  gsize length = strcspn(word, ".,;:)");
  return (length == 1 && strchr("sB", *word)) || (length == 3 && g_str_has_prefix(word + 1, "iB"));
}

// Goes on from a line that is already filled up to `indent`.
static void wrap(GString *out, guint indent, const char *text) {
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  g_auto(GStrv) words = g_strsplit_set(valid, " \n", -1);
  guint limit = ts_console_width(), column = indent;
  for (GStrv word = words; *word; word++) {
    guint width = width_of(*word);
    guint unit = word[1] && is_unit(word[1]) ? 1 + width_of(word[1]) : 0;
    if (column > indent && !is_unit(*word) && column + width + unit > limit) {
      end_line(out);
      pad(out, column = indent);
    }
    g_string_append_printf(out, "%s ", *word);
    column += width + 1;
  }
  end_line(out);
}

void ts_page_heading(GString *out, const char *text) {
  g_string_append_printf(out, "%s%s\n", out->len > 0 ? "\n" : "", text);
  for (guint i = width_of(text); i > 0; i--)
    g_string_append(out, "─");
  g_string_append_c(out, '\n');
}

void ts_page_paragraph(GString *out, guint indent, const char *text) {
  g_auto(GStrv) lines = g_strsplit(text ? text : "", "\n", -1);
  for (GStrv line = lines; *line; line++) {
    pad(out, indent);
    wrap(out, indent, *line);
  }
}

void ts_page_verbatim(GString *out, guint indent, const char *text) {
  g_auto(GStrv) lines = g_strsplit(text ? text : "", "\n", -1);
  for (GStrv line = lines; *line; line++) {
    pad(out, indent);
    g_string_append(out, *line);
    end_line(out);
  }
}

void ts_page_citation(GString *out, guint indent, const char *citation, const char *url) {
  g_autofree char *line = citation ? g_strdup_printf(_("Source: %s"), citation) : NULL;
  ts_page_paragraph(out, indent, line);
  ts_page_verbatim(out, indent, url);
}

void ts_page_findings(GString *out, const GPtrArray *findings) {
  const guint indent = TS_PAGE_INDENT + 3;
  for (guint i = 0; i < findings->len; i++) {
    const TsFinding *finding = findings->pdata[i];
    g_string_append_printf(out, "%s%*u. ", i > 0 ? "\n" : "", TS_PAGE_INDENT + 1, i + 1);
    wrap(out, indent, finding->title);
    ts_page_paragraph(out, indent, finding->text);
    ts_page_paragraph(out, indent, finding->causes);
    g_autofree char *next = finding->next ? g_strdup_printf(_("Next: %s"), finding->next) : NULL;
    ts_page_paragraph(out, indent, next);
    ts_page_verbatim(out, indent + TS_PAGE_INDENT, finding->command);
    ts_page_citation(out, indent, finding->citation, finding->url);
  }
}

void ts_page_explanation(GString *out, guint indent, const TsExplanation *explanation) {
  ts_page_paragraph(out, indent, explanation->term);
  ts_page_paragraph(out, indent + TS_PAGE_INDENT, explanation->text);
  ts_page_verbatim(out, indent + 2 * TS_PAGE_INDENT, explanation->example);
  ts_page_citation(out, indent + TS_PAGE_INDENT, explanation->citation, explanation->url);
}

char *ts_short_name(const TsSlice *slice, const TsGroup *group) {
  g_autofree char *whole = ts_group_full_name(slice, group);
  glong length = g_utf8_strlen(whole, -1);
  // The name itself is never cut, since it is what a reader looks up.
  glong head = MAX(g_utf8_strlen(group->name, -1) + 1, MAX_COLUMN_WIDTH * 2 / 3);
  glong tail = MAX(MAX_COLUMN_WIDTH - head - 1, 0);
  if (length <= head + 1 + tail || slice->query->grouping != TS_GROUPING_NONE)
    return g_steal_pointer(&whole);
  g_autofree char *start = g_utf8_substring(whole, 0, head);
  return g_strconcat(start, "…", g_utf8_offset_to_pointer(whole, length - tail), NULL);
}

static void free_row(gpointer data) {
  Row *row = data;
  for (guint column = 0; column < MAX_COLUMNS; column++)
    g_free(row->cells[column]);
  g_free(row->annotation);
  g_free(row);
}

TsColumns *ts_columns_new(const char *columns) {
  g_assert(strlen(columns) <= MAX_COLUMNS);
  TsColumns *table = g_new0(TsColumns, 1);
  table->columns = columns;
  table->rows = g_ptr_array_new_with_free_func(free_row);
  return table;
}

void ts_columns_free(TsColumns *table) {
  g_ptr_array_unref(table->rows);
  g_free(table);
}

void ts_columns_add(TsColumns *table, ...) {
  Row *row = g_new0(Row, 1);
  va_list cells;
  va_start(cells, table);
  for (guint column = 0; table->columns[column]; column++) {
    const char *cell = va_arg(cells, const char *);
    row->cells[column] = g_strdelimit(g_utf8_make_valid(cell ? cell : "", -1), "\n", ' ');
    guint width = MIN(width_of(row->cells[column]), MAX_COLUMN_WIDTH);
    table->widths[column] = MAX(table->widths[column], width);
  }
  va_end(cells);
  g_ptr_array_add(table->rows, row);
}

void ts_columns_annotate(TsColumns *table, const char *text) {
  Row *row = table->rows->pdata[table->rows->len - 1];
  g_free(row->annotation);
  row->annotation = g_strdup(text);
}

static void write_row(const TsColumns *table, const Row *row, GString *out) {
  guint start = TS_PAGE_INDENT;
  pad(out, start);
  for (guint column = 0; table->columns[column]; column++) {
    const char *cell = row->cells[column];
    if (table->columns[column] == 'w') {
      wrap(out, start, cell);
      return;
    }
    if (table->widths[column] == 0)
      continue;
    guint room = table->widths[column] - MIN(width_of(cell), table->widths[column]);
    guint before = table->columns[column] == 'r' ? room : 0;
    pad(out, before);
    g_string_append(out, cell);
    pad(out, room - before + COLUMN_GAP);
    start += table->widths[column] + COLUMN_GAP;
  }
  end_line(out);
}

void ts_columns_write(const TsColumns *table, GString *out) {
  for (guint i = 0; i < table->rows->len; i++) {
    const Row *row = table->rows->pdata[i];
    write_row(table, row, out);
    ts_page_paragraph(out, 3 * TS_PAGE_INDENT, row->annotation);
  }
}
