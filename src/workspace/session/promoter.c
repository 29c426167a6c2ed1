/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "workspace/session/promoter.h"

#include "store/collection.h"
#include "workspace/keep.h"

struct _TarePromoter
{
  GObject parent_instance;

  TareState *state;
  GSimpleAction *store_action;
  GSimpleAction *undo_action;
  gboolean is_busy; /* a thread has the two members below to itself */

  /* What was on show when its candidate was stored; NULL if there is nothing to undo. */
  TareOutcome *promoted;
  TarePromotion promotion;
};

G_DEFINE_FINAL_TYPE (TarePromoter, tare_promoter, G_TYPE_OBJECT)

static void
update_actions (TarePromoter *self)
{
  const TareOutcome *outcome = tare_state_get_outcome (self->state);
  gboolean is_free = !self->is_busy && outcome != NULL;

  g_simple_action_set_enabled (self->store_action, is_free && outcome != self->promoted
                                                       && outcome->sets[TARE_SIDE_CANDIDATE] != NULL);
  g_simple_action_set_enabled (self->undo_action,
                               is_free && self->promoted != NULL
                                   && self->promoted->request->workspace == outcome->request->workspace);
}

static void
start (TarePromoter *self, TareWorkFunc run, TareWorkDone done)
{
  self->is_busy = TRUE;
  update_actions (self);
  tare_state_run (self->state, (TareWork){ run, done, .owner = self });
}

/* Goes on from the latest request, as @adjust changes it. Returns FALSE instead if the work failed or the
 * project has been left meanwhile. */
static gboolean
finish (TarePromoter *self, const TareWork *work, void (*adjust) (TareRequest *, const TareOutcome *))
{
  g_autoptr (TareRequest) request = tare_state_copy_request (self->state);

  self->is_busy = FALSE;
  if (work->error != NULL)
    tare_state_report_error (self->state, work->error);
  if (work->error != NULL || request->workspace != work->workspace)
    return FALSE;

  adjust (request, self->promoted);
  tare_state_submit (self->state, g_steal_pointer (&request));
  tare_state_refresh (self->state);
  return TRUE;
}

static void
promote (TareWork *work)
{
  TarePromoter *self = work->owner;
  const TareOutcome *outcome = self->promoted;

  if (tare_workspace_promote (work->workspace, outcome->sets[TARE_SIDE_CANDIDATE],
                              outcome->stored_ids[TARE_SIDE_CANDIDATE], NULL, &self->promotion, &work->error)
      && outcome->n_collected > 0)
    tare_store_clear_collected (work->workspace->store, &work->error);
}

static void
await_new_results (TareRequest *request, const TareOutcome *promoted)
{
  tare_request_set_source (request, TARE_SIDE_BASELINE, NULL);
  if (promoted->inputs.sources[TARE_SIDE_CANDIDATE]->stored_id != 0)
    tare_request_set_source (request, TARE_SIDE_CANDIDATE, request->watched_path);
  request->is_tolerant = TRUE;
}

static void
on_promoted (gpointer owner, TareWork *work)
{
  TarePromoter *self = owner;

  if (!finish (self, work, await_new_results))
    g_clear_pointer (&self->promoted, tare_outcome_unref);
  update_actions (self);
}

static void
store_baseline (TarePromoter *self)
{
  g_clear_pointer (&self->promoted, tare_outcome_unref);
  self->promoted = tare_outcome_ref (tare_state_get_outcome (self->state));
  start (self, promote, on_promoted);
}

static void
demote (TareWork *work)
{
  TarePromoter *self = work->owner;
  const TareOutcome *outcome = self->promoted;
  TareStore *store = work->workspace->store;
  TareSide watched = tare_request_get_origin (outcome->request, TARE_SIDE_CANDIDATE);
  g_autoptr (TareResultSet) merged = NULL;

  if (tare_store_undo_promotion (store, &self->promotion, &work->error) && outcome->n_collected > 0)
    tare_store_collect (store, outcome->sets[watched], &merged, NULL, &work->error);
}

static void
bring_sides_back (TareRequest *request, const TareOutcome *promoted)
{
  const TareRequest *earlier = promoted->request;

  if (g_strcmp0 (request->watched_path, earlier->watched_path) == 0)
    for (TareSide side = 0; side < TARE_N_SIDES; side++)
      if (g_strcmp0 (request->texts[side], earlier->texts[side]) != 0)
        tare_request_set_source (request, side, earlier->texts[side]);
}

static void
on_demoted (gpointer owner, TareWork *work)
{
  TarePromoter *self = owner;

  finish (self, work, bring_sides_back);
  g_clear_pointer (&self->promoted, tare_outcome_unref);
  update_actions (self);
}

static void
undo (TarePromoter *self)
{
  start (self, demote, on_demoted);
}

static void
tare_promoter_finalize (GObject *object)
{
  TarePromoter *self = TARE_PROMOTER (object);

  g_clear_pointer (&self->promoted, tare_outcome_unref);
  g_object_unref (self->store_action);
  g_object_unref (self->undo_action);
  g_object_unref (self->state);

  G_OBJECT_CLASS (tare_promoter_parent_class)->finalize (object);
}

static void
tare_promoter_class_init (TarePromoterClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tare_promoter_finalize;
}

static void
tare_promoter_init (TarePromoter *self)
{
  self->store_action = g_simple_action_new ("store-baseline", NULL);
  self->undo_action = g_simple_action_new ("undo", NULL);
  g_signal_connect_object (self->store_action, "activate", G_CALLBACK (store_baseline), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->undo_action, "activate", G_CALLBACK (undo), self, G_CONNECT_SWAPPED);
}

TarePromoter *
tare_promoter_new (TareState *state, GActionMap *actions)
{
  TarePromoter *self = g_object_new (TARE_TYPE_PROMOTER, NULL);

  self->state = g_object_ref (state);
  g_action_map_add_action (actions, G_ACTION (self->store_action));
  g_action_map_add_action (actions, G_ACTION (self->undo_action));
  g_signal_connect_object (state, "changed", G_CALLBACK (update_actions), self, G_CONNECT_SWAPPED);
  update_actions (self);
  return self;
}
