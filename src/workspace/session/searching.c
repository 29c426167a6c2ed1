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

const char *
tare_search_get_bad_commit (const TareComparison *comparison)
{
  return tare_environment_get (comparison->sets[TARE_SIDE_CANDIDATE]->environment, TARE_FACT_COMMIT);
}

/* The sides of an experiment are labelled with their revisions, and git spells a parent "REV^". */
static gboolean
is_against_parent (const TareComparison *comparison)
{
  g_autofree char *parent = g_strconcat (comparison->sets[TARE_SIDE_CANDIDATE]->label, "^", NULL);

  return parent != NULL && g_strcmp0 (comparison->sets[TARE_SIDE_BASELINE]->label, parent) == 0;
}

gboolean
tare_search_suits (const TareComparison *comparison, const TareRow *row)
{
  if (row->verdict != TARE_VERDICT_REGRESSION || !tare_row_is_confirmed (row))
    return FALSE;

  const char *good = tare_confirmation_get_commit (comparison, row),
             *bad = tare_search_get_bad_commit (comparison);

  /* Either may be abbreviated. */
  return good != NULL && bad != NULL && !g_str_has_prefix (good, bad) && !g_str_has_prefix (bad, good)
         && !is_against_parent (comparison);
}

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
