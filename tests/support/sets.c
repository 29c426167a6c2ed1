/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "support/sets.h"

#include <math.h>

TareSeries *
test_add_run (TareResultSet *set, const char *name, const double *samples, gsize n_samples)
{
  double factor;
  TareSeries *series = tare_result_set_ensure_series (set, name, "Time", "ns", TARE_BETTER_LOWER, &factor);

  tare_run_add_samples (tare_series_add_run (series), samples, n_samples, factor);
  return series;
}

TareSeries *
test_add_normal_run (TareResultSet *set, const char *name, GRand *random, double mean, double deviation,
                     gsize n_samples)
{
  g_autofree double *samples = g_new (double, n_samples);

  for (gsize i = 0; i < n_samples; i++)
    samples[i] = test_draw_normal (random, mean, deviation);
  return test_add_run (set, name, samples, n_samples);
}

void
test_name_pairs (TareSeries *series, guint batch_size)
{
  for (guint i = 0; i < series->runs->len; i++)
    {
      TareRun *run = g_ptr_array_index (series->runs, i);

      g_free (run->pair);
      g_free (run->batch);
      run->pair = g_strdup_printf ("%u", i + 1);
      run->batch = batch_size > 0 ? g_strdup_printf ("%u", i / batch_size + 1) : NULL;
    }
}

double
test_draw_normal (GRand *random, double mean, double deviation)
{
  double radius = sqrt (-2 * log (1 - g_rand_double (random)));

  return mean + deviation * radius * cos (2 * G_PI * g_rand_double (random));
}
