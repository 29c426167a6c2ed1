/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/widgets/popovers.h"

static void
close_within (GtkWidget *widget)
{
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (gtk_widget_get_visible (child))
      close_within (child);
  if (GTK_IS_POPOVER (widget))
    gtk_popover_popdown (GTK_POPOVER (widget));
}

void
tare_popovers_release (GtkWindow *window)
{
  close_within (GTK_WIDGET (window));
  gtk_window_set_focus (window, NULL);
}
