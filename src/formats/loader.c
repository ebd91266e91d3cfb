// SPDX-License-Identifier: BSD-3-Clause

#include "formats/loader.h"

#include "core/error.h"
#include "formats/merge.h"
#include "formats/origin.h"
#include "formats/siblings.h"

#include <glib/gi18n.h>
#include <pthread.h>
#include <string.h>

#define MOST_THREADS 8

typedef struct Member Member;

// A file or text that may belong to the run.
struct Member {
  TsOrigin *origin;
  const Member *anchor; // the named file that brought in this sibling, or NULL
  const TsPart *part;   // NULL after a failure
  GError *error;
  gboolean joined; // it is in the last run that was read
};

struct TsLoader {
  gboolean alone;
  GMutex sources_lock;
  GPtrArray *sources; // TsOrigin, as they were added
  guint n_resolved;   // how many of them are among the members
  GPtrArray *members;
  gboolean showed_hp;
};

typedef struct {
  GCancellable *cancellable;
  TsProgressFunc progress;
  gpointer progress_data;
  pthread_mutex_t lock; // unlike a GMutex, one that ThreadSanitizer can see
  guint64 done, total, reported;
} Reading;

static void member_free(gpointer data) {
  Member *member = data;
  ts_origin_unref(member->origin);
  g_clear_error(&member->error);
  g_free(member);
}

TsLoader *ts_loader_new(gboolean alone) {
  TsLoader *loader = g_atomic_rc_box_new0(TsLoader);
  loader->alone = alone;
  g_mutex_init(&loader->sources_lock);
  loader->sources = g_ptr_array_new_with_free_func((GDestroyNotify)ts_origin_unref);
  loader->members = g_ptr_array_new_with_free_func(member_free);
  return loader;
}

TsLoader *ts_loader_copy_sources(const TsLoader *loader) {
  TsLoader *copy = ts_loader_new(loader->alone);
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new((GMutex *)&loader->sources_lock);
  for (guint i = 0; i < loader->sources->len; i++)
    g_ptr_array_add(copy->sources, ts_origin_copy(loader->sources->pdata[i]));
  return copy;
}

TsLoader *ts_loader_ref(TsLoader *loader) {
  return g_atomic_rc_box_acquire(loader);
}

static void clear_loader(gpointer data) {
  TsLoader *loader = data;
  g_ptr_array_unref(loader->members);
  g_ptr_array_unref(loader->sources);
  g_mutex_clear(&loader->sources_lock);
}

void ts_loader_unref(TsLoader *loader) {
  g_atomic_rc_box_release_full(loader, clear_loader);
}

static void add_source(TsLoader *loader, TsOrigin *origin) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&loader->sources_lock);
  g_ptr_array_add(loader->sources, origin);
}

void ts_loader_add_path(TsLoader *loader, const char *path) {
  add_source(loader, ts_origin_new_for_path(path));
}

void ts_loader_add_text(TsLoader *loader, const char *name, GBytes *text) {
  add_source(loader, ts_origin_new_for_text(name, text));
}

static gboolean has_file(const TsLoader *loader, const char *path) {
  for (guint i = 0; i < loader->members->len; i++) {
    const char *other = ts_origin_path(((Member *)loader->members->pdata[i])->origin);
    if (other && ts_is_same_file(path, other))
      return TRUE;
  }
  return FALSE;
}

static void add_member(TsLoader *loader, TsOrigin *origin, const Member *anchor) {
  Member member = {.origin = origin, .anchor = anchor};
  g_ptr_array_add(loader->members, g_memdup2(&member, sizeof member));
}

static gboolean add_named(TsLoader *loader, GError **error) {
  for (; loader->n_resolved < loader->sources->len; loader->n_resolved++) {
    TsOrigin *source = loader->sources->pdata[loader->n_resolved];
    const char *path = ts_origin_path(source);
    if (!path) {
      add_member(loader, ts_origin_copy(source), NULL);
      continue;
    }
    g_autofree char *file = g_file_test(path, G_FILE_TEST_IS_DIR)
                                ? ts_siblings_find_in_folder(path, error)
                                : g_strdup(path);
    if (!file)
      return FALSE;
    if (!has_file(loader, file))
      add_member(loader, ts_origin_new_for_path(file), NULL);
  }
  return TRUE;
}

static void add_siblings(TsLoader *loader) {
  for (guint i = 0; !loader->alone && i < loader->members->len; i++) {
    const Member *member = loader->members->pdata[i];
    const char *path = ts_origin_path(member->origin);
    g_autoptr(GPtrArray) siblings = path && !member->anchor ? ts_siblings_of(path) : NULL;
    for (guint k = 0; siblings && k < siblings->len; k++)
      if (!has_file(loader, siblings->pdata[k]))
        add_member(loader, ts_origin_new_for_path(siblings->pdata[k]), member);
  }
}

typedef struct {
  Member *member;
  Reading *reading;
  GThread *thread;
} Job;

static void count_bytes(gsize count, gpointer data) {
  Reading *reading = data;
  pthread_mutex_lock(&reading->lock);
  reading->done += count;
  if (reading->total > 0 && reading->done - reading->reported >= reading->total / 200) {
    reading->reported = reading->done;
    reading->progress(MIN(1, (double)reading->done / (double)reading->total),
                      reading->progress_data);
  }
  pthread_mutex_unlock(&reading->lock);
}

static gpointer update_member(gpointer data) {
  Member *member = ((Job *)data)->member;
  Reading *reading = ((Job *)data)->reading;
  g_clear_error(&member->error);
  member->part = ts_origin_update(member->origin, reading->cancellable,
                                  reading->progress ? count_bytes : NULL, reading, &member->error);
  return NULL;
}

static void update_together(Member **members, guint count, Reading *reading) {
  Job jobs[MOST_THREADS];
  for (guint i = 1; i < count; i++) {
    jobs[i] = (Job){.member = members[i], .reading = reading};
    jobs[i].thread = g_thread_new("sibling", update_member, &jobs[i]);
  }
  update_member(&(Job){.member = members[0], .reading = reading});
  for (guint i = 1; i < count; i++)
    g_thread_join(jobs[i].thread);
}

static void update_members(const GPtrArray *members, Reading *reading) {
  pthread_mutex_init(&reading->lock, NULL);
  for (guint i = 0; i < members->len; i++)
    reading->total += ts_origin_pending_bytes(((Member *)members->pdata[i])->origin);
  for (guint i = 0; i < members->len; i += MOST_THREADS)
    update_together((Member **)members->pdata + i, MIN(members->len - i, MOST_THREADS), reading);
  pthread_mutex_destroy(&reading->lock);
}

// A named file must be readable, except that a killed run's empty files can be named with the rest.
static gboolean check_named(const GPtrArray *members, GError **error) {
  const GError *cause = NULL;
  gboolean any_read = FALSE;
  for (guint i = 0; i < members->len; i++) {
    const Member *member = members->pdata[i];
    if (member->anchor)
      continue;
    if (member->error && !g_error_matches(member->error, TS_ERROR, TS_ERROR_EMPTY)) {
      g_propagate_error(error, g_error_copy(member->error));
      return FALSE;
    }
    cause = cause ? cause : member->error;
    any_read |= !member->error;
  }
  if (!any_read)
    g_propagate_error(error, g_error_copy(cause));
  return any_read;
}

static void warn_stale(TsRun *run, TsConflict conflict, const char *name, const char *other) {
  if (conflict == TS_CONFLICT_DATE)
    ts_run_warn(run, _("%s is left out: its date shows that it is from another run than %s."), name,
                other);
  else if (conflict == TS_CONFLICT_COMMAND)
    ts_run_warn(run,
                _("%s is left out: its command line shows that it is from another run than %s."),
                name, other);
  else
    ts_run_warn(run, _("%s is left out: its figures show that it is from another run than %s."),
                name, other);
}

// A sibling must agree with the file that brought it in, and with the siblings before it.
static gboolean check_sibling(const GPtrArray *members, guint index, TsRun *run) {
  const Member *member = members->pdata[index];
  for (guint i = 0; member->anchor && i < index; i++) {
    const Member *other = members->pdata[i];
    if (!other->joined || (other != member->anchor && other->anchor != member->anchor))
      continue;
    TsConflict conflict = ts_parts_conflict(other->part, member->part);
    if (conflict != TS_CONFLICT_NONE) {
      warn_stale(run, conflict, member->part->name, other->part->name);
      return FALSE;
    }
  }
  return TRUE;
}

// The files of a run nearly always share a folder, and a warning is easier to read without it.
static void drop_shared_folder(const GPtrArray *members, TsRun *run) {
  g_autofree char *folder = NULL;
  for (guint i = 0; i < members->len; i++) {
    const char *path = ts_origin_path(((Member *)members->pdata[i])->origin);
    g_autofree char *own = path ? g_path_get_dirname(path) : NULL;
    if (own && folder && !g_str_equal(own, folder))
      return;
    if (!folder)
      folder = g_steal_pointer(&own);
  }
  for (guint i = 0; i < members->len; i++) {
    const char *path = ts_origin_path(((Member *)members->pdata[i])->origin);
    g_autofree char *name = path ? g_filename_display_name(path) : NULL;
    for (guint k = 0; name && strchr(name, '/') && k < run->warnings->len; k++) {
      g_autofree char *warning = run->warnings->pdata[k];
      g_auto(GStrv) pieces = g_strsplit(warning, name, -1);
      run->warnings->pdata[k] = g_strjoinv(strrchr(name, '/') + 1, pieces);
    }
  }
}

static TsRun *merge_members(TsLoader *loader) {
  TsRun *run = ts_run_new();
  g_autoptr(GArray) parts = g_array_new(FALSE, FALSE, sizeof(TsPart));
  for (guint i = 0; i < loader->members->len; i++) {
    Member *member = loader->members->pdata[i];
    member->joined = member->part && check_sibling(loader->members, i, run);
    if (member->joined)
      g_array_append_vals(parts, member->part, 1);
  }
  ts_merge_parts(run, (TsPart *)(gpointer)parts->data, parts->len, loader->showed_hp);
  for (guint i = 0; i < loader->members->len; i++) {
    const Member *member = loader->members->pdata[i];
    if (member->error)
      ts_run_warn(run, "%s", member->error->message);
  }
  drop_shared_folder(loader->members, run);
  loader->showed_hp = run->heap && run->heap->n_censuses > 0 && run->heap->times[TS_CLOCK_MUTATOR];
  return run;
}

// Only what the run was made of can be replaced. A stale sibling that is overwritten may now fit.
static const Member *find_replaced(const TsLoader *loader) {
  for (guint i = 0; i < loader->members->len; i++) {
    const Member *member = loader->members->pdata[i];
    if (member->joined && ts_origin_poll(member->origin) == TS_FILES_REPLACED)
      return member;
  }
  return NULL;
}

TsRun *ts_loader_read(TsLoader *loader, TsProgressFunc progress, gpointer progress_data,
                      GCancellable *cancellable, GError **error) {
  g_return_val_if_fail(loader->sources->len > 0, NULL);
  const Member *replaced = find_replaced(loader);
  if (replaced) {
    g_autofree char *name = g_filename_display_name(ts_origin_path(replaced->origin));
    ts_set_replaced_error(error, name);
    return NULL;
  }
  if (!add_named(loader, error))
    return NULL;
  add_siblings(loader);
  Reading reading = {
      .cancellable = cancellable, .progress = progress, .progress_data = progress_data};
  update_members(loader->members, &reading);
  if (g_cancellable_set_error_if_cancelled(cancellable, error) ||
      !check_named(loader->members, error))
    return NULL;
  return merge_members(loader);
}

TsFilesChange ts_loader_poll(TsLoader *loader) {
  if (find_replaced(loader))
    return TS_FILES_REPLACED;
  add_siblings(loader);
  for (guint i = 0; i < loader->members->len; i++)
    if (ts_origin_poll(((Member *)loader->members->pdata[i])->origin) != TS_FILES_UNCHANGED)
      return TS_FILES_GREW;
  return TS_FILES_UNCHANGED;
}
