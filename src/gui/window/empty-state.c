/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/window/empty-state.h"

#include <glib/gi18n.h>

#include "gui/widgets/choice.h"
#include "store/state.h"
#include "workspace/project.h"

#define MOST_SUGGESTIONS 5

struct _TareEmptyState
{
  AdwBin parent_instance;

  GtkBox *projects;
  GtkBox *unity_results;
};

G_DEFINE_FINAL_TYPE (TareEmptyState, tare_empty_state, ADW_TYPE_BIN)

typedef struct
{
  TareWorkspace *workspace;
  GStrv projects;
  GStrv unity_results;
} Search;

static void
free_search (gpointer data)
{
  Search *search = data;

  tare_workspace_unref (search->workspace);
  g_strfreev (search->projects);
  g_strfreev (search->unity_results);
  g_free (search);
}

static void
look_around (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Search *search = data;

  search->projects = tare_store_list_recent_projects (search->workspace->store, MOST_SUGGESTIONS, NULL);
  search->unity_results = tare_project_find_unity_results ();
  g_task_return_boolean (task, TRUE);
}

static char *
abbreviate_home (const char *path)
{
  g_autoptr (GFile) home = g_file_new_for_path (g_get_home_dir ());
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autofree char *within = g_file_get_relative_path (home, file);
  g_autofree char *shown = within != NULL ? g_build_filename ("~", within, NULL) : g_strdup (path);

  return g_filename_display_name (shown);
}

/* @named is the folder that gives the suggestion its name. */
static void
suggest (GtkBox *box, const char *heading, const char *action, const char *path, const char *named)
{
  g_autofree char *title = g_filename_display_basename (named);
  g_autofree char *whole = abbreviate_home (path);

  if (!gtk_widget_get_visible (GTK_WIDGET (box)))
    {
      tare_choices_clear (box);
      tare_choices_append_heading (box, heading);
      gtk_widget_show (GTK_WIDGET (box));
    }
  tare_choices_append (box, &(TareChoice){ title, whole, whole, action, g_variant_new_bytestring (path) });
}

static void
show_suggestions (GObject *source, GAsyncResult *result, gpointer user_data)
{
  TareEmptyState *self = TARE_EMPTY_STATE (source);
  const Search *search = g_task_get_task_data (G_TASK (result));

  gtk_widget_hide (GTK_WIDGET (self->projects));
  for (guint i = 0; search->projects != NULL && search->projects[i] != NULL; i++)
    if (!g_str_equal (search->projects[i], search->workspace->root))
      suggest (self->projects, _ ("Recent Projects"), "win.show-project", search->projects[i],
               search->projects[i]);

  gtk_widget_hide (GTK_WIDGET (self->unity_results));
  for (guint i = 0; i < MOST_SUGGESTIONS && search->unity_results[i] != NULL; i++)
    {
      g_autofree char *product = g_path_get_dirname (search->unity_results[i]);

      suggest (self->unity_results, _ ("Unity Results"), "win.show-path", search->unity_results[i], product);
    }
}

void
tare_empty_state_suggest (TareEmptyState *self, const TareWorkspace *workspace)
{
  g_autoptr (GTask) task = g_task_new (self, NULL, show_suggestions, NULL);
  Search *search = g_new0 (Search, 1);

  search->workspace = tare_workspace_ref (workspace);
  g_task_set_task_data (task, search, free_search);
  g_task_run_in_thread (task, look_around);
}

static void
tare_empty_state_class_init (TareEmptyStateClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, "/app/tare/Tare/window/empty-state.ui");
  gtk_widget_class_bind_template_child (widget_class, TareEmptyState, projects);
  gtk_widget_class_bind_template_child (widget_class, TareEmptyState, unity_results);
}

static void
tare_empty_state_init (TareEmptyState *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
