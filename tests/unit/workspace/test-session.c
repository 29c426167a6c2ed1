/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/stores.h"
#include "workspace/session/errands.h"
#include "workspace/session/opening.h"
#include "workspace/session/promoter.h"

/* All of a window but its widgets. */
typedef struct
{
  TareLaunch launch;
  char *path;
  TareState *state;
  TarePromoter *promoter;
  GActionGroup *actions;
} Session;

static void
write_results (double ms)
{
  g_autoptr (GString) table = g_string_new ("name,value,unit\n");

  for (int i = -10; i <= 10; i++)
    g_string_append_printf (table, "Sort,%f,ms\n", ms * (1 + i * 1e-4));
  g_free (test_write_file ("project/results.csv", table->str));
}

static void
do_nothing (TareWork *work)
{
}

/* Waits for all that has been asked for, and for all that it leads to. */
static void
settle (Session *session)
{
  TareWork *last = NULL;

  tare_work_start ((TareWork){ do_nothing, .slot = &last });
  while (last != NULL || (session->state != NULL && tare_state_get_activity (session->state) != NULL))
    g_main_context_iteration (NULL, TRUE);
}

static void
open_window (Session *session)
{
  g_autofree char *project = g_path_get_dirname (session->path);
  g_autoptr (TareWorkspace) workspace = tare_workspace_new (project, NULL);

  session->state = tare_state_new (workspace);
  session->actions = G_ACTION_GROUP (g_simple_action_group_new ());
  session->promoter = tare_promoter_new (session->state, G_ACTION_MAP (session->actions));
  tare_open_project (session->state, &session->launch, project);
  settle (session);
}

static void
close_window (Session *session)
{
  g_object_add_weak_pointer (G_OBJECT (session->state), (gpointer *) &session->state);
  g_clear_object (&session->actions);
  g_clear_object (&session->promoter);
  g_object_unref (session->state);
  settle (session);
  g_assert_null (session->state);
}

static void
set_up (Session *session, gconstpointer data)
{
  g_free (test_write_file ("project/tare.ini", ""));
  write_results (20);
  session->path = g_build_filename (g_get_home_dir (), "project", "results.csv", NULL);
  open_window (session);
  tare_open_sources (session->state, &session->launch, NULL, session->path);
  settle (session);
}

static void
tear_down (Session *session, gconstpointer data)
{
  close_window (session);
  g_free (session->path);
}

static const TareOutcome *
get_outcome (Session *session)
{
  return tare_state_get_outcome (session->state);
}

static gboolean
is_enabled (Session *session, const char *action)
{
  return g_action_group_get_action_enabled (session->actions, action);
}

static void
activate (Session *session, const char *action)
{
  g_assert_true (is_enabled (session, action));
  g_action_group_activate_action (session->actions, action, NULL);
  settle (session);
}

static void
rerun (Session *session, double ms)
{
  write_results (ms);
  tare_state_reload (session->state);
  settle (session);
}

static void
set_collecting (Session *session, gboolean collects)
{
  TareRequest *request = tare_state_copy_request (session->state);

  request->collects_runs = collects;
  tare_state_submit (session->state, request);
}

static void
assert_regression (Session *session, double change)
{
  const TareComparison *comparison = tare_state_get_comparison (session->state);

  g_assert_cmpuint (comparison->n_rows, ==, 1);
  g_assert_cmpint (comparison->rows[0].verdict, ==, TARE_VERDICT_REGRESSION);
  g_assert_cmpfloat_with_epsilon (comparison->rows[0].shown.change, change, 1e-3);
}

static void
test_store_rerun_compare (Session *session, gconstpointer data)
{
  g_assert_null (get_outcome (session)->sets[TARE_SIDE_BASELINE]);
  g_assert_false (is_enabled (session, "undo"));

  activate (session, "store-baseline");
  g_assert_true (tare_outcome_is_waiting (get_outcome (session)));
  g_assert_false (is_enabled (session, "store-baseline"));

  /* Only the watcher tells of this run. */
  write_results (30);
  while (tare_outcome_is_waiting (get_outcome (session)))
    g_main_context_iteration (NULL, TRUE);
  assert_regression (session, 0.5);

  close_window (session);
  open_window (session);
  assert_regression (session, 0.5);
}

static void
test_undo (Session *session, gconstpointer data)
{
  gint64 first;

  activate (session, "store-baseline");
  first = tare_state_get_stored_id (session->state, TARE_SIDE_BASELINE);
  rerun (session, 30);
  activate (session, "store-baseline");
  g_assert_cmpint (tare_state_get_stored_id (session->state, TARE_SIDE_BASELINE), !=, first);

  activate (session, "undo");
  g_assert_cmpint (tare_state_get_stored_id (session->state, TARE_SIDE_BASELINE), ==, first);
  assert_regression (session, 0.5);
  g_assert_false (is_enabled (session, "undo"));
}

static void
test_undo_of_collected_runs (Session *session, gconstpointer data)
{
  set_collecting (session, TRUE);
  settle (session);
  rerun (session, 20.1);
  activate (session, "store-baseline");
  g_assert_cmpuint (get_outcome (session)->n_collected, ==, 0);

  activate (session, "undo");
  g_assert_null (get_outcome (session)->sets[TARE_SIDE_BASELINE]);
  g_assert_cmpuint (get_outcome (session)->comparison->rows[0].summary[TARE_SIDE_CANDIDATE].n_runs, ==, 2);
}

static void
test_file_goes_bad (Session *session, gconstpointer data)
{
  activate (session, "store-baseline");
  rerun (session, 30);

  g_free (test_write_file ("project/results.csv", "{\"Results\": ["));
  tare_state_reload (session->state);
  settle (session);
  g_assert_nonnull (strstr (tare_state_get_error (session->state), "results.csv"));
  assert_regression (session, 0.5);

  rerun (session, 40);
  g_assert_null (tare_state_get_error (session->state));
  assert_regression (session, 1);
}

static void
test_endless_reading (Session *session, gconstpointer data)
{
  g_autofree char *pipe_path = g_build_filename (g_get_home_dir (), "endless.csv", NULL);
  g_autoptr (TareOutcome) shown = tare_outcome_ref (get_outcome (session));
  TareWork *renaming = NULL;
  int writer;

  /* Opening it returns once the session reads from it. */
  g_assert_no_errno (mkfifo (pipe_path, 0600));
  tare_open_sources (session->state, &session->launch, NULL, pipe_path);
  g_assert_no_errno (writer = open (pipe_path, O_WRONLY));

  tare_state_run (session->state, (TareWork){ tare_errand_rename, .slot = &renaming,
                                              .id = shown->remembered_id, .text = "kept" });
  while (renaming != NULL)
    g_main_context_iteration (NULL, TRUE);
  g_assert_cmpstr (tare_state_get_activity (session->state), ==, "Reading endless.csv…");

  tare_state_cancel (session->state);
  g_assert_null (tare_state_get_activity (session->state));
  g_assert_true (get_outcome (session) == shown);
  g_assert_no_errno (close (writer));

  g_autoptr (TareEntry) entry = test_get_entry (shown->request->workspace->store, shown->remembered_id);

  g_assert_cmpstr (entry->name, ==, "kept");
}

static void
test_work_outlasts_the_window (Session *session, gconstpointer data)
{
  gint64 id = get_outcome (session)->remembered_id;

  tare_state_run (session->state, (TareWork){ tare_errand_delete, .id = id });
  tare_state_run (session->state, (TareWork){ tare_errand_restore, .id = id });
  tare_state_run (session->state, (TareWork){ tare_errand_rename, .id = id, .text = "last" });
  g_action_group_activate_action (session->actions, "store-baseline", NULL);
  close_window (session);

  open_window (session);
  g_assert_true (tare_outcome_is_waiting (get_outcome (session)));

  g_autoptr (TareEntry) entry = test_get_entry (tare_state_get_workspace (session->state)->store, id);

  g_assert_cmpstr (entry->name, ==, "last");
}

static void
test_a_last_switch_is_remembered (Session *session, gconstpointer data)
{
  set_collecting (session, TRUE);
  close_window (session);
  open_window (session);
  g_assert_true (get_outcome (session)->request->collects_runs);
}

static void
add (const char *path, void (*test) (Session *, gconstpointer))
{
  g_test_add (path, Session, NULL, set_up, test, tear_down);
}

int
main (int argc, char **argv)
{
  g_setenv ("GIO_USE_VFS", "local", TRUE);
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);

  add ("/session/store-rerun-compare", test_store_rerun_compare);
  add ("/session/undo", test_undo);
  add ("/session/undo-of-collected-runs", test_undo_of_collected_runs);
  add ("/session/file-goes-bad", test_file_goes_bad);
  add ("/session/endless-reading", test_endless_reading);
  add ("/session/work-outlasts-the-window", test_work_outlasts_the_window);
  add ("/session/a-last-switch-is-remembered", test_a_last_switch_is_remembered);
  return g_test_run ();
}
