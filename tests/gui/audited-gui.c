/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The real application with the action app.audit, which walks every widget of every window, and puts a
 * line for each control into the action's state: what it lacks ("ok" if nothing), a tab, and where it is.
 * It fails on leaving if a popover that was open during an audit has outlived its window. */

#include <adwaita.h>

#include "gui/app/application.h"

static gboolean
has_type_name (GtkWidget *widget, const char *name)
{
  return g_str_equal (G_OBJECT_TYPE_NAME (widget), name);
}

/* GTK and libadwaita fill these themselves, with controls that an application cannot reach. */
static gboolean
is_ready_made (GtkWidget *widget)
{
  return GTK_IS_WINDOW_CONTROLS (widget) || GTK_IS_POPOVER_MENU (widget) || GTK_IS_SCROLLBAR (widget)
         || ADW_IS_ABOUT_WINDOW (widget) || GTK_IS_SHORTCUTS_WINDOW (widget) || ADW_IS_MESSAGE_DIALOG (widget)
         || has_type_name (widget, "AdwToastWidget") || has_type_name (widget, "GtkTooltipWindow");
}

static gboolean
is_plot (GtkWidget *widget)
{
  return gtk_accessible_get_accessible_role (GTK_ACCESSIBLE (widget)) == GTK_ACCESSIBLE_ROLE_IMG
         && !GTK_IS_IMAGE (widget) && !has_type_name (widget, "GtkBuiltinIcon");
}

static gboolean
is_control (GtkWidget *widget)
{
  return GTK_IS_BUTTON (widget) || GTK_IS_CHECK_BUTTON (widget) || GTK_IS_MENU_BUTTON (widget)
         || GTK_IS_DROP_DOWN (widget) || GTK_IS_SWITCH (widget) || GTK_IS_EDITABLE (widget)
         || GTK_IS_RANGE (widget) || ADW_IS_SPLIT_BUTTON (widget) || ADW_IS_COMBO_ROW (widget)
         || GTK_IS_EXPANDER (widget) || is_plot (widget);
}

static const char *
find_text (GtkWidget *widget)
{
  const char *text = GTK_IS_LABEL (widget) ? gtk_label_get_text (GTK_LABEL (widget)) : "";

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL && *text == '\0';
       child = gtk_widget_get_next_sibling (child))
    if (!GTK_IS_POPOVER (child))
      text = find_text (child);
  return text;
}

static gboolean
has_text (GtkWidget *widget, GtkAccessibleProperty property)
{
  g_autofree char *difference = NULL;

  if (!gtk_test_accessible_has_property (GTK_ACCESSIBLE (widget), property))
    return FALSE;
  difference = gtk_test_accessible_check_property (GTK_ACCESSIBLE (widget), property, "");
  return difference != NULL;
}

static gboolean
has_name (GtkWidget *widget)
{
  gboolean is_named_by_content = GTK_IS_BUTTON (widget) || GTK_IS_CHECK_BUTTON (widget)
                                 || GTK_IS_MENU_BUTTON (widget) || ADW_IS_SPLIT_BUTTON (widget);

  if (has_text (widget, GTK_ACCESSIBLE_PROPERTY_LABEL))
    return TRUE;
  /* GTK 4.8 has an icon label its button, which is then read out as "GtkImage". */
  if (is_named_by_content)
    return *find_text (widget) != '\0';
  return gtk_test_accessible_has_relation (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
}

/* The tooltip of a settings row also shows over its control. */
static gboolean
has_tooltip (GtkWidget *widget)
{
  GtkWidget *row = gtk_widget_get_ancestor (widget, ADW_TYPE_PREFERENCES_ROW);

  return gtk_widget_get_has_tooltip (widget) || (row != NULL && gtk_widget_get_has_tooltip (row));
}

static const char *
find_fault (GtkWidget *widget)
{
  if (!has_name (widget))
    return "no name";
  if (!has_tooltip (widget))
    return "no tooltip";
  if (is_plot (widget) && !has_text (widget, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION))
    return "no summary";
  return "ok";
}

static void
report (GtkWidget *widget, GStrvBuilder *lines)
{
  const char *id = gtk_buildable_get_buildable_id (GTK_BUILDABLE (widget));
  g_autofree char *line = g_strdup_printf (
      "%s\t%s %s “%s” in %s", find_fault (widget), G_OBJECT_TYPE_NAME (widget), id != NULL ? id : "",
      find_text (widget), G_OBJECT_TYPE_NAME (gtk_widget_get_root (widget)));

  g_strv_builder_add (lines, line);
}

static guint n_watched_popovers;

static void
on_popover_freed (gpointer data, GObject *popover)
{
  n_watched_popovers--;
}

static void
walk (GtkWidget *widget, GStrvBuilder *lines)
{
  if (GTK_IS_POPOVER (widget) && gtk_widget_get_mapped (widget))
    {
      n_watched_popovers++;
      g_object_weak_ref (G_OBJECT (widget), on_popover_freed, NULL);
    }
  if (is_ready_made (widget) || !gtk_widget_get_visible (widget) || !gtk_widget_get_child_visible (widget))
    return;

  if (is_control (widget))
    report (widget, lines);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (!is_control (widget) || (GTK_IS_MENU_BUTTON (widget) && GTK_IS_POPOVER (child)))
      walk (child, lines);
}

/* Shows that the audit can fail. */
static void
show_careless_window (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  GtkBox *box = g_object_new (GTK_TYPE_BOX, NULL);
  GtkWidget *plot = g_object_new (GTK_TYPE_DRAWING_AREA, "accessible-role", GTK_ACCESSIBLE_ROLE_IMG,
                                  "tooltip-text", "Plot", NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (plot), GTK_ACCESSIBLE_PROPERTY_LABEL, "Plot",
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, "", -1);
  gtk_box_append (box, gtk_button_new_from_icon_name ("edit-copy-symbolic"));
  gtk_box_append (box, gtk_button_new_with_label ("Copy"));
  gtk_box_append (box, plot);
  gtk_window_present (g_object_new (GTK_TYPE_WINDOW, "title", "Careless", "child", box, NULL));
}

static void
audit (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) lines = NULL;

  for (GList *window = windows; window != NULL; window = window->next)
    walk (window->data, builder);
  lines = g_strv_builder_end (builder);
  g_simple_action_set_state (action, g_variant_new_strv ((const char *const *) lines, -1));
}

int
main (int argc, char **argv)
{
  static const GActionEntry actions[] = {
    { "audit", audit, .state = "@as []" },
    { "careless", show_careless_window },
  };
  g_autoptr (GApplication) application = G_APPLICATION (tare_application_new ());

  g_action_map_add_action_entries (G_ACTION_MAP (application), actions, G_N_ELEMENTS (actions), NULL);

  int status = g_application_run (application, argc, argv);

  g_assert_cmpuint (n_watched_popovers, ==, 0);
  return status;
}
