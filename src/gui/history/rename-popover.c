/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/history/rename-popover.h"

#include <glib/gi18n.h>

#include "gui/widgets/labels.h"
#include "store/history.h"

struct _TareRenamePopover
{
  GtkPopover parent_instance;

  GtkEditable *entry;
  GtkWidget *button;
  GtkLabel *problem_label;

  gint64 id;
  GHashTable *taken_names;
};

G_DEFINE_FINAL_TYPE (TareRenamePopover, tare_rename_popover, GTK_TYPE_POPOVER)

static guint renamed_signal;

static void
validate (TareRenamePopover *self)
{
  g_autofree char *name = tare_field_copy_text (self->entry);
  g_autoptr (GError) error = NULL;
  const char *problem = NULL;

  if (g_hash_table_contains (self->taken_names, name))
    problem = _ ("Other results already have this name.");
  else if (name[0] != '\0' && !tare_store_check_name (name, &error))
    problem = error->message;

  gtk_label_set_text (self->problem_label, problem != NULL ? problem : "");
  gtk_widget_set_visible (GTK_WIDGET (self->problem_label), problem != NULL);
  gtk_widget_set_sensitive (self->button, problem == NULL);
}

static void
on_confirmed (TareRenamePopover *self)
{
  g_autofree char *name = tare_field_copy_text (self->entry);

  gtk_popover_popdown (GTK_POPOVER (self));
  g_signal_emit (self, renamed_signal, 0, self->id, name);
}

void
tare_rename_popover_begin (TareRenamePopover *self, const TareEntry *entry, GPtrArray *entries)
{
  self->id = entry->id;
  g_hash_table_remove_all (self->taken_names);
  for (guint i = 0; i < entries->len; i++)
    {
      const TareEntry *other = g_ptr_array_index (entries, i);

      if (other->name != NULL && other->id != entry->id)
        g_hash_table_add (self->taken_names, g_strdup (other->name));
    }

  gtk_editable_set_text (self->entry, entry->name != NULL ? entry->name : "");
  gtk_widget_grab_focus (GTK_WIDGET (self->entry));
}

static void
tare_rename_popover_finalize (GObject *object)
{
  g_hash_table_unref (TARE_RENAME_POPOVER (object)->taken_names);

  G_OBJECT_CLASS (tare_rename_popover_parent_class)->finalize (object);
}

static void
tare_rename_popover_class_init (TareRenamePopoverClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tare_rename_popover_finalize;

  renamed_signal = g_signal_new ("renamed", TARE_TYPE_RENAME_POPOVER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 2, G_TYPE_INT64, G_TYPE_STRING);

  gtk_widget_class_set_template_from_resource (widget_class, "/app/tare/Tare/history/rename-popover.ui");
  gtk_widget_class_bind_template_child (widget_class, TareRenamePopover, entry);
  gtk_widget_class_bind_template_child (widget_class, TareRenamePopover, button);
  gtk_widget_class_bind_template_child (widget_class, TareRenamePopover, problem_label);
  gtk_widget_class_bind_template_callback (widget_class, validate);
  gtk_widget_class_bind_template_callback (widget_class, on_confirmed);
}

static void
tare_rename_popover_init (TareRenamePopover *self)
{
  self->taken_names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  gtk_widget_init_template (GTK_WIDGET (self));
}
