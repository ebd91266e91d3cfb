// SPDX-License-Identifier: BSD-3-Clause

#include "core/units.h"

#include <glib/gi18n.h>
#include <locale.h>
#include <math.h>

static TsText G_GNUC_PRINTF(1, 2) format_text(const char *format, ...) {
  TsText result;
  va_list arguments;
  va_start(arguments, format);
  g_vsnprintf(result.text, sizeof result.text, format, arguments);
  va_end(arguments);
  return result;
}

static const char *sign_of(double value) {
  if (value == 0)
    return "";
  return value < 0 ? "−" : "+";
}

TsText ts_bytes(double bytes) {
  static const char *const units[] = {"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  guint unit = 0;
  double size = fabs(bytes);
  // Whatever would round to four digits takes the next unit.
  for (; size >= (unit > 0 ? 999.95 : 999.5) && unit + 1 < G_N_ELEMENTS(units); unit++)
    size /= 1024;
  return format_text("%s%.*f %s", bytes <= -0.5 ? "−" : "", unit > 0, size, units[unit]);
}

TsText ts_signed_bytes(double bytes) {
  return format_text("%s%s", sign_of(round(bytes)), ts_bytes(fabs(bytes)).text);
}

gulong ts_plural(guint64 count) {
  return count > G_MAXINT32 ? count % 1000000 + 1000000 : count;
}

TsText ts_exact_bytes(guint64 bytes) {
  return format_text(ngettext("%s byte", "%s bytes", ts_plural(bytes)), ts_count(bytes).text);
}

TsText ts_count(guint64 count) {
  // The C locale has no separator, and GHC's own commas are what its users expect.
  const char *separator = localeconv()->thousands_sep;
  if (!*separator)
    separator = ",";
  if (count < 1000)
    return format_text("%u", (guint)count);
  return format_text("%s%s%03u", ts_count(count / 1000).text, separator, (guint)(count % 1000));
}

TsText ts_seconds(double seconds) {
  double size = fabs(seconds);
  int decimals = 3;
  if (size == 0)
    decimals = 0;
  else if (size >= 100)
    decimals = 1;
  else if (size >= 1)
    decimals = 2;
  else if (size < 0.001)
    decimals = 6;
  return format_text("%.*f s", decimals, seconds);
}

TsText ts_percent(double percent) {
  return format_text("%.1f%%", percent);
}

TsText ts_percent_change(double percent) {
  return ts_percent(fabs(percent > -100 ? fmax(percent, -99.9) : percent));
}

TsText ts_signed_percent(double percent) {
  return format_text("%s%s", sign_of(round(percent * 10)), ts_percent_change(percent).text);
}
