/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "compare/methods/in-order-method.h"

#include <math.h>

#include "stats/order.h"

/* Fewer samples may well be in order by chance. */
#define LEAST_SAMPLES_TO_LOOK_SORTED 8

static gboolean
has_enough_runs (const TareRow *row)
{
  return MIN (row->summary[TARE_SIDE_BASELINE].n_runs, row->summary[TARE_SIDE_CANDIDATE].n_runs)
         >= row->settings->min_pairs;
}

static gboolean
keeps_sample_order (const TareSeries *series)
{
  for (guint i = 0; i < series->runs->len; i++)
    {
      const TareRun *run = tare_series_get_run (series, i);
      gsize n = run->n_samples;

      if (n > 1 && (series->flags & TARE_SERIES_UNORDERED))
        return FALSE;
      if (n >= LEAST_SAMPLES_TO_LOOK_SORTED && run->samples[0] != run->samples[n - 1]
          && tare_is_monotonic (run->samples, n))
        return FALSE;
    }
  return TRUE;
}

/* Returns what is paired of one side, in the order measured. A run without values keeps its place, as NAN. */
static double *
copy_in_order (const TareRow *row, const TareObservations *side, gsize *n)
{
  *n = 0;
  if (!has_enough_runs (row))
    return keeps_sample_order (side->series) ? tare_series_copy_samples (side->series, n) : NULL;
  *n = side->series->runs->len;
  return g_memdup2 (side->value_of_run, *n * sizeof (double));
}

double *
tare_in_order_method_list_changes (const TareRow *row, const TareObservations sides[TARE_N_SIDES],
                                   gsize *n_changes)
{
  gsize n_from, n_to, n = 0;
  g_autofree double *from = copy_in_order (row, &sides[TARE_SIDE_BASELINE], &n_from);
  g_autofree double *to = copy_in_order (row, &sides[TARE_SIDE_CANDIDATE], &n_to);

  for (gsize i = 0; i < MIN (n_from, n_to); i++)
    {
      double change = tare_share_of (to[i] - from[i], from[i]);

      if (!isnan (change))
        to[n++] = change;
    }
  *n_changes = n;
  return n > 0 ? g_steal_pointer (&to) : NULL;
}

void
tare_in_order_method_apply (TareRow *row, const TareObservations sides[TARE_N_SIDES],
                            TareMedianBootstrap *medians)
{
  TareInOrderResult *result = &row->in_order;
  g_autofree double *changes = tare_row_has_percentages (row)
                                   ? tare_in_order_method_list_changes (row, sides, &result->n_pairs)
                                   : NULL;

  if (changes == NULL)
    return;

  result->over_runs = has_enough_runs (row);
  result->relative.change = result->n_pairs == 1
                                ? changes[0]
                                : tare_median_bootstrap_find_interval (
                                    medians, changes, result->n_pairs, row->settings->resamples,
                                    row->settings->confidence, &result->relative.low, &result->relative.high);
}
