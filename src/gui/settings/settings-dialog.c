/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/settings/settings-dialog.h"

#include <glib/gi18n.h>

#include "gui/settings/setting-row.h"
#include "gui/widgets/dialog.h"
#include "workspace/session/saving.h"

#define TARE_TYPE_SETTINGS_DIALOG (tare_settings_dialog_get_type ())
G_DECLARE_FINAL_TYPE (TareSettingsDialog, tare_settings_dialog, TARE, SETTINGS_DIALOG, TareDialog)

struct _TareSettingsDialog
{
  TareDialog parent_instance;

  AdwWindowTitle *window_title;
  AdwPreferencesPage *page;
  GtkLabel *status_label;

  GPtrArray *rows; /* TareSettingRow, which the page owns */
};

G_DEFINE_FINAL_TYPE (TareSettingsDialog, tare_settings_dialog, TARE_TYPE_DIALOG)

static void
add_group (TareSettingsDialog *self, TareMethod method, const char *title, const char *description)
{
  AdwPreferencesGroup *widget =
      g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", title, "description", description, NULL);
  AdwExpanderRow *advanced = NULL;

  for (const TareSettingKey *key = tare_setting_keys; key->name != NULL; key++)
    if (key->dialog.title != NULL && key->dialog.method == method)
      {
        TareSettingRow *row = tare_setting_row_new (key, tare_dialog_get_state (TARE_DIALOG (self)));

        if (key->dialog.is_advanced && advanced == NULL)
          {
            advanced = g_object_new (ADW_TYPE_EXPANDER_ROW, "title", _ ("Advanced"), "subtitle",
                                     _ ("The separate limits that a threshold replaces"), NULL);
            adw_preferences_group_add (widget, GTK_WIDGET (advanced));
          }
        if (key->dialog.is_advanced)
          adw_expander_row_add_row (advanced, GTK_WIDGET (row));
        else
          adw_preferences_group_add (widget, GTK_WIDGET (row));
        g_ptr_array_add (self->rows, row);
      }
  adw_preferences_page_add (self->page, widget);
}

static void
update (TareDialog *dialog)
{
  TareSettingsDialog *self = TARE_SETTINGS_DIALOG (dialog);
  TareState *state = tare_dialog_get_state (dialog);
  guint n_unsaved = g_hash_table_size (tare_state_get_overrides (state));
  g_autofree char *status =
      g_strdup_printf (ngettext ("%u unsaved change", "%u unsaved changes", n_unsaved), n_unsaved);

  if (self->rows->len == 0)
    {
      add_group (self, TARE_METHOD_NONE, _ ("Verdicts"),
                 _ ("Changes apply at once. Until saved, they also override the rules in tare.ini."));
      add_group (self, TARE_METHOD_WELCH, _ ("Welch t-test"), _ ("Decides where runs are not paired."));
      add_group (self, TARE_METHOD_PAIRED, _ ("Paired Bootstrap"),
                 _ ("Decides where each baseline run has a candidate run beside it."));
      add_group (self, TARE_METHOD_CALIBRATED, _ ("Calibrated Evidence"),
                 _ ("Decides for records of balanced batches."));
      add_group (self, TARE_METHOD_SEQUENTIAL, _ ("Sequential Rule"),
                 _ ("Decides for experiments that ran until they were settled."));
    }
  for (guint i = 0; i < self->rows->len; i++)
    tare_setting_row_update (g_ptr_array_index (self->rows, i));

  adw_window_title_set_subtitle (self->window_title, tare_state_get_workspace (state)->name);
  gtk_label_set_text (self->status_label, n_unsaved > 0 ? status : _ ("No unsaved changes"));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "settings.save", n_unsaved > 0);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "settings.reset", n_unsaved > 0);
}

static void
reset (GtkWidget *widget, const char *action, GVariant *parameter)
{
  tare_state_clear_overrides (tare_dialog_get_state (TARE_DIALOG (widget)));
  update (TARE_DIALOG (widget));
}

static void
on_saved (gpointer dialog, TareWork *work)
{
  g_autofree char *name = g_filename_display_basename (work->text);

  if (work->error != NULL)
    {
      tare_dialog_show_error (dialog, _ ("Could Not Save Settings"), work->error);
      return;
    }

  tare_state_clear_overrides (work->state);
  tare_state_refresh (work->state);
  tare_dialog_announce (dialog, work->state, _ ("Saved “%s”"), name);
}

static void
save (GtkWidget *widget, const char *action, GVariant *parameter)
{
  tare_state_save_overrides (tare_dialog_get_state (TARE_DIALOG (widget)), on_saved, widget);
}

void
tare_settings_dialog_present (GtkWindow *parent, TareState *state)
{
  tare_dialog_present (TARE_TYPE_SETTINGS_DIALOG, parent, state);
}

static void
tare_settings_dialog_finalize (GObject *object)
{
  g_ptr_array_unref (TARE_SETTINGS_DIALOG (object)->rows);

  G_OBJECT_CLASS (tare_settings_dialog_parent_class)->finalize (object);
}

static void
tare_settings_dialog_class_init (TareSettingsDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tare_settings_dialog_finalize;
  TARE_DIALOG_CLASS (klass)->state_changed = update;

  gtk_widget_class_set_template_from_resource (widget_class, "/app/tare/Tare/settings/settings-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, TareSettingsDialog, window_title);
  gtk_widget_class_bind_template_child (widget_class, TareSettingsDialog, page);
  gtk_widget_class_bind_template_child (widget_class, TareSettingsDialog, status_label);

  gtk_widget_class_install_action (widget_class, "settings.reset", NULL, reset);
  gtk_widget_class_install_action (widget_class, "settings.save", NULL, save);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_s, GDK_CONTROL_MASK, "settings.save", NULL);
}

static void
tare_settings_dialog_init (TareSettingsDialog *self)
{
  self->rows = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
}
