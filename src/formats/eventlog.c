// SPDX-License-Identifier: BSD-3-Clause

#include "formats/eventlog.h"

#include "core/command.h"
#include "core/units.h"
#include "formats/log-ahead.h"
#include "formats/log-memory.h"
#include "formats/log-samples.h"

#include <glib/gi18n.h>

struct TsEventlog {
  TsEvents events;
  TsLogNames *names;
  TsLogHeap *heap;
  TsLogMemory *memory;
  TsLogSamples *samples;
  TsStrings *strings;
  GArray *markers, *messages; // TsMarker
  const char *runtime;        // "GHC-9.0.2 rts_thr_p"
  const char *program, *command;
  gint64 start;
  guint capabilities;
  guint8 running[G_MAXUINT16 + 1]; // whether each capability is in a Haskell thread
};

gboolean ts_eventlog_detect(TsInput *input) {
  gsize length = 0;
  const guint8 *start = ts_input_peek(input, 4, &length);
  return length >= 4 && memcmp(start, "hdrb", 4) == 0;
}

TsEventlog *ts_eventlog_new(void) {
  TsEventlog *log = g_new0(TsEventlog, 1);
  log->names = ts_log_names_new();
  log->heap = ts_log_heap_new();
  log->memory = ts_log_memory_new();
  log->samples = ts_log_samples_new();
  log->strings = ts_strings_new();
  log->markers = g_array_new(FALSE, FALSE, sizeof(TsMarker));
  log->messages = g_array_new(FALSE, FALSE, sizeof(TsMarker));
  return log;
}

void ts_eventlog_free(TsEventlog *log) {
  ts_events_clear(&log->events);
  ts_log_names_free(log->names);
  ts_log_heap_free(log->heap);
  ts_log_memory_free(log->memory);
  ts_log_samples_free(log->samples);
  ts_strings_unref(log->strings);
  g_array_unref(log->markers);
  g_array_unref(log->messages);
  g_free(log);
}

static const char *text_from(TsEventlog *log, const TsEvent *event, guint32 offset) {
  offset = MIN(offset, event->length);
  const char *text = (const char *)event->payload + offset;
  return ts_strings_intern(log->strings, text, strnlen(text, event->length - offset));
}

static void add_marker(TsEventlog *log, GArray *markers, const TsEvent *event) {
  TsMarker marker = {ts_event_seconds(event->time), text_from(log, event, 0)};
  g_array_append_val(markers, marker);
}

static void read_arguments(TsEventlog *log, const TsEvent *event) {
  if (event->length <= 4 || log->command)
    return;
  g_autofree char *program = ts_command_program(text_from(log, event, 4));
  g_autoptr(GString) command = g_string_new(program);
  TsLine word = {0};
  guint32 offset = ts_event_strings(event, 4, 1, &word);
  while (offset && (offset = ts_event_strings(event, offset, 1, &word)))
    g_string_append_len(g_string_append_c(command, ' '), word.text, word.length);
  log->program = ts_strings_intern(log->strings, program, -1);
  log->command = ts_strings_intern(log->strings, command->str, -1);
}

static void read_process_fact(TsEventlog *log, const TsEvent *event) {
  if (event->tag == TS_TAG_RTS_IDENTIFIER)
    log->runtime = text_from(log, event, 4);
  else if (event->tag == TS_TAG_ARGUMENTS)
    read_arguments(log, event);
  else if (event->tag == TS_TAG_WALL_CLOCK && event->length >= 12)
    log->start = (gint64)MIN(ts_read_u64(event->payload + 4), G_MAXUINT32 * 16ULL) -
                 (gint64)ts_event_seconds(event->time);
  else if (event->tag == TS_TAG_STARTUP && event->length >= 2)
    log->capabilities = MAX(log->capabilities, ts_read_u16(event->payload));
  else if (event->tag == TS_TAG_CAPABILITY && event->length >= 2)
    log->capabilities = MAX(log->capabilities, ts_read_u16(event->payload) + 1U);
}

// Event 31, the process environment, can hold secrets. It must never get a case here.
static gboolean read_event(TsEventlog *log, const TsEvent *event) {
  switch (event->tag) {
  case TS_TAG_RUN_THREAD:
  case TS_TAG_STOP_THREAD:
    log->running[event->capability] = event->tag == TS_TAG_RUN_THREAD;
    break;
  case TS_TAG_GC_START:
  case TS_TAG_GC_END:
  case TS_TAG_ALLOCATED:
  case TS_TAG_HEAP_SIZE:
  case TS_TAG_LIVE:
  case TS_TAG_HEAP_PARAMETERS:
  case TS_TAG_GC_STATISTICS:
  case TS_TAG_BLOCKS_SIZE:
    ts_log_memory_add(log->memory, event);
    break;
  case TS_TAG_COST_CENTRE:
  case TS_TAG_INFO_TABLE:
    ts_log_names_add(log->names, event);
    break;
  case TS_TAG_TIME_PROFILE:
  case TS_TAG_TIME_SAMPLE:
    ts_log_samples_add(log->samples, event);
    break;
  case TS_TAG_MARKER:
    add_marker(log, log->markers, event);
    break;
  case TS_TAG_USER_MESSAGE:
    add_marker(log, log->messages, event);
    break;
  case TS_TAG_STARTUP:
  case TS_TAG_RTS_IDENTIFIER:
  case TS_TAG_ARGUMENTS:
  case TS_TAG_WALL_CLOCK:
  case TS_TAG_CAPABILITY:
    read_process_fact(log, event);
    break;
  default:
    return !ts_event_is_of_heap(event) || ts_log_heap_add(log->heap, event);
  }
  return TRUE;
}

static void read_events(TsEventlog *log) {
  TsLogAhead *ahead = ts_log_ahead_new();
  guint64 next_skip = 0; // from the first census on
  TsEvent event;
  for (TsStep step; (step = ts_events_next(&log->events, &event)) != TS_STEP_STOP;) {
    if (step == TS_STEP_BREAK)
      ts_log_heap_break(log->heap);
    else if (!read_event(log, &event))
      break;
    else if (next_skip ? ts_events_position(&log->events) >= next_skip
                       : ts_event_begins_census(&event))
      next_skip = ts_log_ahead_skip(ahead, &log->events, log->heap);
  }
  ts_log_ahead_free(ahead);
}

static void fill_process(const TsEventlog *log, TsRun *part) {
  g_ptr_array_add(part->pools, ts_strings_ref(log->strings));
  part->program = log->program;
  part->command = log->command;
  part->command_as_typed = TRUE;
  part->capabilities = log->capabilities;
  if (!log->runtime || !g_str_has_prefix(log->runtime, "GHC-"))
    return;
  const char *version = log->runtime + strlen("GHC-");
  part->ghc_version = ts_run_intern(part, version, strcspn(version, " "));
  part->profiled = g_str_has_suffix(version, "_p") || strstr(version, "_p_");
}

static void copy_markers(GArray *from, GArray *to) {
  ts_sort_by_time(from);
  g_array_append_vals(to, from->data, from->len);
}

static void fill_timeline(TsEventlog *log, TsRun *part) {
  TsTimeline *timeline = part->timeline = ts_timeline_new();
  ts_strings_unref(timeline->strings);
  timeline->strings = ts_strings_ref(log->strings);
  timeline->end = ts_event_seconds(log->events.latest);
  copy_markers(log->markers, timeline->markers);
  copy_markers(log->messages, timeline->messages);
  ts_log_memory_fill(log->memory, part);
  ts_log_samples_fill(log->samples, log->names, timeline);
  if (timeline->sample_tree)
    part->tree = ts_tree_ref(timeline->sample_tree);
}

static void report_losses(const TsEventlog *log, const char *name, TsRun *part) {
  const TsEvents *events = &log->events;
  if (events->breaks > 0)
    ts_run_warn(part,
                ngettext("%s is damaged in %s place, at byte %s, and %s had to be skipped. GHC "
                         "itself can cause this when -p and -l are used together.",
                         "%s is damaged in %s places, the first at byte %s, and %s had to be "
                         "skipped. GHC itself can cause this when -p and -l are used together.",
                         ts_plural(events->breaks)),
                name, ts_count(events->breaks).text, ts_count(events->first_break).text,
                ts_bytes((double)events->skipped_bytes).text);
  guint lost = ts_log_heap_count_lost(log->heap);
  if (lost > 0)
    ts_run_warn(part,
                ngettext("At least %s census in %s is damaged and could not be read from it.",
                         "At least %s censuses in %s are damaged and could not be read from it.",
                         lost),
                ts_count(lost).text, name);
}

static void report_ending(const TsEventlog *log, const char *name, TsRun *part) {
  const TsEvents *events = &log->events;
  if (events->cut)
    ts_run_warn(part,
                _("%s is cut off in the middle of an event: the program was killed or is still "
                  "running, or the copy is incomplete. Its figures cover only part of the run."),
                name);
  else if (!events->finished)
    ts_run_warn(part,
                _("%s has no end marker: the program was killed or is still running. Its figures "
                  "cover only part of the run."),
                name);
  else if (memchr(log->running, TRUE, sizeof log->running))
    ts_run_warn(part,
                _("%s ends while a thread is still running, so the last part of the run may be "
                  "missing from it."),
                name);
  if (events->restarted)
    ts_run_warn(part, _("%s has a second eventlog after the first. Only the first is shown."),
                name);
}

gboolean ts_eventlog_read(TsEventlog *log, TsInput *input, TsRun *part, GError **error) {
  const char *name = ts_input_name(input);
  if (!ts_events_open(&log->events, input, error))
    return FALSE;
  read_events(log);
  if (!ts_events_close(&log->events, error) ||
      !ts_log_heap_fill(log->heap, log->names, log->events.finished, name, part, error))
    return FALSE;
  fill_process(log, part);
  fill_timeline(log, part);
  report_losses(log, name, part);
  report_ending(log, name, part);
  return TRUE;
}

const TsLogNames *ts_eventlog_names(const TsEventlog *log) {
  return log->names;
}

gint64 ts_eventlog_start(const TsEventlog *log) {
  return log->start;
}

gboolean ts_eventlog_is_damaged(const TsEventlog *log) {
  return log->events.breaks > 0 || ts_log_heap_count_lost(log->heap) > 0;
}

gboolean ts_eventlog_has_census_times(const TsEventlog *log) {
  return ts_log_heap_has_true_times(log->heap);
}
