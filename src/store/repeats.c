/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "store/repeats.h"

#include "model/counterparts.h"

#include <string.h>

typedef struct
{
  guint n_shared;  /* series with values on both sides; the next two count among these */
  guint n_held;    /* those that the known set holds */
  guint n_grown;   /* those that start with all that the known set has */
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
          if (has_runs (earlier, series))
            overlap.n_held++;
          else if (has_runs_at (series, 0, earlier))
            overlap.n_grown++;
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
tare_result_set_repeats (const TareResultSet *set, const TareResultSet *known)
{
  Overlap overlap = find_overlap (set, known);

  return overlap.n_shared > 0 && overlap.n_held + overlap.n_grown == overlap.n_shared;
}

gboolean
tare_result_set_is_same_suite (const TareResultSet *set, const TareResultSet *other)
{
  return tare_result_set_count_shared (set, other) > 0 || find_overlap (set, other).n_shared > 0;
}
