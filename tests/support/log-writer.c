// SPDX-License-Identifier: BSD-3-Clause

#include "support/log-writer.h"

#define VARIABLE 0xFFFF

static const struct {
  guint tag, size;
} types[] = {
    {0, 4},          {1, 4},          {2, 10},         {9, 0},          {10, 0},
    {18, 14},        {19, VARIABLE},  {29, VARIABLE},  {30, VARIABLE},  {31, VARIABLE},
    {43, 16},        {45, 2},         {49, 12},        {50, 12},        {51, 12},
    {52, 38},        {53, 58},        {58, VARIABLE},  {91, 12},        {160, VARIABLE},
    {161, VARIABLE}, {162, 8},        {163, VARIABLE}, {164, VARIABLE}, {165, 8},
    {166, 16},       {167, VARIABLE}, {168, 8},        {169, VARIABLE}, {TAG_FUTURE, 5},
};

static void set_number(guint8 *at, guint size, guint64 value) {
  for (guint i = 0; i < size; i++)
    at[i] = (guint8)(value >> 8 * (size - 1 - i));
}

static void put_number(GByteArray *bytes, guint size, guint64 value) {
  g_byte_array_set_size(bytes, bytes->len + size);
  set_number(bytes->data + bytes->len - size, size, value);
}

static void put_bytes(GByteArray *bytes, const char *text, gsize length) {
  g_byte_array_append(bytes, (const guint8 *)text, length);
}

LogWriter *log_new(gboolean census_ends) {
  LogWriter *log = g_new0(LogWriter, 1);
  log->bytes = g_byte_array_new();
  log->time = 1000;
  put_bytes(log->bytes, "hdrbhetb", 8);
  for (gsize i = 0; i < G_N_ELEMENTS(types); i++) {
    if (types[i].tag == TS_TAG_CENSUS_END && !census_ends)
      continue;
    put_bytes(log->bytes, "etb\0", 4);
    put_number(log->bytes, 2, types[i].tag);
    put_number(log->bytes, 2, types[i].size);
    put_bytes(log->bytes, "\0\0\0\5Event\0\0\0\0ete\0", 17);
  }
  put_bytes(log->bytes, "hetehdredatb", 12);
  log_block(log, 0xFFFF);
  return log;
}

void log_free(LogWriter *log) {
  g_byte_array_unref(log->bytes);
  g_free(log);
}

void log_event(LogWriter *log, guint tag, const char *fields, ...) {
  gsize type = 0;
  while (types[type].tag != tag)
    type++;
  put_number(log->bytes, 2, tag);
  put_number(log->bytes, 8, log->time);
  log->time += 100;
  if (types[type].size == VARIABLE)
    put_number(log->bytes, 2, 0);

  guint start = log->bytes->len;
  va_list arguments;
  va_start(arguments, fields);
  for (const char *field = fields; *field; field++) {
    if (g_ascii_isalpha(*field)) {
      const char *text = va_arg(arguments, const char *);
      put_bytes(log->bytes, text, strlen(text) + (*field == 'z'));
    } else if (*field == '8') {
      put_number(log->bytes, 8, va_arg(arguments, guint64));
    } else {
      put_number(log->bytes, *field - '0', va_arg(arguments, guint));
    }
  }
  va_end(arguments);

  if (types[type].size == VARIABLE)
    set_number(log->bytes->data + start - 2, 2, log->bytes->len - start);
  while (types[type].size != VARIABLE && log->bytes->len < start + types[type].size)
    put_number(log->bytes, 1, 0);
}

static void close_block(LogWriter *log) {
  if (log->block)
    set_number(log->bytes->data + log->block + 10, 4, log->bytes->len - log->block);
}

void log_block(LogWriter *log, guint capability) {
  close_block(log);
  log->block = log->bytes->len;
  log_event(log, TS_TAG_BLOCK, "482", 0, (guint64)0, capability);
}

void log_at(LogWriter *log, double seconds) {
  log->time = (guint64)(seconds * 1e9 + 0.25);
}

void log_end(LogWriter *log) {
  close_block(log);
  put_number(log->bytes, 2, TS_TAG_END);
}

void log_heap_profile(LogWriter *log, guint breakdown, const char *biography_filter) {
  log_event(log, TS_TAG_HEAP_PROFILE, "184zzzzzzz", 0, (guint64)100000000, breakdown, "", "", "",
            "", "", "", biography_filter);
}

void log_cost_centre(LogWriter *log, guint id, const char *label) {
  log_event(log, TS_TAG_COST_CENTRE, "4zzz1", id, label, "Main", "Main.hs:1:1-9", 0);
}

void log_string_band(LogWriter *log, const char *label, guint64 bytes) {
  log_event(log, TS_TAG_STRING_BAND, "18z", 0, bytes, label);
}

void log_census(LogWriter *log, double seconds, const char *label, guint64 bytes) {
  log_at(log, seconds);
  log_event(log, TS_TAG_CENSUS_BEGIN, "");
  log_string_band(log, label, bytes);
  log_event(log, TS_TAG_CENSUS_END, "");
}

void log_time_sample(LogWriter *log, guint capability, guint inner, guint outer) {
  log_event(log, TS_TAG_TIME_SAMPLE, "48144", capability, (guint64)1, 2, inner, outer);
}
