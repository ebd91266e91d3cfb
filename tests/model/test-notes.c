// SPDX-License-Identifier: BSD-3-Clause

#include "model/notes-file.h"
#include "model/notes.h"
#include "support/scratch-run.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>

static TsRun *write_run(guint censuses, guint step) {
  g_autofree char *path = scratch_run_write("demo", censuses, step, FALSE);
  return scratch_run_load(path);
}

static void add_note(TsNotes *notes, const char *text) {
  g_autoptr(TsNote) note = ts_note_new(text, TS_CLOCK_MUTATOR, 2.5);
  ts_notes_put(notes, TS_NONE, note);
}

static void assert_stored(const TsRun *run, const char *expected) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GPtrArray) notes = ts_notes_file_load(run, &error);
  g_autoptr(GString) texts = g_string_new(NULL);
  g_assert_no_error(error);
  for (guint i = 0; i < notes->len; i++)
    g_string_append_printf(texts, "[%s]", ((TsNote *)notes->pdata[i])->text);
  g_assert_cmpstr(texts->str, ==, expected);
}

static void keep_message(char **kept, const char *message) {
  g_free(*kept);
  *kept = g_strdup(message);
}

static void test_edit_and_undo(void) {
  g_autoptr(TsRun) run = write_run(10, 1000);
  TsNotes *notes = ts_notes_new(run, NULL);
  add_note(notes, "<b>\"żółć\" \\");
  add_note(notes, "second");
  assert_stored(run, "[<b>\"żółć\" \\][second]");
  ts_notes_put(notes, 0, NULL);
  assert_stored(run, "[second]");
  ts_notes_undo(notes);
  ts_notes_undo(notes);
  assert_stored(run, "[<b>\"żółć\" \\]");
  ts_notes_redo(notes);
  g_autoptr(TsNote) edited = ts_note_new("edited", TS_CLOCK_MUTATOR, 1);
  ts_notes_put(notes, 0, edited);
  assert_stored(run, "[edited][second]");
  g_assert_false(ts_notes_can_redo(notes));
  g_assert_finalize_object(notes);
}

static void test_later_run(void) {
  g_autoptr(TsRun) first = write_run(10, 1000);
  g_autoptr(TsNotes) first_notes = ts_notes_new(first, NULL);
  add_note(first_notes, "first");
  g_autoptr(TsRun) grown = write_run(20, 1000);
  assert_stored(grown, "[first]");

  g_autoptr(TsRun) second = write_run(10, 2000);
  assert_stored(second, "");
  g_autoptr(TsNotes) second_notes = ts_notes_new(second, NULL);
  add_note(second_notes, "second");
  assert_stored(second, "[second]");
  assert_stored(first, "[first]");
}

static void test_two_windows(void) {
  g_autoptr(TsRun) run = write_run(10, 1000);
  g_autoptr(TsNotes) one = ts_notes_new(run, NULL);
  g_autoptr(TsNotes) other = ts_notes_new(run, NULL);
  add_note(one, "one");
  add_note(other, "other");
  assert_stored(run, "[other][one]");
  ts_notes_undo(other);
  assert_stored(run, "[one]");
}

static void test_version_1(void) {
  g_autoptr(TsRun) run = write_run(10, 1000);
  g_autofree char *text = NULL;
  g_autofree char *path = scratch_path("demo.thunkscope.json");
  g_assert_true(g_file_get_contents(
      g_test_get_filename(G_TEST_DIST, "fixtures", "notes-version-1.json", NULL), &text, NULL,
      NULL));
  g_assert_true(g_file_set_contents(path, text, -1, NULL));
  assert_stored(run, "[A moment][A band, dragged][A span – żółć]");
  g_autoptr(GPtrArray) notes = ts_notes_file_load(run, NULL);
  const TsNote *band = notes->pdata[1];
  const TsNote *span = notes->pdata[2];
  g_assert_cmpfloat(band->dx, ==, -40);
  g_assert_cmpfloat(band->dy, ==, 12.5);
  g_assert_cmpint(span->clock, ==, TS_CLOCK_ELAPSED);
  g_assert_cmpfloat(span->time, ==, 3);
  g_assert_cmpfloat(span->end, ==, 7.25);

  // The key must go on naming its band.
  g_autoptr(TsProfile) profile = ts_profile_new(run);
  g_autoptr(TsQuery) query = ts_query_new();
  g_autoptr(TsSlice) slice = ts_slice_new(profile, query, NULL);
  g_assert_cmpstr(band->band, ==, slice->groups[scratch_group(slice, "leak")].key);
}

static void test_unreadable_file(gconstpointer contents) {
  g_autoptr(TsRun) run = write_run(10, 1000);
  g_autofree char *path = scratch_path("demo.thunkscope.json");
  g_assert_true(g_file_set_contents(path, contents, -1, NULL));
  g_autoptr(GError) error = NULL;
  g_autoptr(TsNotes) notes = ts_notes_new(run, &error);
  g_assert_nonnull(strstr(error->message, "demo.thunkscope.json"));
  g_assert_nonnull(strstr(error->message, strstr(contents, "99") ? "newer" : "damaged"));

  g_autofree char *message = NULL;
  g_signal_connect_swapped(notes, "problem", G_CALLBACK(keep_message), &message);
  add_note(notes, "kept");
  g_assert_nonnull(strstr(message, "notes.json"));
  assert_stored(run, "[kept]");
  g_autofree char *after = NULL;
  g_assert_true(g_file_get_contents(path, &after, NULL, NULL));
  g_assert_cmpstr(after, ==, contents);

  // Once the way is clear, the notes move beside the profile.
  g_unlink(path);
  add_note(notes, "moved");
  g_assert_true(g_file_test(path, G_FILE_TEST_EXISTS));
  assert_stored(run, "[kept][moved]");
}

static void test_full_disk(void) {
  g_autoptr(TsRun) run = write_run(10, 1000);
  g_autoptr(TsNotes) notes = ts_notes_new(run, NULL);
  g_autofree char *message = NULL;
  g_signal_connect_swapped(notes, "problem", G_CALLBACK(keep_message), &message);
  add_note(notes, "before");

  struct rlimit limit;
  getrlimit(RLIMIT_FSIZE, &limit);
  signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &(struct rlimit){16, limit.rlim_max});
  add_note(notes, "during");
  gboolean saved = ts_notes_ensure_saved(notes);
  setrlimit(RLIMIT_FSIZE, &limit);

  g_assert_false(saved);
  g_assert_nonnull(strstr(message, "not saved"));
  assert_stored(run, "[before]");
  g_assert_true(ts_notes_ensure_saved(notes));
  assert_stored(run, "[before][during]");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_autofree char *deep = g_strnfill(100000, '[');
  g_test_add_func("/notes/edit-and-undo", test_edit_and_undo);
  g_test_add_func("/notes/later-run", test_later_run);
  g_test_add_func("/notes/two-windows", test_two_windows);
  g_test_add_func("/notes/version-1", test_version_1);
  g_test_add_func("/notes/full-disk", test_full_disk);
  g_test_add_data_func("/notes/newer", "{\"version\": 99}", test_unreadable_file);
  g_test_add_data_func("/notes/cut-short", "{\"version\": 1, \"runs\": [{", test_unreadable_file);
  g_test_add_data_func("/notes/wrong-types", "{\"version\": 1, \"runs\": [7]}",
                       test_unreadable_file);
  g_test_add_data_func("/notes/deep", deep, test_unreadable_file);
  return g_test_run();
}
