// SPDX-License-Identifier: BSD-3-Clause

#include "model/work.h"

typedef struct {
  const TsWorkKind *kind;
  GCancellable **slot;
  gpointer input, owner, result;
  GError *error;
} Work;

static guint pending;

static void run_work(GTask *task, G_GNUC_UNUSED gpointer source, gpointer data,
                     GCancellable *cancellable) {
  Work *work = data;
  work->result = work->kind->run(work->input, cancellable, &work->error);
  g_task_return_boolean(task, TRUE);
}

static void finish_work(G_GNUC_UNUSED GObject *source, GAsyncResult *task, gpointer data) {
  g_autofree Work *work = data;
  pending--;
  if (g_task_propagate_boolean(G_TASK(task), NULL)) {
    g_clear_object(work->slot);
    work->kind->done(work->owner, work->result, work->error);
  } else if (work->result && work->kind->free_result) {
    work->kind->free_result(work->result);
  }
  work->kind->free_input(work->input);
  g_clear_error(&work->error);
}

void ts_work_start(GCancellable **slot, const TsWorkKind *kind, gpointer input, gpointer owner) {
  ts_work_cancel(slot);
  *slot = g_cancellable_new();
  Work *work = g_memdup2(&(Work){kind, slot, input, owner, NULL, NULL}, sizeof(Work));
  g_autoptr(GTask) task = g_task_new(NULL, *slot, finish_work, work);
  g_task_set_task_data(task, work, NULL);
  pending++;
  g_task_run_in_thread(task, run_work);
}

void ts_work_cancel(GCancellable **slot) {
  g_cancellable_cancel(*slot);
  g_clear_object(slot);
}

gboolean ts_work_is_pending(void) {
  return pending > 0;
}
