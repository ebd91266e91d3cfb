// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "core/note.h"
#include "core/run.h"

#include <json-glib/json-glib.h>

// The contents of a notes file: the notes of every run that has had the profile's name.

JsonNode *ts_notes_json_new(void);
// Refuses a damaged file and one from a newer release. `name` is for messages.
JsonNode *ts_notes_json_parse(const char *text, gsize length, const char *name, GError **error);

// The run's notes (TsNote), or NULL when the file has no entry for it.
GPtrArray *ts_notes_json_get(JsonNode *root, const TsRun *run);
// Replaces the run's entry, or with NULL removes it. Other runs' entries stay as they are.
void ts_notes_json_set(JsonNode *root, const TsRun *run, const GPtrArray *notes);
