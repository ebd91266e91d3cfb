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

#define ESCAPE '\x1b'
#define NO_BREAK_SPACE "\xc2\xa0"

typedef struct {
  TsReport report;
  gpointer states[N_READERS];
  GString *opening; // the first lines, to say what foreign text is
  GString *plain;
  const char *format;
} Reading;

static void clear_reading(Reading *reading) {
  for (gsize i = 0; i < N_READERS; i++) {
    if (readers[i]->clear)
      readers[i]->clear(reading->states[i]);
    g_free(reading->states[i]);
  }
  g_string_free(reading->opening, TRUE);
  g_string_free(reading->plain, TRUE);
  g_clear_error(&reading->report.error);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reading, clear_reading)

// Returns the end of a terminal's colour or cursor code, or `at` when none starts there.
static const char *skip_terminal_code(const char *at, const char *end) {
  if (end - at < 3 || at[0] != ESCAPE || at[1] != '[')
    return at;
  const char *last = at + 2;
  while (last < end && *last >= ' ' && *last < '@')
    last++;
  return MIN(last + 1, end);
}

// A web page keeps its columns with no-break spaces, and a build log is often coloured.
static TsLine as_plain_text(TsLine text, GString *copy) {
  g_string_truncate(copy, 0);
  const char *end = ts_text_end(text);
  for (const char *at = text.text; at < end;) {
    const char *next = skip_terminal_code(at, end);
    if (next == at && ts_text_starts_with(ts_text_between(at, end), NO_BREAK_SPACE)) {
      g_string_append_c(copy, ' ');
      next += strlen(NO_BREAK_SPACE);
    } else if (next == at) {
      g_string_append_c(copy, *next++);
    }
    at = next;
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

static void read_text(Reading *reading, TsReportLine line) {
  TsLine text = line.text;
  if (memchr(text.text, NO_BREAK_SPACE[0], text.length) || memchr(text.text, ESCAPE, text.length))
    text = as_plain_text(text, reading->plain);
  line.text = ts_text_trim_end(text);
  if (line.text.length == 0)
    return;
  GString *opening = reading->opening;
  if (opening->len < TS_FOREIGN_TEXT_SAMPLE) {
    g_string_append_len(opening, text.text, MIN(text.length, TS_FOREIGN_TEXT_SAMPLE));
    g_string_append_c(opening, '\n');
  }
  offer(reading, &line);
}

static gboolean read_line(Reading *reading, TsInput *input) {
  guint64 start = ts_input_offset(input);
  TsLine rest;
  if (!ts_input_next_line(input, &rest))
    return FALSE;
  guint64 number = ts_input_line_number(input);
  gboolean unended = ts_input_offset(input) - start == rest.length;
  // A progress bar ends its lines with a bare carriage return.
  for (const char *end = NULL; (end = memchr(rest.text, '\r', rest.length));) {
    read_text(reading, (TsReportLine){ts_text_between(rest.text, end), number, FALSE});
    rest = ts_text_between(end + 1, ts_text_end(rest));
  }
  read_text(reading, (TsReportLine){rest, number, unended});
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
  if (ts_foreign_binary_refuse(input, error))
    return FALSE;
  g_auto(Reading) reading = {.report = {part, ts_input_name(input), NULL},
                             .opening = g_string_new(NULL),
                             .plain = g_string_new(NULL)};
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
