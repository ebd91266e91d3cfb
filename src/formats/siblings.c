// SPDX-License-Identifier: BSD-3-Clause

#include "formats/siblings.h"

#include "core/error.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <string.h>

// Most telling first. Those before FIRST_MINOR make a folder a run.
static const char *const extensions[] = {".hp", ".prof", ".eventlog", ".stats", ".time"};
#define FIRST_MINOR 3

// NULL when the name ends in none of the extensions.
static char *stem_of(const char *path, guint *extension) {
  g_autofree char *plain = g_strndup(path, strlen(path) - (g_str_has_suffix(path, ".gz") ? 3 : 0));
  for (*extension = 0; *extension < G_N_ELEMENTS(extensions); ++*extension)
    if (g_str_has_suffix(plain, extensions[*extension]))
      return g_strndup(plain, strlen(plain) - strlen(extensions[*extension]));
  return NULL;
}

static char *find_file(const char *stem, guint extension) {
  for (guint packed = 0; packed < 2; packed++) {
    g_autofree char *path = g_strconcat(stem, extensions[extension], packed ? ".gz" : "", NULL);
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
      return g_steal_pointer(&path);
  }
  return NULL;
}

GPtrArray *ts_siblings_of(const char *path) {
  GPtrArray *siblings = g_ptr_array_new_with_free_func(g_free);
  guint own = 0;
  g_autofree char *stem = stem_of(path, &own);
  for (guint i = 0; stem && i < G_N_ELEMENTS(extensions); i++) {
    char *sibling = i == own ? NULL : find_file(stem, i);
    if (sibling)
      g_ptr_array_add(siblings, sibling);
  }
  return siblings;
}

static char *main_file(const char *folder, const char *name) {
  g_autofree char *stem = g_build_filename(folder, name, NULL);
  char *found = NULL;
  for (guint i = 0; i < FIRST_MINOR; i++) {
    g_autofree char *path = find_file(stem, i);
    GStatBuf status;
    gboolean has_data = path && g_stat(path, &status) == 0 && status.st_size > 0;
    if (has_data || !found) {
      g_free(found);
      found = g_steal_pointer(&path);
    }
    if (has_data)
      break;
  }
  return found;
}

static int compare_names(gconstpointer a, gconstpointer b) {
  return strcmp(*(char *const *)a, *(char *const *)b);
}

char *ts_siblings_find_in_folder(const char *folder, GError **error) {
  g_autoptr(GDir) entries = g_dir_open(folder, 0, error);
  if (!entries)
    return NULL;
  g_autoptr(GHashTable) stems = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (const char *entry = NULL; (entry = g_dir_read_name(entries));) {
    guint extension = 0;
    g_autofree char *stem = stem_of(entry, &extension);
    g_autofree char *path = g_build_filename(folder, entry, NULL);
    if (stem && *stem && extension < FIRST_MINOR && g_file_test(path, G_FILE_TEST_IS_REGULAR))
      g_hash_table_add(stems, g_steal_pointer(&stem));
  }
  guint count = 0;
  g_autofree char **names = (char **)g_hash_table_get_keys_as_array(stems, &count);
  char *path = count == 1 ? main_file(folder, names[0]) : NULL;
  if (path)
    return path;

  qsort(names, count, sizeof *names, compare_names);
  g_autofree char *joined = g_strjoinv(", ", names);
  g_autofree char *list = g_filename_display_name(joined);
  g_autofree char *name = g_filename_display_name(folder);
  if (count > 1)
    g_set_error(error, TS_ERROR, TS_ERROR_USAGE,
                _("The folder %s holds several runs: %s. Open a file of one of them."), name, list);
  else
    g_set_error(error, TS_ERROR, TS_ERROR_USAGE,
                _("The folder %s holds no .hp, .eventlog or .prof file."), name);
  return NULL;
}

gboolean ts_is_same_file(const char *a, const char *b) {
  GStatBuf status_a;
  GStatBuf status_b;
  return g_str_equal(a, b) ||
         (g_stat(a, &status_a) == 0 && g_stat(b, &status_b) == 0 &&
          status_a.st_dev == status_b.st_dev && status_a.st_ino == status_b.st_ino);
}
