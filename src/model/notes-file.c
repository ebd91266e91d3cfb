// SPDX-License-Identifier: BSD-3-Clause

#include "model/notes-file.h"

#include "core/error.h"
#include "core/output.h"
#include "model/notes-json.h"

#include <glib/gi18n.h>

#define LARGEST_FILE (16 << 20)

static const char *charted_path(const TsRun *run) {
  const char *first = NULL;
  for (guint i = 0; i < run->files->len; i++) {
    const TsRunFile *file = &g_array_index(run->files, TsRunFile, i);
    if (file->path && (g_str_equal(file->format, "hp") || g_str_equal(file->format, "eventlog")))
      return file->path;
    first = first ? first : file->path;
  }
  return first;
}

static char *beside_path(const TsRun *run) {
  const char *path = charted_path(run);
  if (!path)
    return NULL;
  g_autofree char *stem = g_canonicalize_filename(path, NULL);
  if (g_str_has_suffix(stem, ".gz"))
    stem[strlen(stem) - strlen(".gz")] = '\0';
  char *dot = strrchr(stem, '.');
  if (dot && dot > strrchr(stem, G_DIR_SEPARATOR))
    *dot = '\0';
  return g_strconcat(stem, ".thunkscope.json", NULL);
}

static char *spare_path(void) {
  return g_build_filename(g_get_user_data_dir(), "thunkscope", "notes.json", NULL);
}

static JsonNode *read_file(const char *path, GError **error) {
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autoptr(GFileInfo) info =
      g_file_query_info(file, "standard::size,standard::type", 0, NULL, NULL);
  if (!info)
    return ts_notes_json_new();
  g_autofree char *name = g_filename_display_name(path);
  if (g_file_info_get_size(info) > LARGEST_FILE ||
      g_file_info_get_file_type(info) != G_FILE_TYPE_REGULAR) {
    g_set_error(error, TS_ERROR, TS_ERROR_LIMIT,
                _("The notes file %s is not a plain file of at most 16 MiB, and is left as it is."),
                name);
    return NULL;
  }
  g_autofree char *text = NULL;
  gsize length = 0;
  if (!g_file_get_contents(path, &text, &length, error))
    return NULL;
  return ts_notes_json_parse(text, length, name, error);
}

// Reads the file again first, so that the notes of other runs and other windows stay.
static gboolean update_file(const char *path, const TsRun *run, const GPtrArray *notes,
                            GError **error) {
  g_autoptr(JsonNode) root = read_file(path, error);
  if (!root)
    return FALSE;
  ts_notes_json_set(root, run, notes);
  g_autofree char *text = json_to_string(root, TRUE);
  return ts_output_write(path, text, strlen(text), error);
}

static GPtrArray *load_spare(const TsRun *run, GError **error) {
  g_autofree char *path = spare_path();
  g_autoptr(JsonNode) root = read_file(path, error);
  return root ? ts_notes_json_get(root, run) : NULL;
}

GPtrArray *ts_notes_file_load(const TsRun *run, GError **error) {
  g_autofree char *path = beside_path(run);
  // A spare entry is removed by the next good save, so while it exists it is the newer one.
  GPtrArray *notes = load_spare(run, NULL);
  if (!notes && path) {
    g_autoptr(JsonNode) root = read_file(path, error);
    if (!root)
      return NULL;
    notes = ts_notes_json_get(root, run);
  }
  return notes ? notes : ts_note_array_new();
}

TsNotesOutcome ts_notes_file_save(const TsRun *run, const GPtrArray *notes, GError **error) {
  g_autofree char *path = beside_path(run);
  g_autofree char *spare = spare_path();
  g_autoptr(GError) cause = NULL;
  g_autoptr(GError) spare_cause = NULL;
  if (path && update_file(path, run, notes, &cause)) {
    g_autoptr(GPtrArray) stale = load_spare(run, NULL);
    if (stale && !update_file(spare, run, NULL, error))
      return TS_NOTES_NOT_SAVED;
    return TS_NOTES_SAVED;
  }

  g_autofree char *folder = g_path_get_dirname(spare);
  g_mkdir_with_parents(folder, 0700);
  update_file(spare, run, notes, &spare_cause);
  if (spare_cause) {
    g_set_error(error, TS_ERROR, TS_ERROR_OUTPUT,
                _("%s\nYour notes are not saved yet. They stay in this window, and the next change "
                  "tries again."),
                (cause ? cause : spare_cause)->message);
    return TS_NOTES_NOT_SAVED;
  }
  if (!cause)
    return TS_NOTES_SAVED;
  g_autofree char *spare_name = g_filename_display_name(spare);
  g_set_error(error, TS_ERROR, TS_ERROR_OUTPUT,
              _("%s\nYour notes are kept in %s instead, and open with this run as usual."),
              cause->message, spare_name);
  return TS_NOTES_SAVED_SPARE;
}
