// SPDX-License-Identifier: BSD-3-Clause

#include "formats/time-report-row.h"

// GHC 8.0 to 8.8 prints `entries` this wide with no blank before it, and 7.2 to 7.10 prints `no.`
// that wide with no blank before it.
#define ENTRIES_WIDTH 11
#define ID_WIDTH 6

static gboolean starts_code_point(char byte) {
  return (byte & 0xc0) != 0x80;
}

gsize ts_text_width(const char *start, const char *end) {
  gsize width = 0;
  for (guint64 word = 0; end - start >= 8; start += 8, width += 8) {
    memcpy(&word, start, 8);
    if (word & 0x8080808080808080U)
      break;
  }
  for (; start < end; start++)
    width += starts_code_point(*start);
  return width;
}

// Where `text` reaches a width, or its end.
static const char *at_width(TsLine text, gsize width) {
  const char *at = text.text;
  while (at < ts_text_end(text) && (!starts_code_point(*at) || width-- > 0))
    at++;
  return at;
}

gboolean ts_table_layout_read(TsLine heading, TsTableLayout *layout) {
  TsMatch match;
  if (!ts_match_start(heading, "COST CENTRE MODULE", &match) ||
      !ts_text_find(match.after, "%alloc"))
    return FALSE;
  *layout = (TsTableLayout){
      .is_tree = ts_text_find(match.after, "no.") != NULL,
      .has_source = ts_text_starts_with(match.after, "SRC"),
      .has_counts = ts_text_find(match.after, "ticks") != NULL,
      .module_column = ts_text_find(heading, "MODULE") - heading.text,
  };
  return TRUE;
}

gboolean ts_table_layout_guess(TsLine line, TsTableLayout *layout) {
  for (guint has_counts = 0; has_counts <= 1; has_counts++) {
    TsTableLayout guess = {.is_tree = TRUE, .has_counts = has_counts};
    TsTableRow row;
    if (!ts_table_row_split(line, &guess, &row))
      continue;
    TsLine source = row.place;
    ts_text_take_word(&source);
    guess.has_source = source.length > 0;
    TsLine label;
    TsLine module;
    *layout = guess;
    return ts_table_row_name(&row, &guess, &label, &module, &source) &&
           g_ascii_isupper(module.text[0]);
  }
  return FALSE;
}

// The figures are taken from the right, since a source can hold blanks and digits. Each function
// shortens `rest` by what it took.

static inline TsLine take_digits(TsLine *rest) {
  TsLine text = ts_text_trim_end(*rest);
  const char *start = ts_text_end(text);
  while (start > text.text && ts_is_digit(start[-1]))
    start--;
  *rest = ts_text_between(text.text, start);
  return ts_text_between(start, ts_text_end(text));
}

static inline gboolean ends_in_blank(TsLine text) {
  return text.length > 0 && ts_is_blank(text.text[text.length - 1]);
}

static inline gboolean take_count(TsLine *rest, guint64 *count) {
  return ts_text_to_count(take_digits(rest), count) && ends_in_blank(*rest);
}

// A percentage always has one decimal, so one that was cut short is not taken for a smaller one.
static inline gboolean take_percent(TsLine *rest, double *percent) {
  TsLine text = ts_text_trim_end(*rest);
  const char *end = ts_text_end(text);
  if (text.length < 4 || !ts_is_digit(end[-1]) || (end[-2] != '.' && end[-2] != ',') ||
      !ts_is_digit(end[-3]))
    return FALSE;
  *rest = ts_text_between(text.text, end - 2);
  guint64 whole = 0;
  if (!take_count(rest, &whole) || whole > 999)
    return FALSE;
  *percent = (double)(whole * 10 + (end[-1] - '0')) / 10;
  return TRUE;
}

// Where the first row's `no.` ended, if this row is laid out like it.
static const char *expected_id_end(TsLine line, const TsTableLayout *layout, gsize less) {
  ts_text_take_word(&line);
  return layout->module_to_id_end > less ? at_width(line, layout->module_to_id_end - less) : NULL;
}

// Cuts a run of digits where the columns say, if that leaves `least` of them on the right.
static TsLine cut_digits(TsLine digits, const char *column, gsize least) {
  const char *latest = ts_text_end(digits) - least;
  gboolean fits = column && column >= digits.text && column <= latest;
  return ts_text_between(fits ? column : latest, ts_text_end(digits));
}

static gboolean take_id_and_entries(TsLine line, TsLine *rest, const TsTableLayout *layout,
                                    TsTableRow *row) {
  TsLine entries = take_digits(rest);
  if (!ends_in_blank(*rest))
    return FALSE;
  TsLine id = take_digits(rest);
  if (id.length == 0 || !ends_in_blank(*rest)) {
    if (!layout->has_source && id.length >= ID_WIDTH) {
      id = cut_digits(id, expected_id_end(line, layout, ID_WIDTH), ID_WIDTH);
    } else if (entries.length > ENTRIES_WIDTH) {
      const char *both = entries.text;
      const char *column = expected_id_end(line, layout, 0);
      entries = cut_digits(entries, column == both ? NULL : column, ENTRIES_WIDTH);
      id = ts_text_between(both, entries.text);
    } else {
      return FALSE;
    }
    *rest = ts_text_between(line.text, id.text);
  }
  guint64 stack_id = 0;
  if (!ts_text_to_count(id, &stack_id) || stack_id >= TS_NONE)
    return FALSE;
  row->costs.stack_id = stack_id;
  row->id_end = ts_text_end(id);
  return ts_text_to_count(entries, &row->costs.entries);
}

gboolean ts_table_row_split(TsLine line, const TsTableLayout *layout, TsTableRow *row) {
  TsLine rest = line;
  TsNode *costs = &row->costs;
  *costs = (TsNode){0};
  if (layout->has_counts && !(take_count(&rest, &costs->bytes) && take_count(&rest, &costs->ticks)))
    return FALSE;
  if (layout->is_tree && !(take_percent(&rest, &costs->inherited_alloc) &&
                           take_percent(&rest, &costs->inherited_time)))
    return FALSE;
  if (!take_percent(&rest, &costs->alloc) || !take_percent(&rest, &costs->time))
    return FALSE;
  if (layout->is_tree && !take_id_and_entries(line, &rest, layout, row))
    return FALSE;
  row->place = ts_text_trim_end(rest);
  row->label = ts_text_take_word(&row->place);
  row->indent = row->label.text - line.text;
  return row->place.length > 0;
}

static gboolean is_module(TsLine text) {
  for (gsize i = 0; i < text.length; i++)
    if (!g_ascii_isalnum(text.text[i]) && !(text.text[i] & 0x80) &&
        !ts_is_one_of(text.text[i], "._'-:"))
      return FALSE;
  return text.length > 0 && (g_ascii_isalpha(text.text[0]) || text.text[0] & 0x80);
}

// Two rows that ran together have figures and padding where the source should be.
static gboolean is_source(TsLine text) {
  return text.length > 0 && !ts_text_find(text, "   ") && !ts_text_find(text, " 0.0 ");
}

// The words from the heading's MODULE column on, when a word starts there.
static TsLine from_module_column(const TsTableRow *row, const TsTableLayout *layout) {
  TsLine line = ts_text_between(row->label.text - row->indent, ts_text_end(row->place));
  const char *start = at_width(line, layout->module_column);
  if (start <= row->place.text || start == ts_text_end(line) || !ts_is_blank(start[-1]) ||
      !g_ascii_isupper(*start))
    return row->place;
  return ts_text_between(start, ts_text_end(line));
}

static gboolean split_place(TsLine place, const TsTableLayout *layout, TsLine *module,
                            TsLine *source) {
  *source = place;
  *module = ts_text_take_word(source);
  return is_module(*module) && (layout->has_source ? is_source(*source) : source->length == 0);
}

gboolean ts_table_row_name(const TsTableRow *row, const TsTableLayout *layout, TsLine *label,
                           TsLine *module, TsLine *source) {
  // Generated code can put blanks in a label, and then only the column tells where it ends.
  if (!split_place(from_module_column(row, layout), layout, module, source) &&
      !split_place(row->place, layout, module, source))
    return FALSE;
  *label = ts_text_trim_end(ts_text_between(row->label.text, module->text));
  return TRUE;
}
