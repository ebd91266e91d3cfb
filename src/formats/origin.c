// SPDX-License-Identifier: BSD-3-Clause

#include "formats/origin.h"

#include "core/error.h"
#include "formats/hp.h"
#include "formats/reports.h"
#include "formats/stamp.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <string.h>

struct TsOrigin {
  char *name;
  char *path; // NULL for text
  GBytes *text;
  gboolean is_file;

  GMutex lock;
  gboolean tried;
  TsStamp stamp;
  TsPart part;   // after a success
  GError *error; // after a failure
  TsHpReader *hp;
  TsEventlog *log;
  gboolean can_go_on; // the reader can take up a longer file where it stopped
};

static TsOrigin *origin_new(char *name) {
  TsOrigin *origin = g_atomic_rc_box_new0(TsOrigin);
  g_mutex_init(&origin->lock);
  origin->part.name = origin->name = name;
  return origin;
}

TsOrigin *ts_origin_new_for_path(const char *path) {
  gboolean is_stdin = g_str_equal(path, "-");
  TsOrigin *origin =
      origin_new(is_stdin ? g_strdup(_("standard input")) : g_filename_display_name(path));
  GStatBuf status;
  origin->path = g_strdup(path);
  origin->part.path = is_stdin ? NULL : origin->path;
  origin->is_file = !is_stdin && (g_stat(path, &status) != 0 || S_ISREG(status.st_mode) ||
                                  S_ISDIR(status.st_mode));
  return origin;
}

TsOrigin *ts_origin_new_for_text(const char *name, GBytes *text) {
  TsOrigin *origin = origin_new(g_strdup(name));
  origin->text = g_bytes_ref(text);
  return origin;
}

TsOrigin *ts_origin_copy(TsOrigin *origin) {
  return origin->is_file ? ts_origin_new_for_path(origin->path) : g_atomic_rc_box_acquire(origin);
}

static void drop_readers(TsOrigin *origin) {
  g_clear_pointer(&origin->hp, ts_hp_reader_free);
  g_clear_pointer(&origin->log, ts_eventlog_free);
  origin->can_go_on = FALSE;
}

static void clear_origin(gpointer data) {
  TsOrigin *origin = data;
  drop_readers(origin);
  g_clear_pointer(&origin->part.run, ts_run_unref);
  g_clear_pointer(&origin->text, g_bytes_unref);
  g_clear_error(&origin->error);
  g_mutex_clear(&origin->lock);
  g_free(origin->name);
  g_free(origin->path);
}

void ts_origin_unref(TsOrigin *origin) {
  g_atomic_rc_box_release_full(origin, clear_origin);
}

const char *ts_origin_path(const TsOrigin *origin) {
  return origin->is_file ? origin->path : NULL;
}

TsFilesChange ts_origin_poll(const TsOrigin *origin) {
  if (!origin->is_file)
    return TS_FILES_UNCHANGED;
  return ts_stamp_compare(&origin->stamp, origin->path);
}

guint64 ts_origin_pending_bytes(const TsOrigin *origin) {
  GStatBuf status;
  if (!origin->is_file || g_stat(origin->path, &status) != 0)
    return origin->text ? g_bytes_get_size(origin->text) : 0;
  return status.st_size - MIN((guint64)status.st_size, origin->stamp.size);
}

void ts_set_replaced_error(GError **error, const char *name) {
  g_set_error(error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG,
              _("%s was overwritten while it was being read. Reload to see the new run."), name);
}

static gboolean check_not_empty(TsInput *input, GError **error) {
  const char *name = ts_input_name(input);
  gsize length = 0;
  ts_input_peek(input, 1, &length);
  if (!ts_input_finish(input, error))
    return FALSE;
  if (length == 0) {
    g_set_error(error, TS_ERROR, TS_ERROR_EMPTY,
                _("%s is empty. A program that was killed or is still running leaves such a file."),
                name);
    return FALSE;
  }
  return TRUE;
}

static gboolean read_input(TsOrigin *origin, TsInput *input, TsRun *run, GError **error) {
  if (!origin->hp && ts_hp_detect(input))
    origin->hp = ts_hp_reader_new();
  if (!origin->log && ts_eventlog_detect(input))
    origin->log = ts_eventlog_new();
  origin->can_go_on = ts_input_seekable_size(input) > 0;
  origin->part.log = origin->log;
  if (origin->log) {
    origin->part.format = "eventlog";
    return ts_eventlog_read(origin->log, input, run, error);
  }
  if (origin->hp) {
    origin->part.format = "hp";
    return ts_hp_reader_read(origin->hp, input, run, error);
  }
  return check_not_empty(input, error) && ts_report_read(input, run, &origin->part.format, error);
}

static void read_origin(TsOrigin *origin, GCancellable *cancellable, TsReadFunc on_read,
                        gpointer data) {
  g_clear_pointer(&origin->part.run, ts_run_unref);
  g_clear_error(&origin->error);
  if (origin->is_file)
    origin->stamp = ts_stamp_take(origin->path);
  origin->part.modified = origin->stamp.modified;
  g_autoptr(TsInput) input = origin->text
                                 ? ts_input_new_for_bytes(origin->name, origin->text)
                                 : ts_input_open(origin->name, origin->path, &origin->error);
  if (!input)
    return;
  ts_input_watch(input, cancellable, on_read, data);
  g_autoptr(TsRun) run = ts_run_new();
  if (!read_input(origin, input, run, &origin->error))
    return;
  if (ts_origin_poll(origin) == TS_FILES_REPLACED)
    ts_set_replaced_error(&origin->error, origin->name);
  else
    origin->part.run = g_steal_pointer(&run);
}

const TsPart *ts_origin_update(TsOrigin *origin, GCancellable *cancellable, TsReadFunc on_read,
                               gpointer data, GError **error) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&origin->lock);
  TsFilesChange change = origin->tried ? ts_origin_poll(origin) : TS_FILES_REPLACED;
  if (change != TS_FILES_UNCHANGED) {
    if (change == TS_FILES_REPLACED || !origin->can_go_on || origin->error)
      drop_readers(origin);
    read_origin(origin, cancellable, on_read, data);
    origin->tried = !g_error_matches(origin->error, G_IO_ERROR, G_IO_ERROR_CANCELLED) ||
                    !(origin->is_file || origin->text);
  }
  if (origin->error)
    g_propagate_error(error, g_error_copy(origin->error));
  return origin->error ? NULL : &origin->part;
}
