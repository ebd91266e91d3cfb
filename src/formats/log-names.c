// SPDX-License-Identifier: BSD-3-Clause

#include "formats/log-names.h"

#include "formats/keys.h"
#include "formats/labels.h"

// From ids as the log writes them to their definitions.
typedef struct {
  TsKeys ids;
  GPtrArray *definitions;
} Dictionary;

struct TsLogNames {
  TsArena *arena;
  Dictionary centres, stand_ins, info_tables;
};

static void dictionary_init(Dictionary *dictionary) {
  ts_keys_init(&dictionary->ids);
  dictionary->definitions = g_ptr_array_new();
}

static void dictionary_clear(Dictionary *dictionary) {
  ts_keys_clear(&dictionary->ids);
  g_ptr_array_unref(dictionary->definitions);
}

static gconstpointer look_up(const Dictionary *dictionary, const void *id, gsize size) {
  guint32 index = ts_keys_find(&dictionary->ids, id, size);
  return index == TS_NONE ? NULL : dictionary->definitions->pdata[index];
}

static void define(Dictionary *dictionary, const void *id, gsize size, gpointer definition) {
  if (ts_keys_add(&dictionary->ids, id, size) == dictionary->definitions->len)
    g_ptr_array_add(dictionary->definitions, definition);
}

TsLogNames *ts_log_names_new(void) {
  TsLogNames *names = g_new0(TsLogNames, 1);
  names->arena = ts_arena_new();
  dictionary_init(&names->centres);
  dictionary_init(&names->stand_ins);
  dictionary_init(&names->info_tables);
  return names;
}

void ts_log_names_free(TsLogNames *names) {
  ts_arena_unref(names->arena);
  dictionary_clear(&names->centres);
  dictionary_clear(&names->stand_ins);
  dictionary_clear(&names->info_tables);
  g_free(names);
}

static const char *keep(TsLogNames *names, TsLine text) {
  return ts_arena_text(names->arena, text.text, text.length);
}

static void add_centre(TsLogNames *names, const TsEvent *event) {
  TsLine fields[3];
  if (!ts_event_strings(event, 4, G_N_ELEMENTS(fields), fields))
    return;
  TsCostCentre centre = {keep(names, fields[0]), keep(names, fields[1]),
                         fields[2].length ? keep(names, fields[2]) : NULL};
  define(&names->centres, event->payload, 4, ts_arena_copy(names->arena, &centre, sizeof centre));
}

static void add_info_table(TsLogNames *names, const TsEvent *event) {
  TsLine fields[6];
  if (!ts_event_strings(event, 8, G_N_ELEMENTS(fields), fields))
    return;
  TsInfoTable info = {.table = keep(names, fields[0]),
                      .closure_type = MIN(g_ascii_strtoull(fields[1].text, NULL, 10), G_MAXUINT16),
                      .type = keep(names, fields[2]),
                      .label = keep(names, fields[3]),
                      .module = keep(names, fields[4]),
                      .source = keep(names, fields[5])};
  define(&names->info_tables, event->payload, 8, ts_arena_copy(names->arena, &info, sizeof info));
}

void ts_log_names_add(TsLogNames *names, const TsEvent *event) {
  if (event->tag == TS_TAG_COST_CENTRE)
    add_centre(names, event);
  else
    add_info_table(names, event);
}

const TsCostCentre *ts_log_names_centre(TsLogNames *names, const guint8 *id, gboolean *undefined) {
  const TsCostCentre *centre = look_up(&names->centres, id, 4);
  if (centre)
    return centre;
  *undefined = TRUE;
  if (!look_up(&names->stand_ins, id, 4)) {
    g_autofree char *label = g_strdup_printf("#%u", ts_read_u32(id));
    TsCostCentre stand_in = {keep(names, (TsLine){label, strlen(label)}), "", NULL};
    define(&names->stand_ins, id, 4, ts_arena_copy(names->arena, &stand_in, sizeof stand_in));
  }
  return look_up(&names->stand_ins, id, 4);
}

const TsInfoTable *ts_log_names_info_table(const TsLogNames *names, const char *label) {
  guint64 address = 0;
  if (!ts_label_address(label, &address))
    return NULL;
  guint64 id = GUINT64_TO_BE(address);
  return look_up(&names->info_tables, &id, sizeof id);
}

void ts_log_names_share(const TsLogNames *names, TsHeap *heap) {
  ts_heap_keep(heap, ts_arena_ref(names->arena), (GDestroyNotify)ts_arena_unref);
}
