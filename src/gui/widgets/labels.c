/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/widgets/labels.h"

#define TOOLTIP_KEY "tare-tooltip"

GtkLabel *
tare_label_new_wrapping (const char *css_class)
{
  GtkLabel *label =
      g_object_new (GTK_TYPE_LABEL, "xalign", 0.f, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);

  if (css_class != NULL)
    gtk_widget_add_css_class (GTK_WIDGET (label), css_class);
  return label;
}

static gboolean
on_query_tooltip (GtkWidget *label, int x, int y, gboolean from_keyboard, GtkTooltip *tooltip)
{
  const char *text = g_object_get_data (G_OBJECT (label), TOOLTIP_KEY);

  gtk_tooltip_set_text (tooltip, text);
  return *text != '\0';
}

/* gtk_widget_set_tooltip_text() asks the display server where the pointer is, on each call. */
void
tare_label_set_tooltip (GtkLabel *label, const char *tooltip)
{
  const char *previous = g_object_get_data (G_OBJECT (label), TOOLTIP_KEY);
  const char *text = tooltip != NULL ? tooltip : "";

  if (g_strcmp0 (previous, text) == 0)
    return;
  if (previous == NULL)
    g_signal_connect (label, "query-tooltip", G_CALLBACK (on_query_tooltip), NULL);
  g_object_set_data_full (G_OBJECT (label), TOOLTIP_KEY, g_strdup (text), g_free);
  gtk_widget_set_has_tooltip (GTK_WIDGET (label), *text != '\0');
  gtk_accessible_update_property (GTK_ACCESSIBLE (label), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text, -1);
}

void
tare_label_show (GtkLabel *label, const char *text, const char *tooltip)
{
  if (g_strcmp0 (gtk_label_get_text (label), text) != 0)
    gtk_label_set_text (label, text != NULL ? text : "");
  tare_label_set_tooltip (label, tooltip);
  gtk_widget_set_visible (GTK_WIDGET (label), text != NULL && *text != '\0');
}

void
tare_widget_set_class (GtkWidget *widget, const char *css_class, gboolean is_set)
{
  if (is_set)
    gtk_widget_add_css_class (widget, css_class);
  else
    gtk_widget_remove_css_class (widget, css_class);
}

char *
tare_field_copy_text (GtkEditable *field)
{
  return g_strstrip (g_strdup (gtk_editable_get_text (field)));
}

void
tare_status_page_show (AdwStatusPage *page, const char *icon, const char *title, const char *description)
{
  g_autofree char *markup = g_markup_escape_text (description, -1);

  adw_status_page_set_icon_name (page, icon);
  adw_status_page_set_title (page, title);
  adw_status_page_set_description (page, markup);
}
