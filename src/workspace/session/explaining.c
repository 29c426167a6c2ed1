/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "workspace/session/explaining.h"

#include "profile/call-tree.h"
#include "profile/recorded.h"
#include "workspace/demo/demo-profiles.h"

gboolean
tare_outcome_has_profiles (const TareOutcome *outcome)
{
  return outcome != NULL && outcome->comparison != NULL
         && (tare_comparison_has_profiles (outcome->comparison) || outcome->request->workspace->is_demo);
}

/* Takes @explanation, which is NULL on failure. */
static void
return_tree (TareWork *work, TareExplanation *explanation)
{
  g_autoptr (TareExplanation) owned = explanation;

  if (owned != NULL)
    tare_work_return (work, tare_call_tree_new (owned), (GDestroyNotify) tare_call_tree_free);
}

static void
explain_files (TareWork *work, const char *before, const char *after, double rate)
{
  g_autoptr (TareProfileRuns) runs = tare_profile_runs_read (before, after, work->cancellable, &work->error);

  if (runs != NULL)
    return_tree (work, tare_explain (runs, &(TareExplainOptions){ .rate = rate }, &work->error));
}

void
tare_explain_outcome (TareWork *work)
{
  if (tare_comparison_has_profiles (work->outcome->comparison))
    {
      return_tree (work, tare_comparison_explain (work->outcome->comparison, &work->error));
      return;
    }

  g_autofree char *before = tare_demo_locate_profiles (work->workspace->root, FALSE);
  g_autofree char *after = tare_demo_locate_profiles (work->workspace->root, TRUE);

  explain_files (work, before, after, TARE_DEMO_PROFILE_RATE);
}

void
tare_explain_paths (TareWork *work)
{
  const char *const *paths = work->data;

  explain_files (work, paths[0], paths[1], 0);
}
