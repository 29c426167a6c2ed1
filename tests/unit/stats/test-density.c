/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <gsl/gsl_randist.h>
#include <math.h>

#include "stats/density.h"
#include "stats/order.h"
#include "support/sets.h"

#define N_SAMPLES 2000
#define N_POINTS 201

static void
test_matches_direct_sum (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  double samples[N_SAMPLES], heights[N_POINTS];

  for (gsize i = 0; i < N_SAMPLES; i++)
    samples[i] = test_draw_normal (random, 0, 1);
  tare_sort (samples, N_SAMPLES);

  double bandwidth = tare_density_bandwidth (samples, N_SAMPLES);

  g_assert_cmpfloat_with_epsilon (bandwidth, 0.9 * pow (N_SAMPLES, -0.2), 0.015);
  tare_density_estimate (samples, N_SAMPLES, bandwidth, -2, 2, heights, N_POINTS);
  for (gsize point = 0; point < N_POINTS; point++)
    {
      double expected = 0;

      for (gsize i = 0; i < N_SAMPLES; i++)
        expected += gsl_ran_gaussian_pdf (-2 + (double) point * 0.02 - samples[i], bandwidth) / N_SAMPLES;
      g_assert_cmpfloat_with_epsilon (heights[point], expected, 0.005);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/density/matches-direct-sum", test_matches_direct_sum);
  return g_test_run ();
}
