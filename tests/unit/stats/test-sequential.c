/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <math.h>

#include "stats/sequential.h"

/* The expected figures were worked out from the formulas in docs/confirm.md, apart from this code. */

#define TARGET log (1.03)

static void
test_score (void)
{
  const double ratios[] = { 1.04, 1.02, 0.65, 1.03, 1.05 };
  const double expected[] = { 1.63661, 2.60163, 2.05926, 3.60015, 6.09453 };
  TareScore score;

  tare_score_init (&score, TARGET);
  for (gsize i = 0; i < G_N_ELEMENTS (ratios); i++)
    {
      tare_score_feed (&score, log (ratios[i]));
      g_assert_cmpfloat_with_epsilon (tare_score_get (&score), expected[i], 1e-5);
    }
}

static void
test_constant_ratios (void)
{
  const struct
  {
    double ratio;
    TareSequentialState state;
    guint n_pairs;
  } cases[] = {
    { 1, TARE_SEQUENTIAL_WITHIN, 6 },    { 1.01, TARE_SEQUENTIAL_WITHIN, 7 },
    { 1.03, TARE_SEQUENTIAL_WORSE, 10 }, { 1.1, TARE_SEQUENTIAL_WORSE, 12 },
    { 0.8, TARE_SEQUENTIAL_BETTER, 12 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      TareSequential rule;

      tare_sequential_init (&rule, TARGET, TARE_SEQUENTIAL_LIMIT);
      for (int pair = 0; pair < 50; pair++)
        tare_sequential_feed (&rule, pair < 20 ? log (cases[i].ratio) : -0.03);
      g_assert_cmpint (rule.state, ==, cases[i].state);
      g_assert_cmpuint (rule.n_pairs, ==, cases[i].n_pairs);
    }
}

/* Over every way that the coin can fall, the score averages 1, which is what bounds false alarms. */
static void
test_fair_game (void)
{
  const double sizes[] = { 0.001, 0.01, 0.03, 0.05, 0.1, 0.2, 0.7, 5 };
  const guint n_ways = 1U << G_N_ELEMENTS (sizes);
  double sum = 0;

  for (guint signs = 0; signs < n_ways; signs++)
    {
      TareScore score;

      tare_score_init (&score, TARGET);
      for (gsize i = 0; i < G_N_ELEMENTS (sizes); i++)
        tare_score_feed (&score, (signs >> i) & 1 ? sizes[i] : -sizes[i]);
      sum += tare_score_get (&score);
    }
  g_assert_cmpfloat_with_epsilon (sum / n_ways, 1, 1e-12);
}

static void
test_estimate (void)
{
  double values[] = { 1.04, 1.02, 0.65, 1.03, 1.05, 1.01, 1.06, 1.04, 1.5, 1.03, 1.02, 1.05, 1.04, 1.03 };

  for (gsize i = 0; i < G_N_ELEMENTS (values); i++)
    values[i] = log (values[i]);

  TareSequentialEstimate all = tare_sequential_estimate (values, G_N_ELEMENTS (values), TARGET);
  TareSequentialEstimate few = tare_sequential_estimate (values, 5, TARGET);

  g_assert_cmpfloat_with_epsilon (all.median, 0.03438975769741288, 1e-12);
  g_assert_cmpfloat_with_epsilon (all.low, 0.017762931436544137, 1e-12);
  g_assert_cmpfloat_with_epsilon (all.high, 0.05101658395828162, 1e-12);
  g_assert_true (few.low == -INFINITY && few.high == INFINITY);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/sequential/score", test_score);
  g_test_add_func ("/sequential/constant-ratios", test_constant_ratios);
  g_test_add_func ("/sequential/fair-game", test_fair_game);
  g_test_add_func ("/sequential/estimate", test_estimate);
  return g_test_run ();
}
