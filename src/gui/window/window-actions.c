/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/window/window-actions.h"

#include <glib/gi18n.h>

#include "gui/cause/cause-dialog.h"
#include "gui/export/export-dialog.h"
#include "gui/export/save.h"
#include "gui/history/history-dialog.h"
#include "gui/measure/confirm-dialog.h"
#include "gui/measure/measure-dialog.h"
#include "gui/settings/settings-dialog.h"
#include "gui/widgets/toasts.h"
#include "gui/window/environment-dialog.h"
#include "gui/window/open-actions.h"
#include "workspace/confirmation.h"

static const struct
{
  const char *name;
  void (*present) (GtkWindow *parent, TareState *state);
} dialogs[] = {
  { "confirm", tare_confirm_dialog_present },  { "environment", tare_environment_dialog_present },
  { "export", tare_export_dialog_present },    { "history", tare_history_dialog_present },
  { "measure", tare_measure_dialog_present },  { "settings", tare_settings_dialog_present },
  { "find-cause", tare_cause_dialog_present },
};

static void
present_dialog (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  for (gsize i = 0; i < G_N_ELEMENTS (dialogs); i++)
    if (g_str_equal (dialogs[i].name, g_action_get_name (G_ACTION (action))))
      dialogs[i].present (window, tare_window_get_state (window));
}

static void
reload (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  tare_state_reload (tare_window_get_state (window));
}

static void
cancel (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  tare_state_cancel (tare_window_get_state (window));
}

static void
swap (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  TareRequest *request = tare_state_copy_request (tare_window_get_state (window));

  request->is_swapped = !request->is_swapped;
  tare_state_submit (tare_window_get_state (window), request);
}

static void
leave_variants (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  TareRequest *request = tare_state_copy_request (tare_window_get_state (window));

  tare_request_set_variants (request, NULL, NULL, NULL, NULL);
  tare_state_submit (tare_window_get_state (window), request);
}

static void
show_precedent (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  TareState *state = tare_window_get_state (window);
  const TareEntry *entry = tare_state_get_outcome (state)->precedent;

  tare_state_compare_stored (state, entry->measured_baseline_id, entry->measured_candidate_id);
}

static void
copy_markdown (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  TareState *state = tare_window_get_state (window);
  TareReportOptions options = tare_export_get_markdown_options ();
  g_autofree char *markdown = tare_window_render (window, &options);

  gdk_clipboard_set_text (gtk_widget_get_clipboard (window), markdown);
  tare_toasts_show (state, adw_toast_new (_ ("Markdown copied")));
}

static void
save_markdown (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  TareReportOptions options = tare_export_get_markdown_options ();
  g_autofree char *markdown = tare_window_render (window, &options);

  tare_save_markdown (window, tare_window_get_state (window), markdown);
}

static void
change_collect_runs (GSimpleAction *action, GVariant *value, gpointer window)
{
  TareRequest *request = tare_state_copy_request (tare_window_get_state (window));

  request->collects_runs = g_variant_get_boolean (value);
  g_simple_action_set_state (action, value);
  tare_state_submit (tare_window_get_state (window), request);
}

static void
change_all_metrics (GSimpleAction *action, GVariant *value, gpointer window)
{
  TareRequest *request = tare_state_copy_request (tare_window_get_state (window));

  request->all_metrics = g_variant_get_boolean (value);
  g_simple_action_set_state (action, value);
  tare_state_submit (tare_window_get_state (window), request);
}

static gboolean
pairs_by_order (const TarePolicy *policy)
{
  return tare_policy_get_general (policy)->pair_by == TARE_PAIR_BY_ORDER;
}

static void
change_pair_by_order (GSimpleAction *action, GVariant *value, gpointer window)
{
  TareState *state = tare_window_get_state (window);
  gboolean is_wanted = g_variant_get_boolean (value);
  const char *setting = is_wanted ? "order" : "data";

  if (is_wanted == pairs_by_order (tare_state_get_outcome (state)->inputs.config.policy))
    setting = NULL;
  g_simple_action_set_state (action, value);
  tare_state_set_override (state, TARE_PAIR_BY_KEY, setting, NULL);
}

static GSimpleAction *
get_action (TareWindow *window, const char *name)
{
  return G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (window), name));
}

static void
enable (TareWindow *window, const char *name, gboolean is_enabled)
{
  g_simple_action_set_enabled (get_action (window, name), is_enabled);
}

static void
show_switch (TareWindow *window, const char *name, gboolean is_on, gboolean could_be_on)
{
  g_simple_action_set_state (get_action (window, name), g_variant_new_boolean (is_on));
  enable (window, name, is_on || could_be_on);
}

static gboolean
is_on_history (TareWindow *window)
{
  g_autoptr (GVariant) page = g_action_group_get_action_state (G_ACTION_GROUP (window), "page");

  return page != NULL && g_str_equal (g_variant_get_string (page, NULL), "history");
}

static void
update (TareWindow *window)
{
  TareState *state = tare_window_get_state (window);
  const TareOutcome *outcome = tare_state_get_outcome (state);
  const TareComparison *comparison = tare_state_get_comparison (state);
  g_autoptr (TareRequest) request = tare_state_copy_request (state);
  gboolean has_results = comparison != NULL;
  gboolean has_both = has_results && comparison->sets[TARE_SIDE_BASELINE] != NULL;
  gboolean is_busy = tare_state_get_activity (state) != NULL;

  enable (window, "cancel", is_busy);
  enable (window, "swap", has_both);
  enable (window, "confirm", has_both && tare_confirmation_suits_any (comparison));
  enable (window, "show-precedent", has_both && outcome->precedent != NULL);
  enable (window, "copy-markdown", has_results || is_on_history (window));
  enable (window, "save-markdown", has_results || is_on_history (window));
  enable (window, "export", has_results);
  enable (window, "environment", has_results);
  enable (window, "change-project", request->watched_path != NULL && !request->workspace->is_demo);

  /* While work is under way, the switches show what was asked for. */
  if (is_busy)
    return;
  show_switch (window, "collect-runs", request->collects_runs,
               has_results && tare_outcome_can_collect (outcome));
  show_switch (window, "pair-by-order", pairs_by_order (tare_state_get_policy (state)),
               has_both && tare_comparison_can_pair_by_order (comparison));
  show_switch (window, "all-metrics", request->all_metrics, has_results && comparison->n_hidden_extra > 0);
}

void
tare_window_actions_install (TareWindow *window)
{
  static const GActionEntry entries[] = {
    { "reload", reload },
    { "cancel", cancel },
    { "swap", swap },
    { "leave-variants", leave_variants },
    { "show-precedent", show_precedent },
    { "copy-markdown", copy_markdown },
    { "save-markdown", save_markdown },
    { "collect-runs", NULL, NULL, "false", change_collect_runs },
    { "pair-by-order", NULL, NULL, "false", change_pair_by_order },
    { "all-metrics", NULL, NULL, "false", change_all_metrics },
  };
  GActionMap *map = G_ACTION_MAP (window);

  g_action_map_add_action_entries (map, entries, G_N_ELEMENTS (entries), window);
  for (gsize i = 0; i < G_N_ELEMENTS (dialogs); i++)
    g_action_map_add_action_entries (map, &(GActionEntry){ dialogs[i].name, present_dialog }, 1, window);
  tare_open_actions_install (window);

  g_signal_connect_swapped (tare_window_get_state (window), "status-changed", G_CALLBACK (update), window);
  g_signal_connect (window, "action-state-changed::page", G_CALLBACK (update), NULL);
  update (window);
}
