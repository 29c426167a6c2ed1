/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "cli/list-projects.h"

#include <glib/gi18n.h>

#include "base/json-output.h"
#include "base/terminal.h"
#include "cli/console.h"
#include "store/projects.h"
#include "wording/set.h"

static void
append_folder (GString *out, const char *folder)
{
  g_autofree char *name = g_filename_display_name (folder);

  tare_terminal_append_escaped (out, name, "");
}

static void
append_text (GString *out, const TareProject *project)
{
  g_autofree char *base = g_filename_display_basename (project->folders[0]);
  g_autofree char *name = tare_terminal_escape (project->name != NULL ? project->name : base);
  g_autofree char *time = tare_format_local_time (project->stored_at, "%Y-%m-%d");

  g_string_append (out, out->len > 0 ? "\n" : "");
  g_string_append_printf (
      out,
      project->is_current
          /* Translators: a project, a count and a date. */
          ? ngettext ("%s (this project): %u set, stored %s\n",
                      "%s (this project): %u sets, the last stored %s\n", project->n_sets)
          : ngettext ("%s: %u set, stored %s\n", "%s: %u sets, the last stored %s\n", project->n_sets),
      name, project->n_sets, time != NULL ? time : "?");
  for (char **folder = project->folders; *folder != NULL; folder++)
    {
      g_string_append (out, "  ");
      append_folder (out, *folder);
      if (!g_file_test (*folder, G_FILE_TEST_IS_DIR))
        /* Translators: said of a folder. */
        g_string_append_printf (out, "  %s", _ ("(gone)"));
      g_string_append_c (out, '\n');
    }
}

static void
append_names (GString *out, const TareProject *project)
{
  for (char **folder = project->folders; *folder != NULL; folder++)
    {
      append_folder (out, *folder);
      g_string_append_c (out, '\n');
    }
}

static JsonObject *
project_to_json (const TareProject *project)
{
  JsonObject *json = json_object_new ();

  tare_json_set_string (json, "name", project->name);
  json_object_set_boolean_member (json, "current", project->is_current);
  tare_json_set_number (json, "sets", project->n_sets);
  tare_json_set_time (json, "stored_at", project->stored_at);

  JsonArray *folders = tare_json_set_array (json, "folders");

  for (char **folder = project->folders; *folder != NULL; folder++)
    {
      g_autofree char *name = g_filename_display_name (*folder);

      json_array_add_element (folders, tare_json_new_string (name));
    }
  return json;
}

static void
append_json (GString *out, const GPtrArray *projects)
{
  TareJsonOutput document = { out, .is_indented = TRUE };
  JsonObject *head = json_object_new ();

  tare_json_set_number (head, "format", 1);
  tare_json_output_begin (&document, head, "projects");
  for (guint i = 0; i < projects->len; i++)
    tare_json_output_add (&document, project_to_json (projects->pdata[i]));
  tare_json_output_end (&document);
}

gboolean
tare_list_projects (TareStore *store, const char *format, GError **error)
{
  g_autoptr (GPtrArray) projects = tare_store_list_projects (store, error);
  g_autoptr (GString) out = g_string_new (NULL);
  gboolean is_text = g_str_equal (format, "text");

  if (projects == NULL)
    return FALSE;
  if (g_str_equal (format, "json"))
    append_json (out, projects);
  else
    for (guint i = 0; i < projects->len; i++)
      (is_text ? append_text : append_names) (out, projects->pdata[i]);
  if (is_text && projects->len == 0)
    tare_console_tell (_ ("Nothing is stored for any project. Start with “tare baseline SOURCE”."));
  return tare_console_write (NULL, out->str, error);
}
