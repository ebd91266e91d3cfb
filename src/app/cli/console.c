// SPDX-License-Identifier: BSD-3-Clause

#include "app/cli/console.h"

#include "core/error.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define MIN_WIDTH 50
#define MAX_WIDTH 100
#define PROGRESS_INTERVAL (100 * G_TIME_SPAN_MILLISECOND)
#define ERASE_LINE "\r\033[K"

struct TsProgress {
  GMutex lock;
  gint64 due;
  gboolean shown;
};

// Overrides of the writing direction can disguise a line as well as an escape sequence can.
static gboolean is_control(gunichar c) {
  return (g_unichar_iscntrl(c) && c != '\n') || (c >= 0x202a && c <= 0x202e) ||
         (c >= 0x2066 && c <= 0x2069);
}

static gboolean put(FILE *stream, const char *text) {
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  g_autoptr(GString) safe = g_string_sized_new(strlen(valid));
  for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
    gunichar c = g_utf8_get_char(at);
    if (is_control(c))
      g_string_append_printf(safe, "\\u%04x", c);
    else
      g_string_append_unichar(safe, c);
  }
  return fwrite(safe->str, 1, safe->len, stream) == safe->len && fflush(stream) == 0;
}

gboolean ts_console_print(const char *text, GError **error) {
  if (put(stdout, text) || errno == EPIPE)
    return TRUE;
  const char *cause = g_strerror(errno);
  g_set_error(error, TS_ERROR, TS_ERROR_OUTPUT, _("Cannot write to standard output: %s"), cause);
  return FALSE;
}

void ts_console_remark(const char *message) {
  g_autofree char *line = g_strconcat(message, "\n", NULL);
  put(stderr, line);
}

void ts_console_error(const char *message) {
  g_autofree char *line = g_strdup_printf(_("thunkscope: error: %s"), message);
  ts_console_remark(line);
}

void ts_console_warning(const char *message) {
  g_autofree char *line = g_strdup_printf(_("thunkscope: warning: %s"), message);
  ts_console_remark(line);
}

void ts_console_warnings(const GPtrArray *messages) {
  for (guint i = 0; i < messages->len; i++)
    ts_console_warning(messages->pdata[i]);
}

guint ts_console_width(void) {
  struct winsize size;
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_col == 0)
    return MAX_WIDTH;
  return CLAMP(size.ws_col, MIN_WIDTH, MAX_WIDTH);
}

TsProgress *ts_progress_new(void) {
  TsProgress *progress = g_new0(TsProgress, 1);
  g_mutex_init(&progress->lock);
  gboolean wanted = isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
  progress->due = wanted ? g_get_monotonic_time() + PROGRESS_INTERVAL : G_MAXINT64;
  return progress;
}

void ts_progress_update(double fraction, gpointer progress) {
  TsProgress *self = progress;
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  gint64 now = g_get_monotonic_time();
  if (now < self->due)
    return;
  self->due = now + PROGRESS_INTERVAL;
  self->shown = TRUE;
  g_autofree char *line = g_strdup_printf(_("Reading… %d%%"), (int)(100 * fraction));
  fprintf(stderr, ERASE_LINE "%s", line);
}

void ts_progress_free(TsProgress *progress) {
  if (progress->shown)
    fputs(ERASE_LINE, stderr);
  g_mutex_clear(&progress->lock);
  g_free(progress);
}
