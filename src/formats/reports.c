// SPDX-License-Identifier: BSD-3-Clause

#include "formats/reports.h"

#include "formats/foreign-text.h"
#include "formats/json-report.h"
#include "formats/report-reader.h"

// The order in which a line is offered. The first reader to find something names the format.
static const TsReportReader *const readers[] = {
    &ts_time_report_reader, &ts_retainer_reader,  &ts_opreport_reader, &ts_perf_report_reader,
    &ts_perf_script_reader, &ts_rts_stats_reader, &ts_os_time_reader,  &ts_folded_reader,
};
#define N_READERS G_N_ELEMENTS(readers)

#define NO_BREAK_SPACE "\xc2\xa0"

typedef struct {
  TsReport report;
  gpointer states[N_READERS];
  GString *opening; // the first lines, to say what foreign text is
  GString *respaced;
  const char *format;
} Reading;

static void clear_reading(Reading *reading) {
  for (gsize i = 0; i < N_READERS; i++) {
    if (readers[i]->clear)
      readers[i]->clear(reading->states[i]);
    g_free(reading->states[i]);
  }
  g_string_free(reading->opening, TRUE);
  g_string_free(reading->respaced, TRUE);
  g_clear_error(&reading->report.error);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reading, clear_reading)

// Text copied from a web page keeps its columns with no-break spaces.
static TsLine with_plain_spaces(TsLine text, GString *copy) {
  if (!memchr(text.text, NO_BREAK_SPACE[0], text.length))
    return text;
  g_string_truncate(copy, 0);
  for (const char *at = text.text; at < ts_text_end(text); at++) {
    gboolean is_space = ts_text_starts_with(ts_text_between(at, ts_text_end(text)), NO_BREAK_SPACE);
    g_string_append_c(copy, is_space ? ' ' : *at);
    at += is_space;
  }
  return (TsLine){copy->str, copy->len};
}

static void offer(Reading *reading, const TsReportLine *line) {
  for (gsize i = 0; i < N_READERS; i++)
    if (readers[i]->take(reading->states[i], &reading->report, line))
      return;
  for (gsize i = 0; i < N_READERS; i++)
    if (readers[i]->pass)
      readers[i]->pass(reading->states[i], line);
}

static gboolean read_line(Reading *reading, TsInput *input) {
  guint64 start = ts_input_offset(input);
  TsLine raw;
  if (!ts_input_next_line(input, &raw))
    return FALSE;
  TsReportLine line = {ts_text_trim_end(with_plain_spaces(raw, reading->respaced)),
                       ts_input_line_number(input), ts_input_offset(input) - start == raw.length};
  if (line.text.length == 0)
    return TRUE;
  GString *opening = reading->opening;
  if (opening->len < TS_FOREIGN_TEXT_SAMPLE) {
    g_string_append_len(opening, raw.text, MIN(raw.length, TS_FOREIGN_TEXT_SAMPLE));
    g_string_append_c(opening, '\n');
  }
  offer(reading, &line);
  return TRUE;
}

static void read_all(Reading *reading, TsInput *input) {
  while (!reading->report.error) {
    // JSON is not read by line: one of its lines holds every cost centre of the program.
    if (ts_json_report_is_next(input)) {
      ts_json_report_read(input, &reading->report);
      reading->format = "prof-json";
    } else if (!read_line(reading, input)) {
      return;
    }
  }
}

gboolean ts_report_read(TsInput *input, TsRun *part, const char **format, GError **error) {
  g_auto(Reading) reading = {.report = {part, ts_input_name(input), NULL},
                             .opening = g_string_new(NULL),
                             .respaced = g_string_new(NULL)};
  for (gsize i = 0; i < N_READERS; i++)
    reading.states[i] = g_malloc0(readers[i]->state_size);

  read_all(&reading, input);
  if (!ts_input_finish(input, error))
    return FALSE;
  for (gsize i = 0; i < N_READERS && !reading.report.error; i++) {
    const char *found = readers[i]->finish(reading.states[i], &reading.report);
    if (!reading.format)
      reading.format = found;
  }
  if (reading.report.error) {
    g_propagate_error(error, g_steal_pointer(&reading.report.error));
    return FALSE;
  }
  if (!reading.format) {
    ts_foreign_text_refuse(reading.report.name,
                           (TsLine){reading.opening->str, reading.opening->len}, error);
    return FALSE;
  }
  *format = reading.format;
  return TRUE;
}
