/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <math.h>

#include "base/error.h"
#include "measure/bisect/search.h"

#define N_COMMITS 64

/* A history without noise. A commit's date is its place. */
typedef struct
{
  double changes[N_COMMITS + 1]; /* what each commit adds to the cost */
  guint first_broken;
  guint last_broken;
  guint liar; /* seems good while it is first judged, unless this is 0 */
  const TareBisectLine *line;
} History;

static gboolean
prepare (TareListedCommit *commit, gpointer data, GError **error)
{
  const History *history = data;

  if (history->first_broken == 0 || commit->date < history->first_broken
      || commit->date > history->last_broken)
    return TRUE;
  g_set_error_literal (error, TARE_ERROR, TARE_ERROR_COMMAND, "It does not build.");
  return FALSE;
}

static gboolean
run (const TareListedCommit *commit, double *costs, gpointer data, GError **error)
{
  const History *history = data;

  *costs = 0;
  if (commit->date != history->liar || history->line->steps->len != 2)
    for (guint i = 0; i <= commit->date; i++)
      *costs += history->changes[i];
  return TRUE;
}

static TareBisection *
bisect (History *history)
{
  TareBisection *bisection = tare_bisection_new (log (1.03));
  GArray *commits = g_array_new (FALSE, FALSE, sizeof (TareListedCommit));
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  const TareCommitRunner runner = { prepare, run, .data = history, .random = random };
  guint row;

  while (commits->len <= N_COMMITS)
    g_array_append_vals (commits, &(TareListedCommit){ .date = commits->len }, 1);

  TareBisectLine *line = tare_bisection_add_line (bisection, commits, NULL);

  history->line = line;
  g_assert_true (tare_bisect_check_ends (bisection, line, &runner, 1, &row, NULL));
  g_assert_true (line->outcome != TARE_BISECT_OPEN || tare_bisect_narrow (bisection, line, &runner, NULL));
  return bisection;
}

static void
test_every_place_is_found (void)
{
  for (guint culprit = 1; culprit <= N_COMMITS; culprit++)
    {
      History history = { 0 };

      history.changes[culprit] = log (1.1);

      g_autoptr (TareBisection) bisection = bisect (&history);

      g_assert_cmpint (tare_bisection_get_culprit (bisection)->date, ==, culprit);
      g_assert_cmpfloat_with_epsilon (tare_bisection_to_change (bisection, history.line->found.median), 0.1,
                                      1e-9);

      /* The ends, six halvings and the confirmation. Each pair of a halving gives odds of 5, and 120 decide.
       */
      g_assert_cmpuint (history.line->steps->len, ==, 8);
      g_assert_cmpuint (g_array_index (history.line->steps, TareBisectStep, 1).n_pairs, ==, 3);
    }
}

static void
test_a_wrong_turn_is_mended (void)
{
  History history = { .changes[10] = log (1.1), .liar = N_COMMITS / 2 };
  g_autoptr (TareBisection) bisection = bisect (&history);

  g_assert_cmpint (g_array_index (history.line->steps, TareBisectStep, 1).verdict, ==, TARE_COMMIT_GOOD);
  g_assert_cmpint (tare_bisection_get_culprit (bisection)->date, ==, 10);
  g_assert_cmpint (tare_bisect_line_get_commit (history.line, history.liar)->state, ==, TARE_COMMIT_BAD);
}

static void
test_one_of_several_causes_is_named (void)
{
  History history = { .changes = { [5] = 0.1, [25] = 0.1, [50] = 0.1 } };
  g_autoptr (TareBisection) bisection = bisect (&history);

  g_assert_cmpfloat (history.changes[tare_bisection_get_culprit (bisection)->date], >, 0);
}

static void
test_a_creep_has_no_culprit (void)
{
  History history = { 0 };

  for (guint i = 1; i <= N_COMMITS; i++)
    history.changes[i] = 0.003;

  g_autoptr (TareBisection) bisection = bisect (&history);

  g_assert_cmpint (history.line->outcome, ==, TARE_BISECT_UNCONFIRMED);
}

static void
test_broken_commits_widen_the_suspects (void)
{
  for (guint culprit = 1; culprit <= N_COMMITS; culprit++)
    {
      History history = { .first_broken = 20, .last_broken = 44 };
      gboolean is_hidden = culprit >= 20 && culprit <= 45;

      history.changes[culprit] = log (1.1);

      g_autoptr (TareBisection) bisection = bisect (&history);

      g_assert_cmpint (history.line->outcome, ==, is_hidden ? TARE_BISECT_BLOCKED : TARE_BISECT_CONFIRMED);
      g_assert_cmpuint (history.line->good, ==, is_hidden ? 19 : culprit - 1);
      g_assert_cmpuint (history.line->bad, ==, is_hidden ? 45 : culprit);

      /* A culprit outside the broken stretch is found without trying all of it. */
      g_assert_true (is_hidden || history.line->steps->len <= 18);
    }
}

static void
test_a_lone_broken_commit_costs_little (void)
{
  History history = { .changes[36] = log (1.1), .first_broken = 32, .last_broken = 32 };
  g_autoptr (TareBisection) bisection = bisect (&history);

  g_assert_cmpint (tare_bisection_get_culprit (bisection)->date, ==, 36);
  g_assert_cmpuint (history.line->steps->len, <=, 10);
}

static void
test_a_copy_outlives_its_search (void)
{
  History history = { .changes[33] = log (1.1), .first_broken = 32, .last_broken = 32 };
  TareBisection *bisection = bisect (&history);
  g_autoptr (TareBisection) copy = tare_bisection_copy (bisection);

  tare_bisection_free (bisection);
  g_assert_cmpstr (tare_bisect_line_get_commit (tare_bisection_get_line (copy, 0), 32)->problem, ==,
                   "It does not build.");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/search/every-place-is-found", test_every_place_is_found);
  g_test_add_func ("/search/a-wrong-turn-is-mended", test_a_wrong_turn_is_mended);
  g_test_add_func ("/search/one-of-several-causes-is-named", test_one_of_several_causes_is_named);
  g_test_add_func ("/search/a-creep-has-no-culprit", test_a_creep_has_no_culprit);
  g_test_add_func ("/search/broken-commits-widen-the-suspects", test_broken_commits_widen_the_suspects);
  g_test_add_func ("/search/a-lone-broken-commit-costs-little", test_a_lone_broken_commit_costs_little);
  g_test_add_func ("/search/a-copy-outlives-its-search", test_a_copy_outlives_its_search);
  return g_test_run ();
}
