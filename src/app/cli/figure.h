// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "app/cli/subject.h"

// Fonts load on a spare thread from the start of a command that draws. NULL when it does not.
typedef GThread TsFontLoading;

TsFontLoading *ts_font_loading_start(const TsOptions *options);
void ts_font_loading_finish(TsFontLoading *loading);

// Write the options' output file, with the defaults of the window.
gboolean ts_figure_write_run(TsSubject *subject, const TsSlice *slice, const TsOptions *options,
                             GError **error);
gboolean ts_figure_write_comparison(TsSubject *before, TsSubject *after, const TsPair *pair,
                                    const TsOptions *options, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsFontLoading, ts_font_loading_finish)
