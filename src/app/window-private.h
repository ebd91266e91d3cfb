// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "app/window.h"
#include "views/banner.h"
#include "views/run-view.h"

struct _TsWindow {
  GtkApplicationWindow parent_instance;
  GtkLabel *subtitle, *toast;
  GtkStack *pages;
  GtkWidget *loading, *drop_zones, *compare_zone;
  GtkProgressBar *progress;
  TsBanner *error_banner, *warning_banner, *replaced_banner;
  TsRunView *run_view;
  GMenu *recent_menu;

  TsViewState *state;
  TsOpener *opener;
  GPtrArray *unsaved_notes; // TsNotes that a save has failed for, of any run opened here
  guint toast_source;
  GCancellable *copying, *pasting;
};

typedef struct {
  const char *name;
  GCallback activate; // called with the window, then the parameter
  const char *parameter;
} TsWindowAction;

void ts_window_add_action_table(TsWindow *self, const TsWindowAction *actions, guint count);
void ts_window_add_actions(TsWindow *self);
void ts_window_add_open_actions(TsWindow *self);
void ts_window_remove_actions(TsWindow *self);
void ts_window_update_actions(TsWindow *self);
void ts_window_accept_drops(TsWindow *self);
// Shows a short confirmation for a moment.
void ts_window_toast(TsWindow *self, const char *text);
