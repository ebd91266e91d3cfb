// SPDX-License-Identifier: BSD-3-Clause

#include "core/command.h"

#include <string.h>

TsCommand *ts_command_new(char **words) {
  TsCommand *command = g_new(TsCommand, 1);
  command->words = g_ptr_array_new_null_terminated(1, g_free, TRUE);
  command->flags = g_ptr_array_new_null_terminated(1, g_free, TRUE);
  GPtrArray *into = command->words;
  for (; *words; words++) {
    if (g_str_equal(*words, "--"))
      into = command->words;
    if (g_str_equal(*words, "+RTS"))
      into = command->flags;
    else if (g_str_equal(*words, "-RTS") || g_str_equal(*words, "--RTS"))
      into = command->words;
    else if (**words)
      g_ptr_array_add(into, g_strdup(*words));
  }
  return command;
}

TsCommand *ts_command_parse(const char *text) {
  g_auto(GStrv) words = g_strsplit_set(text ? text : "", " \t\r\n", -1);
  return ts_command_new(words);
}

void ts_command_free(TsCommand *command) {
  g_ptr_array_unref(command->words);
  g_ptr_array_unref(command->flags);
  g_free(command);
}

char *ts_command_program(const char *word) {
  const char *name = word + strlen(word);
  while (name > word && name[-1] != '/' && name[-1] != '\\')
    name--;
  return g_strndup(name, strlen(name) - (g_str_has_suffix(name, ".exe") ? 4 : 0));
}

const char *ts_command_number(const TsCommand *command, const char *prefix) {
  for (guint i = command->flags->len; i-- > 0;) {
    const char *flag = command->flags->pdata[i];
    if (g_str_has_prefix(flag, prefix) && g_ascii_isdigit(flag[strlen(prefix)]))
      return flag + strlen(prefix);
  }
  return NULL;
}

static TsBreakdown breakdown_of_letter(char letter) {
  for (TsBreakdown breakdown = TS_BREAKDOWN_COST_CENTRE; breakdown < TS_N_BREAKDOWNS; breakdown++)
    if (g_ascii_tolower(ts_breakdown_flag(breakdown)[2]) == g_ascii_tolower(letter))
      return breakdown;
  return TS_BREAKDOWN_UNKNOWN;
}

TsBreakdown ts_command_breakdown(const TsCommand *command, gboolean profiled, gboolean *filtered) {
  TsBreakdown breakdown = TS_BREAKDOWN_UNKNOWN;
  for (guint i = 0; i < command->flags->len; i++) {
    const char *flag = command->flags->pdata[i];
    if (!g_str_has_prefix(flag, "-h"))
      continue;
    if (!flag[2])
      breakdown = profiled ? TS_BREAKDOWN_COST_CENTRE : TS_BREAKDOWN_CLOSURE_TYPE;
    else if (!flag[3])
      breakdown = breakdown_of_letter(flag[2]);
    else
      *filtered = TRUE;
  }
  return breakdown;
}
