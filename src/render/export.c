// SPDX-License-Identifier: BSD-3-Clause

#include "render/export.h"

#include "core/error.h"
#include "core/output.h"
#include "render/figure.h"
#include "render/writers.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

static const char *const extensions[TS_N_EXPORT_FORMATS] = {"svg", "pdf", "png",   "html",
                                                            "md",  "csv", "folded"};

const char *ts_export_extension(TsExportFormat format) {
  return extensions[format];
}

gboolean ts_export_format_for_path(const char *path, TsExportFormat *format, GError **error) {
  const char *dot = strrchr(path, '.');
  for (*format = 0; dot && *format < TS_N_EXPORT_FORMATS; (*format)++)
    if (g_ascii_strcasecmp(dot + 1, extensions[*format]) == 0)
      return TRUE;
  g_autofree char *name = g_filename_display_name(path);
  g_set_error(error, TS_ERROR, TS_ERROR_USAGE,
              _("Cannot tell which format %s should have. End its name in .svg, .pdf, .png, .html, "
                ".md, .csv or .folded."),
              name);
  return FALSE;
}

static gboolean check_not_input(const TsExport *export, const char *path, GError **error) {
  return ts_output_check_not_input(path, export->diagnosis->profile->run, error) &&
         (!export->comparison ||
          ts_output_check_not_input(path, export->comparison->before->profile->run, error));
}

static void write_svg(const TsExport *export, GString *out, gboolean in_report) {
  g_string_append(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
  ts_figure_append_svg(export, out, in_report);
}

// The image goes first, so that no report points to one that is missing.
static gboolean save_markdown(const TsExport *export, const char *path, GError **error) {
  g_autofree char *image_path =
      g_strdup_printf("%.*s-figure.svg", (int)(strrchr(path, '.') - path), path);
  g_autofree char *image_name = g_path_get_basename(image_path);
  if (!check_not_input(export, image_path, error))
    return FALSE;
  g_autoptr(GString) image = g_string_new(NULL);
  g_autoptr(GString) text = g_string_new(NULL);
  write_svg(export, image, TRUE);
  ts_write_markdown(export, image_name, text);
  gboolean image_is_new = !g_file_test(image_path, G_FILE_TEST_EXISTS);
  if (!ts_output_write(image_path, image->str, image->len, error))
    return FALSE;
  if (ts_output_write(path, text->str, text->len, error))
    return TRUE;
  if (image_is_new)
    g_unlink(image_path);
  return FALSE;
}

// Fills `out`, except for the formats that are streamed, which it only checks.
static gboolean compose(const TsExport *export, TsExportFormat format, GString *out,
                        GError **error) {
  switch (format) {
  case TS_EXPORT_PDF:
    return ts_write_pdf(export, out, error);
  case TS_EXPORT_PNG:
    return ts_write_png(export, out, error);
  case TS_EXPORT_CSV:
    return ts_check_csv(export, error);
  case TS_EXPORT_FOLDED:
    return ts_check_folded(export, error);
  case TS_EXPORT_HTML:
    ts_write_html(export, out);
    return TRUE;
  default:
    write_svg(export, out, FALSE);
    return TRUE;
  }
}

gboolean ts_export_write(const TsExport *export, const char *path, GError **error) {
  TsExportFormat format;
  if (!ts_export_format_for_path(path, &format, error) || !check_not_input(export, path, error))
    return FALSE;
  if (format == TS_EXPORT_MARKDOWN)
    return save_markdown(export, path, error);
  g_autoptr(GString) out = g_string_new(NULL);
  g_autoptr(GError) cause = NULL;
  if (!compose(export, format, out, &cause)) {
    g_autofree char *name = g_filename_display_name(path);
    g_set_error(error, cause->domain, cause->code, _("Cannot write %s: %s"), name, cause->message);
    return FALSE;
  }
  if (format == TS_EXPORT_CSV || format == TS_EXPORT_FOLDED)
    return ts_output_stream(path, format == TS_EXPORT_CSV ? ts_write_csv : ts_write_folded, export,
                            error);
  return ts_output_write(path, out->str, out->len, error);
}

void ts_export_prepare(void) {
  static const TsFont fonts[] = {{.size = 11},
                                 {.size = 12},
                                 {.size = 13},
                                 {.size = 11, .mono = TRUE},
                                 {.size = 13, .bold = TRUE},
                                 {.size = 20, .bold = TRUE}};
  for (guint i = 0; i < G_N_ELEMENTS(fonts); i++)
    ts_text_measure("Heap 0.5 MiB · …", fonts[i]);
}
