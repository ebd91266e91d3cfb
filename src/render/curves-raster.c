// SPDX-License-Identifier: BSD-3-Clause

#include "render/curves.h"

#include <math.h>

#define STRIP 16     // columns drawn together, so that the image is written a cache line at a time
#define SLIVER 0.35F // of a pixel
#define MAX_RAMP 16  // rows over which a steep edge fades

// Curves at the image's resolution. A line has two edges, its top and its bottom.
typedef struct {
  TsSamples edges;
  guint32 *colours;
  gboolean lines;
} Sheet;

// The rows over which an edge passes from one colour to the next.
typedef struct {
  int first, end;
  float start, slope; // coverage of the first row, and its rise with each row, out of 256
} Ramp;

static guint32 pack(TsColour colour) {
  return 0xff000000 | lround(colour.red * 255) << 16 | lround(colour.green * 255) << 8 |
         lround(colour.blue * 255);
}

static inline guint32 blend(guint32 under, guint32 over, float coverage) {
  guint32 share = CLAMP((int)coverage, 0, 256), rest = 256 - share;
  guint32 even = ((under & 0xff00ff) * rest + (over & 0xff00ff) * share) >> 8;
  guint32 odd = (under >> 8 & 0xff00ff) * rest + (over >> 8 & 0xff00ff) * share;
  return (even & 0xff00ff) | (odd & 0xff00ff00);
}

static inline void fill(guint32 *pixels, int first, int end, guint32 colour) {
  for (; first + 8 <= end; first += 8) // a fixed count, which compilers turn into vector stores
    for (int i = 0; i < 8; i++)
      pixels[first + i] = colour;
  for (; first < end; first++)
    pixels[first] = colour;
}

// A slope is smoothed over the rows that it crosses in this column. A peak stays sharp.
static inline Ramp ramp_at(const TsSamples *edges, guint column, guint edge, int height) {
  const float *at = ts_samples_at(edges, column) + edge;
  float y = *at, length = 1;
  if (column > edges->first && column + 1 < edges->end) {
    float before = y - *(at - edges->width), after = at[edges->width] - y;
    if (before * after > 0)
      length = CLAMP(MIN(fabsf(before), fabsf(after)), 1, MAX_RAMP);
  }
  int first = CLAMP((int)(y - length / 2 + 0.5F), 0, height);
  int end = CLAMP((int)(y + length / 2 + 0.5F), first, height);
  float slope = 256 / length;
  return (Ramp){first, end, (first + 0.5F - y) * slope + 128, slope};
}

static inline float coverage(Ramp ramp, int row) {
  return ramp.start + (row - ramp.first) * ramp.slope;
}

static void draw_areas(const Sheet *sheet, guint column, guint32 *pixels, int height) {
  const float *y = ts_samples_at(&sheet->edges, column);
  guint32 above = 0;
  int filled = 0;
  for (guint curve = sheet->edges.width, edge = curve - 1; curve-- > 0;) {
    // Slivers join the area below them. Each blended alone, they would add up to a false fringe.
    if ((curve > 0 ? y[curve - 1] : height) - y[edge] < SLIVER)
      continue;
    Ramp ramp = ramp_at(&sheet->edges, column, edge, height);
    edge = curve - 1;
    fill(pixels, filled, ramp.end, above);
    above = sheet->colours[curve];
    for (int row = ramp.first; row < ramp.end; row++)
      pixels[row] = blend(pixels[row], above, coverage(ramp, row));
    filled = ramp.end;
  }
  fill(pixels, filled, height, above);
}

static void draw_lines(const Sheet *sheet, guint column, guint32 *pixels, int height) {
  for (guint curve = sheet->edges.width / 2; curve-- > 0;) {
    Ramp top = ramp_at(&sheet->edges, column, 2 * curve, height);
    Ramp bottom = ramp_at(&sheet->edges, column, 2 * curve + 1, height);
    guint32 colour = sheet->colours[curve];
    for (int row = top.first; row < bottom.end; row++) {
      if (row >= top.end && row < bottom.first) {
        fill(pixels, row, bottom.first, colour);
        row = bottom.first - 1;
      } else {
        pixels[row] =
            blend(pixels[row], colour, MIN(coverage(top, row), 256 - coverage(bottom, row)));
      }
    }
  }
}

static const float *clamped_column(const TsSamples *samples, int column) {
  return ts_samples_at(samples, CLAMP(column, (int)samples->first, (int)samples->end - 1));
}

// The top and bottom that a round pen leaves as it follows each curve.
static TsSamples thicken(const TsSamples *middle, float radius) {
  static const float pen[][2] = {{0, 1}, {-0.7F, 0.7F}, {0.7F, 0.7F}, {-1, 0}, {1, 0}};
  TsSamples edges = {2 * middle->width, middle->first, middle->end, NULL};
  edges.y = g_new(float, (gsize)(edges.end - edges.first) * edges.width);
  for (guint point = 0; point < G_N_ELEMENTS(pen); point++) {
    float across = pen[point][0] * radius, rise = pen[point][1] * radius;
    int shift = (int)floorf(across);
    float *out = edges.y;
    for (int column = edges.first; column < (int)edges.end; column++) {
      const float *left = clamped_column(middle, column + shift);
      const float *right = clamped_column(middle, column + shift + 1);
      for (guint curve = 0; curve < middle->width; curve++, out += 2) {
        float y = left[curve] + (right[curve] - left[curve]) * (across - shift);
        out[0] = point == 0 ? y - rise : MIN(out[0], y - rise);
        out[1] = point == 0 ? y + rise : MAX(out[1], y + rise);
      }
    }
  }
  return edges;
}

static Sheet make_sheet(const TsCurves *curves, int width, int height, double top, double scale) {
  Sheet sheet = {ts_trace_sample(curves->trace, width, top, height),
                 g_new(guint32, curves->trace->width), curves->stroke > 0};
  for (guint curve = 0; curve < curves->trace->width; curve++)
    sheet.colours[curve] = pack(curves->colours[curve]);
  if (sheet.lines) {
    TsSamples middle = sheet.edges;
    sheet.edges = thicken(&middle, curves->stroke * scale / 2);
    g_free(middle.y);
  }
  return sheet;
}

static void draw_column(const Sheet *sheets, guint count, guint column, guint32 *pixels,
                        int height) {
  for (guint i = 0; i < count; i++) {
    gboolean has_data = column >= sheets[i].edges.first && column < sheets[i].edges.end;
    if (i == 0 && (sheets[i].lines || !has_data))
      fill(pixels, 0, height, 0);
    if (has_data)
      (sheets[i].lines ? draw_lines : draw_areas)(&sheets[i], column, pixels, height);
  }
}

static void draw_image(const Sheet *sheets, guint count, cairo_surface_t *image) {
  int width = cairo_image_surface_get_width(image), height = cairo_image_surface_get_height(image);
  guint32 *data = (guint32 *)(gpointer)cairo_image_surface_get_data(image);
  gsize stride = cairo_image_surface_get_stride(image) / sizeof *data;
  g_autofree guint32 *strip = g_new0(guint32, (gsize)STRIP * height);
  for (int start = 0; start < width; start += STRIP) {
    int columns = MIN(STRIP, width - start);
    for (int i = 0; i < columns; i++)
      draw_column(sheets, count, start + i, strip + i * height, height);
    for (int row = 0; row < height; row++)
      for (int i = 0; i < columns; i++)
        data[row * stride + start + i] = strip[i * height + row];
  }
  cairo_surface_mark_dirty(image);
}

void ts_curves_rasterise(const TsCurves *curves, guint count, TsPainter *painter, TsBox box,
                         double top) {
  int width = MAX(lround(box.width * painter->pixels), 1);
  int height = MAX(lround(box.height * painter->pixels), 1);
  cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
  g_autofree Sheet *sheets = g_new(Sheet, count);
  for (guint i = 0; i < count; i++)
    sheets[i] = make_sheet(&curves[i], width, height, top, painter->pixels);
  if (cairo_surface_status(image) == CAIRO_STATUS_SUCCESS)
    draw_image(sheets, count, image);
  for (guint i = 0; i < count; i++) {
    g_free(sheets[i].edges.y);
    g_free(sheets[i].colours);
  }

  cairo_t *cr = painter->cr;
  cairo_save(cr);
  cairo_translate(cr, painter->origin.x + box.x, painter->origin.y + box.y);
  cairo_scale(cr, box.width / width, box.height / height);
  cairo_set_source_surface(cr, image, 0, 0);
  cairo_paint(cr);
  cairo_restore(cr);
  cairo_surface_destroy(image);
}
