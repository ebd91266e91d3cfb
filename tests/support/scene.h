// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "render/export.h"

// A run and all that drawing it borrows.
typedef struct {
  TsProfile *profile;
  TsDiagnosis *diagnosis;
  TsQuery *query;
  TsSlice *slice;
  TsPalette *palette;
  TsCosts *costs;
  GPtrArray *notes;
  TsExport export;
} Scene;

typedef guint64 (*SceneBytes)(guint census, guint band);

// The text of a .hp file with a census each second from 1 s on. Band n is called `prefix` and n.
char *scene_hp(guint n_censuses, guint n_bands, const char *prefix, SceneBytes bytes);
// Bytes that jump about, the same each time.
guint64 scene_noise(guint census, guint band);
TsRun *scene_read(const char *text);

// Takes over the run.
Scene *scene_new(TsRun *run);
Scene *scene_of_heap(guint n_censuses, guint n_bands, SceneBytes bytes);
// Answers the query again, after a test has changed it.
void scene_update(Scene *scene);
TsNote *scene_add_note(Scene *scene, double time, const char *text);
void scene_free(Scene *scene);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scene, scene_free)
