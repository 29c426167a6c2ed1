/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/state/state.h"

#include "base/error.h"
#include "gui/state/job.h"
#include "workspace/session/lookout.h"

/* A file that has only just gone bad may be half written, so the banner waits this long. */
#define GRACE_MS 1500

/* Why work is wanted. */
typedef enum
{
  CAUSE_USER = 1 << 0,
  CAUSE_FILES = 1 << 1,
  CAUSE_STORE = 1 << 2,
} Cause;

struct _TareState
{
  GObject parent_instance;

  TareRequest *request; /* the latest */
  TareOutcome *outcome;
  TarePolicy *default_policy;
  TareLookout *lookout;
  gboolean is_watching_held;

  TareJob *job;  /* one at a time, so that collected runs stay in order */
  Cause running; /* what the job attends to */
  Cause waiting; /* what has come up since */

  char *error;
  guint grace_source; /* while it runs, the error is not shown */
};

enum
{
  CHANGED,
  STORE_CHANGED,
  STATUS_CHANGED,
  TOAST,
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
  if (outcome->inputs.is_candidate_new || previous == NULL
      || previous->request->workspace != outcome->request->workspace)
    g_signal_emit (self, signals[STORE_CHANGED], 0);
}

static void
on_job_done (TareOutcome *outcome, const GError *error, gpointer data)
{
  g_autoptr (TareState) self = g_object_ref (data);
  Cause cause = self->running;
  gboolean is_detour =
      self->outcome != NULL
      && !tare_request_has_same_sources (tare_job_get_request (self->job), self->outcome->request);

  self->job = NULL;
  self->running = 0;
  if (outcome != NULL)
    accept_outcome (self, outcome, cause);
  else
    {
      set_error (self, error, !(cause & CAUSE_USER));
      if (self->outcome != NULL && !(self->waiting & CAUSE_USER))
        take_request (self, tare_request_copy (self->outcome->request));
      /* The files may have been changed for the request that the window now returns to. */
      if (is_detour && (cause & CAUSE_FILES))
        self->waiting |= CAUSE_FILES;
    }

  follow_request (self);
  schedule (self, 0);
}

static void
schedule (TareState *self, Cause cause)
{
  self->waiting |= cause;
  if (self->job == NULL && self->waiting != 0)
    {
      self->running = self->waiting;
      self->waiting = 0;
      self->job = tare_job_start (self->request, self->outcome, (self->running & CAUSE_FILES) != 0,
                                  on_job_done, self);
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
  if (self->job != NULL && !tare_request_has_same_sources (request, tare_job_get_request (self->job)))
    {
      g_clear_pointer (&self->job, tare_job_abandon);
      self->waiting |= self->running;
    }
  take_request (self, request);
  follow_request (self);
  schedule (self, CAUSE_USER);
}

void
tare_state_reload (TareState *self)
{
  schedule (self, CAUSE_USER | CAUSE_FILES);
}

void
tare_state_hold_watching (TareState *self, gboolean is_held)
{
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
  g_clear_pointer (&self->job, tare_job_abandon);
  self->running = self->waiting = 0;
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
  return self->job != NULL ? tare_job_get_title (self->job) : NULL;
}

double
tare_state_get_progress (TareState *self)
{
  return self->job != NULL ? tare_job_get_progress (self->job) : 0;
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

void
tare_state_show_toast (TareState *self, AdwToast *toast)
{
  g_signal_emit (self, signals[TOAST], 0, toast);
  g_object_unref (toast);
}

void
tare_state_announce (TareState *self, const char *format, ...)
{
  g_autofree char *text = NULL;
  g_autofree char *markup = NULL;
  va_list arguments;

  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  markup = g_markup_escape_text (text, -1);
  tare_state_show_toast (self, adw_toast_new (markup));
}

static void
tare_state_finalize (GObject *object)
{
  TareState *self = TARE_STATE (object);

  g_clear_pointer (&self->job, tare_job_abandon);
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
  signals[TOAST] = g_signal_new ("toast", TARE_TYPE_STATE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, ADW_TYPE_TOAST);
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
