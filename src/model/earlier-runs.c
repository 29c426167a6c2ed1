/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "model/earlier-runs.h"

#include <string.h>

#include "model/unit.h"

struct TareEarlierRuns
{
  GHashTable *medians; /* make_key() to TareEarlierMedians */
};

static char *
make_key (const char *name, const char *metric)
{
  return g_strdup_printf ("%zu %s%s", strlen (name), name, metric);
}

static void
free_medians (gpointer data)
{
  TareEarlierMedians *earlier = data;

  g_free (earlier->unit);
  g_free (earlier);
}

TareEarlierRuns *
tare_earlier_runs_new (void)
{
  TareEarlierRuns *runs = g_new (TareEarlierRuns, 1);

  runs->medians = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_medians);
  return runs;
}

void
tare_earlier_runs_free (TareEarlierRuns *runs)
{
  g_hash_table_unref (runs->medians);
  g_free (runs);
}

void
tare_earlier_runs_add (TareEarlierRuns *runs, const char *name, const char *metric, const char *unit,
                       double median)
{
  g_autofree char *key = make_key (name, metric);
  TareEarlierMedians *earlier = g_hash_table_lookup (runs->medians, key);
  double factor;

  if (earlier == NULL || !tare_unit_find_factor (unit, earlier->unit, &factor))
    {
      earlier = g_new0 (TareEarlierMedians, 1);
      earlier->unit = g_strdup (unit);
      factor = 1;
      g_hash_table_insert (runs->medians, g_steal_pointer (&key), earlier);
    }
  if (earlier->n == TARE_MAX_EARLIER_RUNS)
    memmove (earlier->medians, earlier->medians + 1, --earlier->n * sizeof (double));
  earlier->medians[earlier->n++] = median * factor;
}

const TareEarlierMedians *
tare_earlier_runs_find (const TareEarlierRuns *runs, const char *name, const char *metric)
{
  g_autofree char *key = make_key (name, metric);

  return g_hash_table_lookup (runs->medians, key);
}
