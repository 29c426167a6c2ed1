/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/list/tone.h"

void
tare_widget_set_style (GtkWidget *widget, const char *name, gboolean is_set)
{
  if (is_set)
    gtk_widget_add_css_class (widget, name);
  else
    gtk_widget_remove_css_class (widget, name);
}

void
tare_widget_set_tone (GtkWidget *widget, TareTone tone)
{
  tare_widget_set_style (widget, "error", tone == TARE_TONE_RED);
  tare_widget_set_style (widget, "warning", tone == TARE_TONE_AMBER);
  tare_widget_set_style (widget, "muted", tone == TARE_TONE_GREY);
  tare_widget_set_style (widget, "success", tone == TARE_TONE_GREEN);
}
