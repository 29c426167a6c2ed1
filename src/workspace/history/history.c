/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "workspace/history/history.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/natural-order.h"
#include "model/commit.h"
#include "workspace/history/chronology.h"
#include "workspace/history/collation.h"
#include "workspace/source.h"

typedef struct
{
  const TareWorkspace *workspace;
  const TareHistoryQuery *query;
  TareReadContext context;
  TareCheckout *checkout; /* or NULL */
  char *since_commit;     /* or NULL */
  TareHistory *history;
  TareCollation *collation;

  /* While the store is read */
  const TareChronology *chronology;
  GHashTable *routes; /* for each shape */
} Loading;

static gboolean
names_one_machine (const TareHistoryQuery *query)
{
  return query->machine != NULL && !g_str_equal (query->machine, TARE_ALL_MACHINES);
}

/* Counts the moment if it is left out. */
static gboolean
keeps_moment (const Loading *loading, guint index)
{
  const TareTimeline *timeline = loading->history->timeline;
  const TareMachine *machine =
      tare_timeline_get_machine (timeline, tare_timeline_get_moment (timeline, index)->machine);
  gboolean is_kept =
      !names_one_machine (loading->query) || g_strcmp0 (machine->id, loading->query->machine) == 0;

  loading->history->remarks[TARE_HISTORY_OTHER_MACHINES] += !is_kept;
  return is_kept;
}

static void
add_set (const Loading *loading, const TareResultSet *set, gint64 set_id, gint64 written_at)
{
  TareTimeline *timeline = loading->history->timeline;
  g_autofree char *machine = tare_environment_identify_machine (set->environment);
  guint moment = tare_timeline_take_moment (
      timeline, (TareMoment){ .label = g_strdup (set->label != NULL ? set->label : ""),
                              .commit = g_strdup (tare_environment_get (set->environment, TARE_FACT_COMMIT)),
                              .set_id = set_id,
                              .date = set->date != 0 ? set->date : written_at,
                              .machine = tare_timeline_ensure_machine (timeline, machine, set) });

  if (!keeps_moment (loading, moment))
    return;

  g_autoptr (GArray) routes = tare_collation_route (loading->collation, set);
  g_autoptr (GArray) points = g_array_sized_new (FALSE, FALSE, sizeof (TareSeriesPoint), set->series->len);

  for (guint i = 0; i < set->series->len; i++)
    {
      TareSeriesPoint point = tare_series_summarize (tare_result_set_get_series (set, i));

      g_array_append_val (points, point);
    }
  tare_collation_add (loading->collation, routes, points, moment);
}

/* The builds of one file are a point each. */
static gboolean
add_source (const Loading *loading, const char *text, GError **error)
{
  g_autoptr (TareSource) source = tare_source_load (loading->workspace, text, &loading->context, error);
  GStatBuf status;
  gint64 written_at = tare_source_is_path (text) && g_stat (text, &status) == 0 ? status.st_mtime : 0;

  if (source != NULL && written_at != 0)
    g_ptr_array_add (loading->history->paths, g_strdup (text));
  for (guint i = source != NULL ? source->reading->sets->len : 0; i-- > 0;)
    add_set (loading, tare_reading_get_set (source->reading, i), source->stored_id, written_at);
  return source != NULL;
}

/* Hidden entries are left out, as they are of any folder. Each folder in it holds the runs of one point. */
static GPtrArray *
list_entries (const char *folder, GError **error)
{
  g_autoptr (GDir) listing = g_dir_open (folder, 0, error);
  GPtrArray *paths = listing != NULL ? g_ptr_array_new_with_free_func (g_free) : NULL;

  for (const char *name; paths != NULL && (name = g_dir_read_name (listing)) != NULL;)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);

      if (*name != '.' && g_file_test (path, G_FILE_TEST_IS_REGULAR | G_FILE_TEST_IS_DIR))
        g_ptr_array_add (paths, g_steal_pointer (&path));
    }
  if (paths != NULL)
    tare_sort_naturally (paths);
  return paths;
}

static gboolean
add_folder (const Loading *loading, const char *folder, GError **error)
{
  g_autoptr (GPtrArray) paths = list_entries (folder, error);
  guint n_before = loading->history->timeline->moments->len;

  if (paths == NULL)
    return FALSE;
  for (guint i = paths->len; i-- > 0;)
    {
      g_autoptr (GError) problem = NULL;

      if (add_source (loading, paths->pdata[i], &problem))
        continue;
      if (!tare_read_error_is_skippable (problem))
        {
          g_propagate_error (error, g_steal_pointer (&problem));
          return FALSE;
        }
      g_ptr_array_insert (loading->history->skipped, 0, g_strdup (problem->message));
    }
  /* Where nothing holds results, reading the folder as a whole says so. */
  return loading->history->timeline->moments->len > n_before || add_source (loading, folder, error);
}

/* One file is held at a time, the newest first. */
static gboolean
read_files (const Loading *loading, GError **error)
{
  g_autoptr (GPtrArray) texts = g_ptr_array_new ();
  GArray *moments = loading->history->timeline->moments;

  for (const char *const *source = loading->query->sources; *source != NULL; source++)
    g_ptr_array_add (texts, (gpointer) *source);
  tare_sort_naturally (texts);
  for (guint n = texts->len; n-- > 0;)
    {
      const char *text = texts->pdata[n];

      if (!(tare_source_is_folder_of_runs (text) ? add_folder : add_source) (loading, text, error))
        return FALSE;
    }
  for (guint i = 0; i < moments->len / 2; i++)
    {
      TareMoment newer = g_array_index (moments, TareMoment, i);

      g_array_index (moments, TareMoment, i) = g_array_index (moments, TareMoment, moments->len - 1 - i);
      g_array_index (moments, TareMoment, moments->len - 1 - i) = newer;
    }
  tare_collation_count_back (loading->collation);
  loading->history->timeline->is_of_files = TRUE;
  return TRUE;
}

static GStrv
list_branches (const GPtrArray *runs)
{
  GPtrArray *branches = g_ptr_array_new ();
  g_autoptr (GHashTable) listed = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < runs->len; i++)
    {
      char *branch = ((TareStoredRun *) runs->pdata[i])->recording->branch;

      if (branch != NULL && g_hash_table_add (listed, branch))
        g_ptr_array_add (branches, g_strdup (branch));
    }
  tare_sort_naturally (branches);
  g_ptr_array_add (branches, NULL);
  return (GStrv) g_ptr_array_free (branches, FALSE);
}

static char *
find_tip (const Loading *loading)
{
  const char *branch = loading->query->branch;

  if (loading->checkout == NULL || branch == NULL)
    return loading->checkout != NULL ? g_strdup (loading->checkout->commit) : NULL;

  g_autofree char *remote = g_strconcat ("origin/", branch, NULL);
  char *tip = tare_checkout_resolve (loading->checkout, branch);

  return tip != NULL ? tip : tare_checkout_resolve (loading->checkout, remote);
}

static void
visit_run (guint index, const TareResultSet *names, const GArray *points, gpointer data)
{
  Loading *loading = data;
  TareStoredRun *run = loading->chronology->runs->pdata[index];

  if (g_cancellable_is_cancelled (loading->context.cancellable))
    return;
  if (names != NULL)
    g_hash_table_insert (loading->routes, &run->shape, tare_collation_route (loading->collation, names));
  tare_collation_add (loading->collation, g_hash_table_lookup (loading->routes, &run->shape), points,
                      g_array_index (loading->chronology->moments, guint, index));
}

static void
keep_wanted_machine (const Loading *loading, TareChronology *chronology)
{
  guint *moments = (guint *) chronology->moments->data, n_kept = 0;

  for (guint i = 0; i < chronology->runs->len; i++)
    if (keeps_moment (loading, moments[i]))
      {
        chronology->runs->pdata[n_kept] = chronology->runs->pdata[i];
        moments[n_kept++] = moments[i];
      }
  g_ptr_array_set_size (chronology->runs, (int) n_kept);
}

static gboolean
read_store (Loading loading, GError **error)
{
  const char *branch = loading.query->branch;
  TareHistory *history = loading.history;
  g_autoptr (GPtrArray) runs = tare_store_list_runs (loading.workspace->store, error);
  g_autofree char *tip = find_tip (&loading);

  if (runs == NULL)
    return FALSE;
  history->branches = list_branches (runs);
  history->branch = g_strdup (branch != NULL || loading.checkout == NULL ? branch : loading.checkout->branch);
  if (branch != NULL && tip == NULL && !g_strv_contains ((const char *const *) history->branches, branch))
    {
      g_set_error (error, TARE_ERROR, TARE_ERROR_NOT_FOUND,
                   _ ("Neither the repository nor any stored result has a branch “%s”."), branch);
      return FALSE;
    }

  g_auto (TareChronology) chronology =
      tare_chronology_new (history, runs, loading.checkout, tip, loading.since_commit);
  g_autoptr (GHashTable) routes =
      g_hash_table_new_full (g_int64_hash, g_int64_equal, NULL, (GDestroyNotify) g_array_unref);

  keep_wanted_machine (&loading, &chronology);
  loading.chronology = &chronology;
  loading.routes = routes;
  return tare_store_visit_runs (loading.workspace->store, chronology.runs, visit_run, &loading, error);
}

static gboolean
check_machine (const Loading *loading, GError **error)
{
  const TareTimeline *timeline = loading->history->timeline;
  g_autoptr (GString) known = g_string_new (TARE_ALL_MACHINES);

  if (!names_one_machine (loading->query))
    return TRUE;
  for (guint i = 0; i < timeline->machines->len; i++)
    {
      const char *id = tare_timeline_get_machine (timeline, i)->id;

      if (g_strcmp0 (id, loading->query->machine) == 0)
        return TRUE;
      if (id != NULL)
        g_string_append_printf (known, ", %s", id);
    }
  g_set_error (error, TARE_ERROR, TARE_ERROR_NOT_FOUND,
               _ ("This history has no machine “%s”. The choices are: %s."), loading->query->machine,
               known->str);
  return FALSE;
}

static gboolean
is_named (const TareMoment *moment, const char *text)
{
  return text != NULL
         && (g_str_equal (moment->label, text + (*text == '@' && text[1] != '#'))
             || (moment->commit != NULL && strlen (text) >= TARE_LEAST_ID_LENGTH
                 && g_str_has_prefix (moment->commit, text)));
}

/* Returns the index of the first moment from the revision on, or -1. */
static gssize
find_since (const Loading *loading)
{
  const TareTimeline *timeline = loading->history->timeline;
  guint position;
  gboolean is_placed =
      loading->since_commit != NULL
      && g_ptr_array_find_with_equal_func (timeline->commits, loading->since_commit, g_str_equal, &position);

  for (guint i = 0; i < timeline->moments->len; i++)
    {
      const TareMoment *moment = tare_timeline_get_moment (timeline, i);

      if (is_named (moment, loading->query->since) || is_named (moment, loading->since_commit)
          || (is_placed && moment->position > position))
        return i;
    }
  return is_placed ? (gssize) timeline->moments->len : -1;
}

static gboolean
mark_past (const Loading *loading, GError **error)
{
  GArray *moments = loading->history->timeline->moments;
  gssize first = loading->query->since != NULL ? find_since (loading) : 0;

  for (guint i = 0; i < moments->len; i++)
    {
      TareMoment *moment = &g_array_index (moments, TareMoment, i);

      if ((gssize) i < first || (moment->date != 0 && moment->date < loading->query->since_date))
        moment->flags |= TARE_MOMENT_IS_PAST;
    }
  if (first < 0)
    g_set_error (error, TARE_ERROR, TARE_ERROR_NOT_FOUND,
                 _ ("“%s” is no commit or point of this history, and no date such as 2025-03-14."),
                 loading->query->since);
  return first >= 0;
}

TareHistory *
tare_workspace_load_history (const TareWorkspace *workspace, const TareConfig *config,
                             const TareHistoryQuery *query, GCancellable *cancellable, GError **error)
{
  gboolean has_files = query->sources != NULL && query->sources[0] != NULL;
  g_autoptr (TareHistory) history = tare_history_new ();
  g_autoptr (TareCollation) collation = tare_collation_new (history, config->policy);
  g_autoptr (TareCheckout) checkout = tare_checkout_open (workspace->root);
  g_autofree char *since_commit =
      checkout != NULL && query->since != NULL ? tare_checkout_resolve (checkout, query->since) : NULL;
  Loading loading = { workspace, query,    { config->read_options, cancellable }, checkout, since_commit,
                      history,   collation };

  if (!(has_files ? read_files (&loading, error) : read_store (loading, error))
      || g_cancellable_set_error_if_cancelled (cancellable, error) || !check_machine (&loading, error)
      || !mark_past (&loading, error))
    return NULL;
  tare_collation_finish (collation, has_files || query->machine != NULL);
  return g_steal_pointer (&history);
}
