/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "model/merge.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/error.h"
#include "model/naming.h"
#include "model/recording.h"

struct TareMerge
{
  TareResultSet *result;
  guint n_sets;
  GHashTable *digests;       /* event id to digest; the runs of the result own both */
  GHashTable *series_events; /* TareSeries to the set of event ids that it holds */
  gboolean lacks_recordings;

  /* Of the set being added. */
  gboolean moves_runs;
  gint64 experiment;
};

TareMerge *
tare_merge_new (void)
{
  TareMerge *merge = g_new0 (TareMerge, 1);

  merge->digests = g_hash_table_new (g_str_hash, g_str_equal);
  merge->series_events = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_hash_table_unref);
  return merge;
}

void
tare_merge_free (TareMerge *merge)
{
  g_hash_table_unref (merge->digests);
  g_hash_table_unref (merge->series_events);
  g_clear_pointer (&merge->result, tare_result_set_unref);
  g_free (merge);
}

static void
merge_description (TareResultSet *result, const TareResultSet *set)
{
  for (guint i = 0; i < set->environment->facts->len; i++)
    {
      const TareFact *fact = &g_array_index (set->environment->facts, TareFact, i);
      const char *known = tare_environment_get (result->environment, fact->key);

      if (known != NULL && tare_fact_affects_results (fact->key) && !g_str_equal (known, fact->value))
        tare_result_set_add_caveat (result, N_ ("The runs come from environments that differ in “%s”."),
                                    fact->key);
    }
  tare_environment_complete (result->environment, set->environment);

  tare_result_set_add_caveats (result, set);
  result->date = MAX (result->date, set->date);
  if (result->samples_flag == NULL)
    result->samples_flag = g_strdup (set->samples_flag);
}

static GHashTable *
get_series_events (TareMerge *merge, TareSeries *series)
{
  GHashTable *events = g_hash_table_lookup (merge->series_events, series);

  if (events == NULL)
    {
      events = g_hash_table_new (g_str_hash, g_str_equal);
      g_hash_table_insert (merge->series_events, series, events);
    }
  return events;
}

/* Every calibrated record numbers its pairs and batches from the start, so later ones need a prefix that the
 * target does not hold yet. The target may be a merge itself, whose last run has its highest prefix. */
static char *
choose_prefix (const TareMerge *merge, const TareSeries *target, const TareSeries *series)
{
  if (series->calibration == NULL || (merge->experiment == 0 && target->runs->len == 0))
    return NULL;
  if (merge->experiment != 0)
    return g_strdup_printf ("e%" G_GINT64_FORMAT ".", merge->experiment);

  const char *last = tare_series_get_run (target, target->runs->len - 1)->pair;
  char *end = NULL;
  guint64 highest = last != NULL ? g_ascii_strtoull (last, &end, 10) : 0;

  return g_strdup_printf ("%" G_GUINT64_FORMAT ".",
                          end != NULL && *end == '.' ? MAX (highest + 1, merge->n_sets) : merge->n_sets);
}

static void
qualify_name (char **name, const char *prefix)
{
  g_autofree char *plain = *name;

  *name = plain != NULL ? g_strconcat (prefix, plain, NULL) : NULL;
}

static gboolean
merge_runs (TareMerge *merge, TareSeries *target, const TareSeries *series, double factor, GError **error)
{
  g_autofree char *prefix = choose_prefix (merge, target, series);

  for (guint i = 0; i < series->runs->len; i++)
    {
      const TareRun *run = tare_series_get_run (series, i);
      const char *digest = run->event_id != NULL ? g_hash_table_lookup (merge->digests, run->event_id) : NULL;

      if (digest != NULL && g_strcmp0 (digest, run->event_digest) != 0)
        {
          g_set_error (
              error, TARE_ERROR, TARE_ERROR_CONFLICT,
              _ ("The event “%s” was delivered before with other content. Give each run its own event_id."),
              run->event_id);
          return FALSE;
        }
      if (run->event_id != NULL && g_hash_table_contains (get_series_events (merge, target), run->event_id))
        continue;

      TareRun *copy = merge->moves_runs && factor == 1 ? g_steal_pointer (&series->runs->pdata[i])
                                                       : tare_run_copy (run, factor);

      g_ptr_array_add (target->runs, copy);
      if (prefix != NULL)
        {
          qualify_name (&copy->pair, prefix);
          qualify_name (&copy->batch, prefix);
        }
      if (copy->event_id != NULL)
        {
          g_hash_table_insert (merge->digests, copy->event_id, copy->event_digest);
          g_hash_table_add (get_series_events (merge, target), copy->event_id);
        }
    }
  return TRUE;
}

/* Logged figures describe one record, not several. Of the repeat counts the least is kept, which can only
 * understate how long a slot took. Both sides must keep the same seed, in whatever order they get their
 * experiments. */
static void
merge_calibration (const TareMerge *merge, TareSeries *target, const TareSeries *series)
{
  if (target->calibration == NULL || series->calibration == NULL)
    {
      g_clear_pointer (&target->calibration, g_free);
      return;
    }

  TareCalibration first = *target->calibration;
  TareCalibration *merged = tare_series_add_calibration (target);

  merged->is_logged = first.is_logged && series->calibration->is_logged;
  merged->has_diagnostics = first.has_diagnostics || series->calibration->has_diagnostics;
  merged->seed = merge->experiment != 0 ? MIN (first.seed, series->calibration->seed) : first.seed;
  merged->iterations = MIN (first.iterations, series->calibration->iterations);
}

static gboolean
check_same_kind (const TareSeries *target, const TareSeries *series, double *factor, GError **error)
{
  if (!tare_unit_find_factor (series->unit, target->unit, factor))
    g_set_error (error, TARE_ERROR, TARE_ERROR_CONFLICT,
                 _ ("“%s” is in “%s” in one run and in “%s” in another. Keep such results apart."),
                 series->name, target->unit, series->unit);
  else if (series->better != target->better)
    g_set_error (error, TARE_ERROR, TARE_ERROR_CONFLICT,
                 _ ("The runs of “%s” disagree on whether lower is better. Keep such results apart."),
                 series->name);
  else if (series->version != NULL && target->version != NULL
           && !g_str_equal (series->version, target->version))
    g_set_error (error, TARE_ERROR, TARE_ERROR_CONFLICT,
                 _ ("“%s” has version %s in one run and %s in another. Keep such results apart."),
                 series->name, target->version, series->version);
  else if (!isnan (series->work) && !isnan (target->work)
           && (series->work != target->work || g_strcmp0 (series->work_unit, target->work_unit) != 0))
    g_set_error (error, TARE_ERROR, TARE_ERROR_CONFLICT,
                 _ ("The runs of “%s” declare different amounts of work. Keep such results apart."),
                 series->name);
  else if (series->exit_status != target->exit_status)
    g_set_error (error, TARE_ERROR, TARE_ERROR_CONFLICT,
                 _ ("“%s” exits with status %d in one run and %d in another. Keep such results apart."),
                 series->name, (int) target->exit_status, (int) series->exit_status);
  else
    return TRUE;
  return FALSE;
}

/* A benchmark that failed without measuring has no unit or direction worth keeping. */
static void
adopt_kind (TareSeries *target, const TareSeries *series)
{
  g_free (target->unit);
  target->unit = g_strdup (series->unit);
  target->better = series->better;
  target->work = series->work;
  g_free (target->work_unit);
  target->work_unit = g_strdup (series->work_unit);
  target->exit_status = series->exit_status;
}

static gboolean
merge_series (TareMerge *merge, const TareSeries *series, const char *name, GError **error)
{
  TareSeries *target = tare_result_set_find_series (merge->result, name, series->metric);
  double factor = 1;

  if (target == NULL)
    {
      target = tare_series_copy_description (series);
      tare_series_set_name (target, name);
      tare_result_set_take_series (merge->result, target);
      return merge_runs (merge, target, series, factor, error);
    }

  if (!tare_series_has_values (target))
    adopt_kind (target, series);
  else if (tare_series_has_values (series) && !check_same_kind (target, series, &factor, error))
    return FALSE;

  target->flags |= series->flags;
  if (series->failure != NULL)
    tare_series_mark_failed (target, series->failure);
  if (series->skip_reason != NULL)
    tare_series_mark_skipped (target, series->skip_reason);
  target->resolution = fmax (target->resolution, series->resolution * factor);
  if (!isnan (series->budget))
    target->budget = series->budget * factor;
  if (!isnan (series->frame_budget))
    target->frame_budget = series->frame_budget * factor;
  merge_calibration (merge, target, series);
  return merge_runs (merge, target, series, factor, error);
}

void
tare_merge_describe (TareMerge *merge, const TareResultSet *set)
{
  g_assert (merge->result == NULL);
  merge->result = tare_result_set_copy_description (set);
}

static void
merge_recordings (TareMerge *merge, const TareResultSet *set)
{
  merge->lacks_recordings |= set->recordings == NULL;
  if (merge->lacks_recordings)
    g_clear_pointer (&merge->result->recordings, g_ptr_array_unref);
  for (guint i = 0; !merge->lacks_recordings && i < set->recordings->len; i++)
    tare_result_set_take_recording (merge->result,
                                    tare_recording_ref (tare_result_set_get_recording (set, i)));
}

gboolean
tare_merge_add (TareMerge *merge, const TareResultSet *set, GError **error)
{
  const char *common_name = NULL;

  merge->n_sets++;
  if (merge->result == NULL)
    tare_merge_describe (merge, set);
  else
    merge_description (merge->result, set);
  merge_recordings (merge, set);

  if (tare_result_set_get_incidental_name (set) != NULL)
    common_name = tare_result_set_get_incidental_name (merge->result);

  for (guint i = 0; i < set->series->len; i++)
    {
      const TareSeries *series = tare_result_set_get_series (set, i);
      const char *name = common_name != NULL ? common_name : series->name;

      if (common_name == NULL && series->identity != NULL)
        name = tare_result_set_name_benchmark (merge->result, series->identity, series->name, NULL);
      if (!merge_series (merge, series, name, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
tare_merge_take (TareMerge *merge, TareResultSet *set, gint64 experiment, GError **error)
{
  merge->moves_runs = TRUE;
  merge->experiment = experiment;

  gboolean is_added = tare_merge_add (merge, set, error);

  merge->moves_runs = FALSE;
  merge->experiment = 0;
  return is_added;
}

TareResultSet *
tare_merge_finish (TareMerge *merge)
{
  if (merge->result != NULL)
    tare_result_set_settle_names (merge->result);
  return g_steal_pointer (&merge->result);
}

TareResultSet *
tare_merge_copy_result (const TareMerge *merge)
{
  g_autoptr (TareMerge) copy = tare_merge_new ();

  /* A set cannot conflict with itself. */
  if (merge->result != NULL)
    tare_merge_add (copy, merge->result, NULL);
  return tare_merge_finish (copy);
}

TareResultSet *
tare_merge_two (const TareResultSet *first, const TareResultSet *second, GError **error)
{
  g_autoptr (TareMerge) merge = tare_merge_new ();

  if (!tare_merge_add (merge, first, error) || !tare_merge_add (merge, second, error))
    return NULL;
  return tare_merge_finish (merge);
}
