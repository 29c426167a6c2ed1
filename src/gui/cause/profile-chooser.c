/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/cause/profile-chooser.h"

#include <glib/gi18n.h>

#include "gui/widgets/file-chooser.h"

struct _TareProfileChooser
{
  AdwActionRow parent_instance;

  char *path;
  char *folder;
};

static guint chosen_signal;

G_DEFINE_FINAL_TYPE (TareProfileChooser, tare_profile_chooser, ADW_TYPE_ACTION_ROW)

static void
on_path_chosen (GtkWidget *widget, const char *path)
{
  TareProfileChooser *self = TARE_PROFILE_CHOOSER (widget);
  g_autofree char *name = g_filename_display_name (path);

  g_free (self->path);
  self->path = g_strdup (path);
  adw_action_row_set_subtitle (ADW_ACTION_ROW (self), name);
  g_signal_emit (self, chosen_signal, 0);
}

static void
choose_file (TareProfileChooser *self)
{
  tare_file_chooser_open (GTK_WIDGET (self), _ ("Open Profile"), self->folder, on_path_chosen);
}

static void
choose_folder (TareProfileChooser *self)
{
  tare_file_chooser_open_folder (GTK_WIDGET (self), _ ("Open Folder of Profiles"), self->folder,
                                 on_path_chosen);
}

static void
tare_profile_chooser_finalize (GObject *object)
{
  g_free (TARE_PROFILE_CHOOSER (object)->path);
  g_free (TARE_PROFILE_CHOOSER (object)->folder);
  G_OBJECT_CLASS (tare_profile_chooser_parent_class)->finalize (object);
}

static void
tare_profile_chooser_class_init (TareProfileChooserClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tare_profile_chooser_finalize;
  chosen_signal = g_signal_new ("chosen", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 0);

  gtk_widget_class_set_template_from_resource (widget_class, "/app/tare/Tare/cause/profile-chooser.ui");
  gtk_widget_class_bind_template_callback (widget_class, choose_file);
  gtk_widget_class_bind_template_callback (widget_class, choose_folder);
}

static void
tare_profile_chooser_init (TareProfileChooser *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

const char *
tare_profile_chooser_get_path (TareProfileChooser *self)
{
  return self->path;
}

void
tare_profile_chooser_set_folder (TareProfileChooser *self, const char *folder)
{
  g_free (self->folder);
  self->folder = g_strdup (folder);
}
