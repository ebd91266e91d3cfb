// SPDX-License-Identifier: BSD-3-Clause

#include "formats/report-reader.h"

#include "core/command.h"
#include "core/error.h"
#include "core/units.h"
#include "formats/limits.h"

#include <glib/gi18n.h>

static GStrv split_at_blanks(TsLine text) {
  g_autoptr(GStrvBuilder) words = g_strv_builder_new();
  for (TsLine word = ts_text_take_word(&text); word.length; word = ts_text_take_word(&text)) {
    g_autofree char *copy = g_strndup(word.text, word.length);
    g_strv_builder_add(words, copy);
  }
  return g_strv_builder_end(words);
}

static GStrv split_command(TsLine text) {
  g_autofree char *copy = g_strndup(text.text, text.length);
  GStrv words = NULL;
  if (copy[0] == '\'' && g_shell_parse_argv(copy, NULL, &words, NULL))
    return words;
  return split_at_blanks(text);
}

static gboolean is_in_build_folder(const char *path) {
  return strstr(path, "/.stack-work/") || strstr(path, "/dist-newstyle/");
}

// Old runtimes do not quote, so a program whose path holds blanks arrives as several words.
static char **find_program(char **words) {
  if (words[0][0] != '/' || is_in_build_folder(words[0]))
    return words;
  for (char **word = words + 1; *word && !strchr("/-+.", **word); word++)
    if (is_in_build_folder(*word))
      return word;
  return words;
}

void ts_report_set_command(TsReport *report, TsLine command_line) {
  g_auto(GStrv) words = split_command(ts_text_trim(command_line));
  if (!words[0])
    return;
  char **program = find_program(words);
  g_autoptr(TsCommand) rest = ts_command_new(program + 1);
  ts_report_set_arguments(report, *program, (char **)rest->words->pdata,
                          (char **)rest->flags->pdata);
}

void ts_report_set_typed_command(TsReport *report, const char *command_line) {
  if (report->run->command)
    return;
  g_auto(GStrv) pieces = g_regex_split_simple("\\s([12&]?>|[<|]|&&)", command_line, G_REGEX_RAW, 0);
  if (pieces[0])
    ts_report_set_command(report, (TsLine){pieces[0], strlen(pieces[0])});
  report->run->command_as_typed = TRUE;
}

static void append_words(GString *command, char **words) {
  for (; *words; words++)
    g_string_append_printf(command, " %s", *words);
}

void ts_report_set_arguments(TsReport *report, const char *program, char **arguments,
                             char **flags) {
  TsRun *run = report->run;
  g_autofree char *name = ts_command_program(program);
  if (run->command || !*name)
    return;
  g_autoptr(GString) command = g_string_new(name);
  append_words(command, arguments);
  if (*flags)
    g_string_append(command, " +RTS");
  append_words(command, flags);
  run->program = ts_run_intern(run, name, -1);
  run->command = ts_run_intern(run, command->str, -1);
}

void ts_report_doubt_ending(TsReport *report, const TsReportLine *line) {
  if (line->unended)
    ts_run_warn(report->run,
                _("%s stops right after the figure on line %s. If the text was cut there, that "
                  "figure is too small."),
                report->name, ts_count(line->number).text);
}

void ts_report_refuse_depth(TsReport *report) {
  if (!report->error)
    g_set_error(&report->error, TS_ERROR, TS_ERROR_LIMIT,
                _("%s: the tree is deeper than the limit of %s levels."), report->name,
                ts_count(TS_MAX_TREE_DEPTH).text);
}
