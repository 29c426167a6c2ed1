/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "rank/ranking.h"

#include "rank/contests.h"
#include "rank/places.h"

static void
tally_case (TareRanking *ranking, const TareContest *contest, const TareCase *subject)
{
  for (guint i = 0; i < contest->n_variants; i++)
    ranking->counts[subject->contenders[i].placing]++;
  ranking->n_ties += subject->n_first > 1;
  if (subject->evidence == TARE_EVIDENCE_NONE)
    return;
  if (ranking->evidence == TARE_EVIDENCE_NONE || subject->evidence < ranking->evidence
      || (subject->evidence == ranking->evidence && subject->n_runs < ranking->n_runs))
    {
      ranking->evidence = subject->evidence;
      ranking->n_runs = subject->n_runs;
    }
}

TareRanking *
tare_ranking_new (const GPtrArray *sets, TareRankKeys keys, const TarePolicy *policy,
                  GCancellable *cancellable, GError **error)
{
  g_autoptr (TareRanking) ranking = g_atomic_rc_box_new0 (TareRanking);

  ranking->sets = tare_result_set_array_new ();
  for (guint i = 0; i < sets->len; i++)
    g_ptr_array_add (ranking->sets, tare_result_set_ref (sets->pdata[i]));
  ranking->policy = tare_policy_ref (policy);
  ranking->names = g_string_chunk_new (256);
  ranking->converted_series = g_ptr_array_new_with_free_func ((GDestroyNotify) tare_series_free);

  g_autoptr (TareFamilies) families = tare_families_new (sets, keys, policy, ranking->names, error);

  if (families == NULL || !tare_ranking_lay_out (ranking, families, error))
    return NULL;
  tare_ranking_assign_places (ranking, cancellable);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;

  for (const TareContest *contest = ranking->contests; contest < ranking->contests + ranking->n_contests;
       contest++)
    {
      ranking->has_chosen_keys |=
          (keys.by == NULL && sets->len == 1) || (keys.over == NULL && contest->over != NULL);
      for (guint i = 0; i < contest->n_cases; i++)
        tally_case (ranking, contest, &contest->cases[i]);
    }
  return g_steal_pointer (&ranking);
}

TareRanking *
tare_ranking_ref (const TareRanking *ranking)
{
  return g_atomic_rc_box_acquire ((TareRanking *) ranking);
}

static void
clear_ranking (gpointer data)
{
  TareRanking *ranking = data;

  for (guint i = 0; i < ranking->n_contests; i++)
    tare_contest_clear (&ranking->contests[i]);
  g_free (ranking->contests);
  g_ptr_array_unref (ranking->converted_series);
  g_string_chunk_free (ranking->names);
  tare_policy_unref (ranking->policy);
  g_ptr_array_unref (ranking->sets);
}

void
tare_ranking_unref (TareRanking *ranking)
{
  g_atomic_rc_box_release_full (ranking, clear_ranking);
}

const char *
tare_placing_to_id (TarePlacing placing)
{
  static const char *const ids[TARE_N_PLACINGS] = { "missing",      "failed", "skipped",
                                                    "incomparable", "first",  "behind" };

  return ids[placing];
}

static gboolean
comes_before (const TareContest *contest, const TareCase *subject, guint variant, guint other)
{
  const TareContender *a = &subject->contenders[variant], *b = &subject->contenders[other];

  if (a->place != b->place)
    return b->place == 0 || (a->place > 0 && a->place < b->place);
  if (a->place == 0 || variant == subject->leader || other == subject->leader)
    return a->place > 0 && variant == subject->leader;
  return contest->better == TARE_BETTER_HIGHER ? a->ratio > b->ratio : a->ratio < b->ratio;
}

void
tare_case_order_variants (const TareContest *contest, const TareCase *subject, guint order[TARE_MAX_VARIANTS])
{
  for (guint variant = 0; variant < contest->n_variants; variant++)
    {
      guint i = variant;

      for (; i > 0 && comes_before (contest, subject, variant, order[i - 1]); i--)
        order[i] = order[i - 1];
      order[i] = variant;
    }
}

static gboolean
has_same_first (const TareContest *contest, const TareCase *subject, const TareCase *other)
{
  for (guint i = 0; i < contest->n_variants; i++)
    if ((subject->contenders[i].place == 1) != (other->contenders[i].place == 1))
      return FALSE;
  return TRUE;
}

GArray *
tare_contest_find_leads (const TareContest *contest)
{
  GArray *leads = g_array_new (FALSE, FALSE, sizeof (TareLead));

  for (const TareCase *subject = contest->cases; subject < contest->cases + contest->n_cases; subject++)
    {
      TareLead *lead = leads->len > 0 ? &g_array_index (leads, TareLead, leads->len - 1) : NULL;

      if (subject->n_ranked < 2)
        continue;
      if (lead != NULL && has_same_first (contest, subject, lead->last))
        lead->last = subject;
      else
        g_array_append_vals (leads, &(TareLead){ subject, subject }, 1);
    }
  return leads;
}

guint
tare_ranking_count_for_gate (const TareRanking *ranking, TareGate condition)
{
  switch (condition)
    {
    case TARE_GATE_MISSING:
      return ranking->counts[TARE_PLACING_MISSING] + ranking->counts[TARE_PLACING_SKIPPED];
    case TARE_GATE_FAILED:
      return ranking->counts[TARE_PLACING_FAILED];
    case TARE_GATE_INCOMPARABLE:
      return ranking->counts[TARE_PLACING_INCOMPARABLE];
    case TARE_GATE_INCONCLUSIVE:
      return ranking->n_ties;
    default:
      return 0;
    }
}
