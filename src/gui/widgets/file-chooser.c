/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/widgets/file-chooser.h"

#include <glib/gi18n.h>

typedef struct
{
  GWeakRef owner;
  GClosure *chosen;
} Request;

static void
invoke (GClosure *closure, GtkWidget *owner, const char *path)
{
  GValue arguments[2] = { G_VALUE_INIT, G_VALUE_INIT };

  g_value_init_from_instance (&arguments[0], owner);
  g_value_set_static_string (g_value_init (&arguments[1], G_TYPE_STRING), path);
  g_closure_invoke (closure, NULL, G_N_ELEMENTS (arguments), arguments, NULL);
  g_value_unset (&arguments[0]);
}

static void
on_response (GtkNativeDialog *dialog, int response, Request *request)
{
  g_autoptr (GtkWidget) owner = g_weak_ref_get (&request->owner);
  g_autoptr (GFile) file = gtk_file_chooser_get_file (GTK_FILE_CHOOSER (dialog));
  g_autofree char *path = file != NULL ? g_file_get_path (file) : NULL;

  if (response == GTK_RESPONSE_ACCEPT && owner != NULL && path != NULL)
    invoke (request->chosen, owner, path);

  g_weak_ref_clear (&request->owner);
  g_closure_unref (request->chosen);
  g_free (request);
  g_object_unref (dialog);
}

/* The chooser frees itself once it is answered. */
static GtkFileChooser *
chooser_new (GtkWidget *owner, const char *title, GtkFileChooserAction action, GClosure *chosen)
{
  const char *accept = action == GTK_FILE_CHOOSER_ACTION_SAVE ? _ ("_Save") : _ ("_Open");
  GtkFileChooserNative *chooser = gtk_file_chooser_native_new (
      title, GTK_WINDOW (gtk_widget_get_root (owner)), action, accept, _ ("_Cancel"));
  Request *request = g_new0 (Request, 1);

  g_weak_ref_init (&request->owner, owner);
  request->chosen = g_closure_ref (chosen);
  g_closure_sink (chosen);
  g_closure_set_marshal (chosen, g_cclosure_marshal_VOID__STRING);

  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (chooser), TRUE);
  g_signal_connect (chooser, "response", G_CALLBACK (on_response), request);
  return GTK_FILE_CHOOSER (chooser);
}

static void
choose_existing (GtkWidget *owner, const char *title, GtkFileChooserAction action, const char *folder,
                 TareFileChosenFunc chosen)
{
  GtkFileChooser *chooser =
      chooser_new (owner, title, action, g_cclosure_new (G_CALLBACK (chosen), NULL, NULL));

  if (folder != NULL)
    {
      g_autoptr (GFile) file = g_file_new_for_path (folder);

      gtk_file_chooser_set_current_folder (chooser, file, NULL);
    }
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

void
tare_file_chooser_open (GtkWidget *owner, const char *title, const char *folder, TareFileChosenFunc chosen)
{
  choose_existing (owner, title, GTK_FILE_CHOOSER_ACTION_OPEN, folder, chosen);
}

void
tare_file_chooser_open_folder (GtkWidget *owner, const char *title, const char *folder,
                               TareFileChosenFunc chosen)
{
  choose_existing (owner, title, GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, folder, chosen);
}

void
tare_file_chooser_save (GtkWidget *owner, const char *title, const char *name, GClosure *chosen)
{
  GtkFileChooser *chooser = chooser_new (owner, title, GTK_FILE_CHOOSER_ACTION_SAVE, chosen);
  g_autofree char *safe_name = g_strdelimit (g_strdup (name), "/\\:*?\"<>|\n\r\t", '-');

  gtk_file_chooser_set_current_name (chooser, safe_name);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}
