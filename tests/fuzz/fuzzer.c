// SPDX-License-Identifier: BSD-3-Clause

// Built once for each parser. TS_FUZZ_TARGET is its function, and TS_FUZZ_MAGIC is how its inputs
// start: formats are told by content, so without that the fuzzer would stray into other parsers.

#include "fuzz/targets.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const guint8 *data, gsize size) {
  static const char magic[] = TS_FUZZ_MAGIC;
  if (size >= sizeof magic - 1 && memcmp(data, magic, sizeof magic - 1) == 0)
    TS_FUZZ_TARGET(data, size);
  return 0;
}
