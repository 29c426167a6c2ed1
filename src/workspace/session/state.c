/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "workspace/session/state.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "workspace/session/lookout.h"

/* A file that has only just gone bad may be half written, so the banner waits this long. */
#define GRACE_MS 1500

#define PROGRESS_STEPS 1000

/* Why work is wanted. */
typedef enum
{
  CAUSE_USER = 1 << 0,
  CAUSE_FILES = 1 << 1,
  CAUSE_STORE = 1 << 2,
} Cause;

/* The data of the work that carries out a request. */
typedef struct
{
  TareRequest *request;
  Cause cause;
  char *title;
  TareCatcher *catcher; /* may be NULL */
  int progress;         /* atomic */
} Job;

struct _TareState
{
  GObject parent_instance;

  TareRequest *request; /* the latest */
  TareOutcome *outcome;
  TarePolicy *default_policy;
  TareLookout *lookout;
  gboolean is_watching_held;

  TareWork *work; /* one job at a time, so that collected runs stay in order */
  Cause waiting;  /* what has come up since it began */

  char *error;
  guint grace_source; /* while it runs, the error is not shown */
};

enum
{
  CHANGED,
  STORE_CHANGED,
  STATUS_CHANGED,
  NOTICE,
  N_SIGNALS,
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (TareState, tare_state, G_TYPE_OBJECT)

static void schedule (TareState *self, Cause cause);

static void
end_grace (gpointer data)
{
  TareState *self = data;

  self->grace_source = 0;
  g_signal_emit (self, signals[STATUS_CHANGED], 0);
}

static void
set_error (TareState *self, const GError *error, gboolean may_pass)
{
  gboolean is_shown = tare_state_get_error (self) != NULL;

  g_free (self->error);
  self->error = error != NULL ? g_utf8_make_valid (error->message, -1) : NULL;
  g_clear_handle_id (&self->grace_source, g_source_remove);
  if (error != NULL && may_pass && !is_shown)
    self->grace_source = g_timeout_add_once (GRACE_MS, end_grace, self);
}

static void
take_request (TareState *self, TareRequest *request)
{
  tare_request_free (self->request);
  self->request = request;
}

static void
follow_request (TareState *self)
{
  tare_lookout_follow (self->lookout, self->request, self->outcome != NULL ? self->outcome->request : NULL);
}

/* A change to the store must neither bring back an error that was dismissed, nor take away one that has
 * nothing to do with it. */
static gboolean
has_problem_changed (const GError *before, const GError *now)
{
  if (now == NULL)
    return before != NULL && !g_error_matches (before, TARE_ERROR, TARE_ERROR_DISJOINT);
  return before == NULL || !g_str_equal (before->message, now->message);
}

static void
accept_outcome (TareState *self, const TareOutcome *outcome, Cause cause)
{
  g_autoptr (TareOutcome) previous = self->outcome;
  const GError *problem = tare_outcome_get_problem (outcome);

  self->outcome = tare_outcome_ref (outcome);
  if (!(self->waiting & CAUSE_USER))
    take_request (self, tare_request_copy (outcome->request));

  if (cause != CAUSE_STORE || previous == NULL
      || has_problem_changed (tare_outcome_get_problem (previous), problem))
    set_error (self, problem, !(cause & CAUSE_USER));

  g_signal_emit (self, signals[CHANGED], 0);
  if (outcome->inputs.is_candidate_new || outcome->inputs.caught->len > 0 || previous == NULL
      || previous->request->workspace != outcome->request->workspace)
    g_signal_emit (self, signals[STORE_CHANGED], 0);
}

static void
on_job_done (gpointer owner, TareWork *work)
{
  g_autoptr (TareState) self = g_object_ref (owner);
  const Job *job = work->data;

  if (work->result != NULL)
    accept_outcome (self, work->result, job->cause);
  else
    {
      set_error (self, work->error, !(job->cause & CAUSE_USER));
      if (self->outcome != NULL && !(self->waiting & CAUSE_USER))
        take_request (self, tare_request_copy (self->outcome->request));
      /* The files may have been changed for the request that the window now returns to. */
      if (self->outcome != NULL && !tare_request_has_same_sources (job->request, self->outcome->request))
        self->waiting |= job->cause & CAUSE_FILES;
    }

  follow_request (self);
  schedule (self, 0);
}

static void
free_job (gpointer data)
{
  Job *job = data;

  tare_request_free (job->request);
  g_clear_pointer (&job->catcher, tare_catcher_unref);
  g_free (job->title);
  g_free (job);
}

static void
note_progress (double fraction, gpointer data)
{
  Job *job = data;

  g_atomic_int_set (&job->progress, (int) (fraction * PROGRESS_STEPS));
}

static void
run_job (TareWork *work)
{
  Job *job = work->data;
  TareReadContext context = { .cancellable = work->cancellable, .progress = note_progress, .user_data = job };
  gboolean stale = (job->cause & CAUSE_FILES) != 0;

  tare_work_return (
      work, tare_outcome_new (job->request, work->outcome, stale, job->catcher, &context, &work->error),
      (GDestroyNotify) tare_outcome_unref);
}

static char *
describe_next_job (TareState *self)
{
  const char *path = tare_request_get_path (self->request, TARE_SIDE_CANDIDATE);
  gboolean is_known = self->outcome != NULL && g_strcmp0 (path, self->outcome->request->watched_path) == 0;
  g_autofree char *name = NULL;

  if (path == NULL || (is_known && !(self->waiting & CAUSE_FILES)))
    return g_strdup (_ ("Comparing…"));
  name = g_filename_display_basename (path);
  return g_strdup_printf (_ ("Reading %s…"), name);
}

static Job *
get_job (TareState *self)
{
  return self->work != NULL ? self->work->data : NULL;
}

static void
schedule (TareState *self, Cause cause)
{
  self->waiting |= cause;
  if (self->work == NULL && self->waiting != 0)
    {
      TareCatcher *catcher = tare_lookout_get_catcher (self->lookout);
      Job job = { tare_request_copy (self->request), self->waiting, describe_next_job (self),
                  catcher != NULL ? tare_catcher_ref (catcher) : NULL };

      self->waiting = 0;
      tare_work_start ((TareWork){ run_job, on_job_done, TARE_WORK_ENDLESS, &self->work, self,
                                   .outcome = self->outcome, .data = g_memdup2 (&job, sizeof job),
                                   .free_data = free_job });
    }
  g_signal_emit (self, signals[STATUS_CHANGED], 0);
}

static void
on_files_changed (gpointer data)
{
  TareState *self = data;

  if (!self->is_watching_held)
    schedule (self, CAUSE_FILES);
}

static void
on_store_changed (gpointer self)
{
  tare_state_refresh (self);
}

TareRequest *
tare_state_copy_request (TareState *self)
{
  return tare_request_copy (self->request);
}

void
tare_state_submit (TareState *self, TareRequest *request)
{
  const Job *job = get_job (self);

  if (job != NULL && !tare_request_has_same_sources (request, job->request))
    {
      self->waiting |= job->cause;
      tare_work_cancel (&self->work);
    }
  take_request (self, request);
  follow_request (self);
  schedule (self, CAUSE_USER);
}

void
tare_state_run (TareState *self, TareWork work)
{
  work.state = self;
  work.outcome = self->outcome;
  if (work.workspace == NULL)
    work.workspace = tare_state_get_workspace (self);
  tare_work_start (work);
}

void
tare_state_reload (TareState *self)
{
  schedule (self, CAUSE_USER | CAUSE_FILES);
}

void
tare_state_hold_watching (TareState *self, gboolean is_held)
{
  if (self->is_watching_held && !is_held)
    {
      TareCatch passed_over = tare_catcher_take (tare_lookout_get_catcher (self->lookout), 0);

      tare_catch_clear (&passed_over);
    }
  self->is_watching_held = is_held;
}

void
tare_state_refresh (TareState *self)
{
  schedule (self, CAUSE_STORE);
  g_signal_emit (self, signals[STORE_CHANGED], 0);
}

void
tare_state_cancel (TareState *self)
{
  tare_work_cancel (&self->work);
  self->waiting = 0;
  if (self->outcome == NULL)
    {
      tare_state_submit (self, tare_request_new (self->request->workspace, self->request->config_path));
      return;
    }
  take_request (self, tare_request_copy (self->outcome->request));
  follow_request (self);
  g_signal_emit (self, signals[STATUS_CHANGED], 0);
}

const TareOutcome *
tare_state_get_outcome (TareState *self)
{
  return self->outcome;
}

TareComparison *
tare_state_get_comparison (TareState *self)
{
  return self->outcome != NULL ? self->outcome->comparison : NULL;
}

TareWorkspace *
tare_state_get_workspace (TareState *self)
{
  return (self->outcome != NULL ? self->outcome->request : self->request)->workspace;
}

gint64
tare_state_get_stored_id (TareState *self, TareSide side)
{
  return self->outcome != NULL ? self->outcome->stored_ids[side] : 0;
}

void
tare_state_choose_stored (TareState *self, TareSide side, gint64 id)
{
  TareRequest *request = tare_state_copy_request (self);

  tare_request_set_stored (request, side, id);
  tare_state_submit (self, request);
}

void
tare_state_compare_stored (TareState *self, gint64 baseline_id, gint64 candidate_id)
{
  TareRequest *request = tare_state_copy_request (self);

  request->is_swapped = FALSE;
  tare_request_set_stored (request, TARE_SIDE_BASELINE, baseline_id);
  tare_request_set_stored (request, TARE_SIDE_CANDIDATE, candidate_id);
  tare_state_submit (self, request);
  g_signal_emit (self, signals[STORE_CHANGED], 0);
}

const TarePolicy *
tare_state_get_policy (TareState *self)
{
  return self->outcome != NULL ? self->outcome->policy : self->default_policy;
}

gboolean
tare_state_set_override (TareState *self, const char *key, const char *value, GError **error)
{
  g_autoptr (TarePolicy) trial = tare_policy_new ();
  TareRequest *request;

  if (value != NULL && !tare_policy_override (trial, key, value, error))
    return FALSE;

  request = tare_state_copy_request (self);
  if (value != NULL)
    g_hash_table_insert (request->overrides, g_strdup (key), g_strdup (value));
  else
    g_hash_table_remove (request->overrides, key);
  tare_state_submit (self, request);
  return TRUE;
}

void
tare_state_clear_overrides (TareState *self)
{
  TareRequest *request = tare_state_copy_request (self);

  g_hash_table_remove_all (request->overrides);
  tare_state_submit (self, request);
}

GHashTable *
tare_state_get_overrides (TareState *self)
{
  return self->request->overrides;
}

const char *
tare_state_get_activity (TareState *self)
{
  return self->work != NULL ? get_job (self)->title : NULL;
}

double
tare_state_get_progress (TareState *self)
{
  return self->work != NULL ? (double) g_atomic_int_get (&get_job (self)->progress) / PROGRESS_STEPS : 0;
}

const char *
tare_state_get_error (TareState *self)
{
  return self->grace_source == 0 ? self->error : NULL;
}

void
tare_state_report_error (TareState *self, const GError *error)
{
  set_error (self, error, FALSE);
  g_signal_emit (self, signals[STATUS_CHANGED], 0);
}

void
tare_state_dismiss_error (TareState *self)
{
  tare_state_report_error (self, NULL);
}

static void
save_switches (TareWork *work)
{
  tare_request_save (work->data, &work->error);
}

static void
tare_state_finalize (GObject *object)
{
  TareState *self = TARE_STATE (object);

  tare_work_cancel (&self->work);

  /* Nobody is left to see the job's outcome, but a switch that was just set is still to be remembered. */
  if (self->outcome != NULL && tare_request_has_same_sources (self->request, self->outcome->request)
      && !tare_request_saves_the_same (self->request, self->outcome->request))
    tare_work_start ((TareWork){ save_switches, .outcome = self->outcome,
                                 .data = tare_request_copy (self->request),
                                 .free_data = (GDestroyNotify) tare_request_free });

  g_clear_pointer (&self->outcome, tare_outcome_unref);
  set_error (self, NULL, FALSE);
  tare_lookout_free (self->lookout);
  tare_request_free (self->request);
  tare_policy_unref (self->default_policy);

  G_OBJECT_CLASS (tare_state_parent_class)->finalize (object);
}

static void
tare_state_class_init (TareStateClass *klass)
{
  const char *const plain[] = {
    [CHANGED] = "changed", [STORE_CHANGED] = "store-changed", [STATUS_CHANGED] = "status-changed"
  };

  G_OBJECT_CLASS (klass)->finalize = tare_state_finalize;

  for (gsize i = 0; i < G_N_ELEMENTS (plain); i++)
    signals[i] =
        g_signal_new (plain[i], TARE_TYPE_STATE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  signals[NOTICE] = g_signal_new ("notice", TARE_TYPE_STATE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 1, G_TYPE_OBJECT);
}

static void
tare_state_init (TareState *self)
{
  self->default_policy = tare_policy_new ();
  self->lookout = tare_lookout_new (on_files_changed, on_store_changed, self);
}

TareState *
tare_state_new (const TareWorkspace *workspace)
{
  TareState *self = g_object_new (TARE_TYPE_STATE, NULL);

  self->request = tare_request_new (workspace, NULL);
  return self;
}
