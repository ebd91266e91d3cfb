// SPDX-License-Identifier: BSD-3-Clause

#include "render/content.h"
#include "render/figure.h"
#include "render/writers.h"

#include <glib/gi18n.h>

static const char style[] =
    "body{margin:0 auto;padding:40px 28px 64px;max-width:1200px;background:var(--paper);"
    "color:var(--ink);font:15px/1.5 Cantarell,system-ui,sans-serif;overflow-wrap:anywhere}\n"
    "h1{font-size:28px;line-height:1.25;margin:0 0 4px}h2{font-size:19px;margin:36px 0 10px}\n"
    "main{max-width:820px}p{margin:8px 0;white-space:pre-line}a{color:inherit}\n"
    "header code,.aside,small,th{color:var(--dim);font-size:13px;font-weight:normal}\n"
    "figure{margin:22px 0 0}svg{max-width:100%;height:auto}svg text{pointer-events:none}\n"
    "svg g:hover>path,svg g:hover>rect{filter:brightness(1.12)}\n"
    "pre{margin:8px 0;padding:8px 10px;border-radius:4px;background:var(--shade);font-size:13px;"
    "white-space:pre-wrap}\n"
    ".item{position:relative;margin-top:14px}.item,.indented{margin-left:32px}\n"
    ".tag{position:absolute;left:-32px;min-width:22px;line-height:22px;text-align:center;"
    "font-weight:bold;font-size:13px}\n"
    ".badge{border-radius:11px;background:var(--ink);color:var(--paper)}\n"
    "table{width:100%;border-collapse:collapse;font-variant-numeric:tabular-nums}\n"
    "td,th{padding:5px 0 5px 24px;text-align:right;vertical-align:top;white-space:nowrap;"
    "border-bottom:1px solid var(--shade)}\n"
    "td:first-child,th:first-child{padding-left:0;width:100%;text-align:left;white-space:normal}\n"
    "small{display:block}.bar{width:min(300px,30vw)}.bar "
    "i{display:block;height:12px;margin-top:5px}\n"
    ".key{display:inline-block;width:11px;height:11px;margin-right:8px}i{border-radius:2px}\n"
    ".key~small{margin-left:19px}.parts{display:flex;gap:1px;height:20px;margin-bottom:6px}\n";

// Every %s is escaped.
static void G_GNUC_PRINTF(2, 3) append(GString *out, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *markup = g_markup_vprintf_escaped(format, arguments);
  va_end(arguments);
  g_string_append(out, markup);
}

static void append_bar(GString *out, const TsRow *row) {
  if (row->bar <= 0)
    return;
  append(out, "<i style=\"background:%s;width:", ts_colour_hex(row->colour).text);
  ts_svg_append_number(out, MAX(row->bar * 100, 0.2));
  g_string_append(out, "%\"></i>");
}

static void append_row(GString *out, const TsBlock *table, const TsRow *row, const char *cell) {
  append(out, "<tr><%s>", cell);
  if (row->key != TS_KEY_NONE)
    append(out, "<i class=\"key\" style=\"background:%s\"></i>", ts_colour_hex(row->colour).text);
  append(out, "%s", row->cells[0]);
  if (row->remark)
    append(out, "<small>%s</small>", row->remark);
  append(out, "</%s>", cell);
  if (table->bars == TS_BARS_EACH) {
    g_string_append(out, "<td><div class=\"bar\">");
    append_bar(out, row);
    g_string_append(out, "</div></td>");
  }
  for (guint column = 1; column < table->n_columns; column++)
    append(out, "<%s>%s</%s>", cell, row->cells[column], cell);
  g_string_append(out, "</tr>\n");
}

static void append_table(GString *out, const TsBlock *table) {
  if (table->bars == TS_BARS_JOINED) {
    g_string_append(out, "<div class=\"parts\">");
    for (guint i = 0; i < table->rows->len; i++)
      append_bar(out, ts_block_row(table, i));
    g_string_append(out, "</div>\n");
  }
  g_string_append(out, "<table>\n");
  for (guint i = 0; i < table->rows->len; i++)
    append_row(out, table, ts_block_row(table, i), i == 0 && table->has_header ? "th" : "td");
  g_string_append(out, "</table>\n");
}

static void append_block(GString *out, const TsBlock *block) {
  const char *indent = block->indented ? "indented" : "";
  switch (block->kind) {
  case TS_BLOCK_HEADING:
    append(out, "<h2>%s</h2>\n", block->text);
    break;
  case TS_BLOCK_TEXT:
    append(out, "<p class=\"%s\">%s</p>\n", indent, block->text);
    break;
  case TS_BLOCK_ASIDE:
    if (block->url)
      append(out, "<p class=\"aside %s\"><a href=\"%s\">%s</a></p>\n", indent, block->url,
             block->text);
    else
      append(out, "<p class=\"aside %s\">%s</p>\n", indent, block->text);
    break;
  case TS_BLOCK_CODE:
    append(out, "<pre class=\"%s\">%s</pre>\n", indent, block->text);
    break;
  case TS_BLOCK_ITEM:
    append(out, "<p class=\"item\"><span class=\"tag %s\">%s</span><b>%s</b>%s%s</p>\n",
           block->badge ? "badge" : "", block->tag, block->lead, block->badge ? "\n" : " — ",
           block->text);
    break;
  case TS_BLOCK_TABLE:
    append_table(out, block);
    break;
  }
}

void ts_write_html(const TsExport *export, GString *out) {
  const TsTheme *theme = export->theme;
  g_autofree char *title = ts_content_title(export);
  g_autofree char *command = ts_content_commands(export);
  append(out,
         "<!DOCTYPE html>\n<html lang=\"%s\">\n<head>\n<meta charset=\"utf-8\">\n"
         "<meta name=\"viewport\" content=\"width=device-width\">\n"
         "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none';style-src "
         "'unsafe-inline'\">\n"
         "<title>%s</"
         "title>\n<style>\n:root{color-scheme:%s;--paper:%s;--ink:%s;--dim:%s;--shade:%s}\n",
         /* Translators: the code of your language, for the lang attribute of an HTML report. */
         C_("language code", "en"), title, theme->dark ? "dark" : "light",
         ts_colour_hex(theme->background).text, ts_colour_hex(theme->text).text,
         ts_colour_hex(theme->dim_text).text,
         ts_colour_hex(ts_colour_mix(theme->grid, theme->background, 0.3)).text);
  g_string_append(out, style);
  append(out, "</style>\n</head>\n<body>\n<header><h1>%s</h1><code>%s</code></header>\n", title,
         command ? command : "");
  // The report's own tables already hold all that such a figure would.
  if (ts_figure_kind(export) != TS_FIGURE_STATISTICS) {
    g_string_append(out, "<figure>\n");
    ts_figure_append_svg(export, out, TRUE);
    g_string_append(out, "</figure>\n");
  }
  g_string_append(out, "<main>\n");
  g_autoptr(GPtrArray) blocks = ts_content_report(export);
  for (guint i = 0; i < blocks->len; i++)
    append_block(out, g_ptr_array_index(blocks, i));
  g_string_append(out, "</main>\n</body>\n</html>\n");
}
