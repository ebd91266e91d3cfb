// SPDX-License-Identifier: BSD-3-Clause

#include "core/output.h"

#include "core/error.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gio.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <unistd.h>

gboolean ts_output_check_not_input(const char *path, const TsRun *run, GError **error) {
  GStatBuf output;
  if (g_stat(path, &output) != 0)
    return TRUE;
  for (guint i = 0; i < run->files->len; i++) {
    const TsRunFile *file = &g_array_index(run->files, TsRunFile, i);
    GStatBuf input;
    if (file->path && g_stat(file->path, &input) == 0 && input.st_dev == output.st_dev &&
        input.st_ino == output.st_ino) {
      g_set_error(error, TS_ERROR, TS_ERROR_OUTPUT,
                  _("%s is one of the run’s own files. Choose another name."), file->name);
      return FALSE;
    }
  }
  return TRUE;
}

// Closes `descriptor`, and returns 0 or an errno.
static int fill(int descriptor, TsOutputFunc produce, gconstpointer data) {
  FILE *file = fdopen(descriptor, "w");
  if (!file) {
    close(descriptor);
    return ENOMEM;
  }
  produce(file, data);
  int cause = ferror(file) || fflush(file) != 0 || g_fsync(descriptor) != 0 ? errno : 0;
  return fclose(file) != 0 && cause == 0 ? errno : cause;
}

// g_file_replace would overwrite in place when it cannot make or rename a temporary file.
gboolean ts_output_stream(const char *path, TsOutputFunc produce, gconstpointer data,
                          GError **error) {
  g_autofree char *temporary = g_strconcat(path, ".XXXXXX", NULL);
  int descriptor = g_mkstemp_full(temporary, O_WRONLY | O_CLOEXEC, 0666);
  int cause = descriptor < 0 ? errno : fill(descriptor, produce, data);
  if (cause == 0 && g_rename(temporary, path) != 0)
    cause = errno;
  if (cause == 0)
    return TRUE;
  if (descriptor >= 0)
    g_unlink(temporary);
  g_autofree char *name = g_filename_display_name(path);
  g_set_error(error, TS_ERROR, TS_ERROR_OUTPUT, _("Cannot write %s: %s"), name, g_strerror(cause));
  return FALSE;
}

static void put_bytes(FILE *file, gconstpointer data) {
  const GOutputVector *bytes = data;
  fwrite(bytes->buffer, 1, bytes->size, file);
}

gboolean ts_output_write(const char *path, const void *data, gsize length, GError **error) {
  return ts_output_stream(path, put_bytes, &(GOutputVector){data, length}, error);
}
