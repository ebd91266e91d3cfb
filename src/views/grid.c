// SPDX-License-Identifier: BSD-3-Clause

#include "views/grid.h"

#include "model/row-list.h"

#define SPARE_ROWS 2
// GTK keeps widgets for about 200 rows. Making or destroying them all at once would stall the
// window, so the list reaches its length in turns, with blank rows while it is too long. The
// columns of a long list change in turns too.
#define ROWS_WITH_WIDGETS 240
#define ROWS_PER_TURN 40
#define TURN_MS 30

struct TsGrid {
  GtkColumnView *widget;
  const TsGridFuncs *funcs;
  gpointer view;
  TsRowList *rows;
  guint length; // which `rows` may still be on its way to
  guint turn_source;
  GtkSingleSelection *selection;
  GtkAdjustment *adjustment;
  GPtrArray *columns;   // all of them, on show or not
  guint hidden_columns; // a bit for each
  GHashTable *cells;
  guint first, end; // the rows in view; GTK keeps some 200, and the others are left blank
  guint compared_column, sorted_column;
  gboolean quiet; // the change under way is not the user's
};

typedef struct {
  TsGrid *grid;
  guint index;
} Column;

static guint listed_rows(TsGrid *grid) {
  return g_list_model_get_n_items(G_LIST_MODEL(grid->rows));
}

static gboolean fill_cell(gpointer data, guint position, guint column, TsCellContent *content) {
  TsGrid *grid = data;
  if (position < grid->first || position >= MIN(grid->end, grid->length))
    return FALSE;
  grid->funcs->fill(grid->view, position, column, content);
  return TRUE;
}

static double row_height(TsGrid *grid) {
  GHashTableIter iter;
  gpointer cell = NULL;
  g_hash_table_iter_init(&iter, grid->cells);
  while (g_hash_table_iter_next(&iter, &cell, NULL))
    if (gtk_widget_get_height(cell) > 0)
      return gtk_widget_get_height(cell);
  return 0;
}

static void redraw(TsGrid *grid) {
  double top = gtk_adjustment_get_value(grid->adjustment);
  double page = gtk_adjustment_get_page_size(grid->adjustment);
  double upper = gtk_adjustment_get_upper(grid->adjustment);
  guint length = grid->length;
  double height = row_height(grid);
  if (height == 0)
    height = MAX(upper, 1) / MAX(listed_rows(grid), 1);
  grid->first = MIN(top / height, length);
  guint bottom = MIN((top + page) / height + 1, G_MAXINT);
  grid->end = MIN(bottom, length);
  if (grid->funcs->scrolled)
    grid->funcs->scrolled(grid->view, grid->first, grid->end);

  GHashTableIter iter;
  gpointer cell = NULL;
  g_hash_table_iter_init(&iter, grid->cells);
  while (g_hash_table_iter_next(&iter, &cell, NULL))
    if (ts_cell_get_position(cell) >= grid->first && ts_cell_get_position(cell) < bottom)
      gtk_widget_queue_draw(cell);
}

static void on_setup(Column *column, GtkListItem *item) {
  TsCell *cell = ts_cell_new(item, column->index, fill_cell, column->grid);
  gtk_list_item_set_child(item, GTK_WIDGET(cell));
  g_hash_table_add(column->grid->cells, cell);
  g_signal_connect_swapped(cell, "destroy", G_CALLBACK(g_hash_table_remove), column->grid->cells);
}

static void on_selection_changed(TsGrid *grid) {
  guint position = ts_grid_get_selected(grid);
  if (!grid->quiet && grid->funcs->selected && position != TS_NONE)
    grid->funcs->selected(grid->view, position);
}

static void on_activate(TsGrid *grid, guint position) {
  if (grid->funcs->activated && position < grid->length)
    grid->funcs->activated(grid->view, position);
}

// GTK 4.8 does not say which column sorts, so each column's sorter owns up when it is asked.
static int note_column(G_GNUC_UNUSED gconstpointer a, G_GNUC_UNUSED gconstpointer b,
                       gpointer data) {
  Column *column = data;
  column->grid->compared_column = column->index;
  return GTK_ORDERING_SMALLER;
}

static void on_sorter_changed(TsGrid *grid, G_GNUC_UNUSED GtkSorterChange change,
                              GtkSorter *sorter) {
  GtkOrdering order = gtk_sorter_compare(sorter, grid->rows, grid->selection);
  guint column = grid->compared_column;
  if (grid->quiet || order == GTK_ORDERING_EQUAL)
    return;
  gboolean reversed =
      column == grid->sorted_column && (order == GTK_ORDERING_LARGER) == (column == 0);
  if (column != grid->sorted_column)
    ts_grid_show_sorted(grid, column);
  grid->funcs->sorted(grid->view, column, reversed);
}

static void on_pressed(TsGrid *grid, G_GNUC_UNUSED int presses, double x, double y,
                       GtkGestureSingle *gesture) {
  GtkWidget *widget = GTK_WIDGET(grid->widget);
  GtkWidget *picked = gtk_widget_pick(widget, x, y, GTK_PICK_DEFAULT);
  if (!TS_IS_CELL(picked) || ts_cell_get_position(TS_CELL(picked)) >= grid->length)
    return;
  guint position = ts_cell_get_position(TS_CELL(picked));
  gtk_widget_translate_coordinates(widget, picked, x, y, &x, &y);
  if (gtk_gesture_single_get_current_button(gesture) == GDK_BUTTON_SECONDARY) {
    gtk_single_selection_set_selected(grid->selection, position);
    ts_view_popup_menu(grid->view, picked, x, y);
  } else if (ts_cell_has_expander_at(TS_CELL(picked), x)) {
    grid->funcs->toggled(grid->view, position, 0);
  } else {
    return;
  }
  gtk_gesture_set_state(GTK_GESTURE(gesture), GTK_EVENT_SEQUENCE_CLAIMED);
}

static gboolean on_key(TsGrid *grid, guint key, G_GNUC_UNUSED guint code,
                       GdkModifierType modifiers) {
  guint position = ts_grid_get_selected(grid);
  GtkWidget *row = gtk_root_get_focus(gtk_widget_get_root(GTK_WIDGET(grid->widget)));
  if (position == TS_NONE || modifiers & GDK_ALT_MASK)
    return FALSE;
  if (ts_is_menu_key(key, modifiers))
    ts_view_popup_menu(grid->view, row, 60, gtk_widget_get_height(row));
  else if (grid->funcs->toggled && (key == GDK_KEY_Left || key == GDK_KEY_Right))
    grid->funcs->toggled(grid->view, position, key == GDK_KEY_Right ? 1 : -1);
  else
    return FALSE;
  return TRUE;
}

static void set_up_column(TsGrid *grid, guint index) {
  g_ptr_array_add(grid->columns,
                  g_list_model_get_item(gtk_column_view_get_columns(grid->widget), index));
  Column *column = g_memdup2(&(Column){grid, index}, sizeof(Column));
  g_autoptr(GtkListItemFactory) factory = gtk_signal_list_item_factory_new();
  g_object_set_data_full(G_OBJECT(factory), "ts-column", column, g_free);
  g_signal_connect_swapped(factory, "setup", G_CALLBACK(on_setup), column);
  gtk_column_view_column_set_factory(ts_grid_column(grid, index), factory);
  if (!grid->funcs->sorted)
    return;
  g_autoptr(GtkSorter) sorter = GTK_SORTER(gtk_custom_sorter_new(note_column, column, NULL));
  gtk_column_view_column_set_sorter(ts_grid_column(grid, index), sorter);
}

static void add_controllers(TsGrid *grid) {
  GtkGesture *click = gtk_gesture_click_new();
  gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(click), 0);
  g_signal_connect_swapped(click, "pressed", G_CALLBACK(on_pressed), grid);
  GtkEventController *keys = gtk_event_controller_key_new();
  g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), grid);
  GtkEventController *controllers[] = {GTK_EVENT_CONTROLLER(click), keys};
  for (guint i = 0; i < G_N_ELEMENTS(controllers); i++) {
    gtk_event_controller_set_propagation_phase(controllers[i], GTK_PHASE_CAPTURE);
    gtk_widget_add_controller(GTK_WIDGET(grid->widget), controllers[i]);
  }
}

// Titles sit over their figures, on the right. GTK has no property for it.
static void align_titles(TsGrid *grid) {
  GtkWidget *header = gtk_widget_get_first_child(GTK_WIDGET(grid->widget));
  for (GtkWidget *title = gtk_widget_get_first_child(header); title;
       title = gtk_widget_get_next_sibling(title)) {
    GtkWidget *box = gtk_widget_get_first_child(title);
    GtkWidget *label = GTK_IS_BOX(box) ? gtk_widget_get_first_child(box) : NULL;
    if (!GTK_IS_LABEL(label) ||
        g_strcmp0(gtk_label_get_text(GTK_LABEL(label)),
                  gtk_column_view_column_get_title(ts_grid_column(grid, 0))) == 0)
      continue;
    gtk_widget_set_halign(box, GTK_ALIGN_END);
    gtk_label_set_ellipsize(GTK_LABEL(label), PANGO_ELLIPSIZE_END);
  }
}

static gboolean is_placed(TsGrid *grid, guint index) {
  return gtk_column_view_column_get_column_view(ts_grid_column(grid, index)) != NULL;
}

// A column that is only hidden keeps its cells, and in GTK 4.8 its width too, so it is taken out.
// Returns whether it had to be put in or taken out.
static gboolean place_column(TsGrid *grid, guint index) {
  gboolean wanted = !(grid->hidden_columns >> index & 1);
  if (wanted == is_placed(grid, index))
    return FALSE;
  guint place = 0;
  for (guint before = 0; before < index; before++)
    place += is_placed(grid, before);
  gboolean quiet = grid->quiet;
  grid->quiet = TRUE;
  if (wanted)
    gtk_column_view_insert_column(grid->widget, place, ts_grid_column(grid, index));
  else
    gtk_column_view_remove_column(grid->widget, ts_grid_column(grid, index));
  grid->quiet = quiet;
  align_titles(grid);
  return TRUE;
}

static gboolean place_next_column(TsGrid *grid) {
  for (guint index = 0; index < grid->columns->len; index++)
    if (place_column(grid, index))
      return TRUE;
  return FALSE;
}

static void ask_for_turn(TsGrid *grid);

static void place_columns(TsGrid *grid) {
  if (listed_rows(grid) > 2 * ROWS_PER_TURN)
    ask_for_turn(grid);
  else
    while (place_next_column(grid))
      continue;
  align_titles(grid);
}

// The sorter and the adjustment report changes while the widget is taken apart.
static void on_unrealize(TsGrid *grid) {
  grid->quiet = TRUE;
  g_signal_handlers_disconnect_by_data(grid->adjustment, grid);
}

static void on_realize(TsGrid *grid) {
  grid->quiet = FALSE;
  g_signal_connect_swapped(grid->adjustment, "changed", G_CALLBACK(redraw), grid);
  g_signal_connect_swapped(grid->adjustment, "value-changed", G_CALLBACK(redraw), grid);
}

static void free_grid(gpointer data) {
  TsGrid *grid = data;
  g_clear_handle_id(&grid->turn_source, g_source_remove);
  g_object_unref(grid->selection);
  g_object_unref(grid->adjustment);
  g_ptr_array_unref(grid->columns);
  g_hash_table_unref(grid->cells);
  g_free(grid);
}

TsGrid *ts_grid_new(GtkColumnView *widget, const TsGridFuncs *funcs, gpointer view) {
  TsGrid *grid = g_new(TsGrid, 1);
  *grid = (TsGrid){.widget = widget, .funcs = funcs, .view = view, .quiet = TRUE};
  g_object_set_data_full(G_OBJECT(widget), "ts-grid", grid, free_grid);
  grid->columns = g_ptr_array_new_with_free_func(g_object_unref);
  grid->cells = g_hash_table_new(NULL, NULL);
  grid->rows = ts_row_list_new();
  grid->selection = gtk_single_selection_new(G_LIST_MODEL(grid->rows));
  grid->adjustment = g_object_ref(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(widget)));
  gtk_single_selection_set_autoselect(grid->selection, FALSE);
  gtk_single_selection_set_can_unselect(grid->selection, TRUE);
  gtk_column_view_set_model(widget, GTK_SELECTION_MODEL(grid->selection));
  gtk_column_view_set_reorderable(widget, FALSE);
  for (guint i = 0; i < g_list_model_get_n_items(gtk_column_view_get_columns(widget)); i++)
    set_up_column(grid, i);

  g_signal_connect_swapped(grid->selection, "selection-changed", G_CALLBACK(on_selection_changed),
                           grid);
  g_signal_connect_swapped(gtk_column_view_get_sorter(widget), "changed",
                           G_CALLBACK(on_sorter_changed), grid);
  g_signal_connect_swapped(widget, "activate", G_CALLBACK(on_activate), grid);
  g_signal_connect_swapped(widget, "realize", G_CALLBACK(on_realize), grid);
  g_signal_connect_swapped(widget, "unrealize", G_CALLBACK(on_unrealize), grid);
  g_signal_connect_swapped(widget, "map", G_CALLBACK(place_columns), grid);
  add_controllers(grid);
  return grid;
}

GtkColumnViewColumn *ts_grid_column(TsGrid *grid, guint column) {
  return g_ptr_array_index(grid->columns, column);
}

static void list_rows(TsGrid *grid, guint count) {
  gboolean quiet = grid->quiet;
  grid->quiet = TRUE;
  ts_row_list_set_length(
      grid->rows, count >= ROWS_WITH_WIDGETS && grid->length >= count ? grid->length : count);
  grid->quiet = quiet;
}

static void take_turn(TsGrid *grid) {
  guint listed = listed_rows(grid);
  if (listed <= grid->length)
    list_rows(grid, MIN(listed + ROWS_PER_TURN, grid->length));
  else
    list_rows(grid,
              MAX(CLAMP(listed, ROWS_PER_TURN, ROWS_WITH_WIDGETS) - ROWS_PER_TURN, grid->length));
}

static gboolean on_turn(gpointer data) {
  TsGrid *grid = data;
  if (place_next_column(grid))
    return G_SOURCE_CONTINUE;
  take_turn(grid);
  if (listed_rows(grid) == grid->length)
    grid->turn_source = 0;
  return grid->turn_source != 0;
}

static void ask_for_turn(TsGrid *grid) {
  if (!grid->turn_source)
    grid->turn_source = g_timeout_add(TURN_MS, on_turn, grid);
}

void ts_grid_show_column(TsGrid *grid, guint column, gboolean shown) {
  if (shown == !(grid->hidden_columns >> column & 1))
    return;
  grid->hidden_columns ^= 1U << column;
  if (gtk_widget_get_mapped(GTK_WIDGET(grid->widget)))
    place_columns(grid);
}

void ts_grid_show_sorted(TsGrid *grid, guint column) {
  gboolean quiet = grid->quiet;
  grid->quiet = TRUE;
  grid->sorted_column = column;
  ts_grid_show_column(grid, column, TRUE);
  place_column(grid, column);
  // Without the first call, GTK 4.8 leaves the arrow on the previous column.
  gtk_column_view_sort_by_column(grid->widget, NULL, GTK_SORT_ASCENDING);
  gtk_column_view_sort_by_column(grid->widget, ts_grid_column(grid, column),
                                 column == 0 ? GTK_SORT_ASCENDING : GTK_SORT_DESCENDING);
  grid->quiet = quiet;
}

static void list_up_to(TsGrid *grid, guint position) {
  if (position != TS_NONE && position + SPARE_ROWS >= listed_rows(grid))
    list_rows(grid, MIN(position + SPARE_ROWS + 1, grid->length));
}

void ts_grid_update(TsGrid *grid, guint length) {
  grid->length = length;
  // First, since GTK reuses widgets for a scroll but makes them anew when their rows are removed.
  if (grid->first >= length)
    gtk_adjustment_set_value(grid->adjustment, 0);
  if (!grid->turn_source || listed_rows(grid) == 0)
    take_turn(grid);
  if (listed_rows(grid) != length)
    ask_for_turn(grid);
  redraw(grid);
}

void ts_grid_select(TsGrid *grid, guint position) {
  list_up_to(grid, position);
  gboolean quiet = grid->quiet;
  grid->quiet = TRUE;
  gtk_single_selection_set_selected(grid->selection, position);
  grid->quiet = quiet;
}

guint ts_grid_get_selected(TsGrid *grid) {
  guint position = gtk_single_selection_get_selected(grid->selection);
  return position < grid->length ? position : TS_NONE;
}

void ts_grid_scroll_to(TsGrid *grid, guint position) {
  if (position >= grid->length || (position > grid->first && position + 1 < grid->end))
    return;
  list_up_to(grid, position);
  // A row or two of context beyond it shows that the list goes on.
  if (position <= grid->first)
    position -= MIN(position, SPARE_ROWS);
  else if (grid->end - grid->first > 2 * SPARE_ROWS)
    position = MIN(position + SPARE_ROWS, grid->length - 1);
  for (GtkWidget *child = gtk_widget_get_first_child(GTK_WIDGET(grid->widget)); child;
       child = gtk_widget_get_next_sibling(child))
    if (GTK_IS_LIST_VIEW(child))
      gtk_widget_activate_action(child, "list.scroll-to-item", "u", position);
}

gboolean ts_grid_step(TsGrid *grid, int step, gboolean (*test)(gpointer view, guint position)) {
  guint length = grid->length;
  guint position = ts_grid_get_selected(grid);
  if (position == TS_NONE)
    position = step > 0 ? length - 1 : 0;
  for (guint tried = 0; tried < length; tried++) {
    position = (position + length + step) % length;
    if (test(grid->view, position)) {
      list_up_to(grid, position);
      gtk_single_selection_set_selected(grid->selection, position);
      ts_grid_scroll_to(grid, position);
      return TRUE;
    }
  }
  return FALSE;
}
