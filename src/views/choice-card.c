// SPDX-License-Identifier: BSD-3-Clause

#include "views/choice-card.h"

#include "views/cost-cells.h"
#include "views/facts.h"
#include "views/hover-card.h"
#include "views/widgets.h"

#include <glib/gi18n.h>

#define LONGEST_NAME 200
#define MOST_FRAMES 12
#define MOVERS 3

struct _TsChoiceCard {
  TsView parent_instance;
  GtkWidget *box;
};

G_DEFINE_FINAL_TYPE(TsChoiceCard, ts_choice_card, TS_TYPE_VIEW)

static void add_figures(GtkWidget *block, const TsFigures *figures) {
  g_autofree char *peak = g_strdup_printf(_("%s at %s"), ts_bytes(figures->peak).text,
                                          ts_seconds(figures->peak_time).text);
  g_autofree char *growth =
      !ts_growth_is_steady(figures)
          ? g_strdup(_("no steady trend"))
          : g_strdup_printf("%s/s, r² %.2f", ts_signed_bytes(figures->growth).text, figures->fit);
  ts_box_add_fact(block, _("Peak"), peak, "band.peak", ts_exact_bytes(figures->peak).text);
  ts_box_add_fact(block, _("Mean"), ts_bytes(figures->mean).text, "band.mean", NULL);
  ts_box_add_fact(block, _("Share of the heap"), ts_percent(figures->share).text, "band.share",
                  NULL);
  ts_box_add_fact(block, _("Growth"), growth, "band.growth", NULL);
}

static void add_costs(GtkWidget *block, const TsCosts *costs, guint32 node) {
  const char *labels[] = {[TS_COST_TIME] = _("Time"), [TS_COST_ALLOC] = _("Allocation")};
  for (TsCost cost = TS_COST_TIME; cost <= TS_COST_ALLOC; cost++) {
    if (!costs->inherited[cost])
      continue;
    g_autofree char *value =
        g_strdup_printf(_("%s, own %s"), ts_cost_text(cost, costs->inherited[cost][node]).text,
                        ts_cost_text(cost, costs->individual[cost][node]).text);
    ts_box_add_fact(block, labels[cost], value, "tree.inherited", NULL);
  }
}

static void add_stack(GtkWidget *block, const TsChoice *choice) {
  g_autoptr(GPtrArray) stack = ts_profile_band_stack(choice->profile, choice->band);
  if (!stack || stack->len < 2)
    return;
  g_autoptr(GString) text = g_string_new(NULL);
  for (guint i = 0; i < stack->len; i++)
    g_string_append_printf(text, "%s%s", i > 0 ? " › " : "", (const char *)stack->pdata[i]);
  GtkWidget *label = ts_box_add_text(block, text->str, "remark");
  if (stack->len <= MOST_FRAMES)
    return;
  g_autofree char *title = g_strdup_printf(
      ngettext("Full stack, %u cost centre", "Full stack, %u cost centres", stack->len),
      stack->len);
  g_autoptr(GtkWidget) held = g_object_ref(label);
  gtk_box_remove(GTK_BOX(block), label);
  gtk_box_append(GTK_BOX(block),
                 g_object_new(GTK_TYPE_EXPANDER, "label", title, "child", label, NULL));
}

static void add_source_link(GtkWidget *block, const char *source) {
  if (!source || *source == '<')
    return;
  GtkWidget *button = gtk_button_new_with_label(source);
  g_object_set(gtk_button_get_child(GTK_BUTTON(button)), "ellipsize", PANGO_ELLIPSIZE_START, NULL);
  g_object_set(button, "action-name", "win.show-source", "halign", GTK_ALIGN_START, "tooltip-text",
               _("Show Source"), "css-classes", (const char *[]){"link", "compact", NULL}, NULL);
  gtk_box_append(GTK_BOX(block), button);
}

static void add_choice(TsChoiceCard *self, const TsScene *scene) {
  const TsChoice *choice = scene->choice;
  const TsSideScene *side = &scene->sides[TS_SIDE_RUN];
  gboolean is_baselines = choice->profile == scene->sides[TS_SIDE_BASELINE].profile;
  const TsHighlight *highlight =
      scene->sides[is_baselines ? TS_SIDE_BASELINE : TS_SIDE_RUN].highlight;
  gboolean one_band = highlight && highlight->n_bands == 1 && choice->origin == TS_CHOICE_GROUP;
  g_autofree char *name = ts_shorten(choice->name, LONGEST_NAME);
  GtkWidget *block = ts_box_add_block(self->box, name, NULL);
  gtk_widget_add_css_class(block, "raised");
  if (choice->context) {
    g_autofree char *context = ts_shorten(choice->context, LONGEST_NAME);
    ts_box_add_text(block, context, "remark");
  }
  add_source_link(block, choice->source);
  if (is_baselines)
    ts_box_add_text(block, _("These figures are from the run before."), "remark");
  if (highlight && highlight->n_bands > 0)
    add_figures(block, &highlight->figures);
  else if (highlight)
    ts_box_add_text(block, _("No band on the chart belongs to this."), "remark");
  if (choice->node != TS_NONE && side->costs && choice->profile == side->profile)
    add_costs(block, side->costs, choice->node);
  if (one_band) {
    add_stack(block, choice);
    ts_box_add_text(block, ts_profile_band_note(choice->profile, choice->band), "remark");
  }

  gboolean is_native = choice->profile->tree && choice->profile->tree->origin == TS_TREE_NATIVE;
  g_autoptr(TsExplanation) meaning = NULL;
  if (one_band)
    meaning = ts_explain_band(choice->profile, choice->band);
  else
    meaning = is_native ? ts_explain(choice->name) : ts_explain_cost_centre(choice->name);
  if (meaning)
    ts_box_add_explanation(block, meaning);
}

static double net_change(const TsFigures *figures) {
  return (double)figures->last - (double)figures->first;
}

static void on_mover_clicked(TsChoiceCard *self, GtkButton *button) {
  ts_view_state_choose(ts_view_state_of(self),
                       ts_choice_new_for_group(ts_view_scene(self)->sides[TS_SIDE_RUN].slice,
                                               ts_button_index(button)));
}

// The groups that changed most in one direction, between the ends of the range.
static void add_movers(TsChoiceCard *self, GtkWidget *block, const TsSlice *slice, int direction,
                       const char *title) {
  g_autofree guint8 *listed = g_new0(guint8, slice->n_groups);
  for (guint place = 0; place < MOVERS; place++) {
    guint32 best = TS_NONE;
    double most = 0;
    for (guint32 group = 0; group < slice->n_groups; group++) {
      double change = direction * net_change(&slice->groups[group].figures);
      if (!listed[group] && change > most) {
        most = change;
        best = group;
      }
    }
    if (best == TS_NONE)
      return;
    listed[best] = TRUE;
    if (place == 0)
      ts_box_add_text(block, title, "remark");
    GtkWidget *row = ts_box_add_box(block, GTK_ORIENTATION_HORIZONTAL, "mover");
    gtk_widget_set_hexpand(ts_box_add_button(row, slice->groups[best].name, NULL,
                                             G_CALLBACK(on_mover_clicked), self, best),
                           TRUE);
    gtk_label_set_wrap(
        GTK_LABEL(ts_box_add_text(row, ts_signed_bytes(direction * most).text, "figure")), FALSE);
  }
}

static void add_range(TsChoiceCard *self, const TsSlice *slice) {
  g_autofree char *title = g_strdup_printf(_("%s to %s"), ts_seconds(slice->query->from).text,
                                           ts_seconds(slice->query->to).text);
  GtkWidget *block = ts_box_add_block(self->box, title, NULL);
  gtk_widget_add_css_class(block, "raised");
  if (slice->first == slice->end) {
    ts_box_add_text(block, _("No census was taken in this range."), "remark");
    return;
  }
  add_figures(block, &slice->total);
  ts_box_add_fact(block, _("From first to last census"),
                  ts_signed_bytes(net_change(&slice->total)).text, NULL, NULL);
  add_movers(self, block, slice, 1, _("Grew most"));
  add_movers(self, block, slice, -1, _("Freed most"));
}

static void ts_choice_card_changed(TsView *view, const TsScene *scene, TsAspect aspects) {
  TsChoiceCard *self = TS_CHOICE_CARD(view);
  const TsSlice *slice = scene->sides[TS_SIDE_RUN].slice;
  if (!(aspects & (TS_ASPECT_CHOICE | TS_ASPECT_SLICE)))
    return;
  ts_box_clear(self->box);
  if (scene->choice)
    add_choice(self, scene);
  if (slice && isfinite(slice->query->from))
    add_range(self, slice);
}

static void ts_choice_card_class_init(TsChoiceCardClass *klass) {
  TS_VIEW_CLASS(klass)->changed = ts_choice_card_changed;
}

static void ts_choice_card_init(TsChoiceCard *self) {
  self->box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  gtk_widget_set_parent(self->box, GTK_WIDGET(self));
}
