// SPDX-License-Identifier: BSD-3-Clause

#include "render/callouts.h"

#include <math.h>

#define GAP 5
#define LEADER 16 // the length that looks best
#define GRID_STEPS 36
#define CROWD_RADIUS 70 // anchors this near one another compete for room
#define CROWD_LEADER 13 // so each makes the others' leaders this much longer
#define MIN_CROWD 4     // from this many on, they are set in a column
#define REFINEMENTS 2

// What each fault costs, in pixels of leader.
#define COVERS_DATA 170
#define COVERS_ANCHOR 400
#define CROSSES_BOX 380
#define CROSSES_LEADER 70

typedef struct {
  TsCallout *const *all;
  guint count;
  TsBox area;
  const float *skyline;
  double reach; // the best length of leader for the callout being placed
  TsCallout best;
  double least;
} Search;

// A number or a tag, as opposed to a text.
static gboolean is_small(const TsCallout *callout) {
  return callout->box.width <= 2 * TS_BADGE_SIZE;
}

TsPoint ts_callout_foot(const TsCallout *callout) {
  TsBox box = callout->box;
  double inset = MIN(MIN(box.width, box.height) / 2, TS_BADGE_SIZE / 2.0);
  gboolean beside = !is_small(callout) && (callout->anchor.x < box.x - LEADER ||
                                           callout->anchor.x > box.x + box.width + LEADER);
  double across = beside ? 0 : inset;
  return (TsPoint){CLAMP(callout->anchor.x, box.x + across, box.x + box.width - across),
                   CLAMP(callout->anchor.y, box.y + inset, box.y + box.height - inset)};
}

static double side(TsPoint from, TsPoint to, TsPoint point) {
  return (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
}

static gboolean leader_crosses(const TsCallout *callout, TsPoint a, TsPoint b) {
  TsPoint foot = ts_callout_foot(callout);
  return side(callout->anchor, foot, a) * side(callout->anchor, foot, b) < 0 &&
         side(a, b, callout->anchor) * side(a, b, foot) < 0;
}

static gboolean leader_crosses_box(const TsCallout *callout, TsBox box) {
  double right = box.x + box.width, bottom = box.y + box.height;
  return leader_crosses(callout, (TsPoint){box.x, box.y}, (TsPoint){right, bottom}) ||
         leader_crosses(callout, (TsPoint){right, box.y}, (TsPoint){box.x, bottom});
}

static gboolean is_pinned(const TsCallout *callout) {
  return callout->offset.x != 0 || callout->offset.y != 0;
}

static double distance_cost(const TsCallout *callout, double reach) {
  TsPoint anchor = callout->anchor, centre = ts_box_centre(callout->box);
  TsPoint from = is_pinned(callout) ? centre : ts_callout_foot(callout);
  double dx = from.x - anchor.x - callout->offset.x, dy = from.y - anchor.y - callout->offset.y;
  double length = sqrt(dx * dx + dy * dy);
  if (is_pinned(callout))
    return length;
  return (length < reach ? 3 * (reach - length) : length - reach) +
         0.05 * fabs(centre.x - anchor.x) + (dy > 0 ? 8 : 0);
}

static double covered_share(const Search *search, TsBox box) {
  const guint probes = 8;
  double share = 0;
  for (guint i = 0; i < probes; i++) {
    guint column = box.x - search->area.x + (box.width - 1) * i / (probes - 1);
    double depth = (box.y + box.height + GAP - search->skyline[column]) / box.height;
    // The outline of the data says more than the inside of a band.
    share += depth > 1.3 ? 1 : 3 * CLAMP(depth, 0, 1);
  }
  return share / probes;
}

static double conflict_cost(const TsCallout *callout, const TsCallout *other) {
  TsBox margin = ts_box_grown(callout->box, GAP);
  if (other->placed && ts_box_overlaps(margin, other->box))
    return INFINITY;
  if (is_pinned(callout))
    return 0;
  double cost = COVERS_ANCHOR * ts_box_contains(margin, other->anchor);
  if (other->placed)
    cost += CROSSES_BOX * (leader_crosses_box(callout, other->box) +
                           leader_crosses_box(other, callout->box)) +
            CROSSES_LEADER * leader_crosses(callout, other->anchor, ts_callout_foot(other));
  return cost;
}

static void consider(Search *search, TsCallout callout, double x, double y) {
  TsBox area = ts_box_grown(search->area, -2);
  callout.box.x = round(CLAMP(x, area.x, area.x + area.width - callout.box.width));
  callout.box.y = round(CLAMP(y, area.y, area.y + area.height - callout.box.height));
  double cost = distance_cost(&callout, search->reach);
  if (cost < search->least && !is_pinned(&callout))
    cost += COVERS_DATA * covered_share(search, callout.box) / (is_small(&callout) ? 3 : 1);
  for (guint i = 0; i < search->count && cost < search->least; i++)
    cost += conflict_cost(&callout, search->all[i]);
  if (cost < search->least) {
    search->least = cost;
    search->best = callout;
  }
}

static guint count_neighbours(const Search *search, const TsCallout *callout) {
  TsBox around = ts_box_grown((TsBox){callout->anchor.x, callout->anchor.y, 0, 0}, CROWD_RADIUS);
  guint count = 0;
  for (guint i = 0; i < search->count; i++)
    count += search->all[i] != callout && ts_box_contains(around, search->all[i]->anchor);
  return count;
}

static void place(Search search, TsCallout *callout) {
  guint neighbours = !is_small(callout) ? count_neighbours(&search, callout) : 0;
  search.reach = LEADER + TS_BADGE_SIZE / 2.0 + CROWD_LEADER * MIN(neighbours, 10);
  if (callout->placed) {
    callout->placed = FALSE;
    consider(&search, *callout, callout->box.x, callout->box.y);
  }
  TsBox box = callout->box, area = search.area;
  double free_width = area.width - box.width - 4, free_height = area.height - box.height - 4;
  if (free_width < 0 || free_height < 0)
    return;
  double x = callout->anchor.x + callout->offset.x - box.width / 2;
  double y = callout->anchor.y + callout->offset.y - box.height / 2;
  for (int across = -1; across <= 1; across++)
    for (int down = -1; down <= 1; down++)
      consider(&search, *callout, x + across * (box.width / 2 + LEADER / 2.0),
               y + down * (box.height / 2 + LEADER));
  for (guint across = 0; across <= GRID_STEPS; across++)
    for (guint down = 0; down <= GRID_STEPS; down++)
      consider(&search, *callout, area.x + 2 + free_width * across / GRID_STEPS,
               area.y + 2 + free_height * down / GRID_STEPS);
  if (isfinite(search.least)) {
    callout->box = search.best.box;
    callout->placed = TRUE;
  }
}

// Callouts with close anchors, set one under another beside them.
typedef struct {
  TsCallout *members[TS_MAX_CALLOUTS];
  guint count;
  double height;
  TsBox anchors; // around them all
} Column;

static Column gather_crowd(const Search *search, const TsCallout *seed) {
  Column column = {.anchors = {seed->anchor.x, seed->anchor.y, 0, 0}};
  TsBox *around = &column.anchors;
  for (guint i = 0; i < search->count; i++) {
    TsCallout *callout = search->all[i];
    TsPoint anchor = callout->anchor;
    if (callout->placed || is_pinned(callout) || is_small(callout) ||
        fabs(anchor.x - seed->anchor.x) > 2 * CROWD_RADIUS ||
        column.height + callout->box.height + GAP + 1 > search->area.height)
      continue;
    column.members[column.count++] = callout;
    column.height += callout->box.height + GAP + 1;
    TsPoint end = {MAX(around->x + around->width, anchor.x),
                   MAX(around->y + around->height, anchor.y)};
    around->x = MIN(around->x, anchor.x);
    around->y = MIN(around->y, anchor.y);
    around->width = end.x - around->x;
    around->height = end.y - around->y;
  }
  return column;
}

// `distance` is from the anchors, and negative to their left.
static void stack_column(Column *column, double distance, double y) {
  TsBox anchors = column->anchors;
  for (guint i = 0; i < column->count; i++) {
    TsBox *box = &column->members[i]->box;
    box->x = round(anchors.x + distance + (distance < 0 ? -box->width : anchors.width));
    box->y = round(y);
    y += box->height + GAP + 1;
  }
}

static double column_cost(const Search *search, const Column *column) {
  double cost = 0;
  for (guint i = 0; i < column->count; i++) {
    const TsCallout *callout = column->members[i];
    if (callout->box.x < search->area.x + 2 ||
        callout->box.x + callout->box.width > search->area.x + search->area.width - 2)
      return INFINITY;
    cost += distance_cost(callout, CROWD_RADIUS) / 3 +
            COVERS_DATA * covered_share(search, callout->box);
    for (guint other = 0; other < search->count; other++)
      cost += conflict_cost(callout, search->all[other]);
  }
  return cost;
}

// Exchanges two callouts whose leaders cross, if there are any. That always shortens the leaders.
static gboolean uncross(Column *column) {
  for (guint i = 0; i < column->count; i++)
    for (guint j = 0; j < i; j++) {
      TsCallout *upper = column->members[j], *lower = column->members[i];
      if (leader_crosses(upper, lower->anchor, ts_callout_foot(lower))) {
        column->members[j] = lower;
        column->members[i] = upper;
        return TRUE;
      }
    }
  return FALSE;
}

static void place_crowd(const Search *search, const TsCallout *seed) {
  static const double distances[] = {-70, 70, -130, 130, -200, 200, -280, 280, -370, 370, -30, 30};
  const guint steps = 8;
  Column column = gather_crowd(search, seed);
  double least = INFINITY, distance = 0, y = 0;
  for (guint i = 0; column.count >= MIN_CROWD && i < G_N_ELEMENTS(distances); i++)
    for (guint step = 0; step <= steps; step++) {
      double top = search->area.y + 2 + (search->area.height - column.height) * step / steps;
      stack_column(&column, distances[i], top);
      double cost = column_cost(search, &column);
      if (cost < least) {
        least = cost;
        distance = distances[i];
        y = top;
      }
    }
  if (isinf(least))
    return;
  stack_column(&column, distance, y);
  Column first = column;
  for (guint turn = 0; turn < column.count * column.count && uncross(&column); turn++)
    stack_column(&column, distance, y);
  if (isinf(column_cost(search, &column)))
    stack_column(&first, distance, y);
  for (guint i = 0; i < column.count; i++)
    column.members[i]->placed = TRUE;
}

static gboolean is_tangled(const Search *search, const TsCallout *callout) {
  for (guint i = 0; i < search->count; i++)
    if (search->all[i] != callout && conflict_cost(callout, search->all[i]) >= CROSSES_BOX)
      return TRUE;
  return FALSE;
}

// Callouts of one size can change places without touching any other.
static gboolean exchange_crossed(const Search *search) {
  gboolean any = FALSE;
  for (guint i = 0; i < search->count; i++)
    for (guint j = 0; j < i; j++) {
      TsCallout *a = search->all[i], *b = search->all[j];
      TsBox box = a->box;
      if (is_pinned(a) || is_pinned(b) || box.width != b->box.width ||
          box.height != b->box.height || !leader_crosses(a, b->anchor, ts_callout_foot(b)))
        continue;
      a->box = b->box;
      b->box = box;
      any = TRUE;
    }
  return any;
}

// Dragged callouts choose first, and small ones last, since those fit in anywhere.
static guint turn_of(const TsCallout *callout) {
  return is_pinned(callout) ? 0 : 1 + is_small(callout);
}

gboolean ts_callouts_place(TsCallout *const *callouts, guint count, TsBox area,
                           const float *skyline) {
  for (guint i = 0; i < count; i++)
    callouts[i]->placed = FALSE;
  Search search = {callouts, count, area, skyline, .least = INFINITY};
  gboolean all_placed = TRUE;
  for (guint turn = 0; turn < 3; turn++)
    for (guint i = 0; i < count; i++) {
      TsCallout *callout = callouts[i];
      if (turn_of(callout) != turn)
        continue;
      if (turn == 1 && !callout->placed && count_neighbours(&search, callout) + 1 >= MIN_CROWD)
        place_crowd(&search, callout);
      if (!callout->placed)
        place(search, callout);
      all_placed &= callout->placed;
    }
  // The first were placed without knowing where the later ones' leaders would run.
  for (guint pass = 0; all_placed && pass < REFINEMENTS; pass++)
    for (guint i = 0; i < count; i++)
      if (!is_pinned(callouts[i]) && is_tangled(&search, callouts[i]))
        place(search, callouts[i]);
  for (guint pass = 0; all_placed && pass < count && exchange_crossed(&search); pass++)
    continue;
  return all_placed;
}

gboolean ts_callout_touches(const TsCallout *callout, TsBox box) {
  return ts_box_overlaps(callout->box, box) || ts_box_contains(box, callout->anchor) ||
         leader_crosses_box(callout, box);
}
