/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "store/projects.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "store/sqlite/folders.h"

static void
free_project (gpointer data)
{
  TareProject *project = data;

  g_strfreev (project->folders);
  g_free (project->name);
  g_free (project);
}

static int
compare_addresses (gconstpointer first, gconstpointer second)
{
  const TareFolder *a = *(TareFolder *const *) first, *b = *(TareFolder *const *) second;

  return (a > b) - (a < b);
}

static TareProject *
describe_project (TareTransaction *transaction, GPtrArray *members)
{
  TareProject *project = g_new0 (TareProject, 1);
  g_autofree char *ids = tare_folders_list_ids (members);
  sqlite3_stmt *row =
      tare_sql_query (transaction,
                      "SELECT count(*), max(stored_at), max(" TARE_SQL_IN_PROJECT ") FROM history"
                      " WHERE project IN (SELECT value FROM json_each(?))",
                      SQL_TEXT (ids));

  if (tare_sql_next (transaction, row))
    *project = (TareProject){ .n_sets = sqlite3_column_int (row, 0),
                              .stored_at = sqlite3_column_int64 (row, 1),
                              .is_current = sqlite3_column_int (row, 2) };
  g_ptr_array_sort (members, compare_addresses);
  project->folders = g_new0 (char *, members->len + 1);
  for (guint i = 0; i < members->len; i++)
    {
      const TareFolder *folder = members->pdata[i];

      project->folders[i] = g_strdup (folder->root);
      if (project->name == NULL)
        project->name = g_strdup (folder->name);
    }
  return project;
}

GPtrArray *
tare_store_list_projects (TareStore *store, GError **error)
{
  g_autoptr (GPtrArray) projects = g_ptr_array_new_with_free_func (free_project);
  g_autoptr (GHashTable) listed = g_hash_table_new (NULL, NULL);
  TareTransaction transaction = tare_transaction_begin_reading (store);
  g_autoptr (GArray) folders = tare_folders_load (&transaction);

  for (guint i = 0; i < folders->len; i++)
    {
      const TareFolder *folder = &g_array_index (folders, TareFolder, i);

      if (g_hash_table_contains (listed, folder))
        continue;

      g_autoptr (GPtrArray) members = tare_folders_find_project (folders, folder);
      TareProject *project = describe_project (&transaction, members);

      for (guint j = 0; j < members->len; j++)
        g_hash_table_add (listed, members->pdata[j]);
      if (project->n_sets > 0)
        g_ptr_array_add (projects, project);
      else
        free_project (project);
    }
  return tare_transaction_finish (&transaction, error) ? g_steal_pointer (&projects) : NULL;
}

/* Earlier adoptions hold, since those folders are all joined to this one. */
static guint
adopt (TareTransaction *transaction, const GArray *folders, const TareFolder *folder)
{
  g_autoptr (GPtrArray) members = tare_folders_find_project (folders, folder);
  g_autofree char *ids = tare_folders_list_ids (members);
  guint n_sets =
      tare_sql_get (transaction,
                    "SELECT count(*) FROM history WHERE project IN (SELECT value FROM json_each(?))"
                    " AND NOT " TARE_SQL_IN_PROJECT,
                    SQL_TEXT (ids));

  if (n_sets > 0)
    tare_sql_run (transaction,
                  "UPDATE projects SET adopter = :project WHERE id IN (SELECT value FROM json_each(?))",
                  SQL_TEXT (ids));
  return n_sets;
}

gboolean
tare_store_adopt (TareStore *store, const char *folder, guint *n_sets, GError **error)
{
  TareTransaction transaction = tare_transaction_begin_writing (store);
  g_autoptr (GArray) folders = tare_folders_load (&transaction);
  g_autofree char *name = g_filename_display_name (folder);

  for (guint i = 0; i < folders->len; i++)
    if (g_str_equal (g_array_index (folders, TareFolder, i).root, folder))
      {
        *n_sets = adopt (&transaction, folders, &g_array_index (folders, TareFolder, i));
        return tare_transaction_finish (&transaction, error);
      }
  tare_transaction_fail (&transaction, TARE_ERROR_NOT_FOUND,
                         _ ("Nothing was stored from “%s”. “tare list --all-projects” shows the folders that "
                            "the store knows."),
                         name);
  return tare_transaction_finish (&transaction, error);
}
