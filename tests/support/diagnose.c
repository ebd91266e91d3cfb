// SPDX-License-Identifier: BSD-3-Clause

#include "support/diagnose.h"

#include "formats/loader.h"

TsDiagnosis *diagnose_texts(const char *text, ...) {
  g_autoptr(TsLoader) loader = ts_loader_new(TRUE);
  va_list texts;
  va_start(texts, text);
  for (; text; text = va_arg(texts, const char *)) {
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    ts_loader_add_text(loader, "pasted", bytes);
  }
  va_end(texts);
  g_autoptr(GError) error = NULL;
  g_autoptr(TsRun) run = ts_loader_read(loader, NULL, NULL, NULL, &error);
  g_assert_no_error(error);
  g_autoptr(TsProfile) profile = ts_profile_new(run);
  return ts_diagnosis_new(profile);
}

const TsFinding *diagnosis_finding(const TsDiagnosis *diagnosis, const char *kind) {
  for (guint i = 0; i < diagnosis->findings->len; i++) {
    const TsFinding *finding = g_ptr_array_index(diagnosis->findings, i);
    if (g_str_equal(finding->kind, kind))
      return finding;
  }
  return NULL;
}

GString *hp_text_new(const char *job) {
  GString *text = g_string_new(NULL);
  g_string_printf(text,
                  "JOB \"%s\"\nDATE \"Mon Jan  4 10:00 2027\"\nSAMPLE_UNIT \"seconds\"\n"
                  "VALUE_UNIT \"bytes\"\n",
                  job);
  return text;
}

void hp_text_add(GString *text, double time, const char *const *labels, const double *bytes,
                 guint count) {
  g_string_append_printf(text, "BEGIN_SAMPLE %f\n", time);
  for (guint i = 0; i < count; i++)
    if (bytes[i] >= 1)
      g_string_append_printf(text, "%s\t%" G_GUINT64_FORMAT "\n", labels[i], (guint64)bytes[i]);
  g_string_append_printf(text, "END_SAMPLE %f\n", time);
}
