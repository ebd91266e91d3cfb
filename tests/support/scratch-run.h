// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "model/opener.h"

// A small leaking run, written to the test's own folder. The program must pass
// G_TEST_OPTION_ISOLATE_DIRS to g_test_init.

// The path of `name` in that folder.
char *scratch_path(const char *name);
// Writes NAME.hp, with a band "leak" that gains `step` bytes a census beside a flat band "table",
// and NAME.prof when `finished`. Returns the path of the .hp. A longer run starts as a shorter one.
char *scratch_run_write(const char *name, guint censuses, guint step, gboolean finished);
TsRun *scratch_run_load(const char *path);

// Runs the main loop until `condition` holds.
#define WAIT_UNTIL(condition)                                                                      \
  while (!(condition))                                                                             \
  g_main_context_iteration(NULL, TRUE)

void scratch_settle(TsOpener *opener);
void scratch_open(TsOpener *opener, const char *path, TsOpenPurpose purpose);
guint32 scratch_group(const TsSlice *slice, const char *name);
