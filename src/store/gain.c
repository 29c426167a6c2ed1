/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "store/gain.h"

#include "base/hash.h"
#include "store/repeats.h"
#include "store/sqlite/recordings.h"

/* Samples that were added to the last known run make a run of their own. */
static TareSeries *
subtract (const TareSeries *series, const TareSeries *known)
{
  TareSeries *gain = tare_series_copy_description (series);

  for (guint i = 0; i < series->runs->len; i++)
    {
      const TareRun *run = tare_series_get_run (series, i);
      const TareRun *start = known != NULL && i < known->runs->len ? tare_series_get_run (known, i) : NULL;

      if (start == NULL)
        g_ptr_array_add (gain->runs, tare_run_copy (run, 1));
      else if (run->n_samples > start->n_samples)
        tare_run_add_samples (tare_series_add_run (gain), run->samples + start->n_samples,
                              run->n_samples - start->n_samples, 1);
    }
  return gain;
}

static TareResultSet *
subtract_set (const TareResultSet *set, const TareResultSet *known, gboolean *is_rerun)
{
  g_autoptr (TareResultSet) gain = tare_result_set_copy_description (set);

  *is_rerun = TRUE;
  for (guint i = 0; i < set->series->len; i++)
    {
      const TareSeries *series = tare_result_set_get_series (set, i);
      const TareSeries *earlier = tare_result_set_find_series (known, series->name, series->metric);
      g_autoptr (TareSeries) rest = subtract (series, earlier);

      if (rest->runs->len == 0 && (rest->failure == NULL || (earlier != NULL && earlier->failure != NULL)))
        continue;
      *is_rerun &= earlier != NULL;
      tare_result_set_take_series (gain, g_steal_pointer (&rest));
    }
  if (gain->series->len == 0)
    return NULL;

  TareRecording *recording = tare_recording_derive (tare_result_set_get_recording (set, 0), gain);

  recording->source = recording->key =
      tare_hash_word (recording->key, tare_result_set_get_recording (known, 0)->key);
  tare_result_set_take_recording (gain, recording);
  return g_steal_pointer (&gain);
}

TareGain
tare_gain_find (TareTransaction *transaction, const TareResultSet *set, GHashTable *keys)
{
  const TareRecording *recording = tare_result_set_get_recording (set, 0);
  g_autoptr (GPtrArray) earlier = tare_recordings_read (
      transaction, tare_sql_query (transaction,
                                   TARE_SQL_SELECT_RECORDINGS
                                   "FROM recordings WHERE path = ? AND source <> 0 ORDER BY id DESC",
                                   SQL_TEXT (recording->path)));
  TareGain gain = { NULL };

  for (guint i = 0; i < earlier->len; i++)
    {
      const TareRecording *shorter = earlier->pdata[i];

      if (!g_hash_table_contains (keys, &shorter->key))
        continue;

      g_autoptr (TareResultSet) known = tare_recording_load (transaction, shorter);

      gain.shorter_key = shorter->key;
      if (known != NULL && tare_result_set_holds (set, known))
        gain.set = subtract_set (set, known, &gain.is_rerun);
      break;
    }
  return gain;
}
