// SPDX-License-Identifier: BSD-3-Clause

#include "model/document.h"

#include "model/work.h"

#define POLL_INTERVAL_MS 500

struct _TsDocument {
  GObject parent_instance;
  TsLoader *loader;
  TsDiagnosis *diagnosis;
  TsNotes *notes;
  GError *notes_problem;
  gboolean following;
  guint poll_source;
  GCancellable *polling;
};

typedef struct {
  TsFilesChange change;
  TsDiagnosis *diagnosis;
} Poll;

enum {
  GREW,
  REPLACED,
  N_SIGNALS
};
static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE(TsDocument, ts_document, G_TYPE_OBJECT)

static void ts_document_finalize(GObject *object) {
  TsDocument *self = TS_DOCUMENT(object);
  g_clear_handle_id(&self->poll_source, g_source_remove);
  ts_work_cancel(&self->polling);
  ts_loader_unref(self->loader);
  ts_diagnosis_unref(self->diagnosis);
  g_object_unref(self->notes);
  g_clear_error(&self->notes_problem);
  G_OBJECT_CLASS(ts_document_parent_class)->finalize(object);
}

static void ts_document_class_init(TsDocumentClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = ts_document_finalize;
  signals[GREW] = g_signal_new("grew", TS_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 0);
  signals[REPLACED] = g_signal_new("replaced", TS_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 0);
}

static void ts_document_init(G_GNUC_UNUSED TsDocument *self) {}

static TsDiagnosis *read_diagnosis(TsLoader *loader, TsProgressFunc progress,
                                   gpointer progress_data, GCancellable *cancellable,
                                   GError **error) {
  g_autoptr(TsRun) run = ts_loader_read(loader, progress, progress_data, cancellable, error);
  if (!run)
    return NULL;
  g_autoptr(TsProfile) profile = ts_profile_new(run);
  return ts_diagnosis_new(profile);
}

TsDocument *ts_document_read(TsLoader *loader, TsProgressFunc progress, gpointer progress_data,
                             GCancellable *cancellable, GError **error) {
  TsDiagnosis *diagnosis = read_diagnosis(loader, progress, progress_data, cancellable, error);
  if (!diagnosis)
    return NULL;
  TsDocument *self = g_object_new(TS_TYPE_DOCUMENT, NULL);
  self->loader = ts_loader_ref(loader);
  self->diagnosis = diagnosis;
  self->notes = ts_notes_new(ts_document_get_run(self), &self->notes_problem);
  return self;
}

TsLoader *ts_document_get_loader(TsDocument *self) {
  return self->loader;
}

TsDiagnosis *ts_document_get_diagnosis(TsDocument *self) {
  return self->diagnosis;
}

TsRun *ts_document_get_run(TsDocument *self) {
  return self->diagnosis->profile->run;
}

TsNotes *ts_document_get_notes(TsDocument *self) {
  return self->notes;
}

const char *ts_document_get_notes_problem(TsDocument *self) {
  return self->notes_problem ? self->notes_problem->message : NULL;
}

static gpointer poll_files(gpointer loader, GCancellable *cancellable,
                           G_GNUC_UNUSED GError **error) {
  Poll *poll = g_new0(Poll, 1);
  poll->change = ts_loader_poll(loader);
  // A file caught in the middle of a write can fail to read. The next poll sees it whole.
  if (poll->change == TS_FILES_GREW)
    poll->diagnosis = read_diagnosis(loader, NULL, NULL, cancellable, NULL);
  return poll;
}

static void free_poll(gpointer data) {
  Poll *poll = data;
  g_clear_pointer(&poll->diagnosis, ts_diagnosis_unref);
  g_free(poll);
}

static void finish_poll(gpointer owner, gpointer result, G_GNUC_UNUSED const GError *error) {
  TsDocument *self = owner;
  Poll *poll = result;
  gboolean replaced = poll->change == TS_FILES_REPLACED;
  gboolean grew = poll->diagnosis != NULL;
  if (grew) {
    ts_diagnosis_unref(self->diagnosis);
    self->diagnosis = g_steal_pointer(&poll->diagnosis);
    ts_notes_set_run(self->notes, ts_document_get_run(self));
  }
  free_poll(poll);
  ts_document_set_following(self, self->following && !replaced);
  if (grew || replaced)
    g_signal_emit(self, signals[grew ? GREW : REPLACED], 0);
}

static void start_poll(gpointer data) {
  static const TsWorkKind kind = {poll_files, finish_poll, (GDestroyNotify)ts_loader_unref,
                                  free_poll};
  TsDocument *self = data;
  self->poll_source = 0;
  ts_work_start(&self->polling, &kind, ts_loader_ref(self->loader), self);
}

void ts_document_set_following(TsDocument *self, gboolean following) {
  self->following = following;
  g_clear_handle_id(&self->poll_source, g_source_remove);
  // A poll under way is left to finish, as the loader serves one thread at a time.
  if (following && !self->polling)
    self->poll_source = g_timeout_add_once(POLL_INTERVAL_MS, start_poll, self);
}
