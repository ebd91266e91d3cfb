// SPDX-License-Identifier: BSD-3-Clause

#include "model/notes-json.h"

#include "core/error.h"
#include "model/run-identity.h"

#include <glib/gi18n.h>
#include <math.h>

#define FORMAT_VERSION 1
#define DEEPEST_NESTING 32

static GType member_type(JsonNode *node, const char *name) {
  JsonNode *member = JSON_NODE_HOLDS_OBJECT(node)
                         ? json_object_get_member(json_node_get_object(node), name)
                         : NULL;
  return member ? json_node_get_value_type(member) : G_TYPE_NONE;
}

static JsonArray *get_array(JsonNode *node, const char *name) {
  if (member_type(node, name) != JSON_TYPE_ARRAY)
    return NULL;
  return json_object_get_array_member(json_node_get_object(node), name);
}

static const char *get_string(JsonNode *node, const char *name) {
  if (member_type(node, name) != G_TYPE_STRING)
    return NULL;
  return json_object_get_string_member(json_node_get_object(node), name);
}

static double get_number(JsonNode *node, const char *name, double otherwise) {
  GType type = member_type(node, name);
  if (type != G_TYPE_DOUBLE && type != G_TYPE_INT64)
    return otherwise;
  double number = json_object_get_double_member(json_node_get_object(node), name);
  return isfinite(number) ? number : otherwise;
}

static TsNote *note_from_json(JsonNode *node) {
  const char *text = get_string(node, "text");
  double time = get_number(node, "time_s", NAN);
  if (!text || isnan(time))
    return NULL;
  gboolean elapsed = g_strcmp0(get_string(node, "clock"), ts_clock_id(TS_CLOCK_ELAPSED)) == 0;
  TsNote *note = ts_note_new(text, elapsed ? TS_CLOCK_ELAPSED : TS_CLOCK_MUTATOR, time);
  note->end = get_number(node, "end_s", NAN);
  note->band = g_strdup(get_string(node, "band"));
  note->dx = get_number(node, "dx", 0);
  note->dy = get_number(node, "dy", 0);
  return note;
}

static JsonObject *note_to_json(const TsNote *note) {
  JsonObject *object = json_object_new();
  json_object_set_string_member(object, "text", note->text);
  json_object_set_string_member(object, "clock", ts_clock_id(note->clock));
  json_object_set_double_member(object, "time_s", note->time);
  if (!isnan(note->end))
    json_object_set_double_member(object, "end_s", note->end);
  if (note->band)
    json_object_set_string_member(object, "band", note->band);
  if (note->dx != 0 || note->dy != 0) {
    json_object_set_double_member(object, "dx", note->dx);
    json_object_set_double_member(object, "dy", note->dy);
  }
  return object;
}

static GPtrArray *notes_of_entry(JsonNode *entry) {
  JsonArray *items = get_array(entry, "notes");
  if (!items || !get_array(entry, "identity"))
    return NULL;
  g_autoptr(GPtrArray) notes = ts_note_array_new();
  for (guint i = 0; i < json_array_get_length(items); i++) {
    TsNote *note = note_from_json(json_array_get_element(items, i));
    if (!note)
      return NULL;
    g_ptr_array_add(notes, note);
  }
  return g_steal_pointer(&notes);
}

static gboolean entries_are_whole(JsonArray *entries) {
  for (guint i = 0; i < json_array_get_length(entries); i++) {
    g_autoptr(GPtrArray) notes = notes_of_entry(json_array_get_element(entries, i));
    if (!notes)
      return FALSE;
  }
  return TRUE;
}

// json-glib recurses once for each level, and some releases set no limit. They also accept comments
// and single quotes, which could hide the nesting, and several values, of which they keep one.
static gboolean is_one_shallow_object(const char *text, gsize length) {
  int depth = 0;
  gboolean quoted = FALSE;
  gboolean begun = FALSE;
  for (gsize i = 0; i < length; i++) {
    if (quoted && text[i] == '\\')
      i++;
    else if (quoted)
      quoted = text[i] != '"';
    else if (g_ascii_isspace(text[i]))
      continue;
    else if (strchr("'/#", text[i]) || (depth == 0 && (begun || text[i] != '{')))
      return FALSE;
    else if (text[i] == '"')
      quoted = TRUE;
    else if (text[i] == ']' || text[i] == '}')
      depth--;
    else if (text[i] == '[' || text[i] == '{')
      depth++;
    if (depth > DEEPEST_NESTING)
      return FALSE;
    begun = TRUE;
  }
  return begun && depth == 0;
}

static JsonNode *parse_object(const char *text, gsize length) {
  g_autoptr(JsonParser) parser = json_parser_new();
  if (!is_one_shallow_object(text, length) ||
      !json_parser_load_from_data(parser, text, length, NULL))
    return NULL;
  return json_node_copy(json_parser_get_root(parser));
}

// json-glib reads 1e999 and writes it as "inf", which would spoil the file at the next save.
static gboolean survives_saving(JsonNode *root) {
  g_autofree char *saved = json_to_string(root, FALSE);
  g_autoptr(JsonNode) again = parse_object(saved, strlen(saved));
  return again != NULL;
}

JsonNode *ts_notes_json_new(void) {
  g_autoptr(JsonObject) object = json_object_new();
  json_object_set_int_member(object, "version", FORMAT_VERSION);
  json_object_set_array_member(object, "runs", json_array_new());
  return json_node_init_object(json_node_alloc(), object);
}

JsonNode *ts_notes_json_parse(const char *text, gsize length, const char *name, GError **error) {
  if (length >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0) {
    text += 3;
    length -= 3;
  }
  g_autoptr(JsonNode) root = parse_object(text, length);
  if (root && !survives_saving(root))
    g_clear_pointer(&root, json_node_unref);

  double version = root ? get_number(root, "version", 0) : 0;
  if (version > FORMAT_VERSION) {
    g_set_error(error, TS_ERROR, TS_ERROR_FOREIGN,
                _("The notes file %s was written by a newer Thunkscope, and is left as it is."),
                name);
    return NULL;
  }
  if (version != FORMAT_VERSION || !get_array(root, "runs") ||
      !entries_are_whole(get_array(root, "runs"))) {
    g_set_error(error, TS_ERROR, TS_ERROR_MALFORMED,
                _("The notes file %s is damaged, and is left as it is."), name);
    return NULL;
  }
  return g_steal_pointer(&root);
}

static guint find_entry(JsonArray *entries, const TsRun *run) {
  for (guint i = 0; i < json_array_get_length(entries); i++)
    if (ts_run_identity_matches(get_array(json_array_get_element(entries, i), "identity"), run))
      return i;
  return TS_NONE;
}

GPtrArray *ts_notes_json_get(JsonNode *root, const TsRun *run) {
  JsonArray *entries = get_array(root, "runs");
  guint found = find_entry(entries, run);
  return found == TS_NONE ? NULL : notes_of_entry(json_array_get_element(entries, found));
}

void ts_notes_json_set(JsonNode *root, const TsRun *run, const GPtrArray *notes) {
  JsonArray *entries = get_array(root, "runs");
  guint found = find_entry(entries, run);
  if (found != TS_NONE)
    json_array_remove_element(entries, found);
  if (!notes)
    return;

  JsonObject *entry = json_object_new();
  if (run->date)
    json_object_set_string_member(entry, "date", run->date);
  json_object_set_array_member(entry, "identity", ts_run_identity_new(run));
  JsonArray *items = json_array_new();
  for (guint i = 0; i < notes->len; i++)
    json_array_add_object_element(items, note_to_json(g_ptr_array_index(notes, i)));
  json_object_set_array_member(entry, "notes", items);
  json_array_add_object_element(entries, entry);
}
