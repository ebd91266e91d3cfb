// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "analysis/finding.h"
#include "analysis/profile.h"

typedef struct {
  const char *term; // for ts_explain
  char *label;
  char *value;
  char *detail;  // exact bytes and where the figure comes from, or NULL
  char *remark;  // a sentence on this run's value, such as the reason for a gap, or NULL
  double amount; // the length of its bar, or negative for none
} TsFact;

typedef enum {
  TS_SECTION_LIST,
  TS_SECTION_BARS,  // a bar for each fact, on one scale
  TS_SECTION_PARTS, // one bar, divided among the facts
} TsSectionStyle;

// One block of figures. The stats panel, `summary` and reports all show the same sections.
typedef struct {
  const char *id; // "held", "not-held", "time", "native" and so on
  char *title;
  TsSectionStyle style;
  GArray *facts;        // TsFact
  GPtrArray *remarks;   // sentences under the facts
  char *citation, *url; // for the remarks, or NULL
} TsSection;

// All that can be said about a profile. Immutable, and shared between threads.
typedef struct {
  TsProfile *profile;
  GPtrArray *findings; // TsFinding, most important first
  char *verdict;       // when there is no finding: that nothing stands out, or why it cannot tell
  GPtrArray *sections; // TsSection
  char *missing;       // one line on the flags that would fill the empty views, or NULL
} TsDiagnosis;

TsDiagnosis *ts_diagnosis_new(TsProfile *profile);
TsDiagnosis *ts_diagnosis_ref(TsDiagnosis *diagnosis);
void ts_diagnosis_unref(TsDiagnosis *diagnosis);

// All of a section as plain text, to print or copy.
char *ts_section_to_text(const TsSection *section);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsDiagnosis, ts_diagnosis_unref)
