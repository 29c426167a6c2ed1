/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "measure/slot.h"
#include "model/merge.h"
#include "workspace/referee.h"

#define N_BENCHMARKS 8

/* A harness that obeys its filter. */
typedef struct
{
  double start_up; /* of an execution, in which each benchmark takes 1 */
  double noise;
  double changes[N_BENCHMARKS];
} Suite;

typedef struct
{
  guint n_pairs;
  guint n_runs[N_BENCHMARKS];
  guint first_regression; /* the runs of all benchmarks until then, or 0 */
} Tally;

static gboolean
is_asked_for (const GPtrArray *open, const char *name)
{
  for (guint i = 0; open != NULL && i < open->len; i++)
    if (g_str_equal (((const TareSeries *) open->pdata[i])->name, name))
      return TRUE;
  return open == NULL;
}

static TareResultSet *
execute (const Suite *suite, const GPtrArray *open, int arm, GRand *random, Tally *tally)
{
  TareResultSet *slot = tare_result_set_new ();

  for (int i = 0; i < N_BENCHMARKS; i++)
    {
      const char name[] = { (char) ('A' + i), '\0' };
      double factor;

      if (!is_asked_for (open, name))
        continue;

      TareSeries *series =
          tare_result_set_ensure_series (slot, name, "Time", TARE_UNIT_TIME, TARE_BETTER_LOWER, &factor);

      tare_run_add_sample (tare_series_ensure_run (series),
                           1e6 * (1 + arm * suite->changes[i] + suite->noise * g_rand_double (random)));
      tally->n_runs[i] += arm;
    }
  tare_slot_set_duration (slot, suite->start_up + slot->series->len);
  tare_slot_place (slot, TARE_N_ARMS * tally->n_pairs + arm + 1, TARE_N_ARMS, FALSE);
  return slot;
}

static Tally
measure (const Suite *suite, const char *max_pairs)
{
  g_autoptr (TarePolicy) policy = tare_policy_new ();
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (TareMerge) before = tare_merge_new ();
  g_autoptr (TareMerge) after = tare_merge_new ();
  TareMerge *slots[] = { before, after };
  Tally tally = { 0 };

  g_assert_true (tare_policy_override (policy, "max-pairs", max_pairs, NULL));

  g_autoptr (TareReferee) referee = tare_referee_new (policy, NULL, FALSE, NULL);

  for (TareRuling ruling = { .goes_on = TRUE }; ruling.goes_on;)
    {
      g_autoptr (GPtrArray) sets = tare_result_set_array_new ();

      for (int arm = 0; arm < TARE_N_ARMS; arm++)
        {
          g_autoptr (TareResultSet) slot = execute (suite, ruling.open, arm, random, &tally);

          g_assert_true (tare_merge_add (slots[arm], slot, NULL));
          g_ptr_array_add (sets, tare_merge_copy_result (slots[arm]));
        }
      g_assert_true (
          tare_referee_rule (referee, (TareResultSet *const *) sets->pdata, ++tally.n_pairs, &ruling, NULL));
      if (tally.first_regression == 0
          && tare_referee_get_standing (referee)->counts[TARE_VERDICT_REGRESSION] > 0)
        for (int i = 0; i < N_BENCHMARKS; i++)
          tally.first_regression += tally.n_runs[i];
    }
  return tally;
}

/* Among eight rows, the rule takes 16 pairs for +10% and 6 for no change. */
static void
test_suspect_goes_first (void)
{
  Tally tally = measure (&(Suite){ .start_up = 2, .noise = 1e-4, .changes = { [5] = 0.1 } }, "120");

  g_assert_cmpuint (tally.first_regression, ==, 16 + 7);
  g_assert_cmpuint (tally.n_pairs, ==, 16 + 5);
  g_assert_cmpuint (tally.n_runs[0], ==, 6);
}

static void
test_slow_start_up_keeps_all_together (void)
{
  Tally tally = measure (&(Suite){ .start_up = 100, .noise = 1e-4, .changes = { [5] = 0.1 } }, "120");

  g_assert_cmpuint (tally.n_pairs, ==, 16);
}

static void
test_slow_suite_has_no_suspects (void)
{
  Tally tally =
      measure (&(Suite){ .start_up = 2, .noise = 1e-4, .changes = { 0.1, 0.1, 0.1, 0.1, 0.1 } }, "120");

  g_assert_cmpuint (tally.n_pairs, ==, 16);
}

static void
test_waiting_costs_no_pairs (void)
{
  Tally tally = measure (&(Suite){ .start_up = 2, .noise = 0.5, .changes = { [5] = 1 } }, "5");

  g_assert_cmpuint (tally.n_pairs, >, 5);
  for (int i = 0; i < N_BENCHMARKS; i++)
    g_assert_cmpuint (tally.n_runs[i], ==, 5);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/workspace/referee/suspect-goes-first", test_suspect_goes_first);
  g_test_add_func ("/workspace/referee/slow-start-up", test_slow_start_up_keeps_all_together);
  g_test_add_func ("/workspace/referee/slow-suite", test_slow_suite_has_no_suspects);
  g_test_add_func ("/workspace/referee/waiting-costs-no-pairs", test_waiting_costs_no_pairs);
  return g_test_run ();
}
