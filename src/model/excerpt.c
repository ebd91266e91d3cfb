// SPDX-License-Identifier: BSD-3-Clause

#include "model/excerpt.h"

#include "core/error.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#define LINES_AROUND 150
#define MOST_LINES 600
#define LONGEST_LINE 400
#define LARGEST_FILE (64 << 20)
#define TAB_STOP 8

static char *readable_line(const char *raw) {
  g_autofree char *valid = g_strchomp(g_utf8_make_valid(raw, -1));
  GString *line = g_string_new(NULL);
  guint column = 0;
  for (const char *at = valid; *at && column < LONGEST_LINE; at = g_utf8_next_char(at)) {
    guint width = *at == '\t' ? TAB_STOP - column % TAB_STOP : 1;
    for (guint i = 0; i < width; i++)
      g_string_append_unichar(line, *at == '\t' ? ' ' : g_utf8_get_char(at));
    column += width;
  }
  return g_string_free(line, FALSE);
}

TsExcerpt *ts_excerpt_read(const TsSpan *span, const TsRun *run, const char *folder,
                           GError **error) {
  g_autofree char *path = ts_span_locate(span, run, folder);
  GStatBuf status;
  if (!path || g_stat(path, &status) != 0) {
    g_set_error(error, TS_ERROR, TS_ERROR_USAGE,
                _("%s is not beside the profile. Choose the folder that holds the source."),
                span->file);
    return NULL;
  }
  if (status.st_size > LARGEST_FILE) {
    g_set_error(error, TS_ERROR, TS_ERROR_LIMIT, _("%s is larger than 64 MiB."), span->file);
    return NULL;
  }
  g_autofree char *text = NULL;
  if (!g_file_get_contents(path, &text, NULL, error))
    return NULL;
  g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
  guint count = g_strv_length(lines);
  if (span->line > count) {
    g_set_error(error, TS_ERROR, TS_ERROR_MALFORMED,
                _("%s has no line %u. It has changed since the program was built."), span->file,
                span->line);
    return NULL;
  }
  TsExcerpt *excerpt = g_new0(TsExcerpt, 1);
  excerpt->path = g_steal_pointer(&path);
  excerpt->first_line = span->line > LINES_AROUND ? span->line - LINES_AROUND : 1;
  excerpt->lines = g_ptr_array_new_with_free_func(g_free);
  for (guint line = excerpt->first_line; line <= count && excerpt->lines->len < MOST_LINES; line++)
    g_ptr_array_add(excerpt->lines, readable_line(lines[line - 1]));
  return excerpt;
}

void ts_excerpt_free(TsExcerpt *excerpt) {
  g_free(excerpt->path);
  g_ptr_array_unref(excerpt->lines);
  g_free(excerpt);
}
