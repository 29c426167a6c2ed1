/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "profile/explanation.h"

#include <math.h>

#define LEAST_LEADER_SHARE (1 / 3.)
#define NEARLY_ALL 0.9
#define LITTLE 0.25

static TareProfileTest
choose_test (const TareMatchedProfiles *profiles, TareProfileOrder order)
{
  const guint *n = profiles->n_side_runs;

  if (tare_profile_is_counted (profiles->runs[0].profile))
    return TARE_PROFILE_TEST_NONE;
  if (MIN (n[0], n[1]) < TARE_LEAST_PROFILE_PAIRS)
    return TARE_PROFILE_TEST_POOLED;
  return order == TARE_PROFILES_INTERLEAVED && n[0] == n[1] ? TARE_PROFILE_TEST_PAIRED
                                                            : TARE_PROFILE_TEST_UNPAIRED;
}

/* Returns NULL where charging could change nothing. */
static guint8 *
flag_own (const TareMatchedProfiles *profiles, const char *const *globs)
{
  const GArray *functions = profiles->functions;
  g_autofree guint8 *is_own =
      tare_functions_flag_matches (functions, globs != NULL ? globs : (const char *[]){ NULL });
  guint n_own = 0;

  for (guint i = 0; i < functions->len; i++)
    {
      if (globs == NULL)
        is_own[i] = g_array_index (functions, TareFunction, i).author == TARE_AUTHOR_PROJECT;
      n_own += is_own[i];
    }
  return n_own > 0 && n_own < functions->len && !tare_profile_is_counted (profiles->runs[0].profile)
             ? g_steal_pointer (&is_own)
             : NULL;
}

static guint
count_shifts (const GArray *changes, TareFunctionShift shift)
{
  guint n = 0;

  for (guint i = 0; i < changes->len; i++)
    n += g_array_index (changes, TareFunctionChange, i).shift == shift;
  return n;
}

/* Charging decides, since time that only moved among the libraries under one function is no news. Self time
 * is kept where it tells the same, being easier to read, and where a library's noise hid one of the project's
 * functions. */
static gboolean
prefers_charged (const GArray *charged, const GArray *plain, const guint8 *is_own)
{
  guint n_named = count_shifts (charged, TARE_FUNCTION_SLOWER);
  guint n_plain = count_shifts (plain, TARE_FUNCTION_SLOWER);

  if (n_named == 0 && n_plain > 0)
    return !is_own[g_array_index (plain, TareFunctionChange, 0).index];
  if (n_named != n_plain
      || count_shifts (charged, TARE_FUNCTION_FASTER) != count_shifts (plain, TARE_FUNCTION_FASTER))
    return TRUE;
  for (guint i = 0; i < n_named; i++)
    {
      const TareFunctionChange *own = &g_array_index (charged, TareFunctionChange, i);
      const TareFunctionChange *self = &g_array_index (plain, TareFunctionChange, i);

      if (self->index != own->index || self->added < NEARLY_ALL * own->added)
        return TRUE;
    }
  return FALSE;
}

static void
judge_functions (TareExplanation *explanation, const TareExplainOptions *options)
{
  const TareMatchedProfiles *profiles = explanation->profiles;
  g_autofree guint8 *is_wanted =
      options->filters != NULL ? tare_functions_flag_matches (profiles->functions, options->filters) : NULL;
  g_autofree guint8 *is_own = flag_own (profiles, options->own);
  TareProfileRule rule = { profiles, explanation->test, NULL, is_wanted };

  explanation->total = tare_profile_rule_judge_total (&rule);
  explanation->changes = tare_profile_rule_apply (&rule);
  for (guint i = 0; i < explanation->changes->len; i++)
    {
      const TareFunctionChange *change = tare_explanation_get_change (explanation, i);

      if (g_str_equal (change->function->name, TARE_UNKNOWN_FUNCTION))
        explanation->unknown_share +=
            (change->mean[0] + change->mean[1]) / (explanation->total.mean[0] + explanation->total.mean[1]);
    }
  explanation->is_own_unused = options->own != NULL && is_own == NULL;
  explanation->is_filtered = is_wanted != NULL;
  rule.is_own = is_own;

  g_autoptr (GArray) charged = is_own != NULL ? tare_profile_rule_apply (&rule) : NULL;

  if (charged != NULL && prefers_charged (charged, explanation->changes, is_own))
    {
      explanation->self_changes = explanation->changes;
      explanation->changes = g_steal_pointer (&charged);
      explanation->is_own = g_steal_pointer (&is_own);
    }
  explanation->n_named = count_shifts (explanation->changes, TARE_FUNCTION_SLOWER);
  explanation->n_faster = count_shifts (explanation->changes, TARE_FUNCTION_FASTER);
}

/* Returns the wall time that was added without CPU time, if that is most of it. Where CPU time grew in
 * proportion, the rest is only the turns of other programs on a busy machine. */
static double
find_added_waiting (const double *wall, const double *cpu)
{
  double added = wall[1] - wall[0], used = cpu[1] - cpu[0];

  return added > 0 && used < LITTLE * added && used * wall[0] <= added * cpu[0] / 2 ? added - fmax (0, used)
                                                                                    : 0;
}

/* A profile's own span is noisy, so every run of the candidate has to have waited longer, and by much. Among
 * few runs, luck does that. */
static double
find_waiting_in_profiles (const TareExplanation *explanation)
{
  const TareMatchedProfiles *profiles = explanation->profiles;
  double wall[TARE_N_SIDES] = { 0 }, most_before = -INFINITY, least_after = INFINITY;

  if (MIN (profiles->n_side_runs[0], profiles->n_side_runs[1]) < TARE_LEAST_PROFILE_PAIRS)
    return 0;
  for (const TareMatchedRun *run = profiles->runs; run < profiles->runs + profiles->n_runs; run++)
    {
      double waited = run->profile->duration - run->profile->total * run->profile->worth;

      wall[run->side] += run->profile->duration / profiles->n_side_runs[run->side];
      if (run->side == TARE_SIDE_BASELINE)
        most_before = fmax (most_before, waited);
      else
        least_after = fmin (least_after, waited);
    }

  return g_str_equal (profiles->unit, "ns") && least_after > most_before && wall[1] > (1 + LITTLE) * wall[0]
             ? find_added_waiting (wall, explanation->total.mean)
             : 0;
}

static double
find_waiting (const TareExplanation *explanation, const TareExplainOptions *options)
{
  if (!(options->wall[0] > 0 && options->cpu[0] > 0))
    return find_waiting_in_profiles (explanation);
  return find_added_waiting (options->wall, options->cpu);
}

/* In a fixed time, what one function gains the others lose. */
static gboolean
may_be_timed (const TareExplanation *explanation, const TareExplainOptions *options)
{
  const TareFunctionChange *total = &explanation->total;

  /* A command that Tare timed, and found slower, plainly does not run for a fixed time. */
  if (explanation->waited > 0 || total->shift == TARE_FUNCTION_SLOWER || options->cpu[0] > 0)
    return FALSE;
  if (options->wall[0] > 0 && options->wall[1] > options->wall[0])
    return total->added < LITTLE * total->mean[0] * (options->wall[1] / options->wall[0] - 1);
  return explanation->n_named > 0 && explanation->n_faster > 0
         && fabs (total->added) < LITTLE * tare_explanation_get_change (explanation, 0)->added;
}

static TareCause
find_cause (const TareExplanation *explanation)
{
  if (explanation->n_named > 0)
    {
      const TareFunctionChange *leader = tare_explanation_get_change (explanation, 0);

      if (g_str_equal (leader->function->name, TARE_UNKNOWN_FUNCTION))
        return TARE_CAUSE_NO_SYMBOLS;
      return tare_explanation_get_share (explanation, leader) < LEAST_LEADER_SHARE
                     && !explanation->is_filtered
                 ? TARE_CAUSE_SPREAD_OUT
                 : TARE_CAUSE_FUNCTION;
    }
  if (explanation->waited > 0)
    return TARE_CAUSE_WAITING;
  if (explanation->total.mean[0] + explanation->total.mean[1] == 0)
    return TARE_CAUSE_NO_SAMPLES;
  if (explanation->unknown_share > 0.5)
    return TARE_CAUSE_NO_SYMBOLS;
  if (explanation->may_be_timed && explanation->test != TARE_PROFILE_TEST_NONE)
    return TARE_CAUSE_FIXED_TIME;
  return explanation->total.shift == TARE_FUNCTION_SLOWER ? TARE_CAUSE_UNCLEAR : TARE_CAUSE_NONE;
}

TareExplanation *
tare_explain (const TareProfileRuns *runs, const TareExplainOptions *options, GError **error)
{
  TareMatchedProfiles *profiles = tare_profiles_match (runs, options->rate, error);

  if (profiles == NULL)
    return NULL;

  TareExplanation *explanation = g_atomic_rc_box_new0 (TareExplanation);

  explanation->profiles = profiles;
  explanation->order = runs->order;
  explanation->test = choose_test (profiles, runs->order);
  explanation->is_provisional =
      explanation->test == TARE_PROFILE_TEST_POOLED || explanation->test == TARE_PROFILE_TEST_UNPAIRED;
  explanation->skipped = g_ptr_array_ref (runs->skipped);
  explanation->unmatched = g_ptr_array_ref (runs->unmatched);
  for (guint i = 0; i < profiles->n_runs; i++)
    explanation->n_cut += profiles->runs[i].profile->may_be_cut;
  judge_functions (explanation, options);
  explanation->waited = find_waiting (explanation, options);
  explanation->was_timed_slower = options->cpu[0] > 0;
  explanation->may_be_timed = may_be_timed (explanation, options);
  explanation->cause = find_cause (explanation);
  return explanation;
}

TareExplanation *
tare_explanation_ref (const TareExplanation *explanation)
{
  return g_atomic_rc_box_acquire ((TareExplanation *) explanation);
}

static void
clear_explanation (gpointer data)
{
  TareExplanation *explanation = data;

  tare_matched_profiles_free (explanation->profiles);
  g_array_unref (explanation->changes);
  g_clear_pointer (&explanation->self_changes, g_array_unref);
  g_free (explanation->is_own);
  g_ptr_array_unref (explanation->skipped);
  g_ptr_array_unref (explanation->unmatched);
}

void
tare_explanation_unref (TareExplanation *explanation)
{
  g_atomic_rc_box_release_full (explanation, clear_explanation);
}

GPtrArray *
tare_explanation_list_changes (const TareExplanation *explanation, TareFunctionShift shift, guint most)
{
  GPtrArray *changes = g_ptr_array_new ();

  for (guint i = 0, n = explanation->changes->len; i < n && changes->len < most; i++)
    {
      const TareFunctionChange *change =
          tare_explanation_get_change (explanation, shift == TARE_FUNCTION_FASTER ? n - 1 - i : i);

      if (change->shift == shift)
        g_ptr_array_add (changes, (gpointer) change);
    }
  return changes;
}

double
tare_explanation_get_share (const TareExplanation *explanation, const TareFunctionChange *change)
{
  return explanation->total.added > 0 && change->added > 0 && !explanation->may_be_timed
             ? change->added / explanation->total.added
             : NAN;
}

const char *
tare_cause_to_id (TareCause cause)
{
  static const char *const ids[] = { "function", "spread-out", "no-symbols", "no-samples",
                                     "waiting",  "fixed-time", "unclear",    "none" };

  return ids[cause];
}
