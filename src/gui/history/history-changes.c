/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/history/history-changes.h"

#include <glib/gi18n.h>

#include "gui/widgets/dialog.h"
#include "store/history.h"

typedef struct
{
  gboolean (*change_by_id) (TareStore *store, gint64 id, GError **error); /* NULL to rename */
  gint64 id;
  char *name;
  TareWorkspace *workspace;
  TareState *state;
  const char *failure_heading;
} Change;

static void
make_change (gpointer data, gpointer user_data)
{
  g_autoptr (GTask) task = data;
  const Change *change = g_task_get_task_data (task);
  TareStore *store = change->workspace->store;
  GError *error = NULL;

  if (change->change_by_id != NULL ? change->change_by_id (store, change->id, &error)
                                   : tare_store_rename (store, change->id, change->name, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
on_change_made (GObject *parent, GAsyncResult *result, gpointer data)
{
  g_autofree Change *change = data;
  g_autoptr (GError) error = NULL;

  if (!g_task_propagate_boolean (G_TASK (result), &error))
    tare_dialog_show_error (GTK_WINDOW (parent), change->failure_heading, error);
  tare_state_refresh (change->state);

  g_free (change->name);
  tare_workspace_unref (change->workspace);
  g_object_unref (change->state);
  g_application_release (g_application_get_default ());
}

static void
queue_change (GtkWindow *parent, TareState *state, TareWorkspace *workspace, Change fields)
{
  /* One thread, so that an undo cannot overtake what it undoes. */
  static GThreadPool *queue;
  Change *change = g_memdup2 (&fields, sizeof fields);
  GTask *task = g_task_new (parent, NULL, on_change_made, change);

  change->workspace = tare_workspace_ref (workspace);
  change->state = g_object_ref (state);
  g_task_set_task_data (task, change, NULL);
  g_application_hold (g_application_get_default ());

  if (queue == NULL)
    queue = g_thread_pool_new (make_change, NULL, 1, FALSE, NULL);
  g_thread_pool_push (queue, task, NULL);
}

void
tare_history_rename (GtkWindow *parent, TareState *state, gint64 id, const char *name)
{
  queue_change (parent, state, tare_state_get_workspace (state),
                (Change){ .id = id, .name = g_strdup (name), .failure_heading = _ ("Could Not Rename") });
}

void
tare_history_delete (GtkWindow *parent, TareState *state, gint64 id)
{
  queue_change (parent, state, tare_state_get_workspace (state),
                (Change){ tare_store_delete, id, .failure_heading = _ ("Could Not Delete") });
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
    queue_change (NULL, deletion->state, deletion->workspace,
                  (Change){ tare_store_restore, g_array_index (deletion->ids, gint64, i),
                            .failure_heading = _ ("Could Not Restore") });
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
