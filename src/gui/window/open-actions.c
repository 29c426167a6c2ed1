/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/window/open-actions.h"

#include <glib/gi18n.h>

#include "gui/widgets/file-chooser.h"
#include "gui/window/server-dialog.h"

static TareState *
get_state (gpointer window)
{
  return tare_window_get_state (TARE_WINDOW (window));
}

static void
open_candidate (GtkWidget *window, const char *path)
{
  tare_open_sources (get_state (window), tare_window_get_launch (TARE_WINDOW (window)), NULL, path);
}

static void
open_baseline (GtkWidget *window, const char *path)
{
  tare_open_sources (get_state (window), tare_window_get_launch (TARE_WINDOW (window)), path, NULL);
}

static void
open_project (GtkWidget *window, const char *path)
{
  tare_open_project (get_state (window), tare_window_get_launch (TARE_WINDOW (window)), path);
}

static void
change_project (GtkWidget *window, const char *path)
{
  tare_change_project (get_state (window), tare_window_get_launch (TARE_WINDOW (window)), path);
}

static const struct
{
  const char *name;
  const char *title;
  gboolean wants_folder;
  TareFileChosenFunc chosen;
} questions[] = {
  { "open", N_ ("Open Results"), FALSE, open_candidate },
  { "open-folder", N_ ("Open Folder of Results"), TRUE, open_candidate },
  { "open-baseline", N_ ("Open Baseline"), FALSE, open_baseline },
  { "open-baseline-folder", N_ ("Open Folder as Baseline"), TRUE, open_baseline },
  { "open-project", N_ ("Open Project"), TRUE, open_project },
  { "change-project", N_ ("Choose the Project of These Results"), TRUE, change_project },
};

static char *
get_start_folder (TareState *state)
{
  g_autoptr (TareRequest) request = tare_state_copy_request (state);

  if (request->workspace->is_demo)
    return NULL;
  return request->watched_path != NULL ? g_path_get_dirname (request->watched_path)
                                       : g_strdup (request->workspace->root);
}

static void
ask (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  g_autofree char *folder = get_start_folder (get_state (window));

  for (gsize i = 0; i < G_N_ELEMENTS (questions); i++)
    if (g_str_equal (questions[i].name, g_action_get_name (G_ACTION (action))))
      (questions[i].wants_folder ? tare_file_chooser_open_folder : tare_file_chooser_open) (
          window, _ (questions[i].title), folder, questions[i].chosen);
}

static void
show_path (GSimpleAction *action, GVariant *path, gpointer window)
{
  open_candidate (window, g_variant_get_bytestring (path));
}

static void
show_project (GSimpleAction *action, GVariant *path, gpointer window)
{
  open_project (window, g_variant_get_bytestring (path));
}

static void
connect_to_server (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  tare_server_dialog_present (window, get_state (window), NULL);
}

static TareSide
get_side (GVariant *parameter)
{
  guint32 side;

  g_variant_get_child (parameter, 0, "u", &side);
  return side == TARE_SIDE_BASELINE ? TARE_SIDE_BASELINE : TARE_SIDE_CANDIDATE;
}

static void
show_source (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  TareRequest *request = tare_state_copy_request (get_state (window));
  const char *text;

  g_variant_get_child (parameter, 1, "^&ay", &text);
  tare_request_set_source (request, get_side (parameter), *text != '\0' ? text : NULL);
  tare_state_submit (get_state (window), request);
}

static void
show_stored (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  gint64 id;

  g_variant_get_child (parameter, 1, "x", &id);
  tare_state_choose_stored (get_state (window), get_side (parameter), id);
}

static void
show_build (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  const TareOutcome *outcome = tare_state_get_outcome (get_state (window));
  const char *build;

  g_variant_get_child (parameter, 1, "&s", &build);
  if (outcome != NULL)
    tare_state_submit (get_state (window), tare_outcome_request_build (outcome, get_side (parameter), build));
}

void
tare_open_actions_install (TareWindow *window)
{
  static const GActionEntry entries[] = {
    { "show-path", show_path, "ay" },        { "show-project", show_project, "ay" },
    { "show-source", show_source, "(uay)" }, { "show-stored", show_stored, "(ux)" },
    { "show-build", show_build, "(us)" },    { "connect", connect_to_server },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
  for (gsize i = 0; i < G_N_ELEMENTS (questions); i++)
    g_action_map_add_action_entries (G_ACTION_MAP (window), &(GActionEntry){ questions[i].name, ask }, 1,
                                     window);
}
