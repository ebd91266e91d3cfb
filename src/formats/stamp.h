// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "formats/loader.h"

// Enough of a file to tell later whether it has grown or been overwritten: its size, and the bytes
// at its start and its end. A new run reuses the inode, and can be longer by the time we look.
typedef struct {
  guint64 size;
  guint32 head, tail;
  gint64 modified; // Unix seconds
} TsStamp;

// That of an empty file when `path` cannot be read.
TsStamp ts_stamp_take(const char *path);
// A file that is gone counts as unchanged: there is nothing new to show.
TsFilesChange ts_stamp_compare(const TsStamp *stamp, const char *path);
