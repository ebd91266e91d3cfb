// SPDX-License-Identifier: BSD-3-Clause

#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/page.h"
#include "core/error.h"

#include <glib/gi18n.h>
#include <signal.h>

typedef struct {
  const char *name; // NULL for the window
  const char *operands, *purpose;
  TsOptionSet options;
  guint min_operands, max_operands;
  TsCommandFunc *run;
} Command;

static const Command window = {
    NULL, N_("[FILE…]"), N_("Open the window"), TS_OPTIONS_WINDOW, 0, G_MAXUINT, NULL,
};

static const Command commands[] = {
    {"summary", N_("FILE…"), N_("Print a run’s figures and findings"),
     TS_OPTIONS_JSON | TS_OPTIONS_DATA, 1, G_MAXUINT, ts_command_summary},
    {"export", N_("-o OUT FILE…"), N_("Write a figure, a report or the data"),
     TS_OPTIONS_DATA | TS_OPTIONS_FIGURE, 1, G_MAXUINT, ts_command_export},
    {"compare", N_("BEFORE AFTER"), N_("Say what changed between two runs"),
     TS_OPTIONS_JSON | TS_OPTIONS_DATA | TS_OPTIONS_FIGURE | TS_OPTIONS_COMPARE, 2, 2,
     ts_command_compare},
    {"check", N_("LIMIT… FILE…"), N_("Fail when a run passes a limit, for CI"), TS_OPTIONS_LIMITS,
     1, G_MAXUINT, ts_command_check},
    {"explain", N_("NAME…"), N_("Say what a band, symbol or figure means"), TS_OPTIONS_NAMES, 1,
     G_MAXUINT, ts_command_explain},
};

void ts_window_request_clear(TsWindowRequest *request) {
  g_clear_pointer(&request->files, g_strfreev);
  g_clear_pointer(&request->baseline, g_free);
}

static const Command *find_command(const char *name) {
  for (guint i = 0; i < G_N_ELEMENTS(commands); i++)
    if (g_strcmp0(name, commands[i].name) == 0)
      return &commands[i];
  return &window;
}

static char *invocation(const Command *command) {
  return g_strjoin(" ", "thunkscope", command->name, NULL);
}

static char *usage(const Command *command) {
  g_autofree char *start = invocation(command);
  return g_strjoin(" ", start, _(command->operands), NULL);
}

static void add_usage_row(TsColumns *table, const Command *command) {
  g_autofree char *line = usage(command);
  ts_columns_add(table, line, _(command->purpose), NULL);
}

static void write_help(GString *out, const Command *command) {
  ts_page_paragraph(out, 0,
                    _("Thunkscope shows where a Haskell program’s memory and time went. It reads "
                      "heap profiles (.hp), eventlogs, time profiles (.prof), +RTS -s statistics "
                      "and more."));
  ts_page_heading(out, _("Usage"));
  g_autoptr(TsColumns) table = ts_columns_new("lw");
  add_usage_row(table, command);
  for (guint i = 0; command == &window && i < G_N_ELEMENTS(commands); i++)
    add_usage_row(table, &commands[i]);
  ts_columns_write(table, out);
  ts_page_heading(out, _("Options"));
  ts_options_write_help(out, command->options);
  if (command != &window)
    return;
  g_string_append_c(out, '\n');
  ts_page_paragraph(out, 0,
                    _("The files named form one run, together with those beside them that have the "
                      "same stem. A folder stands for the run in it, and - for standard input. "
                      "Each command has its own --help."));
}

// A bare word that names no file is more likely a mistyped command than a profile.
static gboolean is_unknown_command(const char *word) {
  return word && *word && !strpbrk(word, "./") && !g_str_equal(word, "-") &&
         !g_file_test(word, G_FILE_TEST_EXISTS);
}

static gboolean check_operands(const Command *command, const TsOptions *options, GError **error) {
  if (command == &window && is_unknown_command(options->operands[0]))
    return ts_usage_error(error, _("“%s” is neither a command nor a file."), options->operands[0]);
  guint count = g_strv_length(options->operands);
  if (count >= command->min_operands && count <= command->max_operands)
    return TRUE;
  g_autofree char *line = usage(command);
  return ts_usage_error(error, _("Expected: %s"), line);
}

static void report(const Command *command, const GError *error) {
  ts_console_error(error->message);
  if (!g_error_matches(error, TS_ERROR, TS_ERROR_USAGE))
    return;
  g_autofree char *start = invocation(command);
  g_autofree char *hint = g_strdup_printf(_("See “%s --help”."), start);
  ts_console_remark(hint);
}

static void fill_request(const TsOptions *options, TsWindowRequest *request) {
  request->baseline = options->window ? g_strdup(options->operands[0]) : NULL;
  request->files = g_strdupv(options->operands + (options->window ? 1 : 0));
  request->alone = options->alone;
}

gboolean ts_cli_run(int argc, char **argv, int *status, TsWindowRequest *request) {
  // A closed pipe or a file-size limit is then an error from write, which can be reported.
  signal(SIGPIPE, SIG_IGN);
  signal(SIGXFSZ, SIG_IGN);

  const Command *command = find_command(argc > 1 ? argv[1] : NULL);
  g_autoptr(GError) error = NULL;
  g_autoptr(GString) out = g_string_new(NULL);
  g_autoptr(TsOptions) options =
      ts_options_parse(command == &window ? argv : argv + 1, command->options, &error);
  *status = TS_EXIT_SUCCESS;
  if (options && options->help) {
    write_help(out, command);
  } else if (options && options->version) {
    g_string_append(out, "thunkscope " TS_VERSION "\n");
  } else if (options && check_operands(command, options, &error)) {
    if (command == &window || options->window) {
      fill_request(options, request);
      return FALSE;
    }
    *status = command->run(options, out, &error);
  }

  if (error || !ts_console_print(out->str, &error)) {
    report(command, error);
    *status = TS_EXIT_ERROR;
  }
  return TRUE;
}
