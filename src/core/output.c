// SPDX-License-Identifier: BSD-3-Clause

#include "core/output.h"

#include "core/error.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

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

gboolean ts_output_write(const char *path, const void *data, gsize length, GError **error) {
  g_autoptr(GError) cause = NULL;
  if (g_file_set_contents_full(path, data, length, G_FILE_SET_CONTENTS_CONSISTENT, 0666, &cause))
    return TRUE;
  g_autofree char *name = g_filename_display_name(path);
  g_set_error(error, TS_ERROR, TS_ERROR_OUTPUT, _("Cannot write %s: %s"), name, cause->message);
  return FALSE;
}
