// SPDX-License-Identifier: BSD-3-Clause

#include "analysis/diagnosis/memory-model.h"

#define SMALLEST_JUDGED_HEAP (4 * TS_MIB)
// Block descriptors, slop and partly used megablocks.
#define TOLERANCE 1.08

static double number_flag(const TsSetup *setup, const char *prefix, double fallback) {
  const char *text = ts_setup_flag(setup, prefix);
  char *unit = NULL;
  double value = text ? g_ascii_strtod(text, &unit) : 0;
  if (!(value > 0 && value < 1e15))
    return fallback;
  const char *units = "kmg", *found = *unit ? strchr(units, g_ascii_tolower(*unit)) : NULL;
  return found ? value * (1 << (10 * (found - units + 1))) : value;
}

static double nursery_bytes(const TsSetup *setup) {
  double each = TS_MIB;
  if (setup->version >= 902)
    each = 4 * TS_MIB;
  else if (setup->version > 0 && setup->version < 802)
    each = TS_MIB / 2;
  const TsRun *run = setup->run;
  each = run->nursery_bytes > 0 ? run->nursery_bytes : number_flag(setup, "-A", each);
  return each * (run->capabilities > 0 ? run->capabilities : number_flag(setup, "-N", 1));
}

static double pinned_bytes(const TsSetup *setup) {
  guint32 band = ts_setup_find_band(setup, "PINNED");
  return band == TS_NONE ? 0 : setup->profile->figures[band].peak;
}

static TsRatioVerdict judge(const TsMemoryModel *model, double total) {
  double ratio = (total - model->nursery) / model->live;
  if (model->live < SMALLEST_JUDGED_HEAP)
    return TS_RATIO_TINY_HEAP;
  if (model->ratio * TOLERANCE < model->low)
    return TS_RATIO_LOW;
  if (ratio <= model->high * TOLERANCE)
    return TS_RATIO_NORMAL;
  return ratio <= (model->high + 1) * TOLERANCE ? TS_RATIO_AFTER_SPIKE : TS_RATIO_HIGH;
}

static double take(double *rest, double wanted) {
  double taken = CLAMP(wanted, 0, *rest);
  *rest -= taken;
  return taken;
}

TsMemoryModel ts_memory_model(const TsSetup *setup) {
  const TsRtsStats *rts = &setup->run->rts;
  TsMemoryModel model = {.live = rts->max_residency_bytes};
  double total = rts->total_memory_bytes;
  if (model.live <= 0 || total < model.live)
    return model;
  model.ratio = total / model.live;

  double generations = number_flag(setup, "-G", 2);
  if (generations > 2 || ts_setup_flag(setup, "-xn") || ts_setup_flag(setup, "--nonmoving-gc")) {
    model.verdict = TS_RATIO_UNMODELLED;
    return model;
  }
  // With a number, -c only sets the threshold at which compaction starts.
  gboolean copies = g_strcmp0(ts_setup_flag(setup, "-c"), "") != 0;
  double factor = MAX(1, number_flag(setup, "-F", 2)) + (generations == 1);
  model.low = 1 + copies;
  model.high = factor + copies;

  model.rest = total - model.live;
  model.nursery = take(&model.rest, nursery_bytes(setup));
  model.copy_space = take(&model.rest, copies ? model.live - pinned_bytes(setup) : 0);
  model.garbage = take(&model.rest, (factor - 1) * model.live);
  model.verdict = judge(&model, total);
  return model;
}
