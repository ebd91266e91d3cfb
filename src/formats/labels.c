// SPDX-License-Identifier: BSD-3-Clause

#include "formats/labels.h"

#include <string.h>

#define DIGITS "0123456789"

guint32 ts_label_id(const char *label, const char **rest) {
  gsize digits = label[0] == '(' ? strspn(label + 1, DIGITS) : 0;
  gboolean numbered = digits > 0 && digits <= 9 && label[digits + 1] == ')';
  if (rest)
    *rest = numbered ? label + digits + 2 : label;
  return numbered ? (guint32)g_ascii_strtoull(label + 1, NULL, 10) : TS_NONE;
}

gboolean ts_label_address(const char *label, guint64 *address) {
  char *end = NULL;
  *address = g_ascii_strtoull(label, &end, 16);
  return g_ascii_isxdigit(*label) && !*end;
}

static gboolean is_biography(const char *label) {
  static const char *const names[] = {"VOID", "LAG", "USE", "INHERENT_USE", "DRAG", NULL};
  return g_strv_contains(names, label);
}

// On Windows an address is sixteen digits with no 0x.
static gboolean is_address(const char *label) {
  guint64 address = 0;
  return (g_str_has_prefix(label, "0x") || strlen(label) == 16) &&
         ts_label_address(label, &address);
}

static gboolean is_era(const char *label) {
  return !label[strspn(label, DIGITS)];
}

static gboolean is_numbered(const char *label) {
  return ts_label_id(label, NULL) != TS_NONE;
}

static gboolean is_retainer_set(const char *label) {
  const char *rest = NULL;
  if (ts_label_id(label, &rest) == TS_NONE)
    return g_str_equal(label, "MANY");
  // A stack has commas only in names such as $fShow(,).
  return g_str_equal(rest, "MAIN") || g_str_equal(rest, "CAF") ||
         (strchr(rest, ',') && !strpbrk(rest, "/("));
}

static gboolean is_closure_type(const char *label) {
  const char *colon = strchr(label, ':');
  if (colon && g_ascii_isalnum(*label) && g_ascii_isupper(colon[1]))
    return TRUE;
  return g_str_has_prefix(label, "THUNK") || g_str_has_prefix(label, "FUN_") ||
         g_str_equal(label, "FUN");
}

static gboolean is_description(const char *label) {
  return (*label == '<' && g_str_has_suffix(label, ">")) || g_str_equal(label, ":");
}

static gboolean is_type(const char *label) {
  return g_str_equal(label, "*") || g_str_equal(label, "[]") || g_str_has_prefix(label, "->");
}

// These occur under -hd and -hy too, but then beside labels that tell.
static gboolean is_runtime_object(const char *label) {
  static const char *const names[] = {"ARR_WORDS", "STACK", "TSO", "BLACKHOLE", "PAP", NULL};
  return g_strv_contains(names, label) || strstr(label, "MUT_ARR_PTRS");
}

static gboolean is_module(const char *label) {
  return g_unichar_isupper(g_utf8_get_char(label)) && !strpbrk(label, " #:(<");
}

// The first rule that holds decides.
static const struct {
  gboolean (*test)(const char *label);
  gboolean for_all;
  TsBreakdown breakdown;
} rules[] = {
    {is_biography, TRUE, TS_BREAKDOWN_BIOGRAPHY},
    {is_address, TRUE, TS_BREAKDOWN_INFO_TABLE},
    {is_era, TRUE, TS_BREAKDOWN_ERA},
    {is_retainer_set, FALSE, TS_BREAKDOWN_RETAINER},
    {is_numbered, FALSE, TS_BREAKDOWN_COST_CENTRE},
    {is_closure_type, FALSE, TS_BREAKDOWN_CLOSURE_TYPE},
    {is_description, FALSE, TS_BREAKDOWN_DESCRIPTION},
    {is_type, FALSE, TS_BREAKDOWN_TYPE},
    {is_runtime_object, FALSE, TS_BREAKDOWN_CLOSURE_TYPE},
    {is_module, TRUE, TS_BREAKDOWN_MODULE},
};

TsBreakdown ts_labels_guess_breakdown(const TsBand *bands, guint32 count) {
  for (gsize rule = 0; count > 0 && rule < G_N_ELEMENTS(rules); rule++) {
    guint32 band = 0;
    while (band < count && rules[rule].test(bands[band].label) == rules[rule].for_all)
      band++;
    if ((band == count) == rules[rule].for_all)
      return rules[rule].breakdown;
  }
  return TS_BREAKDOWN_UNKNOWN;
}
