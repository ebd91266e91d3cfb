// SPDX-License-Identifier: BSD-3-Clause

#include "views/banner.h"

#include "views/view.h"

struct _TsBanner {
  GtkBox parent_instance;
  GtkLabel *message;
  GtkBox *actions;
};

G_DEFINE_FINAL_TYPE(TsBanner, ts_banner, GTK_TYPE_BOX)

void ts_banner_show(TsBanner *self, const char *message) {
  g_autofree char *valid = g_utf8_make_valid(message ? message : "", -1);
  gtk_label_set_text(self->message, valid);
  gtk_widget_set_visible(GTK_WIDGET(self), message != NULL);
}

void ts_banner_add_action(TsBanner *self, const char *label, const char *action) {
  gtk_box_append(self->actions,
                 g_object_new(GTK_TYPE_BUTTON, "label", label, "action-name", action, NULL));
}

static void on_close(TsBanner *self) {
  ts_banner_show(self, NULL);
}

static void ts_banner_class_init(TsBannerClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  gtk_widget_class_set_css_name(widget_class, "banner");
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_ALERT);
  gtk_widget_class_set_template_from_resource(widget_class, TS_UI_RESOURCE("banner.ui"));
  TS_BIND_CHILD(klass, TsBanner, message);
  TS_BIND_CHILD(klass, TsBanner, actions);
  TS_BIND_CALLBACK(klass, on_close);
}

static void ts_banner_init(TsBanner *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
