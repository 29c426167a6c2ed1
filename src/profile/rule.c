/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "profile/rule.h"

#include <math.h>

#include "profile/hash-index.h"
#include "stats/distributions.h"
#include "stats/moments.h"
#include "stats/order.h"

#define ALPHA 0.05
#define LEAST_SAMPLES 10
#define LEAST_SHARE_OF_TOTAL 0.005
#define LEAST_SHARE_OF_ITSELF 0.05

/* GSL's binomial tail does not converge for far more. At this many, any change that is large enough is
 * certain. */
#define MOST_TRIALS 100000

typedef struct
{
  TareFunctionChange *change;
  double *counts; /* of each run */
  double p;       /* of the side in hand */
  double p_grew, p_shrank;
} FunctionTrial;

typedef struct
{
  TareNeighbor *best;
  guint32 function;
  double added;
} NeighborSum;

static guint32
find_charged (const TareProfileRule *rule, const TareMatchedRun *run, const TareStack *stack)
{
  const guint32 *frames = tare_profile_get_frames (run->profile, stack);

  return run->functions[frames[tare_matched_run_charge (run, frames, stack->depth, rule->is_own)]];
}

static double
find_variance (double *values, guint n)
{
  tare_sort (values, n);
  return pow (tare_span_get_moments ((TareSpan){ values, n }).deviation, 2);
}

static void
run_t_test (const TareProfileRule *rule, FunctionTrial *trial)
{
  const guint *n = rule->profiles->n_side_runs;
  TareFunctionChange *change = trial->change;
  double *before = trial->counts, *after = trial->counts + n[0], worth = rule->profiles->worth;
  guint n_least = MIN (n[0], n[1]);

  for (guint i = 0; i < n[0] && rule->test == TARE_PROFILE_TEST_PAIRED; i++)
    after[i] -= before[i];

  double variance = find_variance (after, n[1]) / n[1]
                    + (rule->test == TARE_PROFILE_TEST_PAIRED ? 0 : find_variance (before, n[0]) / n[0]);

  /* Without a floor, a few equal counts would look certain. */
  double error = worth * sqrt (fmax (variance, (change->mean[0] + change->mean[1]) / worth / 4 / n_least));
  double tail = tare_student_two_tailed_p (change->added / error, n_least - 1) / 2;
  double margin = error * tare_student_critical_value (ALPHA, n_least - 1);

  trial->p_grew = change->added > 0 ? tail : 1 - tail;
  trial->p_shrank = change->added > 0 ? 1 - tail : tail;
  change->low = change->added - margin;
  change->high = change->added + margin;
}

static void
run_binomial_test (const TareProfileRule *rule, FunctionTrial *trial)
{
  const guint *n = rule->profiles->n_side_runs;
  double before = trial->change->mean[0] * n[0] / rule->profiles->worth;
  double after = trial->change->mean[1] * n[1] / rule->profiles->worth;
  double factor = fmin (1, MOST_TRIALS / (before + after));
  gsize n_before = (gsize) round (before * factor), n_after = (gsize) round (after * factor);

  trial->p_grew = tare_binomial_upper_tail (n_after, n_before + n_after, (double) n[1] / (n[0] + n[1]));
  trial->p_shrank = tare_binomial_upper_tail (n_before, n_before + n_after, (double) n[0] / (n[0] + n[1]));
}

static int
compare_trials (gconstpointer a, gconstpointer b)
{
  const FunctionTrial *first = a, *second = b;

  return (first->p > second->p) - (first->p < second->p);
}

/* Holm's method for one direction, and then the demands on the size of a change. */
static void
name_shifts (const TareProfileRule *rule, GArray *trials, TareFunctionShift shift, double total)
{
  FunctionTrial *list = (FunctionTrial *) (gpointer) trials->data;
  gboolean is_growth = shift == TARE_FUNCTION_SLOWER;
  double p = 0;

  for (guint i = 0; i < trials->len; i++)
    list[i].p = is_growth ? list[i].p_grew : list[i].p_shrank;
  g_array_sort (trials, compare_trials);
  for (guint i = 0; i < trials->len; i++)
    {
      TareFunctionChange *change = list[i].change;
      double size = is_growth ? change->added : -change->added;

      p = fmin (1, fmax (p, list[i].p * (trials->len - i)));
      if (is_growth && rule->test != TARE_PROFILE_TEST_NONE)
        change->p = p;
      if (p <= ALPHA && size > 0 && size >= LEAST_SHARE_OF_TOTAL * total
          && size >= LEAST_SHARE_OF_ITSELF * change->mean[0])
        change->shift = shift;
    }
}

static void
judge (const TareProfileRule *rule, GArray *trials, double total)
{
  for (guint i = 0; i < trials->len && rule->test != TARE_PROFILE_TEST_NONE; i++)
    (rule->test == TARE_PROFILE_TEST_POOLED ? run_binomial_test
                                            : run_t_test) (rule, &g_array_index (trials, FunctionTrial, i));
  name_shifts (rule, trials, TARE_FUNCTION_SLOWER, total);
  name_shifts (rule, trials, TARE_FUNCTION_FASTER, total);
}

static gboolean
is_worth_testing (const TareProfileRule *rule, const TareFunctionChange *change, double total)
{
  const guint *n = rule->profiles->n_side_runs;

  return round ((change->mean[0] * n[0] + change->mean[1] * n[1]) / rule->profiles->worth) >= LEAST_SAMPLES
         && change->mean[0] + change->mean[1] >= LEAST_SHARE_OF_TOTAL * total;
}

/* Leaves each run's counts to the few functions that are tested. */
static void
judge_functions (const TareProfileRule *rule, GArray *changes, double total)
{
  const TareMatchedProfiles *profiles = rule->profiles;
  g_autoptr (GArray) trials = g_array_new (FALSE, FALSE, sizeof (FunctionTrial));
  g_autoptr (GPtrArray) counts = g_ptr_array_new_with_free_func (g_free);

  g_ptr_array_set_size (counts, (int) profiles->functions->len);
  for (guint i = 0; i < changes->len; i++)
    {
      FunctionTrial trial = { &g_array_index (changes, TareFunctionChange, i) };

      if (!is_worth_testing (rule, trial.change, total))
        continue;
      counts->pdata[trial.change->index] = trial.counts = g_new0 (double, profiles->n_runs);
      g_array_append_val (trials, trial);
    }
  for (guint r = 0; r < profiles->n_runs && trials->len > 0; r++)
    for (guint i = 0; i < profiles->runs[r].profile->stacks->len; i++)
      {
        const TareStack *stack = &g_array_index (profiles->runs[r].profile->stacks, TareStack, i);
        double *of_runs = counts->pdata[find_charged (rule, &profiles->runs[r], stack)];

        if (of_runs != NULL)
          of_runs[r] += stack->count * profiles->runs[r].scale;
      }
  judge (rule, trials, total);
}

static void
add_to_neighbor (GArray *sums, TareHashIndex *index, guint64 key, NeighborSum sum)
{
  guint32 *at = tare_hash_index_claim (index, key << 32 | sum.function);

  if (*at != TARE_NO_INDEX)
    g_array_index (sums, NeighborSum, *at).added += sum.added;
  else
    {
      *at = sums->len;
      g_array_append_val (sums, sum);
    }
}

/* The sums are in the direction of each function's shift. A function is not its own caller. */
static void
sum_neighbors (const TareProfileRule *rule, const TareMatchedRun *run, TareFunctionChange *const *shifted,
               GArray *sums, TareHashIndex *index)
{
  for (guint i = 0; i < run->profile->stacks->len; i++)
    {
      const TareStack *stack = &g_array_index (run->profile->stacks, TareStack, i);
      const guint32 *frames = tare_profile_get_frames (run->profile, stack);
      guint32 at = tare_matched_run_charge (run, frames, stack->depth, rule->is_own);
      guint32 function = run->functions[frames[at]];
      TareFunctionChange *change = shifted[function];

      if (change == NULL)
        continue;

      double added =
          stack->count * run->share * ((run->side == TARE_SIDE_CANDIDATE) == (change->added > 0) ? 1 : -1);

      if (at + 1 < stack->depth)
        add_to_neighbor (sums, index, 2ULL * function + 1,
                         (NeighborSum){ &change->callee, run->functions[frames[at + 1]], added });
      while (at > 0 && run->functions[frames[at - 1]] == function)
        at--;
      if (at > 0)
        add_to_neighbor (sums, index, 2ULL * function,
                         (NeighborSum){ &change->caller, run->functions[frames[at - 1]], added });
    }
}

static void
find_neighbors (const TareProfileRule *rule, GArray *changes)
{
  const TareMatchedProfiles *profiles = rule->profiles;
  g_autofree TareFunctionChange **shifted = g_new0 (TareFunctionChange *, profiles->functions->len + 1);
  g_autoptr (GArray) sums = g_array_new (FALSE, FALSE, sizeof (NeighborSum));
  g_auto (TareHashIndex) index = { 0 };

  for (guint i = 0; i < changes->len; i++)
    if (g_array_index (changes, TareFunctionChange, i).shift != TARE_FUNCTION_STEADY)
      shifted[g_array_index (changes, TareFunctionChange, i).index] =
          &g_array_index (changes, TareFunctionChange, i);
  for (guint r = 0; r < profiles->n_runs; r++)
    sum_neighbors (rule, &profiles->runs[r], shifted, sums, &index);
  for (guint i = 0; i < sums->len; i++)
    {
      const NeighborSum *sum = &g_array_index (sums, NeighborSum, i);
      const TareFunction *function = &g_array_index (profiles->functions, TareFunction, sum->function);

      if (sum->added > sum->best->added && !g_str_equal (function->name, TARE_UNKNOWN_FUNCTION))
        *sum->best = (TareNeighbor){ function, sum->added };
    }
}

static int
compare_changes (gconstpointer a, gconstpointer b)
{
  const TareFunctionChange *first = a, *second = b;

  if ((first->shift == TARE_FUNCTION_SLOWER) != (second->shift == TARE_FUNCTION_SLOWER))
    return first->shift == TARE_FUNCTION_SLOWER ? -1 : 1;
  if (first->added != second->added)
    return first->added > second->added ? -1 : 1;
  return strcmp (first->function->name, second->function->name);
}

static TareFunctionChange
begin_change (const double *mean)
{
  return (TareFunctionChange){
    .mean = { mean[0], mean[1] }, .added = mean[1] - mean[0], .low = NAN, .high = NAN, .p = NAN
  };
}

/* Dividing comes last, so that equal sums give equal means. */
static void
take_means (const TareMatchedProfiles *profiles, double *sums)
{
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    sums[side] = sums[side] * profiles->worth / profiles->n_side_runs[side];
}

GArray *
tare_profile_rule_apply (const TareProfileRule *rule)
{
  const TareMatchedProfiles *profiles = rule->profiles;
  GArray *changes = g_array_new (FALSE, FALSE, sizeof (TareFunctionChange));
  g_autofree double *sums = g_new0 (double, TARE_N_SIDES *(profiles->functions->len + 1));
  double total = 0;

  for (const TareMatchedRun *run = profiles->runs; run < profiles->runs + profiles->n_runs; run++)
    for (guint i = 0; i < run->profile->stacks->len; i++)
      {
        const TareStack *stack = &g_array_index (run->profile->stacks, TareStack, i);

        sums[TARE_N_SIDES * find_charged (rule, run, stack) + run->side] += stack->count * run->scale;
      }
  for (guint32 i = 0; i < profiles->functions->len; i++)
    {
      take_means (profiles, &sums[TARE_N_SIDES * i]);

      TareFunctionChange change = begin_change (&sums[TARE_N_SIDES * i]);

      change.function = &g_array_index (profiles->functions, TareFunction, i);
      change.index = i;
      total += change.mean[TARE_SIDE_BASELINE];
      if (change.mean[0] + change.mean[1] > 0 && (rule->is_wanted == NULL || rule->is_wanted[i]))
        g_array_append_val (changes, change);
    }
  judge_functions (rule, changes, total);
  find_neighbors (rule, changes);
  g_array_sort (changes, compare_changes);
  return changes;
}

TareFunctionChange
tare_profile_rule_judge_total (const TareProfileRule *rule)
{
  const TareMatchedProfiles *profiles = rule->profiles;
  g_autofree double *counts = g_new (double, profiles->n_runs);
  g_autoptr (GArray) trials = g_array_new (FALSE, FALSE, sizeof (FunctionTrial));
  double sums[TARE_N_SIDES] = { 0 };

  for (guint i = 0; i < profiles->n_runs; i++)
    sums[profiles->runs[i].side] += counts[i] = profiles->runs[i].profile->total * profiles->runs[i].scale;
  take_means (profiles, sums);

  TareFunctionChange total = begin_change (sums);
  FunctionTrial trial = { &total, counts };

  if (is_worth_testing (rule, &total, 0))
    g_array_append_val (trials, trial);
  judge (rule, trials, 0);
  return total;
}
