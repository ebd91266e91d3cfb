// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "core/run.h"
#include "formats/text-pattern.h"

// What the readers of one text share.
typedef struct {
  TsRun *run;
  const char *name; // of the input, for messages
  GError *error;    // set by a reader to stop the reading
} TsReport;

// One text can hold several reports among other output, so each line is offered to one reader
// after another until one takes it.
typedef struct {
  gsize state_size; // the state starts as zeros
  gboolean (*take)(gpointer state, TsReport *report, const TsReportLine *line);
  // Optional: told of a line, not blank, that no reader took.
  void (*pass)(gpointer state, const TsReportLine *line);
  // Stores what was read in the run. Returns the format's name, or NULL when it found nothing.
  const char *(*finish)(gpointer state, TsReport *report);
  // Optional: frees what the state owns.
  void (*clear)(gpointer state);
} TsReportReader;

extern const TsReportReader ts_time_report_reader;
extern const TsReportReader ts_retainer_reader;
extern const TsReportReader ts_opreport_reader;
extern const TsReportReader ts_perf_report_reader;
extern const TsReportReader ts_perf_script_reader;
extern const TsReportReader ts_rts_stats_reader;
extern const TsReportReader ts_os_time_reader;
extern const TsReportReader ts_folded_reader;

// Sets the run's program and command from a command line, unless it has one already. The words may
// be in single quotes, and +RTS … -RTS may stand anywhere.
void ts_report_set_command(TsReport *report, TsLine command_line);
// The same for a line that was typed into a shell, and can end in redirections.
void ts_report_set_typed_command(TsReport *report, const char *command_line);
// The same from words that are already apart. Both lists end in NULL.
void ts_report_set_arguments(TsReport *report, const char *program, char **arguments, char **flags);

// For a line that ends in a figure whose length is not known.
void ts_report_doubt_ending(TsReport *report, const TsReportLine *line);
void ts_report_refuse_depth(TsReport *report);
