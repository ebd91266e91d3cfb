// SPDX-License-Identifier: BSD-3-Clause

// Names the bands of break-downs that have no stacks.

#include "analysis/join/join.h"
#include "analysis/names.h"
#include "analysis/source.h"

#include <glib/gi18n.h>
#include <string.h>

// The length of "text" in "text-2.0.2-9f3c…".
static gsize package_length(const char *unit, gsize length) {
  for (gsize at = 0; at + 1 < length; at++) {
    gsize version = unit[at] == '-' ? strspn(unit + at + 1, "0123456789.") : 0;
    if (version > 0 && (at + 1 + version == length || unit[at + 1 + version] == '-'))
      return at;
  }
  return length;
}

// Takes the package and module from "unit:Module.name", where both are optional, and returns the
// name. The scratch text is left holding the qualifiers, without the unit's version.
static const char *read_qualifiers(TsJoin *join, TsBandInfo *info, const char *text) {
  const char *colon = strchr(text, ':');
  if (colon && g_ascii_isalnum(*text) && ts_qualifier_length(colon + 1) > 0) {
    info->package = ts_join_keep(join, text, package_length(text, colon - text));
    g_string_append_printf(join->text, "%s:", info->package);
    text = colon + 1;
  }
  gsize length = ts_qualifier_length(text);
  if (length == 0)
    return text;
  info->module = ts_join_keep(join, text, length);
  g_string_append_len(join->text, text, length + 1);
  return text + length + 1;
}

// -hT, -hd and -hy: a constructor or type, a <Module.binder>, or one of the runtime's names.
static void name_closure(TsJoin *join, TsBandInfo *info, TsBreakdown breakdown) {
  const char *label = info->name;
  gsize length = strlen(label);
  if (length > 2 && label[0] == '<' && label[length - 1] == '>') {
    g_autofree char *binder = g_strndup(label + 1, length - 2);
    g_string_append_c(join->text, '<');
    const char *name = read_qualifiers(join, info, binder);
    ts_append_stable_name(join->text, name, strlen(name));
    g_string_append_c(join->text, '>');
    info->kind = TS_CLOSURE_THUNK_OR_FUNCTION;
  } else {
    info->name = ts_join_keep(join, read_qualifiers(join, info, label), -1);
    info->context = info->module;
    g_string_append(join->text, info->name);
    info->kind = ts_closure_kind_of_name(label);
    if (!info->kind && (breakdown == TS_BREAKDOWN_DESCRIPTION || info->package))
      info->kind = TS_CLOSURE_CONSTRUCTOR;
  }
  info->key = ts_join_take_text(join);
}

static const char *keep_if_given(TsJoin *join, const char *text) {
  return text && *text ? ts_join_keep(join, text, -1) : NULL;
}

// The length of "sat_s3c7" in "sat_s3c7_info", and of "Just" in "Just_Main_3_con_info".
static gsize table_name_length(const char *table, const char *module) {
  if (g_str_has_suffix(table, "_con_info")) {
    g_autofree char *use_site = g_strdup_printf("_%s_", module ? module : "");
    const char *end = g_strrstr(table, use_site);
    return end && end > table ? (gsize)(end - table) : strlen(table) - strlen("_con_info");
  }
  return strlen(table) - (g_str_has_suffix(table, "_info") ? strlen("_info") : 0);
}

static void name_info_table(TsJoin *join, TsBandInfo *info, const TsInfoTable *entry) {
  info->kind = ts_closure_kind_of_number(entry->closure_type);
  info->module = keep_if_given(join, entry->module);
  info->type = keep_if_given(join, entry->type);
  g_auto(TsSpan) span = {0};
  if (ts_span_parse(entry->source, &span))
    info->source = ts_join_keep(join, entry->source, -1);
  const char *table = entry->table ? entry->table : "";
  gsize table_length = table_name_length(table, info->module);
  const char *binding = keep_if_given(join, entry->label);
  if (binding || table_length > 0)
    info->name = binding ? binding : ts_join_keep(join, table, table_length);

  g_string_append(join->text, ts_closure_kind_name(info->kind));
  if (info->type)
    g_string_append_printf(join->text, " :: %s", info->type);
  if (info->source || info->module)
    g_string_append_printf(join->text, ", %s", info->source ? info->source : info->module);
  info->context = ts_join_take_text(join);

  ts_append_stable_name(join->text, table, table_length);
  const char *parts[] = {ts_closure_kind_id(info->kind), info->type, binding, info->module};
  for (gsize i = 0; i < G_N_ELEMENTS(parts); i++) {
    g_string_append_c(join->text, '|');
    g_string_append(join->text, parts[i] ? parts[i] : "");
  }
  info->key = ts_join_take_text(join);
}

static void name_bare_address(TsJoin *join, TsBandInfo *info, gboolean others_have_entries) {
  info->key = ts_join_keep(join, "info table without an entry", -1);
  info->context = _("no info-table entry");
  if (others_have_entries)
    info->note = _("This address has no info-table entry. It belongs to the runtime, or to a "
                   "library that was built without -finfo-table-map.");
  else if (join->profile->run->timeline)
    info->note = _("The eventlog has no info-table entry for this address. Build with "
                   "-finfo-table-map -fdistinct-constructor-tables to get names.");
  else
    info->note = _("Only the eventlog can name this address. Build with -finfo-table-map, run with "
                   "-hi -l, and open the .eventlog file too.");
}

void ts_join_labels(TsJoin *join) {
  const TsHeap *heap = join->profile->heap;
  gboolean has_entries = FALSE;
  for (guint32 band = 0; band < heap->n_bands; band++)
    has_entries = has_entries || heap->bands[band].info;

  for (guint32 i = 0; i < heap->n_bands; i++) {
    const TsBand *band = &heap->bands[i];
    TsBandInfo *info = &join->profile->bands[i];
    info->name = info->key = ts_join_keep(join, band->label, -1);
    switch (heap->breakdown) {
    case TS_BREAKDOWN_MODULE:
      info->module = info->name;
      break;
    case TS_BREAKDOWN_DESCRIPTION:
    case TS_BREAKDOWN_TYPE:
    case TS_BREAKDOWN_CLOSURE_TYPE:
      name_closure(join, info, heap->breakdown);
      break;
    case TS_BREAKDOWN_INFO_TABLE:
      if (band->info)
        name_info_table(join, info, band->info);
      else
        name_bare_address(join, info, has_entries);
      break;
    case TS_BREAKDOWN_ERA:
      g_string_printf(join->text, _("era %s"), band->label);
      info->name = ts_join_take_text(join);
      break;
    default:
      break;
    }
    info->home = info->module;
    info->closure_kind = info->kind ? ts_closure_kind_name(info->kind) : NULL;
  }
}
