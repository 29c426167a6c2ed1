/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "model/recording.h"

#include <math.h>
#include <string.h>

#include "base/hash.h"

/* The first two digits of a timing often come back. Four more, in one timing or across several, do so once in
 * ten thousand runs. */
#define STEADY_DIGITS 2
#define TELLING_DIGITS 4

TareRecording *
tare_recording_new_empty (void)
{
  return g_atomic_rc_box_new0 (TareRecording);
}

TareRecording *
tare_recording_ref (const TareRecording *recording)
{
  return g_atomic_rc_box_acquire ((TareRecording *) recording);
}

static void
clear_recording (gpointer data)
{
  TareRecording *recording = data;

  g_clear_pointer (&recording->results, tare_result_set_unref);
  g_free (recording->path);
  g_free (recording->commit);
  g_free (recording->branch);
  g_free (recording->code);
  g_free (recording->edits);
  g_free (recording->machine);
}

void
tare_recording_unref (TareRecording *recording)
{
  g_atomic_rc_box_release_full (recording, clear_recording);
}

GPtrArray *
tare_recording_array_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) tare_recording_unref);
}

void
tare_result_set_take_recording (TareResultSet *set, TareRecording *recording)
{
  if (set->recordings == NULL)
    set->recordings = tare_recording_array_new ();
  g_ptr_array_add (set->recordings, recording);
}

char *
tare_environment_identify_machine (const TareEnvironment *environment)
{
  const char *name = tare_environment_get (environment, TARE_FACT_MACHINE);
  guint64 key = 0;

  if (name != NULL)
    return g_strdup (name);
  for (guint i = 0; i < environment->facts->len; i++)
    {
      const TareFact *fact = &g_array_index (environment->facts, TareFact, i);

      /* A sum, so that the order of the facts does not matter. */
      if (tare_fact_affects_results (fact->key))
        key += tare_hash_text (tare_hash_text (1, fact->key), fact->value);
    }
  return key != 0 ? g_strdup_printf ("%016" G_GINT64_MODIFIER "x", key) : NULL;
}

gboolean
tare_machine_is_key (const char *machine)
{
  return strspn (machine, "0123456789abcdef") == 2 * sizeof (guint64)
         && machine[2 * sizeof (guint64)] == '\0';
}

gboolean
tare_machines_differ (const char *machine, const char *other)
{
  if (machine != NULL && other != NULL)
    return !g_str_equal (machine, other);
  return machine != other && !tare_machine_is_key (machine != NULL ? machine : other);
}

TareRecording *
tare_recording_new (const TareResultSet *results)
{
  TareRecording *recording = tare_recording_new_empty ();
  const char *uncommitted = tare_environment_get (results->environment, TARE_FACT_UNCOMMITTED);

  recording->results = tare_result_set_share_series (results);
  recording->commit = g_strdup (tare_environment_get (results->environment, TARE_FACT_COMMIT));
  recording->branch = g_strdup (tare_environment_get (results->environment, TARE_FACT_BRANCH));
  if (g_strcmp0 (uncommitted, "yes") == 0)
    recording->tree = TARE_TREE_DIRTY;
  else if (g_strcmp0 (uncommitted, "no") == 0)
    recording->tree = TARE_TREE_CLEAN;
  recording->machine = tare_environment_identify_machine (results->environment);
  recording->date = results->date;
  return recording;
}

/* Options can read one text in several ways. A name that is only the file's is left out, so that a copy is
 * known. */
static guint64
hash_reading (guint64 hash, const TareResultSet *results)
{
  gboolean is_named = tare_result_set_get_incidental_name (results) == NULL;

  hash = tare_hash_text (hash, results->build);
  for (guint i = 0; i < results->series->len; i++)
    {
      const TareSeries *series = tare_result_set_get_series (results, i);

      hash = tare_hash_text (hash, is_named ? series->name : NULL);
      hash = tare_hash_word (tare_hash_text (tare_hash_text (hash, series->metric), series->unit),
                             series->better);
      for (guint r = 0; r < series->runs->len; r++)
        {
          const TareRun *run = tare_series_get_run (series, r);

          hash = tare_hash_bytes (hash, run->samples, run->n_samples * sizeof (double));
        }
    }
  return hash;
}

TareRecording *
tare_recording_new_for_source (const TareResultSet *results, const char *path, const TareSourceMark *mark)
{
  TareRecording *recording = tare_recording_new (results);

  recording->path = g_strdup (path);
  recording->modified_at = mark->modified_at;
  if (recording->date == 0)
    recording->date = (mark->modified_at != 0 ? mark->modified_at : g_get_real_time ()) / G_USEC_PER_SEC;
  if (mark->text == 0)
    return recording;
  recording->source = hash_reading (mark->text, results);
  recording->key = results->date != 0 || tare_result_set_varies (results)
                       ? recording->source
                       : tare_hash_word (recording->source, mark->file);
  return recording;
}

TareRecording *
tare_recording_derive (const TareRecording *recording, const TareResultSet *results)
{
  TareRecording *derived = tare_recording_new (results);

  derived->path = g_strdup (recording->path);
  derived->modified_at = recording->modified_at;
  if (derived->date == 0)
    derived->date = recording->date;
  derived->source = recording->source;
  derived->key = recording->key;
  derived->experiment = recording->experiment;
  if (derived->tree == TARE_TREE_UNKNOWN)
    derived->tree = recording->tree;
  derived->code = g_strdup (recording->code);
  derived->edits = g_strdup (recording->edits);
  derived->witness = recording->witness;
  return derived;
}

gboolean
tare_recording_has_other_code (const TareRecording *recording, const TareRecording *other)
{
  gboolean has_commits = recording->commit != NULL && other->commit != NULL;
  gboolean is_same_commit = has_commits && g_str_equal (recording->commit, other->commit);

  /* Two digests can differ merely in which result files were known as such. */
  if (is_same_commit && recording->tree == TARE_TREE_CLEAN && other->tree == TARE_TREE_CLEAN)
    return FALSE;
  if (recording->code != NULL && other->code != NULL)
    return !g_str_equal (recording->code, other->code);
  if (is_same_commit && recording->tree != TARE_TREE_UNKNOWN && other->tree != TARE_TREE_UNKNOWN)
    return recording->tree != other->tree;
  return has_commits && !is_same_commit;
}

gboolean
tare_recording_has_same_code (const TareRecording *recording, const TareRecording *other)
{
  gboolean is_known = (recording->code != NULL && other->code != NULL)
                      || (recording->commit != NULL && other->commit != NULL
                          && recording->tree == TARE_TREE_CLEAN && other->tree == TARE_TREE_CLEAN);

  return is_known && !tare_recording_has_other_code (recording, other);
}

/* @first receives a value of the series, or NAN if it has none. */
static gboolean
has_differing_values (const TareSeries *series, double *first)
{
  *first = NAN;
  for (guint r = 0; r < series->runs->len; r++)
    {
      const TareRun *run = tare_series_get_run (series, r);
      const TareRecordedSummary *summary = run->summary;

      if (summary != NULL && (summary->deviation > 0 || summary->min < summary->max))
        return TRUE;
      if (isnan (*first) && run->n_samples > 0)
        *first = run->samples[0];
      else if (isnan (*first) && summary != NULL)
        *first = fmax (summary->mean, summary->median);
      for (gsize i = 0; i < run->n_samples; i++)
        if (run->samples[i] != *first)
          return TRUE;
    }
  return FALSE;
}

/* Twelve digits hide the rounding that a change of unit leaves behind. */
static int
count_digits (double value)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  int end = (int) strcspn (g_ascii_formatd (text, sizeof text, "%.11e", fabs (value)), "e");

  while (text[end - 1] == '0')
    end--;
  return end - 1;
}

static gboolean
is_timing (const TareSeries *series)
{
  return !(series->flags & (TARE_SERIES_EXACT | TARE_SERIES_EXTRA))
         && (tare_unit_is_time (series->unit) || tare_unit_get_better (series->unit) == TARE_BETTER_HIGHER);
}

gboolean
tare_result_set_varies (const TareResultSet *set)
{
  int n_noisy_digits = 0;

  for (guint i = 0; i < set->series->len && n_noisy_digits < TELLING_DIGITS; i++)
    {
      const TareSeries *series = tare_result_set_get_series (set, i);
      double value;

      if (has_differing_values (series, &value))
        return TRUE;
      if (isfinite (value) && is_timing (series))
        n_noisy_digits += MAX (count_digits (value), STEADY_DIGITS) - STEADY_DIGITS;
    }
  return n_noisy_digits >= TELLING_DIGITS;
}
