// SPDX-License-Identifier: BSD-3-Clause

#include "model/row-list.h"

struct _TsRowList {
  GObject parent_instance;
  guint length;
};

static GType get_item_type(G_GNUC_UNUSED GListModel *list) {
  return G_TYPE_OBJECT;
}

static guint get_n_items(GListModel *list) {
  return TS_ROW_LIST(list)->length;
}

static gpointer get_item(GListModel *list, guint position) {
  return position < get_n_items(list) ? g_object_new(G_TYPE_OBJECT, NULL) : NULL;
}

static void list_model_init(GListModelInterface *interface) {
  interface->get_item_type = get_item_type;
  interface->get_n_items = get_n_items;
  interface->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(TsRowList, ts_row_list, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(G_TYPE_LIST_MODEL, list_model_init))

static void ts_row_list_class_init(G_GNUC_UNUSED TsRowListClass *klass) {}

static void ts_row_list_init(G_GNUC_UNUSED TsRowList *self) {}

TsRowList *ts_row_list_new(void) {
  return g_object_new(TS_TYPE_ROW_LIST, NULL);
}

void ts_row_list_set_length(TsRowList *self, guint length) {
  guint previous = self->length;
  guint kept = MIN(previous, length);
  self->length = length;
  if (length != previous)
    g_list_model_items_changed(G_LIST_MODEL(self), kept, previous - kept, length - kept);
}
