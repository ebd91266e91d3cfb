// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "core/run.h"
#include "formats/input.h"

// Reads a .hp file, and goes on from where it stopped when the file has grown.
typedef struct TsHpReader TsHpReader;

gboolean ts_hp_detect(TsInput *input);

TsHpReader *ts_hp_reader_new(void);
void ts_hp_reader_free(TsHpReader *reader);
// Fills `part` with all that has been read. A later call needs a seekable input.
gboolean ts_hp_reader_read(TsHpReader *reader, TsInput *input, TsRun *part, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsHpReader, ts_hp_reader_free)
