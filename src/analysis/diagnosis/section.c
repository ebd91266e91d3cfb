// SPDX-License-Identifier: BSD-3-Clause

#include "analysis/diagnosis/section.h"

#include "analysis/glossary/entries.h"
#include "core/units.h"

#include <glib/gi18n.h>

static void clear_fact(gpointer data) {
  TsFact *fact = data;
  g_free(fact->label);
  g_free(fact->value);
  g_free(fact->detail);
  g_free(fact->remark);
}

TsSection *ts_section_add(GPtrArray *sections, const char *id, const char *title,
                          TsSectionStyle style) {
  TsSection *section = g_new0(TsSection, 1);
  section->id = id;
  section->title = g_strdup(title);
  section->style = style;
  section->facts = g_array_new(FALSE, FALSE, sizeof(TsFact));
  g_array_set_clear_func(section->facts, clear_fact);
  section->remarks = g_ptr_array_new_with_free_func(g_free);
  g_ptr_array_add(sections, section);
  return section;
}

void ts_section_free(TsSection *section) {
  g_free(section->title);
  g_array_unref(section->facts);
  g_ptr_array_unref(section->remarks);
  g_free(section->citation);
  g_free(section->url);
  g_free(section);
}

TsFact *ts_section_add_fact(TsSection *section, const char *term, const char *value) {
  const TsEntry *entry = ts_entry_find(term);
  g_assert(entry);
  TsFact fact = {.term = entry->id,
                 .label = entry->title ? g_strdup(_(entry->title)) : NULL,
                 .value = g_strdup(value),
                 .amount = -1};
  g_array_append_val(section->facts, fact);
  return &g_array_index(section->facts, TsFact, section->facts->len - 1);
}

TsFact *ts_section_add_bytes(TsSection *section, const char *term, gint64 bytes,
                             const char *source) {
  if (bytes < 0)
    return NULL;
  TsFact *fact = ts_section_add_fact(section, term, ts_bytes(bytes).text);
  fact->detail = g_strdup_printf("%s · %s", ts_exact_bytes(bytes).text, source);
  if (section->style != TS_SECTION_LIST)
    fact->amount = bytes;
  return fact;
}

void ts_section_remark(TsSection *section, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_ptr_array_add(section->remarks, g_strdup_vprintf(format, arguments));
  va_end(arguments);
}

void ts_section_cite(TsSection *section, TsCitation citation) {
  ts_cite(citation, &section->citation, &section->url);
}

const char *ts_rts_source(const TsRtsStats *rts) {
  return rts->from_events ? _("eventlog") : _("RTS statistics");
}

char *ts_section_to_text(const TsSection *section) {
  const TsFact *facts = (const TsFact *)(gpointer)section->facts->data;
  glong width = 0;
  for (guint i = 0; i < section->facts->len; i++)
    width = MAX(width, g_utf8_strlen(facts[i].label, -1) + g_utf8_strlen(facts[i].value, -1));

  GString *text = g_string_new(section->title);
  for (const TsFact *fact = facts; fact < facts + section->facts->len; fact++) {
    int gap = 2 + width - g_utf8_strlen(fact->label, -1) - g_utf8_strlen(fact->value, -1);
    g_string_append_printf(text, "\n  %s%*s%s", fact->label, gap, "", fact->value);
    if (fact->detail)
      g_string_append_printf(text, "  (%s)", fact->detail);
    ts_text_add_line(text, 4, fact->remark);
  }
  for (guint i = 0; i < section->remarks->len; i++)
    ts_text_add_line(text, 2, g_ptr_array_index(section->remarks, i));
  ts_text_add_citation(text, 2, section->citation, section->url);
  return g_string_free(text, FALSE);
}
