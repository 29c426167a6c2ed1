/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/detail/labels.h"

GtkLabel *
tare_label_new_wrapping (const char *css_class)
{
  GtkLabel *label =
      g_object_new (GTK_TYPE_LABEL, "xalign", 0.f, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);

  if (css_class != NULL)
    gtk_widget_add_css_class (GTK_WIDGET (label), css_class);
  return label;
}

void
tare_label_show (GtkLabel *label, const char *text, const char *tooltip)
{
  if (g_strcmp0 (gtk_label_get_text (label), text) != 0)
    gtk_label_set_text (label, text != NULL ? text : "");
  gtk_widget_set_tooltip_text (GTK_WIDGET (label), tooltip);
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

void
tare_widget_set_verdict (GtkWidget *widget, TareVerdict verdict)
{
  tare_widget_set_class (widget, "error",
                         verdict == TARE_VERDICT_REGRESSION || verdict == TARE_VERDICT_FAILED);
  tare_widget_set_class (widget, "success", verdict == TARE_VERDICT_IMPROVEMENT);
}
