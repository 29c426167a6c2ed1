/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "workspace/session/retrospect.h"

#include "model/recording.h"
#include "store/history.h"
#include "workspace/history/history.h"

/* Two sets are a comparison. */
#define LEAST_SETS 3

gboolean
tare_outcome_has_history (const TareOutcome *outcome)
{
  guint n = 0;

  for (guint i = 0; outcome->entries != NULL && i < outcome->entries->len; i++)
    {
      const TareEntry *entry = outcome->entries->pdata[i];

      n += entry->kind != TARE_ENTRY_MEASURED && !entry->has_edits;
    }
  return n >= LEAST_SETS;
}

void
tare_retrospect_free (TareRetrospect *retrospect)
{
  g_free (retrospect->branch);
  g_free (retrospect->machine);
  g_clear_pointer (&retrospect->history, tare_history_free);
  g_free (retrospect);
}

static void
load_history (TareWork *work)
{
  TareRetrospect *retrospect = work->data;
  const TareHistoryQuery query = { NULL, retrospect->branch, retrospect->machine };
  TareConfig config = work->outcome->inputs.config;

  config.policy = work->outcome->policy;
  retrospect->history =
      tare_workspace_load_history (work->workspace, &config, &query, work->cancellable, &work->error);
  if (retrospect->history != NULL)
    retrospect->counts = tare_history_count (retrospect->history);
}

void
tare_state_load_history (TareState *state, const char *branch, const char *machine, TareWork **slot,
                         TareWorkDone done, gpointer owner)
{
  const TareRetrospect retrospect = { g_strdup (branch), g_strdup (machine) };

  tare_state_run (state, (TareWork){ load_history, done, TARE_WORK_QUEUED, slot, owner,
                                     .data = g_memdup2 (&retrospect, sizeof retrospect),
                                     .free_data = (GDestroyNotify) tare_retrospect_free });
}

static void
free_ends (gpointer data)
{
  TareTrendEnds *ends = data;

  g_free (ends->name);
  g_free (ends->metric);
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    g_free (ends->commits[side]);
  g_clear_pointer (&ends->wanted, tare_result_set_unref);
  g_free (ends);
}

static gboolean
is_of_same_commit (const TareEntry *entry, const char *commit)
{
  return commit != NULL && entry->commit != NULL && g_str_has_prefix (commit, entry->commit)
         && entry->kind != TARE_ENTRY_MEASURED && !entry->has_edits;
}

/* A point names the newest set of its commit, which may hold another suite. */
static TareResultSet *
load_end (TareWork *work, TareSide side)
{
  TareTrendEnds *ends = work->data;
  const GPtrArray *entries = work->outcome->entries;
  g_autoptr (TareResultSet) newest = tare_store_load (work->workspace->store, ends->ids[side], &work->error);

  if (newest == NULL || tare_result_set_find_series (newest, ends->name, ends->metric) != NULL)
    return g_steal_pointer (&newest);

  g_autofree char *machine = tare_environment_identify_machine (newest->environment);

  for (guint i = 0; i < entries->len; i++)
    {
      const TareEntry *entry = entries->pdata[i];
      g_autoptr (TareResultSet) set = is_of_same_commit (entry, ends->commits[side])
                                          ? tare_store_load (work->workspace->store, entry->id, NULL)
                                          : NULL;
      g_autofree char *its_machine =
          set != NULL ? tare_environment_identify_machine (set->environment) : NULL;

      if (set != NULL && g_strcmp0 (machine, its_machine) == 0
          && tare_result_set_find_series (set, ends->name, ends->metric) != NULL)
        {
          ends->ids[side] = entry->id;
          return g_steal_pointer (&set);
        }
    }
  return g_steal_pointer (&newest);
}

static void
find_ends (TareWork *work)
{
  TareTrendEnds *ends = work->data;
  g_autoptr (TareResultSet) earlier = load_end (work, TARE_SIDE_BASELINE);
  g_autoptr (TareResultSet) later = earlier != NULL ? load_end (work, TARE_SIDE_CANDIDATE) : NULL;

  if (later == NULL)
    return;

  /* It is missing if it has been renamed since. */
  const TareSeries *series = tare_result_set_find_series (later, ends->name, ends->metric);

  ends->wanted = tare_result_set_copy_description (later);
  tare_result_set_take_series (
      ends->wanted, series != NULL ? tare_series_copy_description (series)
                                   : tare_series_new (ends->name, ends->metric, "", TARE_BETTER_LOWER));
}

void
tare_state_find_trend_ends (TareState *state, const TareTrend *trend, guint earlier, guint later,
                            TareWork **slot, TareWorkDone done, gpointer owner)
{
  const TareMoment *before = tare_trend_get_moment (trend, earlier),
                   *after = tare_trend_get_moment (trend, later);
  const TareTrendEnds ends = { g_strdup (trend->name),
                               g_strdup (trend->metric),
                               { g_strdup (before->commit), g_strdup (after->commit) },
                               { before->set_id, after->set_id } };

  tare_state_run (state, (TareWork){ find_ends, done, TARE_WORK_QUEUED, slot, owner,
                                     .data = g_memdup2 (&ends, sizeof ends), .free_data = free_ends });
}

void
tare_state_compare_trend_ends (TareState *state, const TareTrendEnds *ends)
{
  TareRequest *request = tare_state_copy_request (state);

  request->is_swapped = FALSE;
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    tare_request_set_stored (request, side, ends->ids[side]);
  tare_request_set_variants (request, NULL, NULL, ends->name, ends->metric);
  tare_state_submit (state, request);
}
