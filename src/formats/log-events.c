// SPDX-License-Identifier: BSD-3-Clause

#include "formats/log-events.h"

#include "formats/log-header.h"

#define HEAD 10 // the tag and the time
#define SECOND ((guint64)1000000000)
#define HOUR (3600 * SECOND)
#define LATEST_TIME ((guint64)1 << 56) // over two years
// So many well-formed events in a row do not come about by chance.
#define SOUND_RUN 6

typedef enum {
  SHAPE_WHOLE,
  SHAPE_MALFORMED,
  SHAPE_CUT,
  SHAPE_END,
} Shape;

static gboolean refill(TsEvents *events, gsize count) {
  ts_input_skip(events->input, events->at - events->window);
  gsize available = 0;
  events->window = events->at = ts_input_peek(events->input, count, &available);
  events->end = events->at + available;
  events->offset = ts_input_offset(events->input);
  return available >= count;
}

// Whether `count` bytes lie ahead. Finding out can move them.
static inline gboolean have(TsEvents *events, gsize count) {
  return G_LIKELY((gsize)(events->end - events->at) >= count) || refill(events, count);
}

static inline gint32 declared_size(const TsEvents *events, guint16 tag) {
  return tag < events->n_tags ? events->sizes[tag] : TS_SIZE_UNDECLARED;
}

guint32 ts_event_strings(const TsEvent *event, guint32 offset, guint count, TsLine *strings) {
  for (guint i = 0; i < count; i++) {
    const char *start = (const char *)event->payload + MIN(offset, event->length);
    const char *end = memchr(start, '\0', event->length - MIN(offset, event->length));
    if (!end)
      return 0;
    strings[i] = (TsLine){start, end - start};
    offset += strings[i].length + 1;
  }
  return offset;
}

static inline gboolean ends_in_stack(const TsEvent *event, guint32 depth_offset) {
  return event->length > depth_offset &&
         event->length == depth_offset + 1 + 4U * event->payload[depth_offset];
}

// Some versions from 9.6.5 on declare one byte more than they write.
static gboolean measure_info_table(TsEvent *event) {
  TsLine strings[6];
  guint32 end = ts_event_strings(event, 8, G_N_ELEMENTS(strings), strings);
  if (end + 1 == event->length)
    event->length = end;
  return end > 0;
}

static inline gboolean is_well_formed(TsEvent *event) {
  switch (event->tag) {
  case TS_TAG_CREATE_THREAD: // as which a stretch of zeros would read
    return event->time > 0 || event->length < 4 || ts_read_u32(event->payload) > 0;
  case TS_TAG_STACK_BAND:
    return ends_in_stack(event, 9);
  case TS_TAG_TIME_SAMPLE:
    return ends_in_stack(event, 12);
  case TS_TAG_STRING_BAND:
    return event->length > 9;
  case TS_TAG_INFO_TABLE:
    return measure_info_table(event);
  default:
    return TRUE;
  }
}

static Shape measure_end(TsEvents *events, gsize ahead) {
  if (!have(events, ahead + 2) || ts_read_u16(events->at + ahead) != TS_TAG_END)
    return SHAPE_CUT;
  return !have(events, ahead + HEAD) || memcmp(events->at + ahead + 2, "hdrb", 4) == 0
             ? SHAPE_END
             : SHAPE_MALFORMED;
}

// Looks at the event that starts `ahead` bytes on, and sets `next` to where the one after does.
G_ALWAYS_INLINE static inline Shape measure(TsEvents *events, gsize ahead, TsEvent *event,
                                            gsize *next) {
  if (G_UNLIKELY(!have(events, ahead + HEAD) || ts_read_u16(events->at + ahead) == TS_TAG_END))
    return measure_end(events, ahead);
  event->tag = ts_read_u16(events->at + ahead);
  event->time = ts_read_u64(events->at + ahead + 2);
  gint32 size = declared_size(events, event->tag);
  if (G_UNLIKELY(size == TS_SIZE_UNDECLARED || event->time >= LATEST_TIME))
    return SHAPE_MALFORMED;
  ahead += HEAD;
  if (size == TS_SIZE_VARIABLE) {
    if (!have(events, ahead + 2))
      return SHAPE_CUT;
    size = ts_read_u16(events->at + ahead);
    ahead += 2;
  }
  if (!have(events, ahead + size))
    return SHAPE_CUT;
  event->length = size;
  event->payload = events->at + ahead;
  gboolean well_formed = is_well_formed(event);
  *next = ahead + event->length;
  return well_formed ? SHAPE_WHOLE : SHAPE_MALFORMED;
}

// Whether sound events start `ahead` bytes on. A search tries every byte, and so asks for more.
static gboolean starts_sound_run(TsEvents *events, gsize ahead, gboolean searching) {
  guint64 previous = 0;
  for (guint count = 0; count < SOUND_RUN; count++) {
    TsEvent event = {0};
    Shape shape = measure(events, ahead, &event, &ahead);
    if (shape != SHAPE_WHOLE)
      return shape == SHAPE_END || (shape == SHAPE_CUT && (!searching || count >= 2));
    // Only a new block goes far back in time.
    if (event.tag != TS_TAG_BLOCK && event.time + (searching ? SECOND : HOUR) < previous)
      return FALSE;
    if (searching && (event.time == 0 || event.time > events->latest + 24 * HOUR))
      return FALSE;
    previous = event.time;
  }
  return TRUE;
}

// When one event is written into another, the first sign is that no event follows it.
static inline gboolean is_followed(TsEvents *events, guint64 time, gsize next) {
  if (!have(events, next + HEAD))
    return TRUE;
  guint64 next_time = ts_read_u64(events->at + next + 2);
  if (G_LIKELY(declared_size(events, ts_read_u16(events->at + next)) != TS_SIZE_UNDECLARED &&
               next_time - time + SECOND < 2 * SECOND && next_time > 0))
    return TRUE;
  return starts_sound_run(events, next, FALSE);
}

static TsStep note_break(TsEvents *events, gsize suspect_bytes) {
  if (events->breaks++ == 0)
    events->first_break = ts_events_position(events);
  have(events, suspect_bytes + HEAD);
  gsize near = MIN(suspect_bytes + HEAD, (gsize)(events->end - events->at));
  events->breaks_at_newlines += memchr(events->at, '\n', near) != NULL;
  events->lost = TRUE;
  events->at++;
  events->skipped_bytes++;
  return TS_STEP_BREAK;
}

static gboolean find_sound_run(TsEvents *events) {
  for (; !starts_sound_run(events, 0, TRUE); events->at++, events->skipped_bytes++)
    if (!have(events, 3))
      return FALSE;
  events->lost = FALSE;
  return TRUE;
}

// A length that runs past the end marker is damage, and not a file cut short.
static gboolean hides_later_events(TsEvents *events) {
  gsize rest = events->end - events->at;
  if (rest < HEAD || ts_read_u16(events->end - 2) != TS_TAG_END)
    return FALSE;
  for (gsize ahead = HEAD; ahead + HEAD < rest; ahead++)
    if (starts_sound_run(events, ahead, TRUE))
      return TRUE;
  return FALSE;
}

static void close_block(TsEvents *events) {
  if (events->block_end > ts_events_position(events))
    events->missing_bytes += events->block_end - ts_events_position(events);
  events->block_end = 0;
}

static TsStep stop_or_break(TsEvents *events, Shape shape, gsize size) {
  if (shape == SHAPE_MALFORMED || (shape == SHAPE_CUT && hides_later_events(events)))
    return note_break(events, size);
  events->finished = shape == SHAPE_END;
  events->cut = shape == SHAPE_CUT && events->at < events->end;
  events->restarted = events->finished && have(events, HEAD);
  if (events->finished)
    close_block(events);
  return TS_STEP_STOP;
}

// Before 6.12 each event began with its capability.
static void take_capability(TsEvent *event) {
  if (event->length < 2)
    return;
  event->capability = ts_read_u16(event->payload);
  event->payload += 2;
  event->length -= 2;
}

TsStep ts_events_next(TsEvents *events, TsEvent *event) {
  if (G_UNLIKELY(events->lost) && !find_sound_run(events))
    return TS_STEP_STOP;
  gsize next = 0;
  Shape shape = measure(events, 0, event, &next);
  if (G_UNLIKELY(shape != SHAPE_WHOLE))
    return stop_or_break(events, shape, next);
  // The end of a census carries nothing that damage could spoil.
  if (G_UNLIKELY(!is_followed(events, event->time, next)) && event->tag != TS_TAG_CENSUS_END)
    return note_break(events, next);

  event->payload = events->at + next - event->length;
  if (G_UNLIKELY(event->tag == TS_TAG_BLOCK) && event->length >= 14) {
    close_block(events);
    events->block_end = ts_events_position(events) + ts_read_u32(event->payload);
    events->capability = ts_read_u16(event->payload + 12);
  }
  event->capability = events->capability;
  if (G_UNLIKELY(events->predates_blocks))
    take_capability(event);
  events->latest = MAX(events->latest, event->time);
  events->at += next;
  return TS_STEP_EVENT;
}

static void read_from(TsEvents *events, TsInput *input) {
  events->input = input;
  events->window = events->at = events->end = NULL;
  refill(events, HEAD);
}

gboolean ts_events_open(TsEvents *events, TsInput *input, GError **error) {
  if (events->sizes)
    ts_input_seek(input, events->offset, 0);
  else if (!ts_log_header_read(events, input, error))
    return FALSE;
  events->finished = events->cut = FALSE;
  read_from(events, input);
  return TRUE;
}

void ts_events_fork(const TsEvents *events, guint64 offset, TsEvents *fork) {
  TsInput *input = ts_input_fork(events->input, offset);
  ts_input_mute(input);
  *fork = *events;
  fork->lost = TRUE;
  read_from(fork, input);
}

void ts_events_jump(TsEvents *events, guint64 offset, guint64 time) {
  guint64 distance = offset - ts_events_position(events);
  events->latest = MAX(events->latest, time);
  if (distance <= (guint64)(events->end - events->at)) {
    events->at += distance;
    return;
  }
  ts_input_seek(events->input, offset, 0);
  read_from(events, events->input);
}

static gboolean has_crlf(const TsInput *input) {
  g_autoptr(TsInput) whole = ts_input_fork(input, 0);
  gsize length = 0;
  for (const guint8 *bytes = NULL; bytes = ts_input_peek(whole, 2, &length), length >= 2;) {
    if (memmem(bytes, length, "\r\n", 2))
      return TRUE;
    ts_input_skip(whole, length - 1);
  }
  return FALSE;
}

// Turning CRLF into LF spares the header. It leaves blocks a byte short for each event
// lost, breaks next to line feeds, and no CRLF anywhere.
static gboolean lost_carriage_returns(TsEvents *events) {
  return events->missing_bytes > 0 &&
         events->missing_bytes <= events->breaks + events->skipped_bytes / HEAD &&
         2 * events->breaks_at_newlines > events->breaks &&
         ts_input_seekable_size(events->input) > 0 && !has_crlf(events->input);
}

gboolean ts_events_close(TsEvents *events, GError **error) {
  events->offset = ts_events_position(events);
  if (!ts_input_finish(events->input, error))
    return FALSE;
  if (!lost_carriage_returns(events))
    return TRUE;
  ts_log_set_translated_error(error, ts_input_name(events->input));
  return FALSE;
}

void ts_events_clear(TsEvents *events) {
  g_free(events->sizes);
}
