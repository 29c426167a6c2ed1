/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/state/promoter.h"

#include <glib/gi18n.h>

#include "store/collection.h"
#include "workspace/keep.h"

#define UNDO_TOAST_SECONDS 10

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
  AdwToast *toast;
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
start (TarePromoter *self, GTaskThreadFunc work, GAsyncReadyCallback done)
{
  g_autoptr (GTask) task = g_task_new (self, NULL, done, NULL);

  if (self->toast != NULL)
    adw_toast_dismiss (self->toast);
  g_clear_weak_pointer (&self->toast);
  self->is_busy = TRUE;
  update_actions (self);
  g_task_run_in_thread (task, work);
}

static void
return_status (GTask *task, GError *error)
{
  if (error != NULL)
    g_task_return_error (task, error);
  else
    g_task_return_boolean (task, TRUE);
}

/* Returns the request to go on from, or NULL if the work failed or the project has been left meanwhile. */
static TareRequest *
finish (TarePromoter *self, GAsyncResult *result)
{
  g_autoptr (TareRequest) request = tare_state_copy_request (self->state);
  g_autoptr (GError) error = NULL;

  self->is_busy = FALSE;
  if (!g_task_propagate_boolean (G_TASK (result), &error))
    tare_state_report_error (self->state, error);
  else if (request->workspace == self->promoted->request->workspace)
    return g_steal_pointer (&request);
  return NULL;
}

static void
go_on (TarePromoter *self, TareRequest *request)
{
  tare_state_submit (self->state, request);
  tare_state_refresh (self->state);
}

static void
promote (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  TarePromoter *self = source;
  const TareOutcome *outcome = self->promoted;
  const TareWorkspace *workspace = outcome->request->workspace;
  GError *error = NULL;

  if (tare_workspace_promote (workspace, outcome->sets[TARE_SIDE_CANDIDATE],
                              outcome->stored_ids[TARE_SIDE_CANDIDATE], NULL, &self->promotion, &error)
      && outcome->n_collected > 0)
    tare_store_clear_collected (workspace->store, &error);
  return_status (task, error);
}

static void
on_promoted (GObject *source, GAsyncResult *result, gpointer user_data)
{
  TarePromoter *self = TARE_PROMOTER (source);
  TareRequest *request = finish (self, result);

  if (request == NULL)
    g_clear_pointer (&self->promoted, tare_outcome_unref);
  else
    {
      AdwToast *toast = adw_toast_new (_ ("Stored as baseline"));

      tare_request_set_source (request, TARE_SIDE_BASELINE, NULL);
      if (self->promoted->inputs.sources[TARE_SIDE_CANDIDATE]->stored_id != 0)
        tare_request_set_source (request, TARE_SIDE_CANDIDATE, request->watched_path);
      request->is_tolerant = TRUE;
      go_on (self, request);

      adw_toast_set_button_label (toast, _ ("_Undo"));
      adw_toast_set_action_name (toast, "win.undo");
      adw_toast_set_timeout (toast, UNDO_TOAST_SECONDS);
      g_set_weak_pointer (&self->toast, toast);
      tare_state_show_toast (self->state, toast);
    }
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
demote (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  TarePromoter *self = source;
  const TareOutcome *outcome = self->promoted;
  TareStore *store = outcome->request->workspace->store;
  TareSide watched = tare_request_get_origin (outcome->request, TARE_SIDE_CANDIDATE);
  g_autoptr (TareResultSet) merged = NULL;
  GError *error = NULL;

  if (tare_store_undo_promotion (store, &self->promotion, &error) && outcome->n_collected > 0)
    tare_store_collect (store, outcome->sets[watched], &merged, NULL, &error);
  return_status (task, error);
}

static void
on_demoted (GObject *source, GAsyncResult *result, gpointer user_data)
{
  TarePromoter *self = TARE_PROMOTER (source);
  TareRequest *request = finish (self, result);
  const TareRequest *earlier = self->promoted->request;

  if (request != NULL)
    {
      if (g_strcmp0 (request->watched_path, earlier->watched_path) == 0)
        for (TareSide side = 0; side < TARE_N_SIDES; side++)
          if (g_strcmp0 (request->texts[side], earlier->texts[side]) != 0)
            tare_request_set_source (request, side, earlier->texts[side]);
      go_on (self, request);
    }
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

  g_clear_weak_pointer (&self->toast);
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
