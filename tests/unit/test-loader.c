// SPDX-License-Identifier: BSD-3-Clause

#include "support/loading.h"
#include "support/log-writer.h"

#include <glib/gstdio.h>
#include <unistd.h>
#include <utime.h>

#define FIRST HP_SAMPLE("0.10", "(2)main\t100\n")
#define SECOND HP_SAMPLE("0.20", "(3)go/main\t8\n(2)main\t200\n")
#define CLOSING HP_SAMPLE("0.90", "")
#define STARTED HP_HEADER("x 5 +RTS -hc -p") FIRST
#define PROFILE STARTED SECOND CLOSING
#define REPORT(date, command)                                                                      \
  "\t" date " Time and Allocation Profiling Report  (Final)\n\n\t   " command "\n\n"               \
  "\ttotal time  =        1.00 secs   (1000 ticks @ 1000 us, 1 processor)\n"                       \
  "\ttotal alloc =   1,000 bytes  (excludes profiling overheads)\n\n"                              \
  "COST CENTRE MODULE no. entries  %time %alloc   %time %alloc\n\n"                                \
  "MAIN        MAIN     1       0    0.0    0.0   100.0  100.0\n"                                  \
  " main       Main     2       1  100.0  100.0   100.0  100.0\n"
#define OWN_REPORT REPORT(HP_DATE, "x +RTS -hc -p -RTS 5")
#define OLD_REPORT REPORT("Fri Jan  1 09:30 2027", "x +RTS -hc -p -RTS 5")
#define ALLOCATED(bytes) "   " bytes " bytes allocated in the heap\n   8 bytes copied during GC\n"
#define TIMED(command)                                                                             \
  "\tCommand being timed: \"" command "\"\n\tMaximum resident set size (kbytes): 100\n"

static void write_log(const char *argument, guint64 start) {
  g_autoptr(LogWriter) log = log_new(TRUE);
  log_event(log, TS_TAG_ARGUMENTS, "4zz", 0, "./x", argument);
  log_event(log, TS_TAG_WALL_CLOCK, "48", 0, start);
  log_time_sample(log, 0, 1, 2);
  log_event(log, TS_TAG_GC_START, "");
  log_event(log, TS_TAG_ALLOCATED, "48", 0, (guint64)777);
  log_event(log, TS_TAG_GC_END, "");
  log_end(log);
  file_write("x.eventlog", log->bytes->data, log->bytes->len);
}

static void test_refusals(void) {
  assert_refused("", 0, "input is empty");
  assert_refused("junk\2\1\1\0\0", 9, "binary data");
  assert_refused("\xfd"
                 "7zXZ\0\0",
                 7, "Unpack it first");
  g_autoptr(TsLoader) missing = loader_for("/no such folder/x.hp");
  assert_loader_refuses(missing, "Cannot read /no such folder/x.hp: No such file");
  file_write("x.hp", PROFILE, -1);
  g_autoptr(TsLoader) empty = loader_for(file_write("x.prof", "", 0));
  assert_loader_refuses(empty, "x.prof is empty");
}

static void test_siblings(void) {
  const char *path = file_write("x.hp", PROFILE, -1);
  g_autoptr(GBytes) packed = gzip_bytes(OWN_REPORT, strlen(OWN_REPORT));
  file_write("x.prof.gz", g_bytes_get_data(packed, NULL), (gssize)g_bytes_get_size(packed));
  file_write("x.stats", "'./x' '5' +RTS '-hc' '-p'\n" ALLOCATED("1,000"), -1);
  file_write("x.time", "", 0);
  file_write("x.old.stats", ALLOCATED("5"), -1);
  write_log("5", HP_DATE_UNIX - 19800 + 42);

  g_autoptr(TsLoader) loader = loader_for(path);
  ts_loader_add_path(loader, path);
  g_autoptr(TsRun) run = read_loader(loader);
  g_assert_cmpuint(run->files->len, ==, 4);
  g_assert_false(run->mixed);
  g_assert_cmpint(run->tree->origin, ==, TS_TREE_REPORT);
  g_assert_cmpint(run->rts.allocated_bytes, ==, 1000);
  g_assert_true(has_warning(run, "x.time is empty"));

  g_autoptr(TsLoader) alone = ts_loader_new(TRUE);
  ts_loader_add_path(alone, path);
  g_autoptr(TsRun) single = read_loader(alone);
  g_assert_cmpuint(single->files->len, ==, 1);
}

static void assert_left_out(const char *words) {
  g_autoptr(TsRun) run = load_path(file_write("x.hp", PROFILE, -1));
  g_assert_cmpuint(run->files->len, ==, words ? 1 : 2);
  g_assert_true(!words || has_warning(run, words));
  g_assert_false(run->mixed);
}

static void test_stale_siblings(void) {
  static const char *const cases[][3] = {
      {"x.prof", OLD_REPORT, "its date"},
      {"x.prof", REPORT(HP_DATE, "x +RTS -p -RTS 5"), "its command line"},
      {"x.prof", REPORT(HP_DATE, "x +RTS -hc -p -RTS 6"), "its command line"},
      {"x.stats", "'./y' '5' +RTS '-hc' '-p'\n" ALLOCATED("1"), "its command line"},
      {"x.stats", ALLOCATED("1"), NULL},
      {"x.stats", "'./x' '5' +RTS '-p'\n" ALLOCATED("1"), "its command line"},
      {"x.stats", "$ ./x 5 +RTS -hc -s\n" ALLOCATED("1"), "its command line"},
      {"x.time", ALLOCATED("1") TIMED("./x 5 +RTS -hc"), NULL},
      {"x.time", TIMED("sh -c ./x 5 +RTS -hc >out 2>err"), NULL},
      {"x.time", TIMED("./x 5 +RTS -hy"), "its command line"},
      {"x.time", TIMED("./x +RTS -hc -RTS 5"), NULL},
      {"x.time", TIMED("timeout 9 /my bin/x 5"), NULL},
      {"x.time", TIMED("cabal run -- 5"), NULL},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    const char *path = file_write(cases[i][0], cases[i][1], -1);
    assert_left_out(cases[i][2]);
    g_assert_no_errno(g_unlink(path));
  }
  write_log("6", HP_DATE_UNIX);
  assert_left_out("its command line");
  write_log("5", HP_DATE_UNIX - 300);
  assert_left_out("its date");
  write_log("5", HP_DATE_UNIX - 86400);
  assert_left_out("its date");
}

static void test_pasted_sessions_agree(void) {
  static const char *const sessions[] = {
      "$ cabal run x -- 5 +RTS -hc -s\n" ALLOCATED("1"),
      "$ time ./x 5 +RTS -hc -s > out.txt\n" ALLOCATED("1"),
  };
  for (gsize i = 0; i < G_N_ELEMENTS(sessions); i++) {
    file_write("x.stats", sessions[i], -1);
    g_autoptr(TsRun) run =
        load_path(file_write("x.hp", HP_HEADER("x 5 +RTS -N -hc -s") FIRST CLOSING, -1));
    g_assert_true(run->rts.present);
    g_assert_cmpuint(run->warnings->len, ==, 0);
  }
}

static const char *write_at(const char *name, const char *text, gint64 seconds_after_start) {
  g_autoptr(GDateTime) start = g_date_time_new_local(2027, 1, 2, 12, 0, 0);
  time_t time = g_date_time_to_unix(start) + seconds_after_start;
  const char *path = file_write(name, text, -1);
  g_assert_no_errno(g_utime(path, &(struct utimbuf){time, time}));
  return path;
}

static void test_undated_siblings(void) {
  static const struct {
    const char *residency;
    gint64 hp_written, statistics_written;
    guint n_files;
    const char *warning;
  } cases[] = {
      {"90,000,000", 30, 30, 2, NULL},
      {"90,000,000", 30, -300, 1, "x.stats is left out: its date"},
      {"90,000,000", 90000, 30, 2, NULL},    // only the .hp was copied
      {"90,000,000", -9000, -9500, 2, NULL}, // from a time zone further east
      {"1,000", 30, 10, 1, "x.stats is left out: its figures"},
      {"1,000", 30, 30, 2, "x.stats is probably from another run than x.hp"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *statistics =
        g_strconcat(cases[i].residency, " bytes maximum residency\n", NULL);
    write_at("x.stats", statistics, cases[i].statistics_written);
    g_autoptr(TsRun) run =
        load_path(write_at("x.hp", HP_HEADER("x") HP_SAMPLE("0.10", "THUNK\t80000000\n") CLOSING,
                           cases[i].hp_written));
    g_assert_cmpuint(run->files->len, ==, cases[i].n_files);
    g_assert_cmpuint(run->warnings->len, ==, cases[i].warning != NULL);
    g_assert_true(!cases[i].warning || g_str_has_prefix(run->warnings->pdata[0], cases[i].warning));
  }
}

static void test_named_files_always_join(void) {
  g_autoptr(TsLoader) loader = loader_for(file_write("x.hp", PROFILE, -1));
  ts_loader_add_path(loader, file_write("x.prof", OLD_REPORT, -1));
  ts_loader_add_path(loader, file_write("x.stats", "", 0));
  ts_loader_add_path(loader, file_write("x.log", "'./x' '5' +RTS '-Sx.log'\n", -1));
  ts_loader_add_path(loader, file_write("y.hp", STARTED, -1));
  g_autoptr(TsRun) run = read_loader(loader);
  g_assert_true(run->mixed && run->tree && has_warning(run, "come from different runs"));
  g_assert_cmpuint(run->heap->n_censuses, ==, 2);
  g_assert_true(has_warning(run, "same kind of data"));
}

static void test_folders(void) {
  g_autofree char *folder = g_path_get_dirname(file_write("notes.txt", "", 0));
  g_autoptr(TsLoader) none = loader_for(folder);
  assert_loader_refuses(none, "holds no .hp");
  file_write("x.hp", "", 0);
  file_write("x.prof", OWN_REPORT, -1);
  g_autoptr(TsRun) run = load_path(folder);
  g_assert_nonnull(run->tree);
  file_write("a.eventlog", "", 0);
  g_autoptr(TsLoader) several = loader_for(folder);
  assert_loader_refuses(several, "several runs: a, x.");
}

static void test_pipe_survives_reload(void) {
  int ends[2];
  g_assert_no_errno(pipe(ends));
  g_assert_cmpint(write(ends[1], PROFILE, strlen(PROFILE)), ==, strlen(PROFILE));
  close(ends[1]);
  g_assert_no_errno(dup2(ends[0], STDIN_FILENO));
  close(ends[0]);
  g_autoptr(TsLoader) loader = loader_for("-");
  g_autoptr(TsRun) run = read_loader(loader);
  g_assert_null(g_array_index(run->files, TsRunFile, 0).path);

  g_autoptr(TsLoader) copy = ts_loader_copy_sources(loader);
  g_autoptr(GBytes) pasted = g_bytes_new_static(OWN_REPORT, strlen(OWN_REPORT));
  ts_loader_add_text(copy, "pasted", pasted);
  g_autoptr(TsRun) again = read_loader(copy);
  assert_same_heap(run->heap, again->heap);
  g_assert_nonnull(again->tree);
}

// Whatever the steps, following gives what a fresh reading would, and leaves earlier runs alone.
static void assert_follows(const char *name, const void *bytes, gsize start, gsize length) {
  g_autoptr(TsRun) whole = load_bytes(bytes, (gssize)length);
  for (gsize step = 1; step < 200; step = step * 3 + 1) {
    g_autoptr(GPtrArray) runs = g_ptr_array_new_with_free_func((GDestroyNotify)ts_run_unref);
    g_autoptr(TsLoader) loader = ts_loader_new(TRUE);
    ts_loader_add_path(loader, file_write(name, bytes, (gssize)start));
    g_ptr_array_add(runs, read_loader(loader));
    for (gsize at = start; at < length; at += step) {
      g_assert_cmpint(ts_loader_poll(loader), ==, TS_FILES_UNCHANGED);
      file_append(name, (const char *)bytes + at, (gssize)MIN(step, length - at));
      g_assert_cmpint(ts_loader_poll(loader), ==, TS_FILES_GREW);
      g_ptr_array_add(runs, read_loader(loader));
    }
    g_clear_pointer(&loader, ts_loader_unref);
    for (guint i = 0; i < runs->len; i++)
      assert_heap_starts(whole->heap, ((TsRun *)runs->pdata[i])->heap);
    const TsRun *last = runs->pdata[runs->len - 1];
    assert_same_heap(whole->heap, last->heap);
    g_assert_cmpuint(last->warnings->len, ==, 0);
  }
}

static void test_following(void) {
  assert_follows("x.hp", PROFILE, 5, strlen(PROFILE));
  g_autoptr(LogWriter) log = log_new(TRUE);
  log_heap_profile(log, TS_BREAKDOWN_TYPE, "");
  gsize start = log->bytes->len;
  for (guint n = 1; n < 6; n++)
    log_census(log, n, n % 3 ? "Int" : "Map", G_MAXUINT16);
  log_end(log);
  assert_follows("x.eventlog", log->bytes->data, start, log->bytes->len);
}

static const char *write_long_profile(void) {
  g_autoptr(GString) text = g_string_new(STARTED);
  while (text->len < 5000000)
    g_string_append(text, SECOND);
  return file_write("x.hp", text->str, -1);
}

static void test_only_new_bytes_are_read(void) {
  const char *path = write_long_profile();
  g_autoptr(TsLoader) loader = loader_for(path);
  g_autoptr(TsRun) before = read_loader(loader);
  FILE *file = g_fopen(path, "r+b");
  g_assert_no_errno(fseek(file, 1000000, SEEK_SET));
  g_assert_no_errno(fputs("\nthis would be damage\n", file));
  g_assert_no_errno(fclose(file));
  file_append("x.hp", SECOND CLOSING, -1);
  g_autoptr(TsRun) after = read_loader(loader);
  g_assert_cmpuint(after->heap->n_censuses, ==, before->heap->n_censuses + 1);
  g_assert_cmpuint(after->warnings->len, ==, 0);
}

static void test_siblings_written_at_exit(void) {
  file_write("x.prof", OLD_REPORT, -1);
  g_autoptr(TsLoader) loader = loader_for(file_write("x.hp", PROFILE, -1));
  g_autoptr(TsRun) before = read_loader(loader);
  g_assert_cmpint(ts_loader_poll(loader), ==, TS_FILES_UNCHANGED);
  file_write("x.prof", OWN_REPORT, -1);
  g_assert_cmpint(ts_loader_poll(loader), ==, TS_FILES_GREW);
  g_autoptr(TsRun) with_tree = read_loader(loader);
  g_assert_true(!before->tree && with_tree->tree);
  file_write("x.stats", ALLOCATED("1,000"), -1);
  g_assert_cmpint(ts_loader_poll(loader), ==, TS_FILES_GREW);
  g_autoptr(TsRun) with_statistics = read_loader(loader);
  g_assert_true(with_statistics->rts.present);
}

static void test_overwriting(void) {
  static const char *const next_runs[] = {
      "", HP_HEADER("x 5 +RTS -hc -p"),
      HP_HEADER("x 5 +RTS -hc -p") HP_SAMPLE("0.11", "(2)main\t100\n"),
      HP_HEADER("x 5 +RTS -hc -p") HP_SAMPLE("0.11", "(2)main\t100\n") SECOND};
  for (gsize i = 0; i < G_N_ELEMENTS(next_runs); i++) {
    const char *path = file_write("x.hp", STARTED, -1);
    g_autoptr(TsLoader) loader = loader_for(path);
    g_autoptr(TsRun) run = read_loader(loader);
    g_assert_no_errno(g_unlink(path));
    g_assert_cmpint(ts_loader_poll(loader), ==, TS_FILES_UNCHANGED);
    file_write("x.hp", next_runs[i], -1);
    g_assert_cmpint(ts_loader_poll(loader), ==, TS_FILES_REPLACED);
    assert_loader_refuses(loader, "overwritten");
    g_assert_cmpuint(band_bytes(run->heap, 0, "(2)main"), ==, 100);
  }
}

typedef enum {
  MISHAP_TRUNCATE,
  MISHAP_REPLACE,
  MISHAP_DELETE,
  MISHAP_CANCEL,
} MishapKind;

typedef struct {
  MishapKind kind;
  const char *path;
  GCancellable *cancellable;
  double fraction;
} Mishap;

static void cause_mishap(double fraction, gpointer data) {
  Mishap *mishap = data;
  gboolean first = mishap->fraction == 0;
  g_assert_true(fraction >= mishap->fraction && fraction <= 1);
  mishap->fraction = fraction;
  if (first && mishap->kind == MISHAP_TRUNCATE)
    g_assert_no_errno(truncate(mishap->path, 0));
  if (first && mishap->kind == MISHAP_REPLACE)
    g_assert_true(g_file_set_contents(mishap->path, PROFILE, -1, NULL));
  if (first && mishap->kind == MISHAP_DELETE)
    g_assert_no_errno(g_unlink(mishap->path));
  if (mishap->kind == MISHAP_CANCEL)
    g_cancellable_cancel(mishap->cancellable);
}

static void test_mishaps_while_loading(void) {
  static const char *const messages[] = {"cut short", "overwritten", NULL, "cancelled"};
  g_autoptr(TsRun) whole = load_path(write_long_profile());
  for (MishapKind kind = MISHAP_TRUNCATE; kind <= MISHAP_CANCEL; kind++) {
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    Mishap mishap = {kind, write_long_profile(), cancellable, 0};
    g_autoptr(TsLoader) loader = loader_for(mishap.path);
    g_autoptr(GError) error = NULL;
    g_autoptr(TsRun) run = ts_loader_read(loader, cause_mishap, &mishap, cancellable, &error);
    if (messages[kind])
      g_assert_nonnull(strstr(error->message, messages[kind]));
    if (kind == MISHAP_CANCEL)
      run = read_loader(loader);
    if (kind == MISHAP_CANCEL || kind == MISHAP_DELETE)
      assert_same_heap(whole->heap, run->heap);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/loader/refusals", test_refusals);
  g_test_add_func("/loader/siblings", test_siblings);
  g_test_add_func("/loader/stale-siblings", test_stale_siblings);
  g_test_add_func("/loader/pasted-sessions-agree", test_pasted_sessions_agree);
  g_test_add_func("/loader/undated-siblings", test_undated_siblings);
  g_test_add_func("/loader/named-files-always-join", test_named_files_always_join);
  g_test_add_func("/loader/folders", test_folders);
  g_test_add_func("/loader/pipe-survives-reload", test_pipe_survives_reload);
  g_test_add_func("/loader/following", test_following);
  g_test_add_func("/loader/only-new-bytes-are-read", test_only_new_bytes_are_read);
  g_test_add_func("/loader/siblings-written-at-exit", test_siblings_written_at_exit);
  g_test_add_func("/loader/overwriting", test_overwriting);
  g_test_add_func("/loader/mishaps-while-loading", test_mishaps_while_loading);
  return g_test_run();
}
