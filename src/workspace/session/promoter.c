/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "workspace/session/promoter.h"

#include "model/baseline-origin.h"
#include "workspace/keep.h"

static const char *const action_names[TARE_N_DEEDS] = { "store-baseline", "add-to-baseline", "start-over",
                                                        "add-run" };

struct _TarePromoter
{
  GObject parent_instance;

  TareState *state;
  GSimpleAction *actions[TARE_N_DEEDS];
  GSimpleAction *undo_action;
  gboolean is_busy; /* a thread has the members below to itself */

  TareDeed deed;
  TareOutcome *before; /* what was on show when it was done; NULL if there is nothing to undo */
  TarePromotion promotion;
};

static guint done_signal;

G_DEFINE_FINAL_TYPE (TarePromoter, tare_promoter, G_TYPE_OBJECT)

/* A baseline that is put together from several sets has no recordings to go by. */
static gboolean
could_join_baseline (const TareOutcome *outcome)
{
  const TareResultSet *baseline = outcome->sets[TARE_SIDE_BASELINE];

  if (outcome->request->is_swapped || baseline == NULL || baseline->baseline_origin == NULL)
    return FALSE;
  if (baseline->recordings == NULL)
    return !baseline->baseline_origin->is_other_machine
           && (baseline->baseline_origin->has_same_code || !outcome->runs.is_code_known);
  return tare_result_set_get_likeness (outcome->sets[TARE_SIDE_CANDIDATE], baseline) != TARE_LIKENESS_OTHER;
}

gboolean
tare_deed_applies (TareDeed deed, const TareOutcome *outcome)
{
  if (!outcome->is_whole_candidate)
    return FALSE;
  if (deed == TARE_DEED_ADD_TO_BASELINE)
    return outcome->runs.n_collected > 0 && could_join_baseline (outcome);
  if (deed == TARE_DEED_START_OVER)
    return outcome->runs.n_collected > 1;
  return deed == TARE_DEED_STORE_BASELINE || outcome->runs.has_earlier;
}

static gboolean
moves_marks (const TarePromoter *self)
{
  return self->deed == TARE_DEED_START_OVER || self->deed == TARE_DEED_ADD_RUN;
}

static TareRunMarks
get_marks_after (const TarePromoter *self)
{
  const TareRuns *runs = &self->before->runs;
  gint64 first = self->deed == TARE_DEED_START_OVER ? runs->newest : runs->marks.earlier;

  return (TareRunMarks){ first, first };
}

/* Once another candidate has begun, the runs of the last cannot be divided anew. */
static gboolean
can_undo (const TarePromoter *self, const TareOutcome *outcome)
{
  if (self->before == NULL || self->before->request->workspace != outcome->request->workspace)
    return FALSE;
  return !moves_marks (self)
         || (g_strcmp0 (outcome->runs.source, self->before->runs.source) == 0
             && outcome->runs.marks.first
                    <= MAX (self->before->runs.marks.first, get_marks_after (self).first));
}

static void
update_actions (TarePromoter *self)
{
  const TareOutcome *outcome = tare_state_get_outcome (self->state);
  gboolean is_free = !self->is_busy && outcome != NULL;

  for (TareDeed deed = 0; deed < TARE_N_DEEDS; deed++)
    g_simple_action_set_enabled (self->actions[deed],
                                 is_free && outcome != self->before && tare_deed_applies (deed, outcome));
  g_simple_action_set_enabled (self->undo_action, is_free && can_undo (self, outcome));
}

static void
start (TarePromoter *self, TareWorkFunc run, TareWorkDone done)
{
  self->is_busy = TRUE;
  update_actions (self);
  tare_state_run (self->state, (TareWork){ run, done, .owner = self });
}

/* Goes on from the latest request, which @adjust changes after Store as Baseline. Returns FALSE instead if
 * the work failed or the project has been left meanwhile. */
static gboolean
finish (TarePromoter *self, const TareWork *work, void (*adjust) (TareRequest *, const TareOutcome *))
{
  g_autoptr (TareRequest) request = tare_state_copy_request (self->state);

  self->is_busy = FALSE;
  if (work->error != NULL)
    tare_state_report_error (self->state, work->error);
  if (work->error != NULL || request->workspace != work->workspace)
    return FALSE;

  if (self->deed == TARE_DEED_STORE_BASELINE)
    adjust (request, self->before);
  tare_state_submit (self->state, g_steal_pointer (&request));
  tare_state_refresh (self->state);
  return TRUE;
}

static void
carry_out (TareWork *work)
{
  TarePromoter *self = work->owner;
  const TareOutcome *outcome = self->before;

  /* One variant alone is no baseline for the next results. */
  gboolean is_part = outcome->request->variants_key != NULL;
  const TareResultSet *candidate = is_part ? outcome->whole : outcome->sets[TARE_SIDE_CANDIDATE];

  if (moves_marks (self))
    tare_store_move_run_marks (work->workspace->store, outcome->runs.source, outcome->runs.marks,
                               get_marks_after (self), &work->error);
  else if (self->deed == TARE_DEED_ADD_TO_BASELINE)
    tare_store_add_to_baseline (work->workspace->store, candidate, &self->promotion, &work->error);
  else
    tare_workspace_promote (work->workspace, candidate,
                            is_part ? outcome->whole_id : outcome->stored_ids[TARE_SIDE_CANDIDATE], NULL,
                            &self->promotion, &work->error);
}

static void
await_new_results (TareRequest *request, const TareOutcome *before)
{
  const TareSource *candidate = before->inputs.sources[TARE_SIDE_CANDIDATE];

  tare_request_set_source (request, TARE_SIDE_BASELINE, NULL);
  if (candidate != NULL && candidate->stored_id != 0)
    tare_request_set_source (request, TARE_SIDE_CANDIDATE, request->watched_path);
  request->is_tolerant = TRUE;
}

static void
on_carried_out (gpointer owner, TareWork *work)
{
  TarePromoter *self = owner;

  if (!finish (self, work, await_new_results))
    g_clear_pointer (&self->before, tare_outcome_unref);
  update_actions (self);
  if (self->before != NULL)
    g_signal_emit (self, done_signal, 0);
}

static void
activate (TarePromoter *self, GVariant *parameter, GSimpleAction *action)
{
  for (self->deed = 0; self->actions[self->deed] != action;)
    self->deed++;
  self->promotion = (TarePromotion){ 0 };
  g_clear_pointer (&self->before, tare_outcome_unref);
  self->before = tare_outcome_ref (tare_state_get_outcome (self->state));
  start (self, carry_out, on_carried_out);
}

static void
take_back (TareWork *work)
{
  TarePromoter *self = work->owner;
  const TareRuns *runs = &self->before->runs;

  if (moves_marks (self))
    tare_store_move_run_marks (work->workspace->store, runs->source, get_marks_after (self), runs->marks,
                               &work->error);
  else
    tare_store_undo_promotion (work->workspace->store, &self->promotion, &work->error);
}

static void
bring_sides_back (TareRequest *request, const TareOutcome *before)
{
  const TareRequest *earlier = before->request;

  if (g_strcmp0 (request->watched_path, earlier->watched_path) != 0)
    return;
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    if (g_strcmp0 (request->texts[side], earlier->texts[side]) != 0)
      tare_request_set_source (request, side, earlier->texts[side]);
  request->is_swapped = FALSE;
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    tare_request_set_build (request, side, earlier->builds[side]);
  request->is_swapped = earlier->is_swapped;
}

static void
on_taken_back (gpointer owner, TareWork *work)
{
  TarePromoter *self = owner;

  finish (self, work, bring_sides_back);
  g_clear_pointer (&self->before, tare_outcome_unref);
  update_actions (self);
}

static void
undo (TarePromoter *self)
{
  start (self, take_back, on_taken_back);
}

TareDeed
tare_promoter_get_deed (TarePromoter *self)
{
  return self->deed;
}

const TarePromotion *
tare_promoter_get_promotion (TarePromoter *self)
{
  return &self->promotion;
}

static void
tare_promoter_finalize (GObject *object)
{
  TarePromoter *self = TARE_PROMOTER (object);

  g_clear_pointer (&self->before, tare_outcome_unref);
  for (TareDeed deed = 0; deed < TARE_N_DEEDS; deed++)
    g_object_unref (self->actions[deed]);
  g_object_unref (self->undo_action);
  g_object_unref (self->state);

  G_OBJECT_CLASS (tare_promoter_parent_class)->finalize (object);
}

static void
tare_promoter_class_init (TarePromoterClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tare_promoter_finalize;
  done_signal =
      g_signal_new ("done", TARE_TYPE_PROMOTER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
tare_promoter_init (TarePromoter *self)
{
}

static GSimpleAction *
add_action (TarePromoter *self, GActionMap *actions, const char *name, GCallback callback)
{
  GSimpleAction *action = g_simple_action_new (name, NULL);

  g_signal_connect_object (action, "activate", callback, self, G_CONNECT_SWAPPED);
  g_action_map_add_action (actions, G_ACTION (action));
  return action;
}

TarePromoter *
tare_promoter_new (TareState *state, GActionMap *actions)
{
  TarePromoter *self = g_object_new (TARE_TYPE_PROMOTER, NULL);

  self->state = g_object_ref (state);
  for (TareDeed deed = 0; deed < TARE_N_DEEDS; deed++)
    self->actions[deed] = add_action (self, actions, action_names[deed], G_CALLBACK (activate));
  self->undo_action = add_action (self, actions, "undo", G_CALLBACK (undo));
  g_signal_connect_object (state, "changed", G_CALLBACK (update_actions), self, G_CONNECT_SWAPPED);
  update_actions (self);
  return self;
}
