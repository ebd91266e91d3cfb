// SPDX-License-Identifier: BSD-3-Clause

#include "formats/hp.h"

#include "core/command.h"
#include "core/error.h"
#include "core/units.h"
#include "formats/censuses.h"
#include "formats/labels.h"
#include "formats/limits.h"
#include "formats/text-pattern.h"

#include <glib/gi18n.h>
#include <string.h>

#define BEGIN_SAMPLE "BEGIN_SAMPLE"
// A file is shared out among threads in stretches of at least this size.
#define SMALLEST_STRETCH ((guint64)2 << 20)
#define MOST_THREADS 4

typedef struct {
  guint64 lines, first_line;
} Damage;

struct TsHpReader {
  TsCensuses censuses; // every sample, the two empty markers included
  GPtrArray *labels;   // of the bands so far
  GString *job;        // with its quotes
  char *date;
  gboolean in_job;

  gboolean in_sample, sample_damaged;
  double time;
  gsize time_length;
  Damage damage;
  gboolean unfinished; // another sample starts after the last whole one

  // Where the last whole sample ended, and so where reading goes on.
  guint64 offset, line_number;
  Damage settled_damage;
};

TsHpReader *ts_hp_reader_new(void) {
  TsHpReader *reader = g_new0(TsHpReader, 1);
  ts_censuses_init(&reader->censuses);
  reader->labels = g_ptr_array_new();
  reader->job = g_string_new(NULL);
  return reader;
}

void ts_hp_reader_free(TsHpReader *reader) {
  ts_censuses_clear(&reader->censuses);
  g_ptr_array_unref(reader->labels);
  g_string_free(reader->job, TRUE);
  g_free(reader->date);
  g_free(reader);
}

static gboolean take_keyword(TsLine line, const char *keyword, TsLine *rest) {
  gsize length = strlen(keyword);
  if (line.length <= length || line.text[length] != ' ' || memcmp(line.text, keyword, length) != 0)
    return FALSE;
  *rest = ts_text_trim((TsLine){line.text + length, line.length - length});
  return TRUE;
}

gboolean ts_hp_detect(TsInput *input) {
  const gsize sample = 4096;
  TsLine start = {0};
  start.text = (const char *)ts_input_peek(input, sample, &start.length);
  start.length = MIN(start.length, sample);
  // A paste can start with a prompt or a code fence.
  if (start.length > 0 && ts_text_find(start, "\nJOB \"") &&
      ts_text_find(start, "\nSAMPLE_UNIT \""))
    return TRUE;
  while (start.length > 0 && g_ascii_isspace(*start.text))
    start = ts_text_between(start.text + 1, ts_text_end(start));
  TsLine rest = {0};
  return (take_keyword(start, "JOB", &rest) && ts_text_starts_with(rest, "\"")) ||
         take_keyword(start, BEGIN_SAMPLE, &rest);
}

// The separator is a comma when the program called setlocale. The runtime subtracts one clock from
// another, so an early time can be just below zero.
static gboolean parse_time(TsLine text, double *time) {
  guint64 digits = 0;
  guint64 scale = 0;
  gboolean negative = text.length > 1 && text.text[0] == '-';
  if (text.length == 0 || text.length > 19)
    return FALSE;
  for (gsize i = negative; i < text.length; i++) {
    char c = text.text[i];
    if (g_ascii_isdigit(c)) {
      digits = digits * 10 + (guint)(c - '0');
      scale *= 10;
    } else if ((c == '.' || c == ',') && scale == 0) {
      scale = 1;
    } else {
      return FALSE;
    }
  }
  *time = negative ? 0 : (double)digits / (double)MAX(scale, 1);
  return TRUE;
}

// The digits that end eight bytes of text. Sizes vary so much in length that a loop over their
// digits would be mispredicted on most lines.
static inline guint take_last_digits(const char *eight, guint64 *value) {
  guint64 word = ts_text_eight_xor(eight, '0');
  guint64 not_digits =
      (((word & 0x7f7f7f7f7f7f7f7fU) + 0x7676767676767676U) | word) & 0x8080808080808080U;
  guint count = __builtin_clzll(not_digits | 0x80) / 8;
  word &= ~(G_MAXUINT64 >> 8 * count);
  word = (word * 10 + (word >> 8)) & 0x00ff00ff00ff00ffU;
  word = (word * 100 + (word >> 16)) & 0x0000ffff0000ffffU;
  *value = (guint32)(word * 10000 + (word >> 32));
  return count;
}

// Splits "label<separator>digits", from the end because a label can hold anything.
G_ALWAYS_INLINE static inline gboolean split_band(TsLine line, char separator, TsLine *label,
                                                  guint64 *bytes) {
  const char *at = line.text + line.length;
  const char *earliest = at - MIN(line.length, 19);
  guint64 value = 0;
  guint64 scale = 1;
  if (G_LIKELY(line.length >= 8)) {
    at -= take_last_digits(at - 8, &value);
    scale = 10000000; // if more digits come before those, they were seven
  }
  for (; at > earliest && (guint8)(at[-1] - '0') < 10; scale *= 10)
    value += (guint8)(*--at - '0') * scale;
  if (at == line.text || at == line.text + line.length || at[-1] != separator)
    return FALSE;
  *label = (TsLine){line.text, at - 1 - line.text};
  *bytes = value;
  return TRUE;
}

static gboolean is_last_line(TsInput *input) {
  gsize available = 0;
  ts_input_peek(input, 1, &available);
  return available == 0;
}

static void note_damage(TsHpReader *reader, TsInput *input) {
  reader->sample_damaged = TRUE;
  // A writer can stop anywhere in its last line.
  if (!is_last_line(input) && reader->damage.lines++ == 0)
    reader->damage.first_line = ts_input_line_number(input);
}

static inline void add_band(TsHpReader *reader, TsInput *input, TsLine label, guint64 bytes) {
  if (G_UNLIKELY(label.length == 0 || label.text[0] == ' ' || label.text[label.length - 1] == ' '))
    label = ts_text_trim(label);
  // Some versions repeat an -hr band's size on a line with no label.
  if (label.length > 0 && !ts_censuses_add(&reader->censuses, label.text, label.length, bytes))
    note_damage(reader, input);
}

static void begin_sample(TsHpReader *reader, TsInput *input, TsLine time) {
  gboolean valid = parse_time(time, &reader->time);
  if (reader->in_sample || !valid)
    note_damage(reader, input);
  ts_censuses_discard(&reader->censuses);
  reader->in_sample = TRUE;
  reader->in_job = FALSE;
  reader->sample_damaged = !valid;
  reader->time_length = time.length;
}

static void end_sample(TsHpReader *reader, TsInput *input, TsLine time) {
  double end = 0;
  if (!parse_time(time, &end) || end != reader->time || time.length < reader->time_length) {
    // Either the line is cut short, or the start of this sample is missing.
    note_damage(reader, input);
    return;
  }
  if (reader->sample_damaged)
    ts_censuses_discard(&reader->censuses);
  else
    ts_censuses_close(&reader->censuses, reader->time);
  reader->in_sample = reader->unfinished = FALSE;
  reader->offset = ts_input_offset(input);
  reader->line_number = ts_input_line_number(input);
  reader->settled_damage = reader->damage;
}

// The runtime writes no other units.
static gboolean is_unit_line(TsLine line) {
  return ts_text_is(line, "SAMPLE_UNIT \"seconds\"") || ts_text_is(line, "VALUE_UNIT \"bytes\"");
}

static gboolean read_header_line(TsHpReader *reader, TsLine line) {
  TsLine rest = {0};
  if (take_keyword(line, "DATE", &rest) && rest.length >= 2 && rest.text[0] == '"') {
    g_free(reader->date);
    reader->date =
        rest.text[rest.length - 1] == '"' ? g_strndup(rest.text + 1, rest.length - 2) : NULL;
    reader->in_job = FALSE;
  } else if (is_unit_line(line) || take_keyword(line, "MARK", &rest)) {
    reader->in_job = FALSE;
  } else if (reader->in_job && reader->job->len < TS_MAX_LINE_BYTES) {
    // A newline in an argument is written as it is.
    g_string_append_len(g_string_append_c(reader->job, '\n'), line.text, line.length);
  } else if (take_keyword(line, "JOB", &rest)) {
    g_string_append_len(g_string_truncate(reader->job, 0), rest.text, rest.length);
    reader->in_job = TRUE;
  } else {
    return FALSE;
  }
  return TRUE;
}

static gboolean read_other_line(TsHpReader *reader, TsInput *input, TsLine line, GError **error) {
  TsLine rest = {0};
  guint64 bytes = 0;
  line = ts_text_trim(line);
  if (line.length == 0)
    return TRUE;
  reader->unfinished |=
      memcmp(line.text, BEGIN_SAMPLE, MIN(line.length, strlen(BEGIN_SAMPLE))) == 0;
  if (take_keyword(line, BEGIN_SAMPLE, &rest)) {
    begin_sample(reader, input, rest);
  } else if (reader->in_sample && take_keyword(line, "END_SAMPLE", &rest)) {
    end_sample(reader, input, rest);
  } else if (reader->in_sample &&
             (split_band(line, '\t', &rest, &bytes) || split_band(line, ' ', &rest, &bytes))) {
    add_band(reader, input, ts_text_trim(rest), bytes);
  } else if (reader->offset > 0 && take_keyword(line, "JOB", &rest) && rest.text[0] == '"') {
    g_set_error(error, TS_ERROR, TS_ERROR_MALFORMED,
                _("%s, line %s: a second profile starts here. Keep each run in a file of its own."),
                ts_input_name(input), ts_count(ts_input_line_number(input)).text);
    return FALSE;
  } else if (!reader->in_sample && read_header_line(reader, line)) {
    return TRUE;
  } else if ((take_keyword(line, "VALUE_UNIT", &rest) ||
              take_keyword(line, "SAMPLE_UNIT", &rest)) &&
             !is_last_line(input)) {
    g_set_error(error, TS_ERROR, TS_ERROR_MALFORMED,
                _("%s, line %s: expected the units to be seconds and bytes."), ts_input_name(input),
                ts_count(ts_input_line_number(input)).text);
    return FALSE;
  } else if (reader->in_sample || reader->offset > 0 || reader->job->len > 0) {
    note_damage(reader, input);
  }
  return TRUE;
}

// Stops after the sample that ends at `end`, or else at the end of the input.
static gboolean read_lines(TsHpReader *reader, TsInput *input, guint64 end, GError **error) {
  TsLine line = {0};
  while (reader->offset != end && reader->censuses.keys.count <= TS_MAX_BANDS &&
         ts_input_next_line(input, &line)) {
    TsLine label = {0};
    guint64 bytes = 0;
    if (G_LIKELY(reader->in_sample && split_band(line, '\t', &label, &bytes)))
      add_band(reader, input, label, bytes);
    else if (!read_other_line(reader, input, line, error))
      return FALSE;
  }
  return ts_censuses_check_limit(&reader->censuses, ts_input_name(input), error) &&
         ts_input_finish(input, error);
}

// A part of the file that another thread reads ahead, with a reader of its own.
typedef struct {
  TsHpReader *reader;
  TsInput *input;
  guint64 start, end;
  GThread *thread;
} Stretch;

// Moves `input` past the next end of a sample, and returns that offset or G_MAXUINT64.
static guint64 find_boundary(TsInput *input) {
  TsLine line = {0};
  TsLine rest = {0};
  while (ts_input_next_line(input, &line))
    if (take_keyword(ts_text_trim(line), "END_SAMPLE", &rest))
      return ts_input_offset(input);
  return G_MAXUINT64;
}

static gpointer read_stretch(gpointer data) {
  Stretch *stretch = data;
  return GINT_TO_POINTER(read_lines(stretch->reader, stretch->input, stretch->end, NULL));
}

static guint start_stretches(const TsHpReader *reader, TsInput *input, Stretch *stretches) {
  guint64 size = MAX(ts_input_seekable_size(input), reader->offset) - reader->offset;
  guint shares = MIN(size / SMALLEST_STRETCH, CLAMP(g_get_num_processors(), 2, MOST_THREADS));
  guint64 end = G_MAXUINT64;
  for (guint i = shares; i-- > 1;) {
    Stretch *stretch = &stretches[i - 1];
    stretch->input = ts_input_fork(input, reader->offset + size / shares * i);
    stretch->reader = ts_hp_reader_new();
    stretch->start = stretch->reader->offset = find_boundary(stretch->input);
    if (stretch->start != G_MAXUINT64)
      ts_input_seek(stretch->input, stretch->start, 0);
    stretch->end = end;
    stretch->thread = g_thread_new("hp", read_stretch, stretch);
    end = stretch->start;
  }
  return MAX(shares, 1) - 1;
}

static void add_damage(Damage *damage, Damage later, guint64 lines_before) {
  if (damage->lines == 0)
    damage->first_line = lines_before + later.first_line;
  damage->lines += later.lines;
}

static void append_stretch(TsHpReader *reader, TsHpReader *later) {
  const GArray *times = later->censuses.times;
  for (guint32 i = 0; i < times->len; i++)
    ts_censuses_take(&reader->censuses, &later->censuses, i, g_array_index(times, double, i));
  add_damage(&reader->damage, later->damage, reader->line_number);
  add_damage(&reader->settled_damage, later->settled_damage, reader->line_number);
  reader->unfinished = later->unfinished;
  reader->offset = later->offset;
  reader->line_number += later->line_number;
}

// A stretch counts only if the reading before it stopped exactly at its start. One that failed is
// read again in its turn, so that the result and any message are those of reading in order.
static gboolean read_samples(TsHpReader *reader, TsInput *input, GError **error) {
  Stretch stretches[MOST_THREADS - 1] = {0};
  guint count = start_stretches(reader, input, stretches);
  gboolean ok = read_lines(reader, input, count ? stretches[0].start : G_MAXUINT64, error);
  for (guint i = 0; i < count; i++) {
    Stretch *stretch = &stretches[i];
    gboolean usable = g_thread_join(stretch->thread) != NULL;
    if (ok && reader->offset == stretch->start) {
      if (usable) {
        append_stretch(reader, stretch->reader);
      } else {
        ts_input_seek(input, reader->offset, reader->line_number);
        ok = read_lines(reader, input, stretch->end, error);
      }
    }
    ts_hp_reader_free(stretch->reader);
    ts_input_free(stretch->input);
  }
  return ok && ts_censuses_check_limit(&reader->censuses, ts_input_name(input), error);
}

// Since 8.8 quotes inside the job are doubled; before that nothing was escaped.
static void describe_job(const TsHpReader *reader, TsRun *part) {
  const char *first = strchr(reader->job->str, '"');
  const char *last = strrchr(reader->job->str, '"');
  if (reader->date)
    part->date = ts_run_intern(part, reader->date, -1);
  if (last == first || last == first + 1)
    return;
  g_autoptr(GString) job = g_string_new(NULL);
  for (const char *at = first + 1; at < last; at += at[0] == '"' && at[1] == '"' ? 2 : 1)
    g_string_append_c(job, *at);
  part->command = ts_run_intern(part, job->str, -1);
  part->program = ts_run_intern(part, job->str, strcspn(job->str, " "));
  // Only a profiled build writes its flags.
  part->profiled = strstr(job->str, " +RTS") != NULL;
}

static void describe_bands(TsHpReader *reader, TsRun *part) {
  TsHeap *heap = part->heap;
  for (guint32 i = 0; i < heap->n_bands; i++) {
    const TsKey *key = &reader->censuses.keys.keys[i];
    if (i == reader->labels->len)
      g_ptr_array_add(
          reader->labels,
          (gpointer)ts_arena_text(reader->censuses.arena, (const char *)key->bytes, key->length));
    heap->bands[i].label = reader->labels->pdata[i];
    heap->bands[i].id = ts_label_id(heap->bands[i].label, NULL);
  }
  g_autoptr(TsCommand) command = ts_command_parse(part->command);
  heap->breakdown = ts_command_breakdown(command, part->profiled, &heap->filtered);
  if (heap->breakdown == TS_BREAKDOWN_UNKNOWN)
    heap->breakdown = ts_labels_guess_breakdown(heap->bands, heap->n_bands);
}

static void keep_times_ascending(TsRun *part, const char *name) {
  double *times = part->heap->times[TS_CLOCK_MUTATOR];
  guint moved = 0;
  for (guint32 i = 1; i < part->heap->n_censuses; i++) {
    moved += times[i] < times[i - 1];
    times[i] = MAX(times[i], times[i - 1]);
  }
  if (moved > 0)
    ts_run_warn(part,
                ngettext("The clock in %s runs backwards. %s census is shown at the latest time "
                         "before it.",
                         "The clock in %s runs backwards. %s censuses are shown at the latest time "
                         "before them.",
                         moved),
                name, ts_count(moved).text);
}

// The empty first and last samples are markers and not measurements. The last is even on another
// clock, so that drawing it would invent a long decline.
static TsHeap *take_heap(const TsHpReader *reader) {
  const GArray *samples = reader->censuses.censuses;
  guint32 first = samples->len > 0 && g_array_index(samples, TsCensus, 0).count == 0;
  guint32 count = samples->len - first;
  gboolean closed = count > 0 && !reader->unfinished &&
                    g_array_index(samples, TsCensus, samples->len - 1).count == 0;
  TsHeap *heap = ts_censuses_to_heap(&reader->censuses, first, count - closed, TS_CLOCK_MUTATOR);
  heap->finished = closed;
  return heap;
}

static gboolean report_damage(const TsHpReader *reader, TsRun *part, const char *name,
                              GError **error) {
  Damage damage = reader->damage;
  if (damage.lines > 0 && part->heap->n_censuses == 0) {
    g_set_error(error, TS_ERROR, TS_ERROR_MALFORMED,
                _("%s, line %s: expected a sample, or a band with its size. No "
                  "census could be read."),
                name, ts_count(damage.first_line).text);
    return FALSE;
  }
  if (damage.lines > 0)
    ts_run_warn(part,
                ngettext("%s has %s damaged line, at line %s. Any census that it touches is left "
                         "out.",
                         "%s has %s damaged lines, the first at line %s. The censuses that they "
                         "touch are left out.",
                         ts_plural(damage.lines)),
                name, ts_count(damage.lines).text, ts_count(damage.first_line).text);
  if (!part->heap->finished && part->heap->n_censuses > 0)
    ts_run_warn(part,
                _("%s has no closing sample: the program was killed or is still running. Every "
                  "whole census is shown."),
                name);
  return TRUE;
}

gboolean ts_hp_reader_read(TsHpReader *reader, TsInput *input, TsRun *part, GError **error) {
  if (reader->offset > 0)
    ts_input_seek(input, reader->offset, reader->line_number);
  reader->in_sample = reader->in_job = reader->unfinished = FALSE;
  reader->damage = reader->settled_damage;
  if (!read_samples(reader, input, error))
    return FALSE;
  describe_job(reader, part);
  part->heap = take_heap(reader);
  describe_bands(reader, part);
  keep_times_ascending(part, ts_input_name(input));
  return report_damage(reader, part, ts_input_name(input), error);
}
