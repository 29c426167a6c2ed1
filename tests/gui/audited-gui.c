/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The real application with one more action, app.audit. It walks every widget of every window, and puts a
 * line for each control into the action's state: what it lacks ("ok" if nothing), a tab, and where it is. */

#include <adwaita.h>

#include "gui/application.h"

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
         || is_plot (widget);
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
has_name (GtkWidget *widget)
{
  GtkAccessible *accessible = GTK_ACCESSIBLE (widget);
  gboolean is_named_by_content = GTK_IS_BUTTON (widget) || GTK_IS_CHECK_BUTTON (widget)
                                 || GTK_IS_MENU_BUTTON (widget) || ADW_IS_SPLIT_BUTTON (widget);

  return gtk_test_accessible_has_property (accessible, GTK_ACCESSIBLE_PROPERTY_LABEL)
         || gtk_test_accessible_has_relation (accessible, GTK_ACCESSIBLE_RELATION_LABELLED_BY)
         || (is_named_by_content && *find_text (widget) != '\0');
}

static void
report (GtkWidget *widget, GStrvBuilder *lines)
{
  const char *id = gtk_buildable_get_buildable_id (GTK_BUILDABLE (widget));
  const char *fault = !has_name (widget)                     ? "no name"
                      : !gtk_widget_get_has_tooltip (widget) ? "no tooltip"
                                                             : "ok";
  g_autofree char *line =
      g_strdup_printf ("%s\t%s %s “%s” in %s", fault, G_OBJECT_TYPE_NAME (widget), id != NULL ? id : "",
                       find_text (widget), G_OBJECT_TYPE_NAME (gtk_widget_get_root (widget)));

  g_strv_builder_add (lines, line);
}

static void
walk (GtkWidget *widget, GStrvBuilder *lines)
{
  if (is_ready_made (widget) || !gtk_widget_get_visible (widget) || !gtk_widget_get_child_visible (widget))
    return;

  if (is_control (widget))
    report (widget, lines);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (!is_control (widget) || (GTK_IS_MENU_BUTTON (widget) && GTK_IS_POPOVER (child)))
      walk (child, lines);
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
  static const GActionEntry actions[] = { { "audit", audit, .state = "@as []" } };
  g_autoptr (GApplication) application = G_APPLICATION (tare_application_new ());

  g_action_map_add_action_entries (G_ACTION_MAP (application), actions, G_N_ELEMENTS (actions), NULL);
  return g_application_run (application, argc, argv);
}
