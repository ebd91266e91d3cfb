// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "core/heap.h"

// A command line as one of a run's files records it. GHC joins arguments with blanks, so one that
// held a blank comes back as two. Both lists end in NULL.
typedef struct {
  GPtrArray *words; // the program and its arguments
  GPtrArray *flags; // for the runtime
} TsCommand;

TsCommand *ts_command_new(char **words);
TsCommand *ts_command_parse(const char *text);
void ts_command_free(TsCommand *command);

// The file name of the program that `word` names, without a folder or ".exe".
char *ts_command_program(const char *word);
// What follows `prefix` in the last flag that has a number there, or NULL.
const char *ts_command_number(const TsCommand *command, const char *prefix);
// Sets `filtered` when a flag leaves out part of the heap.
TsBreakdown ts_command_breakdown(const TsCommand *command, gboolean profiled, gboolean *filtered);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsCommand, ts_command_free)
