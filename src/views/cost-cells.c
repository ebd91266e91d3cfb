// SPDX-License-Identifier: BSD-3-Clause

#include "views/cost-cells.h"

#include "views/view.h"

#include <glib/gi18n.h>

static const TsOutlineOrder orders[TS_N_COST_COLUMNS] = {
    [TS_COLUMN_NAME] = {TS_ORDER_NAME, 0, TRUE},
    [TS_COLUMN_LIVE_AT_PEAK] = {TS_ORDER_INHERITED, TS_COST_LIVE_AT_PEAK, FALSE},
    [TS_COLUMN_LIVE_MEAN] = {TS_ORDER_INHERITED, TS_COST_LIVE_MEAN, FALSE},
    [TS_COLUMN_TIME] = {TS_ORDER_INHERITED, TS_COST_TIME, FALSE},
    [TS_COLUMN_ALLOC] = {TS_ORDER_INHERITED, TS_COST_ALLOC, FALSE},
    [TS_COLUMN_OWN_TIME] = {TS_ORDER_INDIVIDUAL, TS_COST_TIME, FALSE},
    [TS_COLUMN_OWN_ALLOC] = {TS_ORDER_INDIVIDUAL, TS_COST_ALLOC, FALSE},
    [TS_COLUMN_ENTRIES] = {TS_ORDER_ENTRIES, 0, FALSE},
    [TS_COLUMN_LIVE_CHANGE] = {TS_ORDER_INHERITED, TS_COST_LIVE_MEAN, FALSE},
    [TS_COLUMN_TIME_CHANGE] = {TS_ORDER_INHERITED, TS_COST_TIME, FALSE},
    [TS_COLUMN_ALLOC_CHANGE] = {TS_ORDER_INHERITED, TS_COST_ALLOC, FALSE},
};

TsOutlineOrder ts_cost_column_order(TsCostColumn column) {
  return orders[column];
}

TsText ts_cost_text(TsCost cost, double amount) {
  return cost == TS_COST_TIME || cost == TS_COST_ALLOC ? ts_percent(amount) : ts_bytes(amount);
}

// Seconds or bytes for each unit of a cost, since shares of two different totals do not compare.
// Negative when that is not known.
static double unit_of(const TsCosts *costs, TsCost cost) {
  if (!costs || !costs->inherited[cost])
    return -1;
  if (cost == TS_COST_TIME)
    return costs->time_follows_range ? -1 : costs->profile->tree->seconds / 100;
  return cost == TS_COST_ALLOC ? costs->profile->tree->alloc_bytes / 100.0 : 1;
}

gboolean ts_cost_column_applies(TsCostColumn column, const TsScene *scene, TsOutlineShape shape) {
  const TsCosts *costs = scene->sides[TS_SIDE_RUN].costs;
  TsCost cost = orders[column].cost;
  gboolean has_changes =
      scene->comparison && scene->comparison->before_node && shape == TS_OUTLINE_TOP_DOWN;
  if (column == TS_COLUMN_NAME)
    return TRUE;
  if (column >= TS_COLUMN_LIVE_CHANGE)
    return has_changes && unit_of(costs, cost) >= 0 &&
           unit_of(scene->sides[TS_SIDE_BASELINE].costs, cost) >= 0;
  // The changes take the room of the individual figures.
  if (has_changes && column >= TS_COLUMN_OWN_TIME)
    return FALSE;
  if (column == TS_COLUMN_ENTRIES)
    return costs->profile->tree->has_entries;
  return ts_outline_shape_has_cost(shape, costs, cost);
}

static void fill_change(TsCost cost, const TsScene *scene, const TsOutlineRow *row,
                        TsCellContent *content) {
  const TsCosts *before = scene->sides[TS_SIDE_BASELINE].costs;
  guint32 match = scene->comparison->before_node[row->node];
  double change = row->inherited[cost] * unit_of(scene->sides[TS_SIDE_RUN].costs, cost);
  if (match != TS_NONE)
    change -= before->inherited[cost][match] * unit_of(before, cost);
  else
    g_strlcpy(content->tooltip.text, _("New in this run"), sizeof content->tooltip.text);
  content->strong = match == TS_NONE;
  content->faint = fabs(change) < (cost == TS_COST_TIME ? 0.001 : 1);
  if (content->faint)
    content->figure = (TsText){"–"};
  else if (cost == TS_COST_TIME)
    g_snprintf(content->figure.text, sizeof content->figure.text, "%s%s", change < 0 ? "−" : "+",
               ts_seconds(fabs(change)).text);
  else
    content->figure = ts_signed_bytes(change);
}

void ts_cost_cell_fill(TsCostColumn column, const TsScene *scene, const TsOutlineRow *row,
                       const TsTheme *theme, TsCellContent *content) {
  static const guint colours[TS_N_COSTS] = {0, 0, 1, 2};
  TsCost cost = orders[column].cost;
  if (column == TS_COLUMN_ENTRIES) {
    content->figure = content->tooltip = ts_count(row->entries);
    content->faint = row->entries == 0;
    return;
  }
  if (column >= TS_COLUMN_LIVE_CHANGE) {
    fill_change(cost, scene, row, content);
    return;
  }
  double amount =
      (orders[column].key == TS_ORDER_INHERITED ? row->inherited : row->individual)[cost];
  double whole = scene->sides[TS_SIDE_RUN].costs->whole[cost];
  content->figure = ts_cost_text(cost, amount);
  content->faint = amount == 0;
  content->bar = whole > 0 ? amount / whole : 0;
  content->colour = ts_rgba(ts_theme_colour(theme, colours[cost]), 1);
  if (cost == TS_COST_LIVE_AT_PEAK || cost == TS_COST_LIVE_MEAN)
    content->tooltip = ts_exact_bytes(round(amount));
}
