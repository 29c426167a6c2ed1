/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/history/history-changes.h"

#include <glib/gi18n.h>

#include "gui/widgets/dialog.h"
#include "workspace/session/errands.h"

/* The data of a change is the heading for its failure. */
static void
on_changed (gpointer parent, TareWork *work)
{
  if (work->error != NULL)
    tare_dialog_show_error (parent, work->data, work->error);
  tare_state_refresh (work->state);
}

void
tare_history_rename (GtkWindow *parent, TareState *state, gint64 id, const char *name)
{
  tare_state_run (state, (TareWork){ tare_errand_rename, on_changed, .owner = parent, .id = id, .text = name,
                                     .data = _ ("Could Not Rename") });
}

void
tare_history_delete (GtkWindow *parent, TareState *state, gint64 id)
{
  tare_state_run (state, (TareWork){ tare_errand_delete, on_changed, .owner = parent, .id = id,
                                     .data = _ ("Could Not Delete") });
}

/* The project is remembered, since the window may have moved on to another by the time of the click. */
typedef struct
{
  TareState *state;
  TareWorkspace *workspace;
  GArray *ids;
} Deletion;

static void
deletion_free (gpointer data, GClosure *closure)
{
  Deletion *deletion = data;

  g_object_unref (deletion->state);
  tare_workspace_unref (deletion->workspace);
  g_array_unref (deletion->ids);
  g_free (deletion);
}

static void
on_undo_clicked (AdwToast *toast, Deletion *deletion)
{
  for (guint i = deletion->ids->len; i-- > 0;)
    tare_state_run (deletion->state,
                    (TareWork){ tare_errand_restore, on_changed, .workspace = deletion->workspace,
                                .id = g_array_index (deletion->ids, gint64, i),
                                .data = _ ("Could Not Restore") });
  g_array_set_size (deletion->ids, 0);
}

AdwToast *
tare_history_undo_toast_new (TareState *state, GArray *ids, const char *title)
{
  const guint seconds = 15;
  AdwToast *toast = adw_toast_new (title);
  Deletion deletion = { g_object_ref (state), tare_workspace_ref (tare_state_get_workspace (state)),
                        g_array_ref (ids) };

  adw_toast_set_button_label (toast, _ ("_Undo"));
  adw_toast_set_priority (toast, ADW_TOAST_PRIORITY_HIGH);
  adw_toast_set_timeout (toast, seconds);
  g_signal_connect_data (toast, "button-clicked", G_CALLBACK (on_undo_clicked),
                         g_memdup2 (&deletion, sizeof deletion), deletion_free, 0);
  return toast;
}
