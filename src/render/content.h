// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "render/blocks.h"
#include "render/export.h"

// What an export says, as opposed to how it looks.

typedef enum {
  TS_FIGURE_CHART,
  TS_FIGURE_COMPARISON, // of two charts
  TS_FIGURE_FLAME,
  TS_FIGURE_STATISTICS, // of one run or two
} TsFigureKind;

TsFigureKind ts_figure_kind(const TsExport *export);
char *ts_content_title(const TsExport *export);
char *ts_content_commands(const TsExport *export); // of one run or both; NULL when not known
// The peak, and how the data was chosen. NULL without a heap.
char *ts_content_scope(const TsExport *export);
// The findings that the export shows, or NULL.
const GPtrArray *ts_content_findings(const TsExport *export);

// With `in_full`, causes, the next run and the source follow each.
void ts_content_add_findings(GPtrArray *blocks, const TsExport *export, gboolean in_full);
// Every note, or only those that `chart` abridges.
void ts_content_add_notes(GPtrArray *blocks, const TsChartSpec *spec, const TsChart *chart);
// Its bars share their scale with those of `peer`, the same section of another run, or NULL.
void ts_content_add_section(GPtrArray *blocks, const TsSection *section, const TsSection *peer,
                            const TsTheme *theme);
// `side` is "Before", "After" or NULL.
void ts_content_add_cost_centres(GPtrArray *blocks, const TsRun *run, const char *side,
                                 guint limit);
// The first `limit` figures that either run has.
void ts_content_add_changes(GPtrArray *blocks, const TsComparison *comparison, guint limit);
// The memory held and the time of each run, as bars on a common scale; `limit` of the two.
void ts_content_add_paired_sections(GPtrArray *blocks, const TsComparison *comparison,
                                    const TsTheme *theme, guint limit);
// At most `limit` bands, and then how many more there are.
void ts_content_add_legend(GPtrArray *blocks, const TsExport *export, guint limit);

// All that follows the figure in a report.
GPtrArray *ts_content_report(const TsExport *export);

// Shared by the legend and the report.
void ts_content_key_row(TsRow *row, const TsExport *export, const char *key);
void ts_content_add_band_change(TsBlock *table, const TsExport *export, const TsBandChange *change);
