/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/reading-private.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/parallel.h"
#include "formats/folder-restated.h"
#include "model/merge.h"

#define MAX_NAMES_IN_CAVEAT 5

/* Files are read side by side, a few at a time so that memory stays bounded, and merged in order. */
#define FILES_AT_ONCE 8
#define FILES_PER_THREAD 2

typedef struct
{
  const char *path;
  const TareReadContext *context;
  TareReading *reading;
  GError *error;
} Job;

/* What is known of the runs that several files state. All tables go by path. */
typedef struct
{
  TareRunIndex *index;   /* NULL once all restatements are known */
  GHashTable *enriched;  /* a run's first file, to its TareReading with what the later ones add */
  GHashTable *redundant; /* the later files */
  GPtrArray *skipped;    /* the same, as TareSkippedFile */
} Restatements;

static void
clear_restatements (Restatements *restatements)
{
  g_clear_pointer (&restatements->index, tare_run_index_free);
  g_hash_table_unref (restatements->enriched);
  g_hash_table_unref (restatements->redundant);
  g_clear_pointer (&restatements->skipped, g_ptr_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Restatements, clear_restatements)

/* Gathers the files of a folder, build by build. */
typedef struct
{
  Restatements *restatements;
  TareReading *reading;
  GPtrArray *merges;   /* TareMerge, in the order met */
  GHashTable *builds;  /* build name to TareMerge */
  GHashTable *batches; /* batch id to digest */
  GHashTable *events;  /* event id to digest */
} Gathering;

/* Takes @reading. */
static Gathering
begin_gathering (Restatements *restatements, TareReading *reading)
{
  return (Gathering){
    .restatements = restatements,
    .reading = reading,
    .merges = g_ptr_array_new_with_free_func ((GDestroyNotify) tare_merge_free),
    .builds = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    .batches = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free),
    .events = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free),
  };
}

static void
clear_gathering (Gathering *gathering)
{
  g_clear_pointer (&gathering->reading, tare_reading_free);
  g_ptr_array_unref (gathering->merges);
  g_hash_table_unref (gathering->builds);
  g_hash_table_unref (gathering->batches);
  g_hash_table_unref (gathering->events);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Gathering, clear_gathering)

static const TareFormat *
find_folder_format (const TareInput *input)
{
  const TareFormat *forced = tare_formats_find (input->options->format);

  if (forced != NULL)
    return forced->syntax == TARE_SYNTAX_FOLDER ? forced : NULL;
  for (const TareFormat *const *format = tare_formats_list (); *format != NULL; format++)
    if ((*format)->syntax == TARE_SYNTAX_FOLDER && (*format)->recognise (input))
      return *format;
  return NULL;
}

gboolean
tare_folder_is_one_result (const char *path)
{
  g_auto (TareInput) input =
      tare_input_begin (path, &(TareReadContext){ .options = &(TareReadOptions){ 0 } });

  return g_file_test (path, G_FILE_TEST_IS_DIR) && find_folder_format (&input) != NULL;
}

/* Remembers @value under @key, and returns FALSE if another value was there. */
static gboolean
agrees (GHashTable *known, const char *key, const char *value)
{
  const char *earlier = g_hash_table_lookup (known, key);

  if (earlier == NULL)
    g_hash_table_insert (known, g_strdup (key), g_strdup (value));
  return earlier == NULL || g_strcmp0 (earlier, value) == 0;
}

/* A merge sees only the events of its own build. */
static gboolean
check_events (Gathering *gathering, const TareResultSet *set, const char *path, GError **error)
{
  for (guint i = 0; i < set->series->len; i++)
    {
      const TareSeries *series = tare_result_set_get_series (set, i);

      for (guint j = 0; j < series->runs->len; j++)
        {
          const TareRun *run = tare_series_get_run (series, j);

          if (run->event_id != NULL && !agrees (gathering->events, run->event_id, run->event_digest))
            return tare_fail_at (
                error, TARE_ERROR_CONFLICT, path, 0,
                _ ("The event “%s” was delivered before with other content. Give each run its own event_id."),
                run->event_id);
        }
    }
  return TRUE;
}

/* Returns whether the job's file restates the run of the earlier file @first, which then gains from it. */
static gboolean
restates_file (Restatements *restatements, Job *job, const char *first)
{
  g_autofree char *key = NULL;
  g_autoptr (TareReading) kept = NULL;
  gboolean is_enriched =
      g_hash_table_steal_extended (restatements->enriched, first, (gpointer *) &key, (gpointer *) &kept);

  if (kept == NULL)
    kept = tare_read_file (first, job->context, NULL);

  gboolean is_same = kept != NULL && tare_reading_absorb (&kept, &job->reading, &is_enriched);

  if (is_enriched)
    g_hash_table_insert (restatements->enriched, g_strdup (first), g_steal_pointer (&kept));
  return is_same;
}

static gboolean
is_redundant (Restatements *restatements, Job *job)
{
  if (restatements->index == NULL)
    return g_hash_table_contains (restatements->redundant, job->path);

  g_autoptr (GPtrArray) suspects = tare_run_index_find (restatements->index, job->reading, job->path);

  for (guint i = 0; i < suspects->len; i++)
    if (restates_file (restatements, job, g_ptr_array_index (suspects, i)))
      {
        g_hash_table_add (restatements->redundant, g_strdup (job->path));
        tare_skip_file (restatements->skipped, job->path,
                        _ ("It holds the same run as another file of the folder."));
        return TRUE;
      }
  tare_run_index_add (restatements->index, job->reading, job->path);
  return FALSE;
}

/* The merge leaves out the runs that it has. For a delivery that is a retry, but here it deserves a word. */
static void
note_aggregate (Gathering *gathering, TareResultSet *set, const char *path)
{
  const TareSeries *series = tare_result_set_get_series (set, 0);
  g_autofree char *name = g_filename_display_basename (path);

  for (guint i = 0; i < series->runs->len; i++)
    {
      const char *id = tare_series_get_run (series, i)->event_id;

      if (id != NULL && g_hash_table_contains (gathering->events, id))
        tare_result_set_add_caveat (
            set, N_ ("Runs of “%s” that another file of the folder holds too are counted once."), name);
    }
}

static gboolean
add_set (Gathering *gathering, TareResultSet *set, const char *path, GError **error)
{
  const char *build = set->build != NULL ? set->build : "";
  TareMerge *merge = g_hash_table_lookup (gathering->builds, build);
  g_autoptr (GError) conflict = NULL;

  if (merge == NULL)
    {
      merge = tare_merge_new ();
      g_ptr_array_add (gathering->merges, merge);
      g_hash_table_insert (gathering->builds, g_strdup (build), merge);
    }
  if (g_str_equal (set->format, "capframex"))
    note_aggregate (gathering, set, path);
  return check_events (gathering, set, path, error)
         && (tare_merge_add (merge, set, &conflict)
             || tare_fail_at (error, conflict->code, path, 0, "%s", conflict->message));
}

static gboolean
add_reading (Gathering *gathering, const TareReading *reading, const char *path, GError **error)
{
  if (reading->batch_id != NULL)
    {
      if (g_strcmp0 (g_hash_table_lookup (gathering->batches, reading->batch_id), reading->batch_digest) == 0)
        return TRUE;
      if (!agrees (gathering->batches, reading->batch_id, reading->batch_digest))
        return tare_fail_at (
            error, TARE_ERROR_CONFLICT, path, 0,
            _ ("The batch “%s” was delivered before with other content. Give each batch its own batch_id."),
            reading->batch_id);
    }
  for (guint i = 0; i < reading->sets->len; i++)
    if (!add_set (gathering, tare_reading_get_set (reading, i), path, error))
      return FALSE;
  return TRUE;
}

/* Any file that holds a number, such as an exit status or a process id, reads as a list of one. */
static gboolean
is_lone_number (const TareReading *reading)
{
  const TareResultSet *set = tare_reading_get_set (reading, 0);
  const TareSeries *series = tare_result_set_get_series (set, 0);

  return reading->sets->len == 1 && g_str_equal (set->format, "table")
         && tare_result_set_get_incidental_name (set) != NULL && tare_series_count_samples (series) == 1
         && *series->unit == '\0';
}

static void
read_job (guint index, gpointer data)
{
  Job *job = (Job *) data + index;

  job->reading = tare_read_file (job->path, job->context, &job->error);
}

static void
clear_job (gpointer data)
{
  Job *job = data;

  g_clear_pointer (&job->reading, tare_reading_free);
  g_clear_error (&job->error);
}

/* Keeps the reading of a lone number, since it depends on the other files whether that is a result. */
static gboolean
take_job (Gathering *gathering, Job *job, GError **error)
{
  if (job->reading == NULL && !tare_read_error_is_skippable (job->error))
    {
      g_propagate_error (error, g_steal_pointer (&job->error));
      return FALSE;
    }
  if (job->reading == NULL)
    tare_skip_file_with_error (gathering->reading->skipped, job->path, job->error);
  else if (!is_lone_number (job->reading))
    {
      gboolean is_new = !is_redundant (gathering->restatements, job);
      g_autoptr (TareReading) reading = g_steal_pointer (&job->reading);
      const TareReading *enriched = g_hash_table_lookup (gathering->restatements->enriched, job->path);

      return !is_new || add_reading (gathering, enriched != NULL ? enriched : reading, job->path, error);
    }
  return TRUE;
}

static TareReadContext
without_progress (TareReadContext context)
{
  context.progress = NULL;
  return context;
}

static gboolean
read_files (Gathering *gathering, const GPtrArray *paths, const TareReadContext *context, GError **error)
{
  const TareReadContext quiet = without_progress (*context);
  g_autoptr (GArray) job_array = g_array_new (FALSE, FALSE, sizeof (Job));

  g_array_set_clear_func (job_array, clear_job);
  for (guint i = 0; i < paths->len; i++)
    g_array_append_vals (job_array, &(Job){ .path = g_ptr_array_index (paths, i), .context = &quiet }, 1);

  Job *jobs = (Job *) job_array->data;

  for (guint i = 0; i < paths->len; i++)
    {
      if (i % FILES_AT_ONCE == 0)
        tare_parallel_for (MIN (paths->len - i, FILES_AT_ONCE), FILES_PER_THREAD, read_job, &jobs[i]);
      if (!take_job (gathering, &jobs[i], error))
        return FALSE;
      if (context->progress != NULL)
        context->progress ((i + 1.0) / paths->len, context->user_data);
    }

  gboolean has_results = gathering->merges->len > 0;

  for (guint i = 0; i < paths->len; i++)
    if (jobs[i].reading != NULL && has_results)
      tare_skip_file (gathering->reading->skipped, jobs[i].path,
                      _ ("It holds a single number, unlike the results beside it."));
    else if (jobs[i].reading != NULL && !add_reading (gathering, jobs[i].reading, jobs[i].path, error))
      return FALSE;
  return TRUE;
}

static char *
list_names (const GPtrArray *skipped)
{
  GString *names = g_string_new (NULL);

  for (guint i = 0; i < MIN (skipped->len, MAX_NAMES_IN_CAVEAT); i++)
    {
      const TareSkippedFile *file = g_ptr_array_index (skipped, i);
      g_autofree char *name = g_filename_display_basename (file->path);

      g_string_append_printf (names, "%s%s", i > 0 ? ", " : "", name);
    }
  if (skipped->len > MAX_NAMES_IN_CAVEAT)
    g_string_append_printf (names, " (+%u)", skipped->len - MAX_NAMES_IN_CAVEAT);
  return g_string_free (names, FALSE);
}

/* Beside each TEST-Class.xml, Surefire leaves Class.txt and Class-output.txt. */
static gboolean
is_surefire_companion (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *name = g_path_get_basename (path);
  const char *ending = g_str_has_suffix (name, "-output.txt") ? "-output.txt" : ".txt";

  if (!g_str_has_suffix (name, ending))
    return FALSE;

  g_autofree char *report =
      g_strdup_printf ("%s/TEST-%.*s.xml", folder, (int) (strlen (name) - strlen (ending)), name);

  return g_file_test (report, G_FILE_TEST_EXISTS);
}

static TareReading *
finish_gathering (Gathering *gathering, const char *path, GError **error)
{
  TareReading *reading = gathering->reading;
  g_autofree char *names = list_names (reading->skipped);
  g_autofree char *restating_names = list_names (gathering->restatements->skipped);

  if (gathering->merges->len == 0)
    {
      if (reading->skipped->len == 0)
        tare_fail_at (error, TARE_ERROR_NO_RESULTS, path, 0,
                      _ ("The folder is empty. Check that the benchmarks ran to their end."));
      else
        tare_fail_at (error, TARE_ERROR_NO_RESULTS, path, 0,
                      _ ("The folder holds no result files, only %s. %s"), names,
                      ((TareSkippedFile *) g_ptr_array_index (reading->skipped, 0))->reason);
      return NULL;
    }

  for (guint i = 0; i < gathering->merges->len; i++)
    {
      TareResultSet *set = tare_merge_finish (g_ptr_array_index (gathering->merges, i));

      g_clear_pointer (&set->label, g_free);
      g_clear_pointer (&set->origin, g_free);
      if (reading->skipped->len > 0)
        tare_result_set_add_caveat (set, N_ ("Skipped in the folder, as adding no results: %s."), names);
      if (gathering->restatements->skipped->len > 0)
        tare_result_set_add_caveat (
            set, N_ ("Not counted again, as holding the same run as another file of the folder: %s."),
            restating_names);
      g_ptr_array_add (reading->sets, set);
    }

  /* The note counts these, and a line for each class would bury the report. */
  for (guint i = reading->skipped->len; i-- > 0;)
    if (is_surefire_companion (((TareSkippedFile *) reading->skipped->pdata[i])->path))
      g_ptr_array_remove_index (reading->skipped, i);
  g_ptr_array_extend_and_steal (reading->skipped, g_steal_pointer (&gathering->restatements->skipped));
  tare_reading_name_sets (reading, path);
  return g_steal_pointer (&gathering->reading);
}

TareReading *
tare_read_folder (const char *path, const TareReadContext *context, GError **error)
{
  g_auto (TareInput) input = tare_input_begin (path, context);
  const TareFormat *format = find_folder_format (&input);

  if (format != NULL)
    return format->read (&input, error) ? tare_input_finish (&input, format, error) : NULL;

  g_auto (Restatements) restatements = {
    .index = tare_run_index_new (),
    .enriched = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) tare_reading_free),
    .redundant = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    .skipped = tare_skipped_files_new (),
  };
  g_auto (Gathering) gathering = begin_gathering (&restatements, tare_reading_new ());
  g_autoptr (GPtrArray) paths = tare_folder_list_files (path, gathering.reading->skipped, error);
  guint n_unlisted = gathering.reading->skipped->len;

  if (paths == NULL || !read_files (&gathering, paths, context, error))
    return NULL;

  /* Files are merged as they come, so a run that a later file told more about takes a second pass. */
  if (g_hash_table_size (restatements.enriched) > 0)
    {
      g_autoptr (TareReading) reading = g_steal_pointer (&gathering.reading);
      const TareReadContext quiet = without_progress (*context);

      g_clear_pointer (&restatements.index, tare_run_index_free);
      g_ptr_array_set_size (reading->skipped, (int) n_unlisted);
      clear_gathering (&gathering);
      gathering = begin_gathering (&restatements, g_steal_pointer (&reading));
      if (!read_files (&gathering, paths, &quiet, error))
        return NULL;
    }
  return finish_gathering (&gathering, path, error);
}
