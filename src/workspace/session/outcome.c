/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "workspace/session/outcome.h"

#include "base/error.h"
#include "rank/variants.h"
#include "store/baselines.h"
#include "store/history.h"
#include "workspace/precedent.h"
#include "workspace/session/queue.h"
#include "workspace/sides.h"

/* Only the first setback is kept: the others tend to follow from it. */
static GError **
next_setback (TareOutcome *outcome)
{
  return outcome->setback == NULL ? &outcome->setback : NULL;
}

static gboolean
apply_overrides (TareOutcome *outcome, GError **error)
{
  GHashTableIter iter;
  gpointer key;
  gpointer value;

  outcome->policy = tare_policy_copy (outcome->inputs.config.policy);
  tare_policy_set_all_metrics (outcome->policy, outcome->request->all_metrics);
  g_hash_table_iter_init (&iter, outcome->request->overrides);
  while (g_hash_table_iter_next (&iter, &key, &value))
    if (!tare_policy_override (outcome->policy, key, value, error))
      return FALSE;
  return TRUE;
}

static void
set_side (TareOutcome *outcome, TareSide side, const TareResultSet *set, gint64 stored_id)
{
  g_clear_pointer (&outcome->sets[side], tare_result_set_unref);
  outcome->sets[side] = set != NULL ? tare_result_set_ref (set) : NULL;
  outcome->stored_ids[side] = set != NULL ? stored_id : 0;
}

static TareSides *
choose (TareOutcome *outcome, const TareSource *candidate, const char *candidate_build, GError **error)
{
  const TareRequest *request = outcome->request;
  const TareSource *baseline = outcome->inputs.sources[TARE_SIDE_BASELINE];
  const char *builds[] = { request->builds[TARE_SIDE_BASELINE], candidate_build };
  g_autoptr (GError) failure = NULL;
  TareSides *sides =
      tare_sides_choose (request->workspace, baseline, candidate, builds, TARE_SIDES_LENIENT, &failure);

  if (sides != NULL)
    return sides;
  if (!g_error_matches (failure, TARE_ERROR, TARE_ERROR_STORE))
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return NULL;
    }

  /* Results are worth seeing even when the store cannot give their baseline. */
  g_propagate_error (next_setback (outcome), g_steal_pointer (&failure));
  return tare_sides_choose (request->workspace, NULL, candidate, builds, TARE_SIDES_CANDIDATE_ONLY, error);
}

static gboolean
choose_sides (TareOutcome *outcome, const TareSource *candidate, const char *build, GError **error)
{
  g_autoptr (TareSides) sides = choose (outcome, candidate, build, error);

  if (sides == NULL)
    return FALSE;

  outcome->is_within_source = sides->is_within_source;
  outcome->has_same_code = sides->has_same_code;
  g_clear_pointer (&outcome->earlier_runs, tare_earlier_runs_free);
  outcome->earlier_runs = g_steal_pointer (&sides->earlier_runs);
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    set_side (outcome, side, sides->sets[side], sides->stored_ids[side]);
  if (sides->repeats_baseline && candidate->stored_id == 0)
    set_side (outcome, TARE_SIDE_CANDIDATE, NULL, 0);
  return TRUE;
}

static gboolean
choose_lone_baseline (TareOutcome *outcome, GError **error)
{
  const TareRequest *request = outcome->request;
  const char *builds[] = { NULL, request->builds[TARE_SIDE_BASELINE] };
  const TareSource *source = outcome->inputs.sources[TARE_SIDE_BASELINE];
  g_autoptr (TareSource) stored = NULL;
  g_autoptr (TareSides) sides = NULL;
  gint64 id = 0;

  if (source == NULL
      && tare_store_find_baseline (request->workspace->store, NULL, &id, next_setback (outcome)) && id != 0)
    source = stored = tare_source_load_stored (request->workspace, id, next_setback (outcome));
  if (source == NULL)
    return TRUE;

  sides = tare_sides_choose (request->workspace, NULL, source, builds, TARE_SIDES_CANDIDATE_ONLY, error);
  if (sides != NULL)
    set_side (outcome, TARE_SIDE_BASELINE, sides->sets[TARE_SIDE_CANDIDATE], source->stored_id);
  return sides != NULL;
}

static const TareResultSet *
find_variant (const GPtrArray *variants, const char *name)
{
  for (guint i = 0; variants != NULL && i < variants->len; i++)
    if (g_strcmp0 (((const TareResultSet *) variants->pdata[i])->build, name) == 0)
      return variants->pdata[i];
  return NULL;
}

/* Variants that new results no longer hold give way to those results. */
static void
choose_variants (TareOutcome *outcome)
{
  TareRequest *request = outcome->request;
  TareSide side = outcome->sets[TARE_SIDE_CANDIDATE] != NULL ? TARE_SIDE_CANDIDATE : TARE_SIDE_BASELINE;

  g_clear_pointer (&outcome->whole, tare_result_set_unref);
  outcome->whole = outcome->sets[side] != NULL ? tare_result_set_ref (outcome->sets[side]) : NULL;
  outcome->whole_id = outcome->stored_ids[side];
  outcome->is_whole_candidate = side == TARE_SIDE_CANDIDATE;
  if (request->variants_key == NULL)
    return;

  g_autoptr (GPtrArray) variants =
      outcome->whole != NULL ? tare_result_set_split_by (outcome->whole, request->variants_key, NULL) : NULL;
  const TareResultSet *baseline = find_variant (variants, request->variants[TARE_SIDE_BASELINE]);
  const TareResultSet *candidate = find_variant (variants, request->variants[TARE_SIDE_CANDIDATE]);

  if (baseline == NULL || candidate == NULL)
    {
      tare_request_set_variants (request, NULL, NULL, NULL, NULL);
      return;
    }
  set_side (outcome, TARE_SIDE_BASELINE, baseline, 0);
  set_side (outcome, TARE_SIDE_CANDIDATE, candidate, 0);
  outcome->has_same_code = FALSE;
  g_clear_pointer (&outcome->earlier_runs, tare_earlier_runs_free);
}

static void
swap_sides (TareOutcome *outcome)
{
  TareResultSet *set = outcome->sets[TARE_SIDE_BASELINE];
  gint64 id = outcome->stored_ids[TARE_SIDE_BASELINE];

  outcome->sets[TARE_SIDE_BASELINE] = outcome->sets[TARE_SIDE_CANDIDATE];
  outcome->stored_ids[TARE_SIDE_BASELINE] = outcome->stored_ids[TARE_SIDE_CANDIDATE];
  outcome->sets[TARE_SIDE_CANDIDATE] = set;
  outcome->stored_ids[TARE_SIDE_CANDIDATE] = id;
}

static gboolean
compare (TareOutcome *outcome, GCancellable *cancellable, GError **error)
{
  TareResultSet *const *sets = outcome->sets;
  gboolean is_waiting = tare_outcome_is_waiting (outcome);

  if (sets[TARE_SIDE_BASELINE] == NULL || sets[TARE_SIDE_CANDIDATE] == NULL)
    outcome->request->is_swapped = FALSE;
  if (sets[TARE_SIDE_BASELINE] == NULL && sets[TARE_SIDE_CANDIDATE] == NULL)
    return TRUE;
  if (outcome->request->is_swapped)
    swap_sides (outcome);

  const TareComparisonContext context = { .earlier_runs = is_waiting || outcome->request->is_swapped
                                                              ? NULL
                                                              : outcome->earlier_runs,
                                          .order_needs_enough_runs = TRUE };

  outcome->comparison =
      tare_comparison_new_in_context (is_waiting ? NULL : sets[TARE_SIDE_BASELINE],
                                      sets[is_waiting ? TARE_SIDE_BASELINE : TARE_SIDE_CANDIDATE],
                                      outcome->policy, &context, cancellable, error);
  return outcome->comparison != NULL;
}

static void
record (TareOutcome *outcome, const TareOutcome *previous)
{
  const TareRequest *request = outcome->request;
  TareStore *store = request->workspace->store;

  /* Two windows on one project would take turns for ever if each saved after seeing the other's change. */
  if (outcome->inputs.sources[TARE_SIDE_CANDIDATE] != NULL
      && (outcome->inputs.is_candidate_new || previous == NULL
          || !tare_request_saves_the_same (request, previous->request)))
    tare_request_save (request, next_setback (outcome));

  outcome->entries = tare_store_list (store, next_setback (outcome));
  if (outcome->entries == NULL)
    outcome->entries = g_ptr_array_new ();
  if (outcome->comparison != NULL)
    outcome->precedent = tare_workspace_find_precedent (request->workspace, outcome->comparison);
}

static gboolean
offers_choice (const TareRequest *request, const TareSource *source)
{
  g_autoptr (GPtrArray) choices = tare_source_list_choices (source);

  return choices->len > 1 || request->builds[TARE_SIDE_BASELINE] != NULL
         || request->builds[TARE_SIDE_CANDIDATE] != NULL;
}

/* @runs receives those of a watched candidate, unless it is to be compared within itself. */
static gboolean
gather_runs (TareOutcome *outcome, const TareOutcome *previous, TareSource **runs, GError **error)
{
  const TareSource *source = outcome->inputs.sources[TARE_SIDE_CANDIDATE];
  TareGathering gathering = { outcome->request, &outcome->inputs,
                              source != NULL ? tare_reading_get_set (source->reading, 0) : NULL,
                              previous != NULL ? &previous->runs : NULL };
  g_autoptr (TareSides) sides = NULL;

  tare_runs_clear (&outcome->runs);
  if (tare_request_get_path (outcome->request, TARE_SIDE_CANDIDATE) == NULL)
    return TRUE;
  if (source != NULL && offers_choice (outcome->request, source))
    {
      tare_queue_enter ();
      sides = choose (outcome, source, outcome->request->builds[TARE_SIDE_CANDIDATE], error);
      tare_queue_leave ();
      if (sides == NULL || sides->is_within_source)
        return sides != NULL;
      gathering.latest = sides->sets[TARE_SIDE_CANDIDATE];
    }

  g_autoptr (TareResultSet) set = tare_runs_gather (&outcome->runs, &gathering, next_setback (outcome));

  *runs = set != NULL ? tare_source_new_for_set (set) : NULL;
  return TRUE;
}

/* Comparing is slow, so it happens between two turns at the store. */
static gboolean
arrange (TareOutcome *outcome, const TareOutcome *previous, GCancellable *cancellable, GError **error)
{
  const TareSource *candidate = outcome->inputs.sources[TARE_SIDE_CANDIDATE];
  g_autoptr (TareSource) runs = NULL;
  gboolean goes_on;

  if (g_cancellable_set_error_if_cancelled (cancellable, error)
      || !gather_runs (outcome, previous, &runs, error))
    return FALSE;

  tare_queue_enter ();
  if (runs != NULL)
    goes_on = choose_sides (outcome, runs, NULL, error);
  else if (candidate != NULL)
    goes_on = choose_sides (outcome, candidate, outcome->request->builds[TARE_SIDE_CANDIDATE], error);
  else
    goes_on = choose_lone_baseline (outcome, error);
  tare_queue_leave ();
  if (!goes_on)
    return FALSE;
  choose_variants (outcome);
  if (!compare (outcome, cancellable, error))
    return FALSE;

  tare_queue_enter ();
  goes_on = !g_cancellable_set_error_if_cancelled (cancellable, error);
  if (goes_on)
    record (outcome, previous);
  tare_queue_leave ();
  return goes_on;
}

/* A baseline or a build that was chosen for other results must not keep new ones from being seen. Returns
 * whether there was such a choice to give up. */
static gboolean
give_up_choice (TareOutcome *outcome, const TareOutcome *previous, const GError *failure)
{
  TareRequest *request = outcome->request;
  const char *baseline = request->texts[TARE_SIDE_BASELINE];

  if (g_error_matches (failure, TARE_ERROR, TARE_ERROR_NOT_FOUND) && outcome->inputs.is_candidate_new)
    {
      g_clear_pointer (&request->builds[TARE_SIDE_BASELINE], g_free);
      g_clear_pointer (&request->builds[TARE_SIDE_CANDIDATE], g_free);
      return TRUE;
    }

  if (!g_error_matches (failure, TARE_ERROR, TARE_ERROR_DISJOINT) || baseline == NULL)
    return FALSE;
  if (previous == NULL)
    g_propagate_error (next_setback (outcome), g_error_copy (failure));
  else if (g_strcmp0 (baseline, previous->request->texts[TARE_SIDE_BASELINE]) != 0
           || tare_request_has_same_sources (request, previous->request))
    return FALSE;

  tare_request_set_source (request, TARE_SIDE_BASELINE, NULL);
  g_clear_pointer (&outcome->inputs.sources[TARE_SIDE_BASELINE], tare_source_unref);
  return TRUE;
}

TareOutcome *
tare_outcome_new (const TareRequest *request, const TareOutcome *previous, gboolean stale,
                  TareCatcher *catcher, const TareReadContext *context, GError **error)
{
  g_autoptr (TareOutcome) outcome = g_atomic_rc_box_new0 (TareOutcome);
  g_autoptr (GError) failure = NULL;
  TareEarlierInputs earlier = { .is_stale = stale, .catcher = catcher };

  if (previous != NULL && previous->request->workspace != request->workspace)
    previous = NULL;
  if (previous != NULL)
    earlier = (TareEarlierInputs){ previous->request, &previous->inputs, stale, catcher };

  outcome->request = tare_request_copy (request);
  if (!tare_inputs_load (&outcome->inputs, outcome->request, &earlier, context, error)
      || !apply_overrides (outcome, error))
    return NULL;
  outcome->request->is_tolerant = FALSE;

  if (arrange (outcome, previous, context->cancellable, &failure))
    return g_steal_pointer (&outcome);
  if (!give_up_choice (outcome, previous, failure))
    g_propagate_error (error, g_steal_pointer (&failure));
  else if (arrange (outcome, previous, context->cancellable, error))
    return g_steal_pointer (&outcome);
  return NULL;
}

TareOutcome *
tare_outcome_ref (const TareOutcome *outcome)
{
  return g_atomic_rc_box_acquire ((TareOutcome *) outcome);
}

static void
clear (gpointer data)
{
  TareOutcome *outcome = data;

  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    set_side (outcome, side, NULL, 0);
  g_clear_pointer (&outcome->earlier_runs, tare_earlier_runs_free);
  g_clear_pointer (&outcome->whole, tare_result_set_unref);
  tare_inputs_clear (&outcome->inputs);
  tare_runs_clear (&outcome->runs);
  g_clear_pointer (&outcome->comparison, tare_comparison_unref);
  g_clear_pointer (&outcome->policy, tare_policy_unref);
  g_clear_pointer (&outcome->precedent, tare_entry_unref);
  g_clear_pointer (&outcome->entries, g_ptr_array_unref);
  g_clear_pointer (&outcome->request, tare_request_free);
  g_clear_error (&outcome->setback);
}

void
tare_outcome_unref (TareOutcome *outcome)
{
  g_atomic_rc_box_release_full (outcome, clear);
}

const GError *
tare_outcome_get_problem (const TareOutcome *outcome)
{
  const GError *problems[] = { outcome->inputs.errors[TARE_SIDE_CANDIDATE],
                               outcome->inputs.errors[TARE_SIDE_BASELINE], outcome->inputs.config_error };

  for (gsize i = 0; i < G_N_ELEMENTS (problems); i++)
    if (problems[i] != NULL)
      return problems[i];
  return outcome->setback;
}

const TareSource *
tare_outcome_get_source (const TareOutcome *outcome, TareSide side)
{
  TareSide origin = tare_request_get_origin (outcome->request, side);

  return outcome->inputs.sources[outcome->request->texts[origin] != NULL ? origin : TARE_SIDE_CANDIDATE];
}

TareRequest *
tare_outcome_request_build (const TareOutcome *outcome, TareSide side, const char *build)
{
  TareRequest *request = tare_request_copy (outcome->request);
  TareSide other = side == TARE_SIDE_BASELINE ? TARE_SIDE_CANDIDATE : TARE_SIDE_BASELINE;

  if (request->variants_key != NULL)
    tare_request_set_variants (request, NULL, NULL, NULL, NULL);
  else if (outcome->is_within_source)
    {
      gboolean is_taken = g_strcmp0 (outcome->sets[other]->build, build) == 0;

      tare_request_set_build (request, other, outcome->sets[is_taken ? side : other]->build);
    }
  tare_request_set_build (request, side, build);
  return request;
}

static gboolean
has_many_builds (const TareOutcome *outcome)
{
  const TareSource *source = outcome->inputs.sources[TARE_SIDE_CANDIDATE];

  return source != NULL && source->reading->sets->len > 2;
}

GPtrArray *
tare_outcome_list_rivals (const TareOutcome *outcome)
{
  if (has_many_builds (outcome) || (outcome->is_within_source && !tare_outcome_has_rivals (outcome)))
    return tare_source_list_choices (outcome->inputs.sources[TARE_SIDE_CANDIDATE]);

  GPtrArray *sets = tare_result_set_array_new ();

  g_ptr_array_add (sets, tare_result_set_ref (outcome->whole));
  return sets;
}

gboolean
tare_outcome_has_rivals (const TareOutcome *outcome)
{
  return outcome->whole != NULL
         && (has_many_builds (outcome) || tare_result_set_has_variants (outcome->whole, outcome->policy));
}
