/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "store/repeats.h"

#include <string.h>

#include "model/counterparts.h"
#include "model/recording.h"

typedef struct
{
  guint n_shared;  /* series with values on both sides */
  guint n_held;    /* those of them that the known set holds */
  guint n_unknown; /* series with values that the known set lacks */
} Overlap;

static gboolean
run_starts_with (const TareRun *run, const TareRun *start)
{
  if (g_strcmp0 (run->event_id, start->event_id) != 0 || g_strcmp0 (run->pair, start->pair) != 0)
    return FALSE;
  if (start->n_samples == 0)
    return tare_run_has_same_values (run, start);
  return run->n_samples >= start->n_samples
         && memcmp (run->samples, start->samples, start->n_samples * sizeof (double)) == 0;
}

static gboolean
has_runs_at (const TareSeries *series, guint offset, const TareSeries *part)
{
  if (offset + part->runs->len > series->runs->len)
    return FALSE;
  for (guint i = 0; i < part->runs->len; i++)
    if (!run_starts_with (tare_series_get_run (series, offset + i), tare_series_get_run (part, i)))
      return FALSE;
  return TRUE;
}

static gboolean
has_runs (const TareSeries *series, const TareSeries *part)
{
  for (guint offset = 0; offset < series->runs->len; offset++)
    if (has_runs_at (series, offset, part))
      return TRUE;
  return FALSE;
}

static Overlap
find_overlap (const TareResultSet *set, const TareResultSet *known)
{
  const char *common_name =
      tare_result_set_get_incidental_name (set) != NULL ? tare_result_set_get_incidental_name (known) : NULL;
  Overlap overlap = { 0 };

  for (guint i = 0; i < set->series->len; i++)
    {
      const TareSeries *series = tare_result_set_get_series (set, i);
      const TareSeries *earlier = tare_result_set_find_series (
          known, common_name != NULL ? common_name : series->name, series->metric);

      if (series->flags & TARE_SERIES_EXTRA)
        continue;
      if (earlier == NULL || tare_series_has_values (series) != tare_series_has_values (earlier))
        overlap.n_unknown++;
      else if (tare_series_has_values (series))
        {
          overlap.n_shared++;
          overlap.n_held += has_runs (earlier, series);
        }
    }
  return overlap;
}

gboolean
tare_result_set_holds (const TareResultSet *known, const TareResultSet *set)
{
  Overlap overlap = find_overlap (set, known);

  return overlap.n_shared > 0 && overlap.n_held == overlap.n_shared && overlap.n_unknown == 0;
}

gboolean
tare_result_set_has_sources (const TareResultSet *set)
{
  for (guint i = 0; i < tare_result_set_count_recordings (set); i++)
    if (tare_result_set_get_recording (set, i)->source == 0)
      return FALSE;
  return set->recordings != NULL;
}

static gboolean
has_keys (const TareResultSet *whole, const TareResultSet *part)
{
  g_autoptr (GHashTable) keys = g_hash_table_new (g_int64_hash, g_int64_equal);

  for (guint i = 0; i < whole->recordings->len; i++)
    g_hash_table_add (keys, (gpointer) &tare_result_set_get_recording (whole, i)->key);
  for (guint i = 0; i < part->recordings->len; i++)
    if (!g_hash_table_contains (keys, &tare_result_set_get_recording (part, i)->key))
      return FALSE;
  return TRUE;
}

static gboolean
holds_more (const TareResultSet *whole, const TareResultSet *part)
{
  return tare_result_set_holds (whole, part) && !tare_result_set_holds (part, whole);
}

gboolean
tare_result_set_repeats (const TareResultSet *set, const TareResultSet *known)
{
  if (!tare_result_set_has_sources (set) || !tare_result_set_has_sources (known))
    return tare_result_set_holds (known, set);
  return has_keys (known, set) || (tare_result_set_varies (set) && holds_more (known, set));
}

static gboolean
is_same_file (const TareResultSet *set, const TareResultSet *known)
{
  if (tare_result_set_count_recordings (set) != 1 || tare_result_set_count_recordings (known) != 1)
    return FALSE;

  const TareRecording *now = tare_result_set_get_recording (set, 0),
                      *before = tare_result_set_get_recording (known, 0);

  return now->path != NULL && g_strcmp0 (now->path, before->path) == 0
         && !tare_recording_has_other_code (now, before);
}

gboolean
tare_result_set_has_grown (const TareResultSet *set, const TareResultSet *known)
{
  if (tare_result_set_has_sources (set) && tare_result_set_has_sources (known) && has_keys (set, known))
    return set->recordings->len > known->recordings->len;
  return (is_same_file (set, known) || tare_result_set_varies (known)) && holds_more (set, known);
}

gboolean
tare_result_set_is_same_suite (const TareResultSet *set, const TareResultSet *other)
{
  return tare_result_set_count_shared (set, other) > 0 || find_overlap (set, other).n_shared > 0;
}
