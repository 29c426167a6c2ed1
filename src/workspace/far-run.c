/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "workspace/far-run.h"

#include <math.h>

#include "model/result-set.h"
#include "store/point.h"

#define MOST_RUNS 12
#define COMMON_RATIO 1.25
#define LONE_RATIO 2.5
#define SPREADS 3

/* Of the logarithms of one series' medians, in the runs so far. */
typedef struct
{
  double low;
  double high;
} Range;

static gboolean
is_far (const TareResultSet *run, GHashTable *ranges)
{
  guint n_compared = 0, n_far = 0;
  gboolean has_leapt = FALSE;

  for (guint i = 0; i < run->series->len; i++)
    {
      const TareSeries *series = tare_result_set_get_series (run, i);
      gboolean is_timing = !(series->flags & (TARE_SERIES_EXACT | TARE_SERIES_EXTRA))
                           && (tare_unit_is_time (series->unit) || run->series->len == 1
                               || series->better == TARE_BETTER_HIGHER);
      double level = is_timing ? log (tare_series_summarize (series).median) : NAN;

      if (!isfinite (level))
        continue;

      g_autofree char *key = g_strjoin ("\n", series->name, series->metric, series->unit, NULL);
      Range *range = g_hash_table_lookup (ranges, key);

      if (range == NULL)
        {
          g_hash_table_insert (ranges, g_steal_pointer (&key),
                               g_memdup2 (&(Range){ level, level }, sizeof (Range)));
          continue;
        }

      double distance = fmax (range->low - level, level - range->high);
      gboolean is_outside = distance > SPREADS * (range->high - range->low);

      n_compared++;
      n_far += is_outside && distance > log (COMMON_RATIO);
      has_leapt |= is_outside && distance > log (LONE_RATIO);
      *range = (Range){ fmin (range->low, level), fmax (range->high, level) };
    }
  return has_leapt || 2 * n_far > n_compared;
}

guint
tare_find_far_run (const GPtrArray *runs)
{
  g_autoptr (GHashTable) ranges = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);

  for (guint i = MAX (runs->len, MOST_RUNS) - MOST_RUNS; runs->len > 1 && i < runs->len; i++)
    if (is_far (runs->pdata[i], ranges))
      return i + 1;
  return 0;
}
