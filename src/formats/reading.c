/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/reading-private.h"

#include "base/hash.h"
#include "model/recording.h"

TareReading *
tare_reading_new (void)
{
  TareReading *reading = g_new0 (TareReading, 1);

  reading->sets = tare_result_set_array_new ();
  reading->skipped = tare_skipped_files_new ();
  return reading;
}

void
tare_reading_free (TareReading *reading)
{
  g_ptr_array_unref (reading->sets);
  g_ptr_array_unref (reading->skipped);
  g_free (reading->batch_id);
  g_free (reading->batch_digest);
  g_free (reading);
}

void
tare_reading_name_sets (TareReading *reading, const char *path)
{
  /* A folder may be given as "." or with a slash at its end. */
  g_autofree char *whole_path = g_canonicalize_filename (path, NULL);
  g_autofree char *name = g_filename_display_basename (whole_path);

  for (guint i = 0; i < reading->sets->len; i++)
    {
      TareResultSet *set = tare_reading_get_set (reading, i);

      if (set->label == NULL)
        set->label = g_strdup (set->build != NULL ? set->build : name);
      if (set->origin == NULL)
        set->origin = g_filename_display_name (path);
    }
}

static TareResultSet *
add_build (GPtrArray *builds, const TareResultSet *whole, const char *name)
{
  TareResultSet *build = tare_result_set_copy_description (whole);

  g_free (build->build);
  build->build = g_strdup (name);
  tare_result_set_set_label (build, name);
  g_ptr_array_add (builds, build);
  return build;
}

/* @by_name receives the set of each name. */
static GPtrArray *
split_by_name (const TareResultSet *set, GHashTable *by_name)
{
  GPtrArray *builds = tare_result_set_array_new ();

  for (guint i = 0; i < set->series->len; i++)
    {
      const TareSeries *series = tare_result_set_get_series (set, i);

      if (!g_hash_table_contains (by_name, series->name))
        g_hash_table_insert (by_name, series->name, add_build (builds, set, series->name));
      tare_result_set_take_series (g_hash_table_lookup (by_name, series->name),
                                   tare_series_copy (series, series->unit, 1));
    }
  return builds;
}

/* Gives each build its share of @recording. Returns FALSE if the builds do not go by its names. */
static gboolean
split_recording (const TareRecording *recording, GHashTable *builds_by_name)
{
  if (recording->results == NULL)
    return FALSE;

  g_autoptr (GHashTable) by_name = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) shares = split_by_name (recording->results, by_name);

  for (guint i = 0; i < shares->len; i++)
    {
      const TareResultSet *results = g_ptr_array_index (shares, i);
      TareResultSet *build = g_hash_table_lookup (builds_by_name, results->build);

      if (build == NULL)
        return FALSE;

      TareRecording *share = tare_recording_derive (recording, results);

      if (share->source != 0)
        {
          share->source = tare_hash_text (share->source, results->build);
          share->key = tare_hash_text (share->key, results->build);
        }
      tare_result_set_take_recording (build, share);
    }
  return TRUE;
}

GPtrArray *
tare_split_into_builds (const TareResultSet *set)
{
  if (set->series->len == 0 || tare_result_set_get_incidental_name (set) != NULL)
    return NULL;
  for (guint i = 0; i < set->series->len; i++)
    if (!(tare_result_set_get_series (set, i)->flags & TARE_SERIES_INCIDENTAL_NAME))
      return NULL;

  g_autoptr (GHashTable) by_name = g_hash_table_new (g_str_hash, g_str_equal);
  GPtrArray *builds = split_by_name (set, by_name);
  gboolean is_recorded = TRUE;

  for (guint i = 0; is_recorded && i < tare_result_set_count_recordings (set); i++)
    is_recorded = split_recording (tare_result_set_get_recording (set, i), by_name);
  for (guint i = 0; !is_recorded && i < builds->len; i++)
    g_clear_pointer (&((TareResultSet *) g_ptr_array_index (builds, i))->recordings, g_ptr_array_unref);
  return builds;
}
