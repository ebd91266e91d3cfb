// SPDX-License-Identifier: BSD-3-Clause

#include "views/export-job.h"

#include "views/viewport.h"

#include <gdk/gdk.h>

// Images are drawn sharp enough for a 2x screen, as far as this many pixels across.
#define WIDEST_IMAGE 2400.0

static TsChartSpec hold_chart(TsExportJob *job, TsViewState *state, TsSide side) {
  TsChartSpec spec = ts_viewport_chart_spec(state, side, job->export.theme);
  job->notes[side] = spec.notes ? g_ptr_array_ref((GPtrArray *)spec.notes) : NULL;
  spec.palette = job->palette;
  return spec;
}

TsExportJob *ts_export_job_new(TsViewState *state, const TsTheme *theme, const char *title) {
  TsExportJob *job = g_new0(TsExportJob, 1);
  job->scene = ts_scene_ref(ts_view_state_get_scene(state));
  job->palette = ts_palette_copy(ts_viewport_palette(state));
  job->title = title && *title ? g_strdup(title) : NULL;
  job->export = (TsExport){.diagnosis = job->scene->sides[TS_SIDE_RUN].diagnosis,
                           .theme = theme,
                           .title = job->title,
                           .width = TS_FIGURE_WIDTH,
                           .height = TS_FIGURE_HEIGHT,
                           .findings = TRUE,
                           .flame = ts_viewport_flame_spec(state, theme),
                           .comparison = job->scene->comparison};
  job->export.chart = hold_chart(job, state, TS_SIDE_RUN);
  if (job->scene->comparison)
    job->export.before = hold_chart(job, state, TS_SIDE_BASELINE);
  return job;
}

void ts_export_job_free(TsExportJob *job) {
  ts_scene_unref(job->scene);
  ts_palette_free(job->palette);
  for (TsSide side = 0; side < TS_N_SIDES; side++)
    g_clear_pointer(&job->notes[side], g_ptr_array_unref);
  g_free(job->title);
  g_free(job->path);
  g_free(job);
}

gpointer ts_export_job_write(gpointer job, G_GNUC_UNUSED GCancellable *cancellable,
                             GError **error) {
  const TsExportJob *self = job;
  return ts_export_write(&self->export, self->path, error) ? job : NULL;
}

gpointer ts_export_job_draw(gpointer job, G_GNUC_UNUSED GCancellable *cancellable,
                            G_GNUC_UNUSED GError **error) {
  const TsExport *export = &((TsExportJob *)job)->export;
  cairo_surface_t *image =
      ts_export_image(export, fmin(2, WIDEST_IMAGE / MAX(export->width, export->height)));
  int height = cairo_image_surface_get_height(image);
  int stride = cairo_image_surface_get_stride(image);
  cairo_surface_flush(image);
  g_autoptr(GBytes) pixels =
      g_bytes_new_with_free_func(cairo_image_surface_get_data(image), (gsize)height * stride,
                                 (GDestroyNotify)cairo_surface_destroy, image);
  return gdk_memory_texture_new(cairo_image_surface_get_width(image), height, GDK_MEMORY_DEFAULT,
                                pixels, stride);
}
