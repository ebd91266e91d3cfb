// SPDX-License-Identifier: BSD-3-Clause

#include "analysis/finding.h"

#include "analysis/glossary/citation.h"

TsFinding *ts_finding_new(const char *kind) {
  TsFinding *finding = g_new0(TsFinding, 1);
  finding->kind = kind;
  finding->all_bands = g_array_new(FALSE, FALSE, sizeof(guint32));
  return finding;
}

void ts_finding_free(TsFinding *finding) {
  g_free(finding->title);
  g_free(finding->text);
  g_free(finding->causes);
  g_free(finding->next);
  g_free(finding->command);
  g_free(finding->citation);
  g_free(finding->url);
  g_array_unref(finding->all_bands);
  g_free(finding);
}

char *ts_finding_to_text(const TsFinding *finding) {
  GString *text = g_string_new(finding->title);
  ts_text_add_line(text, 2, finding->text);
  ts_text_add_line(text, 2, finding->causes);
  ts_text_add_line(text, 2, finding->next);
  ts_text_add_line(text, 4, finding->command);
  ts_text_add_citation(text, 2, finding->citation, finding->url);
  return g_string_free(text, FALSE);
}
