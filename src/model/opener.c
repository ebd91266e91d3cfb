// SPDX-License-Identifier: BSD-3-Clause

#include "model/opener.h"

#include "model/work.h"

#include <glib/gi18n.h>

#define PROGRESS_STEPS 1000
#define PROGRESS_INTERVAL_MS 50

typedef struct {
  TsLoader *loaders[TS_N_SIDES];
  TsDocument *documents[TS_N_SIDES];
  TsOpenPurpose purpose;
  TsLoader *text_alone; // these two are for TS_OPEN_ADD
  TsRun *open_run;
  int progress; // atomic, out of PROGRESS_STEPS
} Load;

struct _TsOpener {
  GObject parent_instance;
  TsViewState *state;
  GCancellable *loading;
  Load *load; // belongs to the work
  guint progress_source;
  guint pastes;
};

enum {
  PROP_BUSY = 1,
  PROP_PROGRESS,
  N_PROPS
};
static GParamSpec *properties[N_PROPS];

enum {
  OPENED,
  FAILED,
  N_SIGNALS
};
static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE(TsOpener, ts_opener, G_TYPE_OBJECT)

static void ts_opener_dispose(GObject *object) {
  TsOpener *self = TS_OPENER(object);
  ts_opener_cancel(self);
  g_clear_object(&self->state);
  G_OBJECT_CLASS(ts_opener_parent_class)->dispose(object);
}

static void ts_opener_get_property(GObject *object, guint id, GValue *value,
                                   G_GNUC_UNUSED GParamSpec *spec) {
  TsOpener *self = TS_OPENER(object);
  if (id == PROP_BUSY)
    g_value_set_boolean(value, ts_opener_is_busy(self));
  else
    g_value_set_double(
        value, self->load ? g_atomic_int_get(&self->load->progress) / (double)PROGRESS_STEPS : 0);
}

static void ts_opener_class_init(TsOpenerClass *klass) {
  GObjectClass *object_class = G_OBJECT_CLASS(klass);
  object_class->dispose = ts_opener_dispose;
  object_class->get_property = ts_opener_get_property;
  GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
  properties[PROP_BUSY] = g_param_spec_boolean("busy", NULL, NULL, FALSE, flags);
  properties[PROP_PROGRESS] = g_param_spec_double("progress", NULL, NULL, 0, 1, 0, flags);
  g_object_class_install_properties(object_class, N_PROPS, properties);
  signals[OPENED] = g_signal_new("opened", TS_TYPE_OPENER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, TS_TYPE_DOCUMENT);
  signals[FAILED] = g_signal_new("failed", TS_TYPE_OPENER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void ts_opener_init(G_GNUC_UNUSED TsOpener *self) {}

TsOpener *ts_opener_new(TsViewState *state) {
  TsOpener *self = g_object_new(TS_TYPE_OPENER, NULL);
  self->state = g_object_ref(state);
  return self;
}

TsViewState *ts_opener_get_state(TsOpener *self) {
  return self->state;
}

static void store_progress(double fraction, gpointer data) {
  g_atomic_int_set(&((Load *)data)->progress, (int)(CLAMP(fraction, 0, 1) * PROGRESS_STEPS));
}

static gboolean publish_progress(gpointer self) {
  g_object_notify_by_pspec(self, properties[PROP_PROGRESS]);
  return G_SOURCE_CONTINUE;
}

static gboolean differ(double first, double second) {
  return first >= 0 && second >= 0 && first != second;
}

// Whether both give one figure, with different values.
static gboolean are_rivals(const TsRun *open, const TsRun *pasted) {
  const TsRtsStats *first = &open->rts;
  const TsRtsStats *second = &pasted->rts;
  if (!first->from_events && (differ(first->allocated_bytes, second->allocated_bytes) ||
                              differ(first->max_residency_bytes, second->max_residency_bytes) ||
                              differ(first->cpu[TS_PHASE_TOTAL], second->cpu[TS_PHASE_TOTAL])))
    return TRUE;
  return (open->heap && pasted->heap) || differ(open->os.max_rss_bytes, pasted->os.max_rss_bytes) ||
         (open->tree && pasted->tree && differ(open->tree->alloc_bytes, pasted->tree->alloc_bytes));
}

static gboolean decide_addition(Load *load, GCancellable *cancellable, GError **error) {
  g_autoptr(TsRun) pasted = ts_loader_read(load->text_alone, NULL, NULL, cancellable, error);
  if (!pasted)
    return FALSE;
  load->purpose = are_rivals(load->open_run, pasted) ? TS_OPEN_AFTER : TS_OPEN_RELOAD;
  if (load->purpose == TS_OPEN_AFTER) {
    ts_loader_unref(load->loaders[TS_SIDE_RUN]);
    load->loaders[TS_SIDE_RUN] = ts_loader_copy_sources(load->text_alone);
  }
  return TRUE;
}

static gpointer read_documents(gpointer input, GCancellable *cancellable, GError **error) {
  Load *load = input;
  if (load->purpose == TS_OPEN_ADD && !decide_addition(load, cancellable, error))
    return NULL;
  for (guint side = 0; side < TS_N_SIDES && load->loaders[side]; side++) {
    load->documents[side] =
        ts_document_read(load->loaders[side], store_progress, load, cancellable, error);
    if (!load->documents[side])
      return NULL;
  }
  return load;
}

static void free_load(gpointer data) {
  Load *load = data;
  for (guint side = 0; side < TS_N_SIDES; side++) {
    g_clear_pointer(&load->loaders[side], ts_loader_unref);
    g_clear_object(&load->documents[side]);
  }
  g_clear_pointer(&load->text_alone, ts_loader_unref);
  g_clear_pointer(&load->open_run, ts_run_unref);
  g_free(load);
}

static void finish_load(gpointer owner, gpointer result, const GError *error) {
  TsOpener *self = owner;
  const Load *load = result;
  if (!load) {
    ts_opener_cancel(self);
    g_signal_emit(self, signals[FAILED], 0, error->message);
    return;
  }
  TsDocument *document = load->documents[TS_SIDE_RUN];
  TsDocument *baseline = load->documents[TS_SIDE_BASELINE];
  if (load->purpose != TS_OPEN_NEW)
    baseline = ts_view_state_get_document(
        self->state, load->purpose == TS_OPEN_AFTER ? TS_SIDE_RUN : TS_SIDE_BASELINE);
  ts_view_state_set_documents(self->state, document, baseline, load->purpose == TS_OPEN_RELOAD);
  ts_opener_cancel(self);
  g_signal_emit(self, signals[OPENED], 0, document);
}

static void start_load(TsOpener *self, Load load) {
  static const TsWorkKind kind = {read_documents, finish_load, free_load, NULL};
  self->load = g_memdup2(&load, sizeof load);
  ts_work_start(&self->loading, &kind, self->load, self);
  if (!self->progress_source)
    self->progress_source = g_timeout_add(PROGRESS_INTERVAL_MS, publish_progress, self);
  publish_progress(self);
  g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_BUSY]);
}

void ts_opener_open(TsOpener *self, TsLoader *loader, TsLoader *baseline, TsOpenPurpose purpose) {
  g_return_if_fail(purpose != TS_OPEN_ADD);
  start_load(self,
             (Load){.loaders = {ts_loader_ref(loader), baseline ? ts_loader_ref(baseline) : NULL},
                    .purpose = purpose});
}

void ts_opener_open_paths(TsOpener *self, const char *const *paths, TsOpenPurpose purpose) {
  g_autoptr(TsLoader) loader = ts_loader_new(FALSE);
  for (; *paths; paths++)
    ts_loader_add_path(loader, *paths);
  ts_opener_open(self, loader, NULL, purpose);
}

static TsLoader *copy_open_sources(TsOpener *self) {
  TsDocument *document = ts_view_state_get_document(self->state, TS_SIDE_RUN);
  return document ? ts_loader_copy_sources(ts_document_get_loader(document)) : ts_loader_new(FALSE);
}

void ts_opener_open_text(TsOpener *self, const char *text, TsOpenPurpose purpose) {
  TsDocument *document = ts_view_state_get_document(self->state, TS_SIDE_RUN);
  g_autofree char *name = g_strdup_printf(_("Paste %u"), ++self->pastes);
  g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
  g_autoptr(TsLoader) alone = ts_loader_new(FALSE);
  ts_loader_add_text(alone, name, bytes);
  if (!document || purpose != TS_OPEN_ADD) {
    ts_opener_open(self, alone, NULL, document ? purpose : TS_OPEN_NEW);
    return;
  }
  TsLoader *joined = copy_open_sources(self);
  ts_loader_add_text(joined, name, bytes);
  start_load(self, (Load){.loaders = {joined},
                          .purpose = purpose,
                          .text_alone = g_steal_pointer(&alone),
                          .open_run = ts_run_ref(ts_document_get_run(document))});
}

void ts_opener_reopen(TsOpener *self, TsOpenPurpose purpose) {
  g_autoptr(TsLoader) loader = copy_open_sources(self);
  ts_opener_open(self, loader, NULL, purpose);
}

void ts_opener_cancel(TsOpener *self) {
  if (!self->load)
    return;
  self->load = NULL;
  ts_work_cancel(&self->loading);
  g_clear_handle_id(&self->progress_source, g_source_remove);
  g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_BUSY]);
}

gboolean ts_opener_is_busy(TsOpener *self) {
  return self->load != NULL;
}
