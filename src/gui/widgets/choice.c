/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/widgets/choice.h"

static GtkWidget *
new_line (const char *text, PangoEllipsizeMode ellipsize)
{
  return g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize", ellipsize,
                       "single-line-mode", TRUE, "max-width-chars", 48, "hexpand", TRUE, NULL);
}

static GtkWidget *
new_content (const TareChoice *choice)
{
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "column-spacing", 12, "valign", GTK_ALIGN_CENTER, NULL);

  gtk_grid_attach (grid, new_line (choice->title, PANGO_ELLIPSIZE_MIDDLE), 0, 0, 1, 1);
  if (choice->subtitle != NULL)
    {
      GtkWidget *subtitle = new_line (choice->subtitle, PANGO_ELLIPSIZE_MIDDLE);

      gtk_widget_add_css_class (subtitle, "aside");
      gtk_grid_attach (grid, subtitle, 0, 1, 1, 1);
    }
  if (choice->tag != NULL)
    gtk_grid_attach (grid,
                     g_object_new (GTK_TYPE_LABEL, "label", choice->tag, "valign", GTK_ALIGN_CENTER,
                                   "css-classes", (const char *[]){ "choice-tag", NULL }, NULL),
                     1, 0, 1, 2);
  if (choice->is_current)
    gtk_grid_attach (grid,
                     g_object_new (GTK_TYPE_IMAGE, "icon-name", "object-select-symbolic", "accessible-role",
                                   GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL),
                     2, 0, 1, 2);
  return GTK_WIDGET (grid);
}

static void
close_popover (GtkWidget *button)
{
  GtkWidget *popover = gtk_widget_get_ancestor (button, GTK_TYPE_POPOVER);

  if (popover != NULL)
    gtk_popover_popdown (GTK_POPOVER (popover));
}

void
tare_choices_append (GtkBox *box, const TareChoice *choice)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", new_content (choice), "has-frame", FALSE,
                                    "tooltip-text", choice->tooltip, NULL);

  gtk_widget_add_css_class (button, "choice");
  gtk_actionable_set_action_target_value (GTK_ACTIONABLE (button), choice->target);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), choice->action);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, choice->title,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  choice->subtitle != NULL ? choice->subtitle : choice->tooltip, -1);
  g_signal_connect (button, "clicked", G_CALLBACK (close_popover), NULL);
  gtk_box_append (box, button);
}

void
tare_choices_append_heading (GtkBox *box, const char *title)
{
  GtkWidget *heading = new_line (title, PANGO_ELLIPSIZE_END);

  gtk_widget_add_css_class (heading, "choice-heading");
  gtk_box_append (box, heading);
}

void
tare_choices_clear (GtkBox *box)
{
  GtkWidget *child;

  while ((child = gtk_widget_get_first_child (GTK_WIDGET (box))) != NULL)
    gtk_box_remove (box, child);
}
