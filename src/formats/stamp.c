// SPDX-License-Identifier: BSD-3-Clause

#include "formats/stamp.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#define SAMPLE_BYTES 8192

static guint32 hash_at(int file, guint64 offset, gsize length) {
  guint8 bytes[SAMPLE_BYTES];
  gssize count = pread(file, bytes, length, (off_t)offset);
  return ts_hash_bytes(bytes, MAX(count, 0));
}

// Stamps no more than the first `limit` bytes, and sets `size` to that of the whole file.
static gboolean stamp_file(const char *path, guint64 limit, TsStamp *stamp, guint64 *size) {
  int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (file < 0)
    return FALSE;
  struct stat status = {0};
  *size = fstat(file, &status) == 0 ? status.st_size : 0;
  stamp->modified = status.st_mtime;
  stamp->size = MIN(*size, limit);
  gsize length = MIN(stamp->size, SAMPLE_BYTES);
  stamp->head = hash_at(file, 0, length);
  stamp->tail = hash_at(file, stamp->size - length, length);
  close(file);
  return TRUE;
}

TsStamp ts_stamp_take(const char *path) {
  TsStamp stamp = {0};
  guint64 size = 0;
  stamp_file(path, G_MAXUINT64, &stamp, &size);
  return stamp;
}

TsFilesChange ts_stamp_compare(const TsStamp *stamp, const char *path) {
  TsStamp now = {0};
  guint64 size = 0;
  if (!stamp_file(path, stamp->size, &now, &size))
    return TS_FILES_UNCHANGED;
  if (size < stamp->size ||
      (stamp->size > 0 && (now.head != stamp->head || now.tail != stamp->tail)))
    return TS_FILES_REPLACED;
  return size > stamp->size ? TS_FILES_GREW : TS_FILES_UNCHANGED;
}
