// SPDX-License-Identifier: BSD-3-Clause

#include "support/scratch-run.h"

#include <stdio.h>

static const char report[] =
    "\tMon Mar  1 10:00 2021 Time and Allocation Profiling Report  (Final)\n\n"
    "\t   demo +RTS -hc -p -RTS\n\n"
    "\ttotal time  =        2.00 secs   (2000 ticks @ 1000 us, 1 processor)\n"
    "\ttotal alloc = 1,000,000 bytes  (excludes profiling overheads)\n\n"
    "                                            individual     inherited\n"
    "COST CENTRE MODULE SRC           no. entries  %time %alloc   %time %alloc\n\n"
    "MAIN        MAIN   <built-in>     1       0    0.0    0.0   100.0  100.0\n"
    " main       Main   Demo.hs:1:1-4  2       1   10.0   10.0   100.0  100.0\n"
    "  table     Main   Demo.hs:2:1-5  3       1   30.0   20.0    30.0   20.0\n"
    "  leak      Main   Demo.hs:3:1-4  4     500   60.0   70.0    60.0   70.0\n";

char *scratch_path(const char *name) {
  g_mkdir_with_parents(g_get_user_cache_dir(), 0700);
  return g_build_filename(g_get_user_cache_dir(), name, NULL);
}

// Writes in place, as GHC does.
static char *write_file(const char *name, const char *ending, const char *text, const char *mode) {
  g_autofree char *file_name = g_strconcat(name, ending, NULL);
  char *path = scratch_path(file_name);
  FILE *file = fopen(path, mode);
  g_assert_nonnull(file);
  g_assert_cmpint(fputs(text, file), >=, 0);
  g_assert_cmpint(fclose(file), ==, 0);
  return path;
}

char *scratch_run_write(const char *name, guint censuses, guint step, gboolean finished) {
  g_autoptr(GString) text =
      g_string_new("JOB \"demo +RTS -hc -p\"\nDATE \"Mon Mar  1 10:00 2021\"\n"
                   "SAMPLE_UNIT \"seconds\"\nVALUE_UNIT \"bytes\"\n"
                   "BEGIN_SAMPLE 0.000000\nEND_SAMPLE 0.000000\n");
  for (guint i = 1; i <= censuses; i++)
    g_string_append_printf(text,
                           "BEGIN_SAMPLE %u.0\n(3)table/main\t1000000\n(4)leak/main\t%u\n"
                           "END_SAMPLE %u.0\n",
                           i, i * step, i);
  if (finished) {
    g_string_append_printf(text, "BEGIN_SAMPLE %u.5\nEND_SAMPLE %u.5\n", censuses, censuses);
    g_free(write_file(name, ".prof", report, "w"));
    g_free(write_file("Demo", ".hs", "main = run\ntable = big\nleak = more\n", "w"));
  }
  g_autofree char *path = write_file(name, ".hp", "", "a");
  g_autofree char *old = NULL;
  g_assert_true(g_file_get_contents(path, &old, NULL, NULL));
  gboolean grows = g_str_has_prefix(text->str, old);
  return write_file(name, ".hp", text->str + (grows ? strlen(old) : 0), grows ? "a" : "w");
}

TsRun *scratch_run_load(const char *path) {
  g_autoptr(TsLoader) loader = ts_loader_new(FALSE);
  g_autoptr(GError) error = NULL;
  ts_loader_add_path(loader, path);
  TsRun *run = ts_loader_read(loader, NULL, NULL, NULL, &error);
  g_assert_no_error(error);
  return run;
}

void scratch_settle(TsOpener *opener) {
  WAIT_UNTIL(!ts_opener_is_busy(opener) && ts_view_state_is_settled(ts_opener_get_state(opener)));
}

void scratch_open(TsOpener *opener, const char *path, TsOpenPurpose purpose) {
  ts_opener_open_paths(opener, (const char *[]){path, NULL}, purpose);
  scratch_settle(opener);
}

guint32 scratch_group(const TsSlice *slice, const char *name) {
  for (guint32 group = 0; group < slice->n_groups; group++)
    if (g_str_equal(slice->groups[group].name, name))
      return group;
  g_assert_not_reached();
}
