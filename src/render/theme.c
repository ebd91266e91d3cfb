// SPDX-License-Identifier: BSD-3-Clause

#include "render/theme.h"

#include <glib/gi18n.h>
#include <math.h>

#define RGB(hex)                                                                                   \
  { ((hex) >> 16) / 255.0, (((hex) >> 8) & 0xff) / 255.0, ((hex)&0xff) / 255.0, 1 }

static const TsTheme themes[] = {
    {FALSE, RGB(0xffffff), RGB(0x22262e), RGB(0x666d79), RGB(0xe8eaee), RGB(0x2f6fd0),
     RGB(0xd3d6dc)},
    {TRUE, RGB(0x1e2025), RGB(0xe8eaee), RGB(0x9ba2ae), RGB(0x32353d), RGB(0x7db0f5),
     RGB(0x484c55)},
};

// Deep and pale colours take turns, since lightness survives every kind of colour blindness.
static const TsColour band_colours[][TS_N_COLOURS] = {
    {RGB(0x4577b5), RGB(0xf2ad5f), RGB(0x2f8c82), RGB(0xedd582), RGB(0x9563a8), RGB(0x97cbe8),
     RGB(0xc65c47), RGB(0xaed69b), RGB(0x4f4e94), RGB(0xf2adba), RGB(0x6c8438), RGB(0xc5b6e6),
     RGB(0x8e4763), RGB(0x88d6c8), RGB(0x8c6a48), RGB(0xf7cfae)},
    {RGB(0x4a7fc1), RGB(0xe8a75f), RGB(0x2e8a80), RGB(0xdfca7e), RGB(0x9868ad), RGB(0x8ec2e0),
     RGB(0xc25d49), RGB(0xa5cc93), RGB(0x6261b0), RGB(0xe6a5b2), RGB(0x6a8238), RGB(0xbcaede),
     RGB(0xa05272), RGB(0x80ccbe), RGB(0x94704c), RGB(0xebc4a4)},
};

const TsTheme *ts_theme(gboolean dark) {
  return &themes[dark != FALSE];
}

TsColour ts_theme_colour(const TsTheme *theme, guint index) {
  return band_colours[theme->dark != FALSE][index % TS_N_COLOURS];
}

TsColour ts_gauge_colour(const TsTheme *theme, TsGauge gauge) {
  static const TsColour colours[][TS_N_GAUGES] = {
      {RGB(0x22262e), RGB(0xb5368a), RGB(0x8d94a1)},
      {RGB(0xf4f5f7), RGB(0xe673be), RGB(0x8d94a1)},
  };
  return colours[theme->dark != FALSE][gauge];
}

const char *ts_gauge_title(TsGauge gauge) {
  static const char *const titles[TS_N_GAUGES] = {N_("Live data"), N_("Blocks in use"),
                                                  N_("Heap size")};
  return _(titles[gauge]);
}

TsColour ts_colour_mix(TsColour from, TsColour to, double amount) {
  return (TsColour){
      from.red + (to.red - from.red) * amount, from.green + (to.green - from.green) * amount,
      from.blue + (to.blue - from.blue) * amount, from.alpha + (to.alpha - from.alpha) * amount};
}

TsColour ts_theme_dimmed(const TsTheme *theme, TsColour colour) {
  return ts_colour_mix(colour, theme->background, 0.74);
}

TsColour ts_colour_faded(TsColour colour, double alpha) {
  colour.alpha *= alpha;
  return colour;
}

typedef struct {
  double at[3];
} Vector;

static double decode(double channel) {
  return channel <= 0.04045 ? channel / 12.92 : pow((channel + 0.055) / 1.055, 2.4);
}

static Vector linear_light(TsColour colour) {
  return (Vector){{decode(colour.red), decode(colour.green), decode(colour.blue)}};
}

TsColour ts_colour_ink(TsColour fill) {
  Vector light = linear_light(fill);
  double luminance = 0.2126 * light.at[0] + 0.7152 * light.at[1] + 0.0722 * light.at[2];
  return luminance > 0.26 ? themes[0].text : themes[0].background;
}

static Vector transform(const double matrix[3][3], Vector vector) {
  Vector result = {0};
  for (guint row = 0; row < 3; row++)
    for (guint column = 0; column < 3; column++)
      result.at[row] += matrix[row][column] * vector.at[column];
  return result;
}

static Vector oklab(Vector light) {
  static const double to_cones[3][3] = {
      {0.41222, 0.53633, 0.05145}, {0.21190, 0.68070, 0.10740}, {0.08830, 0.28172, 0.62998}};
  static const double to_lab[3][3] = {
      {0.21045, 0.79362, -0.00407}, {1.97800, -2.42859, 0.45059}, {0.02590, 0.78277, -0.80868}};
  Vector cones = transform(to_cones, light);
  for (guint i = 0; i < 3; i++)
    cones.at[i] = cbrt(cones.at[i]);
  return transform(to_lab, cones);
}

double ts_colour_distance(TsColour a, TsColour b) {
  // Full vision, then the three dichromacies as Machado, Oliveira and Fernandes model them.
  static const double visions[][3][3] = {
      {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
      {{0.152, 1.053, -0.205}, {0.115, 0.786, 0.099}, {-0.004, -0.048, 1.052}},
      {{0.367, 0.861, -0.228}, {0.280, 0.673, 0.047}, {-0.012, 0.043, 0.969}},
      {{1.256, -0.077, -0.179}, {-0.078, 0.931, 0.148}, {0.005, 0.691, 0.304}},
  };
  Vector first = linear_light(a), second = linear_light(b);
  double least = INFINITY;
  for (guint i = 0; i < G_N_ELEMENTS(visions); i++) {
    Vector p = oklab(transform(visions[i], first)), q = oklab(transform(visions[i], second));
    least = MIN(least, hypot(hypot(p.at[0] - q.at[0], p.at[1] - q.at[1]), p.at[2] - q.at[2]));
  }
  return least;
}

TsText ts_colour_hex(TsColour colour) {
  TsText hex;
  g_snprintf(hex.text, sizeof hex.text, "#%02lx%02lx%02lx", lround(colour.red * 255),
             lround(colour.green * 255), lround(colour.blue * 255));
  return hex;
}
