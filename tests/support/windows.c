/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "support/windows.h"

static void
do_nothing (TareWork *work)
{
}

void
test_window_settle (TestWindow *window)
{
  TareWork *last = NULL;

  tare_work_start ((TareWork){ do_nothing, .slot = &last });
  while (last != NULL || (window->state != NULL && tare_state_get_activity (window->state) != NULL))
    g_main_context_iteration (NULL, TRUE);
}

void
test_window_open (TestWindow *window, const char *project)
{
  g_autofree char *folder = g_build_filename (g_get_home_dir (), project, NULL);
  g_autoptr (TareWorkspace) workspace = tare_workspace_new (folder, NULL);

  window->state = tare_state_new (workspace);
  window->actions = G_ACTION_GROUP (g_simple_action_group_new ());
  window->promoter = tare_promoter_new (window->state, G_ACTION_MAP (window->actions));
  tare_open_project (window->state, &window->launch, folder);
  test_window_settle (window);
}

void
test_window_watch (TestWindow *window, const char *name)
{
  g_autofree char *path = g_canonicalize_filename (name, g_get_home_dir ());

  tare_open_sources (window->state, &window->launch, NULL, path);
  test_window_settle (window);
}

void
test_window_activate (TestWindow *window, const char *action)
{
  g_assert_true (test_window_is_enabled (window, action));
  g_action_group_activate_action (window->actions, action, NULL);
  test_window_settle (window);
}

void
test_window_close (TestWindow *window)
{
  g_object_add_weak_pointer (G_OBJECT (window->state), (gpointer *) &window->state);
  g_clear_object (&window->actions);
  g_clear_object (&window->promoter);
  g_object_unref (window->state);
  test_window_settle (window);
  g_assert_null (window->state);
}

void
test_window_tear_down (TestWindow *window, gconstpointer data)
{
  test_window_close (window);
}

const TareOutcome *
test_window_get_outcome (TestWindow *window)
{
  return tare_state_get_outcome (window->state);
}

gboolean
test_window_is_enabled (TestWindow *window, const char *action)
{
  return g_action_group_get_action_enabled (window->actions, action);
}
