// SPDX-License-Identifier: BSD-3-Clause

#include "analysis/diagnosis/time-split.h"

#include <math.h>

static double sum_phases(const double phases[TS_N_PHASES]) {
  double sum = 0;
  for (guint phase = 0; phase < TS_PHASE_TOTAL; phase++)
    sum += MAX(0, phases[phase]);
  return sum;
}

double ts_total_time(const double phases[TS_N_PHASES]) {
  if (phases[TS_PHASE_TOTAL] >= 0)
    return phases[TS_PHASE_TOTAL];
  return phases[TS_PHASE_MUT] >= 0 && phases[TS_PHASE_GC] >= 0 ? sum_phases(phases) : -1;
}

// Rounds down to tenths, then gives the tenths left over to the largest remainders.
static void apportion(const double amounts[TS_N_PHASES], double percent[TS_N_PHASES]) {
  double sum = sum_phases(amounts) + amounts[TS_PART_OTHER];
  double remainders[TS_N_PHASES], tenths[TS_N_PHASES];
  int left = 1000;
  for (guint part = 0; part < TS_N_PHASES; part++) {
    remainders[part] = modf(amounts[part] / sum * 1000, &tenths[part]);
    left -= (int)tenths[part];
  }
  for (; left > 0; left--) {
    guint largest = 0;
    for (guint part = 1; part < TS_N_PHASES; part++)
      if (remainders[part] > remainders[largest])
        largest = part;
    tenths[largest]++;
    remainders[largest] = -1;
  }
  for (guint part = 0; part < TS_N_PHASES; part++)
    percent[part] = tenths[part] / 10;
}

static TsTimeSplit split_printed(const TsRtsStats *rts) {
  double gc = rts->printed_gc_percent, program = rts->printed_productivity;
  TsTimeSplit split = {.known = gc > 0 && program >= 0 && gc + program <= 100.1};
  const double amounts[TS_N_PHASES] = {
      [TS_PHASE_MUT] = program, [TS_PHASE_GC] = gc, [TS_PART_OTHER] = MAX(0, 100 - gc - program)};
  if (split.known)
    apportion(amounts, split.percent);
  return split;
}

TsTimeSplit ts_time_split(const TsRtsStats *rts) {
  TsTimeSplit split = {.known = TRUE, .is_elapsed = ts_total_time(rts->cpu) < 0};
  const double *phases = split.is_elapsed ? rts->elapsed : rts->cpu;
  double listed = sum_phases(phases);
  split.total = ts_total_time(phases);
  if (!(split.total > 0 && listed > 0 && isfinite(split.total + listed)))
    return split_printed(rts);

  for (guint phase = 0; phase < TS_PHASE_TOTAL; phase++)
    split.seconds[phase] = MAX(0, phases[phase]);
  // Less than this is the rounding of the printed lines.
  if (split.total - listed > MAX(0.011, 0.005 * split.total))
    split.seconds[TS_PART_OTHER] = split.total - listed;
  apportion(split.seconds, split.percent);
  return split;
}
