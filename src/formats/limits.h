// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Input past one of these is refused. docs/formats.md states them.

#define TS_MAX_LINE_BYTES (16U << 20)
#define TS_MAX_BANDS 4000000U
#define TS_MAX_TREE_DEPTH 1000000U
#define TS_MAX_UNPACKED_BYTES (64ULL << 30)
// A decompression bomb is refused early: past the first size, the ratio applies too.
#define TS_FREELY_UNPACKED_BYTES (256ULL << 20)
#define TS_MAX_UNPACKING_RATIO 500U
