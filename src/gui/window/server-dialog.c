/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/window/server-dialog.h"

#include <glib/gi18n.h>

#include "gui/app/preferences.h"
#include "gui/widgets/labels.h"
#include "wording/numbers.h"
#include "workspace/remote.h"
#include "workspace/session/errands.h"

struct _TareServerDialog
{
  AdwWindow parent_instance;

  GtkEditable *address_row;
  GtkEditable *token_row;
  GtkWidget *builds_list;
  AdwComboRow *baseline_row;
  AdwComboRow *candidate_row;
  GtkLabel *status;

  TareState *state;
  TareWork *listing;
  char *address; /* that the builds are from; NULL while there are none */
  TareRemoteBuilds *builds;
};

G_DEFINE_FINAL_TYPE (TareServerDialog, tare_server_dialog, ADW_TYPE_WINDOW)

static void
show_status (TareServerDialog *self, const char *sentence, gboolean is_problem)
{
  gtk_label_set_text (self->status, sentence);
  gtk_widget_set_css_classes (GTK_WIDGET (self->status),
                              (const char *[]){ is_problem ? "error" : "dim-label", NULL });
}

static AdwComboRow *
get_row (TareServerDialog *self, TareSide side)
{
  return side == TARE_SIDE_BASELINE ? self->baseline_row : self->candidate_row;
}

/* Each list starts with a request to choose, since the order of arrival does not tell which build is older.
 * Returns -1 for that. */
static int
get_choice (TareServerDialog *self, TareSide side)
{
  guint position = adw_combo_row_get_selected (get_row (self, side));

  return self->builds != NULL && position != GTK_INVALID_LIST_POSITION ? (int) position - 1 : -1;
}

static void
follow_choices (TareServerDialog *self)
{
  int baseline = get_choice (self, TARE_SIDE_BASELINE), candidate = get_choice (self, TARE_SIDE_CANDIDATE);
  gboolean is_chosen = baseline >= 0 && candidate >= 0;

  gtk_widget_action_set_enabled (GTK_WIDGET (self), "server.compare", is_chosen && baseline != candidate);
  if (self->builds == NULL)
    return;

  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    {
      int choice = get_choice (self, side);
      g_autofree char *runs = choice >= 0 ? tare_format_runs (self->builds->n_runs[choice]) : NULL;

      adw_action_row_set_subtitle (ADW_ACTION_ROW (get_row (self, side)), runs != NULL ? runs : "");
    }
  if (self->builds->names[0] == NULL)
    show_status (self, _ ("No runs have arrived at this server yet."), FALSE);
  else if (is_chosen && baseline == candidate)
    show_status (self, _ ("Choose two different builds."), TRUE);
  else
    show_status (self, _ ("The comparison follows the server as more runs arrive."), FALSE);
}

static void
forget_builds (TareServerDialog *self)
{
  tare_work_cancel (&self->listing);
  g_clear_pointer (&self->builds, tare_remote_builds_free);
  g_clear_pointer (&self->address, g_free);
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    {
      adw_combo_row_set_model (get_row (self, side), NULL);
      adw_action_row_set_subtitle (ADW_ACTION_ROW (get_row (self, side)), "");
    }
  gtk_widget_set_sensitive (self->builds_list, FALSE);
  show_status (self, _ ("Connect to “tare serve” to see the builds that it has collected."), FALSE);
  follow_choices (self);
}

static void
offer_builds (TareServerDialog *self, TareSide side, const TareRequest *shown)
{
  g_autoptr (GtkStringList) names = gtk_string_list_new ((const char *[]){ _ ("Choose…"), NULL });
  gboolean is_shown = g_strcmp0 (shown->texts[TARE_SIDE_CANDIDATE], self->address) == 0;
  const char *current = is_shown ? shown->builds[tare_request_get_origin (shown, side)] : NULL;

  gtk_string_list_splice (names, 1, 0, (const char *const *) self->builds->names);
  adw_combo_row_set_model (get_row (self, side), G_LIST_MODEL (names));
  for (guint i = 0; self->builds->names[i] != NULL; i++)
    if (g_strcmp0 (self->builds->names[i], current) == 0)
      adw_combo_row_set_selected (get_row (self, side), i + 1);
}

static void
on_listed (gpointer owner, TareWork *work)
{
  TareServerDialog *self = owner;
  g_autoptr (TareRequest) shown = tare_state_copy_request (self->state);

  if (work->result == NULL)
    {
      show_status (self, work->error->message, TRUE);
      return;
    }
  self->address = g_strdup (work->text);
  self->builds = g_steal_pointer (&work->result);
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    offer_builds (self, side, shown);
  follow_choices (self);
  if (self->builds->names[0] == NULL)
    return;
  gtk_widget_set_sensitive (self->builds_list, TRUE);
  gtk_widget_grab_focus (GTK_WIDGET (self->baseline_row));
}

static void
connect_to_server (TareServerDialog *self)
{
  g_autofree char *typed = tare_field_copy_text (self->address_row);
  g_autofree char *address = g_strconcat (tare_remote_is_address (typed) ? "" : "http://", typed, NULL);

  forget_builds (self);
  if (*gtk_editable_get_text (self->token_row) != '\0')
    tare_remote_set_token (address, gtk_editable_get_text (self->token_row));
  show_status (self, _ ("Connecting…"), FALSE);
  tare_work_start ((TareWork){ tare_errand_list_builds, on_listed, TARE_WORK_ENDLESS, &self->listing, self,
                               .text = address });
}

static void
compare (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TareServerDialog *self = TARE_SERVER_DIALOG (widget);
  TareRequest *request = tare_state_copy_request (self->state);
  g_autoptr (GSettings) settings = tare_preferences_open ();

  if (settings != NULL)
    g_settings_set_string (settings, "server-address", self->address);
  tare_request_set_source (request, TARE_SIDE_BASELINE, NULL);
  tare_request_set_source (request, TARE_SIDE_CANDIDATE, self->address);
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    tare_request_set_build (request, side, self->builds->names[get_choice (self, side)]);
  tare_state_submit (self->state, request);
  gtk_window_close (GTK_WINDOW (self));
}

void
tare_server_dialog_present (GtkWindow *parent, TareState *state, const char *address)
{
  TareServerDialog *self = g_object_new (TARE_TYPE_SERVER_DIALOG, "transient-for", parent, NULL);
  g_autoptr (TareRequest) shown = tare_state_copy_request (state);

  self->state = g_object_ref (state);
  if (address == NULL)
    address = tare_request_get_address (shown, TARE_SIDE_CANDIDATE);
  if (address != NULL)
    {
      g_autofree char *text = g_utf8_make_valid (address, -1);

      gtk_editable_set_text (self->address_row, text);
      connect_to_server (self);
    }
  gtk_window_present (GTK_WINDOW (self));
  gtk_widget_grab_focus (GTK_WIDGET (self->address_row));
}

static void
tare_server_dialog_dispose (GObject *object)
{
  TareServerDialog *self = TARE_SERVER_DIALOG (object);

  tare_work_cancel (&self->listing);
  g_clear_pointer (&self->builds, tare_remote_builds_free);
  g_clear_pointer (&self->address, g_free);
  g_clear_object (&self->state);

  G_OBJECT_CLASS (tare_server_dialog_parent_class)->dispose (object);
}

static void
tare_server_dialog_class_init (TareServerDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tare_server_dialog_dispose;

  gtk_widget_class_install_action (widget_class, "server.compare", NULL, compare);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);

  gtk_widget_class_set_template_from_resource (widget_class, "/app/tare/Tare/window/server-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, TareServerDialog, address_row);
  gtk_widget_class_bind_template_child (widget_class, TareServerDialog, token_row);
  gtk_widget_class_bind_template_child (widget_class, TareServerDialog, builds_list);
  gtk_widget_class_bind_template_child (widget_class, TareServerDialog, baseline_row);
  gtk_widget_class_bind_template_child (widget_class, TareServerDialog, candidate_row);
  gtk_widget_class_bind_template_child (widget_class, TareServerDialog, status);
  gtk_widget_class_bind_template_callback (widget_class, connect_to_server);
  gtk_widget_class_bind_template_callback (widget_class, forget_builds);
  gtk_widget_class_bind_template_callback (widget_class, follow_choices);
}

static void
tare_server_dialog_init (TareServerDialog *self)
{
  g_autoptr (GSettings) settings = tare_preferences_open ();
  g_autofree char *last = settings != NULL ? g_settings_get_string (settings, "server-address") : NULL;

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_editable_set_text (self->address_row, last != NULL && *last != '\0' ? last : TARE_DEFAULT_ADDRESS);
}
