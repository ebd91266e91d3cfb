// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "app/cli/options.h"

// A run that a command works on. Its diagnosis is made on another thread in the meantime.
typedef struct {
  TsProfile *profile;
  GPtrArray *warnings; // all that was printed about it
  const char *role;    // "Before" or the like, in front of those warnings; or NULL
  GThread *diagnosing;
  TsDiagnosis *diagnosis;
} TsSubject;

// Reads the files, and prints warnings about them and about options that they cannot honour.
TsSubject *ts_subject_load(const TsOptions *options, const char *const *paths, const char *role,
                           GError **error);
void ts_subject_free(TsSubject *subject);

TsDiagnosis *ts_subject_diagnosis(TsSubject *subject);
void ts_subject_warn(TsSubject *subject, const char *format, ...) G_GNUC_PRINTF(2, 3);

// What the options select, with `grouping` where they leave it open. NULL without a heap.
TsSlice *ts_subject_slice(TsSubject *subject, const TsOptions *options, TsGrouping grouping);

// Two runs, sliced alike.
typedef struct {
  TsSlice *before, *after; // NULL for a run without a heap
  TsComparison *comparison;
} TsPair;

TsPair ts_subjects_compare(TsSubject *before, TsSubject *after, const TsOptions *options,
                           TsGrouping grouping);
void ts_pair_clear(TsPair *pair);

// The diagnosis's findings, less the shapes that lie outside the slice, which can be NULL.
GPtrArray *ts_findings_in_slice(const TsDiagnosis *diagnosis, const TsSlice *slice);
// On the slice's clock where the two can be related, and else in elapsed seconds.
double ts_marker_time(const TsRun *run, const TsSlice *slice, const TsMarker *marker);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsSubject, ts_subject_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TsPair, ts_pair_clear)
