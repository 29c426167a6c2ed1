/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "workspace/session/searching.h"

#include "workspace/bisect.h"
#include "workspace/confirmation.h"

typedef struct
{
  char *good;
  char *bad;
  TarePlan *plan;
  TarePolicy *policy;
} Search;

static void
free_search (gpointer data)
{
  Search *search = data;

  g_free (search->good);
  g_free (search->bad);
  tare_plan_free (search->plan);
  tare_policy_unref (search->policy);
  g_free (search);
}

static void
report (const TareBisection *bisection, gpointer job)
{
  tare_job_report (job, tare_bisection_copy (bisection), (GDestroyNotify) tare_bisection_free);
}

static void
run (TareJob *job, gpointer data, GCancellable *cancellable, TareJobEnd *end)
{
  const Search *search = data;
  const TareSeries *series = tare_result_set_get_series (search->plan->wanted, 0);
  const TareBisectRequest request = {
    .good = search->good,
    .bad = search->bad,
    .plan = search->plan,
    .policy = search->policy,
    .name = series->name,
    .metric = series->metric,
    .max_kept = TARE_BISECT_DEFAULT_KEPT,
    .report_progress = report,
    .user_data = job,
  };

  end->result = tare_bisect (&request, cancellable, &end->last_output, &end->error);
  end->free_result = (GDestroyNotify) tare_bisection_free;
}

TareJob *
tare_search_start (const char *good, const char *bad, TarePlan *plan, const TarePolicy *policy)
{
  const Search search = { g_strdup (good), g_strdup (bad), plan, tare_policy_copy (policy) };

  return tare_job_start (run, g_memdup2 (&search, sizeof search), free_search);
}

const char *
tare_outcome_get_candidate_revision (const TareOutcome *outcome, const TareComparison *comparison)
{
  return tare_request_get_path (outcome->request, TARE_SIDE_CANDIDATE) == NULL
             ? tare_confirmation_get_revision (comparison->sets[TARE_SIDE_CANDIDATE])
             : NULL;
}
