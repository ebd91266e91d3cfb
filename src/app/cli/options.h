// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "render/export.h"

// The sets of options that a command takes.
typedef enum {
  TS_OPTIONS_WINDOW = 1 << 0,
  TS_OPTIONS_JSON = 1 << 1,
  TS_OPTIONS_DATA = 1 << 2,
  TS_OPTIONS_FIGURE = 1 << 3,
  TS_OPTIONS_COMPARE = 1 << 4,
  TS_OPTIONS_LIMITS = 1 << 5,
  TS_OPTIONS_NAMES = 1 << 6, // operands are names, which can start with a dash
} TsOptionSet;

// A command line, parsed and checked. Pointers are NULL for options that were not given.
typedef struct {
  GStrv operands;
  gboolean has_values; // some option with a value was given
  gboolean help, version, alone, json, window;

  TsQuery *query;
  gboolean clock_given;
  guint bands; // 0 when not given

  char *output, *title, *select;
  TsExportFormat format; // of `output`
  int width, height;
  GPtrArray *notes; // TsNote, whose times are on the chart's clock
  gboolean no_findings, dark, report, gauges, relative_time, own_scales, overlay;
  gboolean flame;
  TsCost weight; // with `flame`

  gint64 max_peak, max_residency; // negative when not given
  gboolean no_growth;
  char *baseline;
  double tolerance; // NAN when not given
} TsOptions;

// `arguments` starts with the program or command, and ends with NULL.
TsOptions *ts_options_parse(char **arguments, TsOptionSet sets, GError **error);
void ts_options_free(TsOptions *options);
void ts_options_write_help(GString *out, TsOptionSet sets);

// Sets an error that points to --help, and returns FALSE.
gboolean ts_usage_error(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsOptions, ts_options_free)
