/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "store/sqlite/folders.h"

#include <string.h>

#include "vcs/lineage.h"

void
tare_folder_clear (TareFolder *folder)
{
  g_free (folder->root);
  g_free (folder->name);
  g_free (folder->git_folder);
  g_free (folder->subfolder);
  g_free (folder->root_commit);
}

GArray *
tare_folders_load (TareTransaction *transaction)
{
  GArray *folders = g_array_new (FALSE, FALSE, sizeof (TareFolder));
  sqlite3_stmt *rows =
      tare_sql_query (transaction, "SELECT root, id, name, git_folder, subfolder, root_commit,"
                                   " adopter FROM projects ORDER BY used_at DESC");

  g_array_set_clear_func (folders, (GDestroyNotify) tare_folder_clear);
  while (tare_sql_next_with_texts (transaction, rows, 1))
    {
      TareFolder folder = {
        sqlite3_column_int64 (rows, 1),         g_strdup (tare_sql_get_text (rows, 0)),
        g_strdup (tare_sql_get_text (rows, 2)), g_strdup (tare_sql_get_text (rows, 3)),
        g_strdup (tare_sql_get_text (rows, 4)), g_strdup (tare_sql_get_text (rows, 5)),
        sqlite3_column_int64 (rows, 6),
      };

      g_array_append_val (folders, folder);
    }
  return folders;
}

static gboolean
agree (const char *a, const char *b)
{
  return a != NULL && g_strcmp0 (a, b) == 0;
}

/* A name parts clones, which may be forks or made from one template. It does not part a folder from its
 * worktrees, or from the place that it was moved from, while those have none. */
static gboolean
is_related (const TareFolder *member, const TareFolder *other)
{
  if (member->id != 0
      && (member->id == other->id || member->id == other->adopter || member->adopter == other->id))
    return TRUE;
  if (member->name != NULL && other->name != NULL)
    return g_str_equal (member->name, other->name);
  if (!agree (member->subfolder, other->subfolder))
    return FALSE;
  if (agree (member->git_folder, other->git_folder))
    return TRUE;
  return agree (member->root_commit, other->root_commit)
         && ((member->name == NULL && other->name == NULL) || !g_file_test (other->root, G_FILE_TEST_IS_DIR));
}

GPtrArray *
tare_folders_find_project (const GArray *folders, const TareFolder *folder)
{
  GPtrArray *project = g_ptr_array_new ();
  g_autofree gboolean *is_member = g_new0 (gboolean, folders->len);
  TareFolder member = *folder;
  char *name = folder->name;

  for (guint next = 0; TRUE; member = *(TareFolder *) project->pdata[next++])
    {
      for (guint i = 0; i < folders->len; i++)
        {
          TareFolder *other = &g_array_index (folders, TareFolder, i);

          /* A folder without a name must not join two names. */
          member.name = member.name != NULL ? member.name : name;
          if (is_member[i] || !is_related (&member, other))
            continue;
          is_member[i] = TRUE;
          name = name != NULL ? name : other->name;
          g_ptr_array_add (project, other);
        }
      if (next == project->len)
        return project;
    }
}

char *
tare_folders_list_ids (const GPtrArray *project)
{
  GString *ids = g_string_new ("[0");

  for (guint i = 0; i < project->len; i++)
    g_string_append_printf (ids, ",%" G_GINT64_FORMAT, ((TareFolder *) project->pdata[i])->id);
  return g_string_free (g_string_append_c (ids, ']'), FALSE);
}

/* Finding the root commit means reading a whole line of history, so a worktree takes that of another. */
static void
learn_repository (TareFolder *here, const GArray *folders, gboolean needs_root_commit)
{
  g_autoptr (TareCheckout) checkout = tare_checkout_open (here->root);

  if (checkout == NULL || !g_str_has_prefix (here->root, checkout->root))
    return;
  g_free (here->git_folder);
  g_free (here->subfolder);
  here->git_folder = tare_checkout_find_common_folder (checkout);
  here->subfolder = g_strdup (here->root + strlen (checkout->root));
  for (guint i = 0; here->root_commit == NULL && i < folders->len; i++)
    if (agree (here->git_folder, g_array_index (folders, TareFolder, i).git_folder))
      here->root_commit = g_strdup (g_array_index (folders, TareFolder, i).root_commit);
  if (here->root_commit == NULL && needs_root_commit)
    here->root_commit = tare_checkout_find_root_commit (checkout);
}

static char *
either (char *first, char *second)
{
  return first != NULL ? first : second;
}

/* What a folder has learnt stays, so that another repository in its place does not cut off its history. */
static void
save (TareTransaction *transaction, TareFolder *folder)
{
  tare_sql_run (transaction, "INSERT OR IGNORE INTO projects (root) VALUES (?)", SQL_TEXT (folder->root));
  folder->id =
      tare_sql_get (transaction,
                    "UPDATE projects SET name = ?, git_folder = ?, subfolder = ?, root_commit = ?"
                    " WHERE root = ? RETURNING id",
                    SQL_TEXT (folder->name), SQL_TEXT (folder->git_folder), SQL_TEXT (folder->subfolder),
                    SQL_TEXT (folder->root_commit), SQL_TEXT (folder->root));
}

void
tare_folders_enter (TareTransaction *transaction, TareFolder *here)
{
  g_autoptr (GArray) folders = tare_folders_load (transaction);
  TareFolder known = { 0 };
  gboolean has_repositories = FALSE;

  for (guint i = 0; i < folders->len; i++)
    {
      const TareFolder *folder = &g_array_index (folders, TareFolder, i);

      if (g_str_equal (folder->root, here->root))
        known = *folder;
      has_repositories |= folder->git_folder != NULL;
    }
  if (transaction->is_writing || (known.root_commit == NULL && here->root_commit == NULL && has_repositories))
    learn_repository (here, folders, known.root_commit == NULL);

  TareFolder folder = { known.id,
                        here->root,
                        either (here->name, known.name),
                        either (here->git_folder, known.git_folder),
                        either (here->subfolder, known.subfolder),
                        either (known.root_commit, here->root_commit),
                        known.adopter };

  if (transaction->is_writing)
    save (transaction, &folder);

  g_autoptr (GPtrArray) project = tare_folders_find_project (folders, &folder);

  if (known.id == 0)
    g_ptr_array_add (project, &folder);
  transaction->project = folder.id;
  transaction->folders = tare_folders_list_ids (project);
}
