// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "analysis/diagnosis.h"
#include "analysis/diagnosis/setup.h"
#include "analysis/glossary/citation.h"

// Appends an empty section to `sections`, which owns it.
TsSection *ts_section_add(GPtrArray *sections, const char *id, const char *title,
                          TsSectionStyle style);
void ts_section_free(TsSection *section);

// Adds a fact with its term's title as the label and no bar. It moves when the next is added.
TsFact *ts_section_add_fact(TsSection *section, const char *term, const char *value);
// The same for a size, with the exact bytes and `source` as its detail. NULL, and nothing added,
// for a negative size.
TsFact *ts_section_add_bytes(TsSection *section, const char *term, gint64 bytes,
                             const char *source);
void ts_section_remark(TsSection *section, const char *format, ...) G_GNUC_PRINTF(2, 3);
void ts_section_cite(TsSection *section, TsCitation citation);

// Where the runtime's figures come from, as a fact's source.
const char *ts_rts_source(const TsRtsStats *rts);

// Each adds the sections that the run has figures for.
void ts_add_memory_sections(GPtrArray *sections, const TsSetup *setup);
void ts_add_time_sections(GPtrArray *sections, const TsSetup *setup);
void ts_add_profile_sections(GPtrArray *sections, const TsSetup *setup);
void ts_add_native_sections(GPtrArray *sections, const TsRun *run);
