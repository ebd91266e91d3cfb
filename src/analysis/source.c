// SPDX-License-Identifier: BSD-3-Clause

#include "analysis/source.h"

#include <string.h>

// How far above a profile its project can be: past .stack-work or dist-newstyle.
#define MAX_LEVELS_UP 8
// A package's paths start from its own folder, which is this far below a project's at most.
#define MAX_LEVELS_DOWN 2
#define MAX_FOLDERS 2000

static gboolean read_number(const char **at, guint *number) {
  if (!g_ascii_isdigit(**at))
    return FALSE;
  char *end = NULL;
  guint64 value = g_ascii_strtoull(*at, &end, 10);
  *number = MIN(value, G_MAXINT);
  *at = end;
  return TRUE;
}

static gboolean read_after(const char **at, const char *before, guint *number) {
  if (!g_str_has_prefix(*at, before))
    return FALSE;
  *at += strlen(before);
  return read_number(at, number);
}

// ":11:1", ":11:1-15" or ":(15,1)-(16,41)", and nothing after it.
static gboolean read_place(const char *at, TsSpan *span) {
  if (at[1] == '(')
    return read_after(&at, ":(", &span->line) && read_after(&at, ",", &span->column) &&
           read_after(&at, ")-(", &span->end_line) && read_after(&at, ",", &span->end_column) &&
           strcmp(at, ")") == 0;
  if (!read_after(&at, ":", &span->line) || !read_after(&at, ":", &span->column))
    return FALSE;
  span->end_line = span->line;
  span->end_column = span->column;
  return !*at || (read_after(&at, "-", &span->end_column) && !*at);
}

gboolean ts_span_parse(const char *source, TsSpan *span) {
  *span = (TsSpan){0};
  if (!source || !*source || *source == '<')
    return FALSE;
  // A file's name can hold colons too.
  for (const char *colon = strchr(source + 1, ':'); colon; colon = strchr(colon + 1, ':')) {
    TsSpan found = {0};
    if (read_place(colon, &found) && found.line > 0 && found.end_line >= found.line) {
      *span = found;
      span->file = g_strndup(source, colon - source);
      return TRUE;
    }
  }
  return FALSE;
}

void ts_span_clear(TsSpan *span) {
  g_clear_pointer(&span->file, g_free);
}

static gboolean has_haskell_ending(const char *path) {
  static const char *const endings[] = {".hs", ".lhs", ".hsc", ".chs",    ".hs-boot",
                                        ".x",  ".y",   ".ly",  ".hs-incl"};
  for (gsize i = 0; i < G_N_ELEMENTS(endings); i++)
    if (g_str_has_suffix(path, endings[i]))
      return TRUE;
  return FALSE;
}

static char *find_in(const char *folder, const char *file) {
  g_autofree char *path = g_canonicalize_filename(file, folder);
  return g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer(&path) : NULL;
}

static char *find_above(const char *run_file, const char *file) {
  g_autofree char *folder = g_canonicalize_filename(run_file, NULL);
  char *found = NULL;
  for (guint level = 0; !found && level <= MAX_LEVELS_UP; level++) {
    char *parent = g_path_get_dirname(folder);
    g_free(folder);
    folder = parent;
    found = find_in(folder, file);
  }
  return found;
}

static void list_folders(const char *folder, GPtrArray *folders) {
  g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
  for (const char *name; dir && folders->len < MAX_FOLDERS && (name = g_dir_read_name(dir));) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (*name != '.' && g_file_test(path, G_FILE_TEST_IS_DIR))
      g_ptr_array_add(folders, g_steal_pointer(&path));
  }
}

static char *find_below(const char *root, const char *file) {
  g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
  g_ptr_array_add(folders, g_strdup(root));
  guint next = 0;
  for (guint level = 0; level <= MAX_LEVELS_DOWN; level++) {
    for (guint end = folders->len; next < end; next++) {
      char *found = find_in(g_ptr_array_index(folders, next), file);
      if (found)
        return found;
      if (level < MAX_LEVELS_DOWN)
        list_folders(g_ptr_array_index(folders, next), folders);
    }
  }
  return NULL;
}

// The chosen folder can be the project, a folder of packages, or the "src" that the path starts
// with; and the path can be an absolute one from another machine.
static char *find_under(const char *folder, const char *file) {
  g_autofree char *root = g_canonicalize_filename(folder, NULL);
  char *found = g_path_is_absolute(file) ? NULL : find_below(root, file);
  for (const char *slash = strchr(file, '/'); !found && slash; slash = strchr(slash + 1, '/')) {
    found = find_in(root, slash + strspn(slash, "/"));
    // What follows a capitalised folder is only the end of a module's name.
    if (g_ascii_isupper(slash[1]) && !g_path_is_absolute(file))
      break;
  }
  return found;
}

char *ts_span_locate(const TsSpan *span, const TsRun *run, const char *folder) {
  g_autofree char *file = g_filename_from_utf8(span->file, -1, NULL, NULL, NULL);
  if (!file)
    file = g_strdup(span->file);
  if (!has_haskell_ending(file))
    return NULL;
  g_strdelimit(file, "\\", '/');

  char *found = NULL;
  for (guint i = 0; !found && i < run->files->len; i++) {
    const char *path = g_array_index(run->files, TsRunFile, i).path;
    found = path ? find_above(path, file) : NULL;
  }
  if (!found && g_path_is_absolute(file))
    found = find_in(NULL, file);
  return found || !folder ? found : find_under(folder, file);
}
