// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "formats/report-reader.h"
#include "formats/time-report-row.h"

// Turns the indented rows of a text .prof into a tree, and says what the text has lost.
typedef struct TsRowNester TsRowNester;

TsRowNester *ts_row_nester_new(TsTree *tree);
void ts_row_nester_free(TsRowNester *nester);

// The first row completes `layout`. FALSE when the tree is too deep.
gboolean ts_row_nester_add(TsRowNester *nester, const TsReportLine *line, TsTableRow *row,
                           TsTableLayout *layout);
// A line that could not be read. It counts as a garbled row when it stands among rows.
void ts_row_nester_skip(TsRowNester *nester, const TsReportLine *line);
// `builder` supplies the root of a piece that was pasted without it.
void ts_row_nester_finish(TsRowNester *nester, TsTreeBuilder *builder, TsReport *report);
