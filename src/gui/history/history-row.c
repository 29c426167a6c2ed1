/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/history/history-row.h"

#include <glib/gi18n.h>

#include "gui/history/history-item.h"
#include "gui/window/side-name.h"

#define TARE_TYPE_HISTORY_ROW (tare_history_row_get_type ())
G_DECLARE_FINAL_TYPE (TareHistoryRow, tare_history_row, TARE, HISTORY_ROW, GtkBox)

struct _TareHistoryRow
{
  GtkBox parent_instance;

  GtkLabel *title_label;
  GtkLabel *subtitle_label;
  GtkWidget *stored_tag;
  GtkWidget *former_tag;
  GtkWidget *synthetic_tag;
  GtkWidget *baseline_mark;
  GtkWidget *candidate_mark;

  /* Borrowed while the row is bound */
  TareState *state;
  TareHistoryItem *item;
};

G_DEFINE_FINAL_TYPE (TareHistoryRow, tare_history_row, GTK_TYPE_BOX)

static char *
explain (const TareEntry *entry)
{
  GString *text = g_string_new (NULL);

  g_string_printf (text, _ ("On the command line: %s"), entry->reference);
  if (entry->origin != NULL)
    {
      g_autofree char *origin = g_filename_display_name (entry->origin);

      g_string_append_c (text, '\n');
      g_string_append_printf (text, _ ("Read from %s"), origin);
    }
  if (entry->kind == TARE_ENTRY_WATCHED && entry->name == NULL && !entry->was_baseline)
    g_string_append_printf (text, "\n%s",
                            _ ("Unless you name these results, newer ones will push them out."));
  return g_string_free (text, FALSE);
}

static void
update (TareHistoryRow *self)
{
  const TareEntry *entry = tare_history_item_get_entry (self->item);
  g_autofree char *title = tare_entry_name (entry);
  g_autofree char *subtitle = tare_entry_describe (entry);
  g_autofree char *tooltip = explain (entry);

  gtk_label_set_text (self->title_label, title);
  gtk_widget_set_css_classes (GTK_WIDGET (self->title_label),
                              (const char *[]){ entry->name != NULL ? "heading" : NULL, NULL });
  gtk_label_set_text (self->subtitle_label, subtitle);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self), tooltip);
  gtk_accessible_update_property (
      GTK_ACCESSIBLE (gtk_widget_get_parent (GTK_WIDGET (self)) ?: GTK_WIDGET (self)),
      GTK_ACCESSIBLE_PROPERTY_LABEL, title, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, subtitle, -1);

  gtk_widget_set_visible (self->stored_tag, entry->is_baseline);
  gtk_widget_set_visible (self->former_tag, entry->was_baseline && !entry->is_baseline);
  gtk_widget_set_visible (self->synthetic_tag, entry->is_synthetic);
  gtk_widget_set_visible (self->baseline_mark,
                          entry->id == tare_state_get_stored_id (self->state, TARE_SIDE_BASELINE));
  gtk_widget_set_visible (self->candidate_mark,
                          entry->id == tare_state_get_stored_id (self->state, TARE_SIDE_CANDIDATE));
}

static void
on_setup (GtkListItemFactory *factory, GtkListItem *list_item)
{
  gtk_list_item_set_child (list_item, g_object_new (TARE_TYPE_HISTORY_ROW, NULL));
}

static void
on_bind (GtkListItemFactory *factory, GtkListItem *list_item, TareState *state)
{
  TareHistoryRow *self = TARE_HISTORY_ROW (gtk_list_item_get_child (list_item));

  self->state = state;
  self->item = gtk_list_item_get_item (list_item);
  g_signal_connect_object (self->state, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->item, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self);
}

static void
on_unbind (GtkListItemFactory *factory, GtkListItem *list_item)
{
  TareHistoryRow *self = TARE_HISTORY_ROW (gtk_list_item_get_child (list_item));

  g_signal_handlers_disconnect_by_data (g_steal_pointer (&self->state), self);
  g_signal_handlers_disconnect_by_data (g_steal_pointer (&self->item), self);
}

GtkListItemFactory *
tare_history_row_factory_new (TareState *state)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();

  g_signal_connect (factory, "setup", G_CALLBACK (on_setup), NULL);
  g_signal_connect (factory, "bind", G_CALLBACK (on_bind), state);
  g_signal_connect (factory, "unbind", G_CALLBACK (on_unbind), NULL);
  return factory;
}

static void
tare_history_row_class_init (TareHistoryRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, "/app/tare/Tare/history/history-row.ui");
  gtk_widget_class_bind_template_child (widget_class, TareHistoryRow, title_label);
  gtk_widget_class_bind_template_child (widget_class, TareHistoryRow, subtitle_label);
  gtk_widget_class_bind_template_child (widget_class, TareHistoryRow, stored_tag);
  gtk_widget_class_bind_template_child (widget_class, TareHistoryRow, former_tag);
  gtk_widget_class_bind_template_child (widget_class, TareHistoryRow, synthetic_tag);
  gtk_widget_class_bind_template_child (widget_class, TareHistoryRow, baseline_mark);
  gtk_widget_class_bind_template_child (widget_class, TareHistoryRow, candidate_mark);
}

static void
tare_history_row_init (TareHistoryRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
