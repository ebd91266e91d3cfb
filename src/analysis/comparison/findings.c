// SPDX-License-Identifier: BSD-3-Clause

// Puts the difference between two runs into words.

#include "analysis/comparison/private.h"

#include <glib/gi18n.h>
#include <math.h>

// Smaller changes are within what two runs of one program show.
#define NOTABLE_MEMORY_PERCENT 3
#define NOTABLE_TIME_PERCENT 3
#define NOTABLE_SECONDS 0.02
// A band's change counts from this share of the higher peak.
#define NOTABLE_BAND_SHARE 0.05
#define MAX_BAND_FINDINGS 2

static TsFinding *add_finding(TsComparison *comparison, const char *kind, const char *title,
                              char *text) {
  TsFinding *finding = ts_finding_new(kind);
  finding->title = g_strdup(title);
  finding->text = text;
  g_ptr_array_add(comparison->findings, finding);
  return finding;
}

// Takes both texts, either of which can be NULL.
static char *join_sentences(char *first, char *second) {
  if (!first || !second)
    return first ? first : second;
  char *both = g_strjoin(" ", first, second, NULL);
  g_free(first);
  g_free(second);
  return both;
}

static const TsChange *first_change(const TsComparison *comparison, const char *const *figures) {
  for (; *figures; figures++) {
    const TsChange *change = ts_comparison_change(comparison, *figures);
    if (change && !isnan(change->percent))
      return change;
  }
  return NULL;
}

static const TsChange *memory_change(const TsComparison *comparison) {
  static const char *const figures[] = {"heap.peak_bytes", "rts.max_residency_bytes",
                                        "os.max_rss_bytes", "time_profile.alloc_bytes", NULL};
  return first_change(comparison, figures);
}

static gboolean memory_changed(const TsChange *change) {
  return change && fabs(change->percent) >= NOTABLE_MEMORY_PERCENT;
}

static char *describe_change(const TsChange *change, gboolean changed) {
  if (!changed)
    // Translators: the first %s is the name of a figure, such as “Maximum residency”.
    return g_strdup_printf(_("%s stayed about the same: %s before and %s after."), change->label,
                           change->before_text, change->after_text);
  // Translators: the first %s is the name of a figure, such as “Maximum residency”.
  return g_strdup_printf(change->percent > 0 ? _("%s rose by %s, from %s to %s.")
                                             : _("%s fell by %s, from %s to %s."),
                         change->label, ts_percent_change(change->percent).text,
                         change->before_text, change->after_text);
}

static void find_memory_change(TsComparison *comparison) {
  const TsChange *change = memory_change(comparison);
  if (!memory_changed(change))
    return;
  char *text = describe_change(change, TRUE);
  const TsChange *total = ts_comparison_change(comparison, "rts.total_memory_bytes");
  const TsChange *allocated = ts_comparison_change(comparison, "rts.allocated_bytes");
  if (total && allocated && !isnan(total->percent) && !isnan(allocated->percent))
    text = join_sentences(
        text, g_strdup_printf(_("Total memory in use changed by %s, and allocation by %s."),
                              ts_signed_percent(total->percent).text,
                              ts_signed_percent(allocated->percent).text));
  TsFinding *finding = add_finding(comparison, "memory-change",
                                   change->percent > 0 ? _("More memory") : _("Less memory"), text);
  if (comparison->after_slice)
    finding->next = g_strdup(_("Run each version once more. Memory is only sampled at collections, "
                               "so a short peak can be missed."));
  else
    finding->next = g_strdup(_("To see which data changed, run both versions with the same heap "
                               "profile (+RTS -hc, or -hT without a profiled build) and compare "
                               "the .hp files."));
}

static const TsChange *time_change(const TsComparison *comparison) {
  static const char *const figures[] = {"rts.total_s", "rts.mut_s", "time_profile.seconds",
                                        "os.elapsed_s", NULL};
  return first_change(comparison, figures);
}

static gboolean time_changed(const TsChange *change) {
  return change && fabs(change->percent) >= NOTABLE_TIME_PERCENT &&
         fabs(change->after - change->before) >= NOTABLE_SECONDS;
}

static double seconds_gained(const TsComparison *comparison, const char *figure) {
  const TsChange *change = ts_comparison_change(comparison, figure);
  return change ? change->after - change->before : 0;
}

// A sentence with places for the changes of total time and program time.
static const char *attribution(const TsComparison *comparison, double gained) {
  double program = seconds_gained(comparison, "rts.mut_s") / gained;
  double profiling = seconds_gained(comparison, "rts.prof_s") / gained;
  double collection = seconds_gained(comparison, "rts.gc_s") / gained;
  gboolean slower = gained > 0;
  if (program >= 0.5)
    return slower ? _("Total time rose by %s and the program’s own time changed by %s, so the "
                      "slowdown is mostly in the program itself.")
                  : _("Total time fell by %s and the program’s own time changed by %s, so the gain "
                      "is mostly in the program itself.");
  if (collection + profiling < 0.5)
    return slower ? _("Total time rose by %s, and the program’s own time changed by %s.")
                  : _("Total time fell by %s, and the program’s own time changed by %s.");
  if (profiling < 0.1)
    return slower ? _("Total time rose by %s while the program’s own time changed by %s, so the "
                      "slowdown is mostly garbage collection.")
                  : _("Total time fell by %s while the program’s own time changed by %s, so the "
                      "gain is mostly garbage collection.");
  return slower ? _("Total time rose by %s while the program’s own time changed by %s, so the "
                    "slowdown is mostly garbage collection and profiling.")
                : _("Total time fell by %s while the program’s own time changed by %s, so the gain "
                    "is mostly garbage collection and profiling.");
}

static char *describe_time(const TsComparison *comparison) {
  const TsChange *change = time_change(comparison);
  const TsChange *program = ts_comparison_change(comparison, "rts.mut_s");
  if (!change)
    return NULL;
  if (!time_changed(change) || !program || program == change || isnan(program->percent))
    return describe_change(change, time_changed(change));
  return g_strdup_printf(attribution(comparison, change->after - change->before),
                         ts_percent_change(change->percent).text,
                         ts_signed_percent(program->percent).text);
}

static void find_time_change(TsComparison *comparison) {
  const TsChange *change = time_change(comparison);
  if (!time_changed(change))
    return;
  TsFinding *finding =
      add_finding(comparison, "time-change", change->percent > 0 ? _("Slower") : _("Faster"),
                  describe_time(comparison));
  const TsChange *profiling = ts_comparison_change(comparison, "rts.prof_s");
  if (profiling && profiling->after + profiling->before > 0) {
    finding->causes = g_strdup(_("Every census makes a major collection and walks the whole heap, "
                                 "so under heap profiling time follows the size of the heap."));
    finding->next = g_strdup(_("Time both versions with +RTS -s alone, without a heap profile."));
  } else {
    finding->next = g_strdup(_("Run each version a few times, since times vary from run to run."));
  }
}

static const TsBandChange *notable_band(const TsComparison *comparison, guint place) {
  if (place >= comparison->bands->len)
    return NULL;
  const TsBandChange *band = &g_array_index(comparison->bands, TsBandChange, place);
  guint64 peak = MAX(comparison->before_slice->total.peak, comparison->after_slice->total.peak);
  double least = MAX(TS_NOTABLE_BYTES, NOTABLE_BAND_SHARE * (double)peak);
  return fabs(ts_band_change_bytes(band)) >= least ? band : NULL;
}

static char *describe_band(const TsBandChange *band) {
  g_autofree char *name =
      band->source ? g_strdup_printf("%s (%s)", band->name, band->source) : g_strdup(band->name);
  TsText before = ts_bytes(band->before_peak), after = ts_bytes(band->after_peak);
  if (band->status == TS_BAND_NEW)
    return g_strdup_printf(_("The band %s is new, and holds up to %s."), name, after.text);
  if (band->status == TS_BAND_GONE)
    return g_strdup_printf(_("The band %s is gone; it held up to %s."), name, before.text);
  return g_strdup_printf(band->after_peak > band->before_peak
                             ? _("The band %s grew from %s to %s at its peak.")
                             : _("The band %s shrank from %s to %s at its peak."),
                         name, before.text, after.text);
}

static const char *advise_on_band(const TsComparison *comparison, const TsBandChange *band) {
  if (band->after_peak > band->before_peak)
    return _("Check that this data is meant to be held, and for this long.");
  double saved =
      (double)comparison->before_slice->total.peak - (double)comparison->after_slice->total.peak;
  return saved < -ts_band_change_bytes(band) / 2
             ? _("Check that the data did not just move to a band that grew.")
             : _("Run the new version on a larger input, to see that it holds there too.");
}

static void find_band_changes(TsComparison *comparison) {
  static const char *const kinds[] = {"band-change", "band-new", "band-gone"};
  for (guint place = 0; place < MAX_BAND_FINDINGS && notable_band(comparison, place); place++) {
    const TsBandChange *band = notable_band(comparison, place);
    gboolean grew = band->after_peak > band->before_peak;
    const char *form = grew ? _("More in %s") : _("Less in %s");
    if (band->status != TS_BAND_KEPT)
      form = grew ? _("New band: %s") : _("Band gone: %s");
    g_autofree char *title = g_strdup_printf(form, band->name);
    TsFinding *finding = add_finding(comparison, kinds[band->status], title, describe_band(band));
    finding->next = g_strdup(advise_on_band(comparison, band));
  }
}

static guint32 culprit(const TsSlice *slice, const guint32 *change_of_group,
                       const TsFinding *shape) {
  return shape->n_bands ? ts_change_of_band(slice, change_of_group, shape->bands[0]) : TS_NONE;
}

// A shape of this kind in one run, for which the band at this place in `bands` is responsible.
static const TsFinding *find_shape(const TsComparison *comparison, gboolean in_after,
                                   const char *kind, guint32 place) {
  const GPtrArray *findings = (in_after ? comparison->after : comparison->before)->findings;
  const TsSlice *slice = in_after ? comparison->after_slice : comparison->before_slice;
  const guint32 *changes = in_after ? comparison->after_change : comparison->before_change;
  for (guint i = 0; i < findings->len; i++) {
    const TsFinding *shape = findings->pdata[i];
    if (!shape->is_shape || !g_str_equal(shape->kind, kind))
      continue;
    for (guint band = 0; band < shape->n_bands; band++)
      if (ts_change_of_band(slice, changes, shape->bands[band]) == place)
        return shape;
  }
  return NULL;
}

// The place in `bands` of the culprit of a shape that only its own run has, or TS_NONE.
static guint32 unshared_culprit(const TsComparison *comparison, gboolean in_after,
                                const TsFinding *shape) {
  const TsSlice *slice = in_after ? comparison->after_slice : comparison->before_slice;
  if (!shape->is_shape || shape->last_census < slice->first || shape->first_census >= slice->end)
    return TS_NONE;
  guint32 place =
      culprit(slice, in_after ? comparison->after_change : comparison->before_change, shape);
  return place != TS_NONE && find_shape(comparison, !in_after, shape->kind, place) ? TS_NONE
                                                                                   : place;
}

static void add_new_shape(TsComparison *comparison, const TsFinding *shape, guint32 place) {
  const char *contrast = _("The run before does not show this.");
  if (g_str_equal(shape->kind, "cliff") && find_shape(comparison, FALSE, "build-up", place))
    contrast = _("In the run before, this data drained gradually, as each part was used. Now all "
                 "of it stays reachable until one moment, and then goes at once.");
  TsFinding *finding = add_finding(comparison, shape->kind, shape->title,
                                   g_strjoin(" ", shape->text, contrast, NULL));
  finding->causes = g_strdup(shape->causes);
  finding->next = g_strdup(shape->next);
  finding->command = g_strdup(shape->command);
  finding->citation = g_strdup(shape->citation);
  finding->url = g_strdup(shape->url);
  finding->is_shape = TRUE;
  finding->first_census = shape->first_census;
  finding->last_census = shape->last_census;
  finding->bytes = shape->bytes;
  finding->n_bands = shape->n_bands;
  memcpy(finding->bands, shape->bands, sizeof shape->bands);
  if (shape->all_bands) {
    g_clear_pointer(&finding->all_bands, g_array_unref);
    finding->all_bands = g_array_ref(shape->all_bands);
  }
}

static void find_shape_changes(TsComparison *comparison) {
  g_autofree guint8 *told = g_new0(guint8, comparison->bands->len + 1);
  for (guint i = 0; i < comparison->after->findings->len; i++) {
    const TsFinding *shape = comparison->after->findings->pdata[i];
    guint32 place = unshared_culprit(comparison, TRUE, shape);
    if (place != TS_NONE) {
      add_new_shape(comparison, shape, place);
      told[place] = TRUE;
    }
  }
  for (guint i = 0; i < comparison->before->findings->len; i++) {
    const TsFinding *shape = comparison->before->findings->pdata[i];
    guint32 place = unshared_culprit(comparison, FALSE, shape);
    if (place == TS_NONE || told[place])
      continue;
    g_autofree char *title = g_strdup_printf(_("No longer seen: %s"), shape->title);
    char *text =
        g_strdup_printf(_("The run before had this shape, %s in size, and the run after does not."),
                        ts_bytes(shape->bytes).text);
    add_finding(comparison, "shape-gone", title, text)->next =
        g_strdup(_("Run the new version on a larger input, to see that it holds there too."));
  }
}

static void find_divergence(TsComparison *comparison) {
  if (comparison->after_divergence == TS_NONE)
    return;
  const TsSlice *before = comparison->before_slice, *after = comparison->after_slice;
  char *text = g_strdup_printf(_("The runs share their first phase. Their heaps look alike "
                                 "until %s in the run before and %s in the run after."),
                               ts_seconds(before->times[comparison->before_divergence]).text,
                               ts_seconds(after->times[comparison->after_divergence]).text);
  add_finding(comparison, "divergence", _("Where the runs part"), text)->next =
      g_strdup(_("Look at what the program starts to do there. A traceMarker at each phase, with "
                 "+RTS -l, puts the phases on the chart."));
}

static char *verdict(const TsComparison *comparison) {
  const TsChange *memory = memory_change(comparison);
  const TsBandChange *band = notable_band(comparison, 0);
  char *text = memory ? describe_change(memory, memory_changed(memory)) : NULL;
  text = join_sentences(text, band ? describe_band(band) : describe_time(comparison));
  return text ? text : g_strdup(_("The runs have no figure in common to compare."));
}

void ts_comparison_conclude(TsComparison *comparison) {
  comparison->verdict = verdict(comparison);
  if (comparison->after_slice) {
    find_band_changes(comparison);
    find_shape_changes(comparison);
    // Leave room for the divergence, which nothing else reports.
    if (comparison->findings->len >= TS_MAX_FINDINGS)
      g_ptr_array_set_size(comparison->findings, TS_MAX_FINDINGS - 1);
    find_divergence(comparison);
  }
  if (!notable_band(comparison, 0))
    find_memory_change(comparison);
  find_time_change(comparison);
  if (comparison->findings->len > TS_MAX_FINDINGS)
    g_ptr_array_set_size(comparison->findings, TS_MAX_FINDINGS);
}
