// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "app/cli/subject.h"

// The documents of `summary --json` and `compare --json`. docs/cli.md lists their keys.
void ts_json_write_summary(GString *out, TsSubject *subject, const TsSlice *slice,
                           const TsOptions *options);
void ts_json_write_comparison(GString *out, TsSubject *before, TsSubject *after, const TsPair *pair,
                              const TsOptions *options);
