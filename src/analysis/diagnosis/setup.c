// SPDX-License-Identifier: BSD-3-Clause

#include "analysis/diagnosis/setup.h"

#include <math.h>

#define PLAIN_CHARACTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "+-_./,:=@%"

static guint parse_version(const char *text) {
  if (!text)
    return 0;
  char *end = NULL;
  guint64 major = g_ascii_strtoull(text, &end, 10);
  return *end == '.' ? major * 100 + g_ascii_strtoull(end + 1, NULL, 10) : 0;
}

TsSetup *ts_setup_new(const TsProfile *profile) {
  const TsRun *run = profile->run;
  TsSetup *setup = g_new0(TsSetup, 1);
  setup->profile = profile;
  setup->run = run;
  setup->heap = run->heap && run->heap->n_censuses > 0 ? run->heap : NULL;
  setup->version = parse_version(run->ghc_version);
  setup->command = ts_command_parse(run->command ? run->command : run->program);
  setup->profiled = run->profiled || run->rts.cpu[TS_PHASE_PROF] >= 0 ||
                    (run->tree && run->tree->origin == TS_TREE_REPORT) ||
                    (run->heap && ts_breakdown_needs_profiling(run->heap->breakdown));
  setup->heap_profiled =
      setup->heap || run->rts.cpu[TS_PHASE_PROF] > 0 || ts_setup_flag(setup, "-h");
  return setup;
}

void ts_setup_free(TsSetup *setup) {
  ts_command_free(setup->command);
  g_free(setup);
}

const char *ts_setup_flag(const TsSetup *setup, const char *prefix) {
  for (guint i = setup->command->flags->len; i-- > 0;) {
    const char *flag = g_ptr_array_index(setup->command->flags, i);
    if (g_str_has_prefix(flag, prefix))
      return flag + strlen(prefix);
  }
  return NULL;
}

static void append_word(GString *command, const char *word) {
  gboolean plain = word[strspn(word, PLAIN_CHARACTERS)] == '\0';
  g_autofree char *quoted = plain ? g_strdup(word) : g_shell_quote(word);
  g_string_append_printf(command, "%s%s", command->len > 0 ? " " : "", quoted);
}

// Flags that change how the program runs, and so belong in the next run too.
static gboolean is_tuning_flag(const char *flag) {
  return (flag[0] == '-' && flag[1] && strchr("NAFGHIKMOcknq", flag[1])) ||
         g_str_equal(flag, "-xn") || g_str_equal(flag, "--nonmoving-gc");
}

char *ts_setup_command(const TsSetup *setup, ...) {
  GString *command = g_string_new(NULL);
  const char *program =
      setup->command->words->len > 0 ? g_ptr_array_index(setup->command->words, 0) : "PROGRAM";
  // Always as a path, so that a name from a profile cannot be a shell's assignment or built-in.
  gboolean is_path = program[0] == '/' || g_str_has_prefix(program, "./");
  g_autofree char *path = g_strconcat(is_path ? "" : "./", program, NULL);
  append_word(command, path);
  for (guint i = 1; i < setup->command->words->len; i++)
    append_word(command, g_ptr_array_index(setup->command->words, i));
  append_word(command, "+RTS");
  for (guint i = 0; i < setup->command->flags->len; i++)
    if (is_tuning_flag(g_ptr_array_index(setup->command->flags, i)))
      append_word(command, g_ptr_array_index(setup->command->flags, i));

  va_list flags;
  va_start(flags, setup);
  for (const char *flag; (flag = va_arg(flags, const char *));)
    if (*flag)
      append_word(command, flag);
  va_end(flags);
  append_word(command, "-RTS");
  return g_string_free(command, FALSE);
}

char *ts_interval_flag(double seconds) {
  seconds = CLAMP(seconds, 0.001, 3600);
  char format[8], number[G_ASCII_DTOSTR_BUF_SIZE];
  g_snprintf(format, sizeof format, "%%.%df", MAX(0, (int)-floor(log10(seconds * 1.06))));
  return g_strconcat("-i", g_ascii_formatd(number, sizeof number, format, seconds), NULL);
}

guint32 ts_setup_find_band(const TsSetup *setup, const char *name) {
  for (guint32 band = 0; setup->heap && band < setup->heap->n_bands; band++)
    if (g_str_equal(setup->profile->bands[band].name, name))
      return band;
  return TS_NONE;
}

double ts_setup_interval(const TsSetup *setup) {
  const char *flag = ts_setup_flag(setup, "-i");
  if (flag && g_ascii_strtod(flag, NULL) > 0)
    return g_ascii_strtod(flag, NULL);
  const TsHeap *heap = setup->heap;
  if (!heap || !heap->times[TS_CLOCK_MUTATOR])
    return TS_DEFAULT_INTERVAL;
  return MIN(TS_DEFAULT_INTERVAL,
             heap->times[TS_CLOCK_MUTATOR][heap->n_censuses - 1] / heap->n_censuses);
}

gboolean ts_setup_hides_stacks(const TsSetup *setup) {
  return setup->profiled && setup->version < 902 && !ts_setup_flag(setup, "-xt") &&
         ts_setup_find_band(setup, "STACK") == TS_NONE;
}
