/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "workspace/session/owner.h"

#include <gio/gio.h>

#include "store/baselines.h"
#include "store/state.h"
#include "workspace/unity-project.h"

#define MOST_PROJECTS 20

TareWorkspace *
tare_owner_open (const char *start, const char *store_path)
{
  TareWorkspace *workspace = tare_workspace_new (start, store_path);

  if (!tare_unity_is_data_path (workspace->root))
    return workspace;

  g_autoptr (GFile) inside = g_file_new_for_path (workspace->config_path);

  g_free (workspace->config_path);
  workspace->config_path = tare_unity_get_config_path (workspace->root);

  g_autoptr (GFile) outside = g_file_new_for_path (workspace->config_path);
  g_autoptr (GFile) folder = g_file_get_parent (outside);

  /* Settings that are there already are taken along, once. */
  g_file_make_directory_with_parents (folder, NULL, NULL);
  g_file_copy (inside, outside, G_FILE_COPY_NONE, NULL, NULL, NULL, NULL);
  return workspace;
}

static char *
find_unity_project (TareStore *store, const char *path, const char *hint)
{
  g_auto (GStrv) recent = tare_store_list_recent_projects (store, MOST_PROJECTS, NULL);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  if (recent != NULL)
    g_strv_builder_addv (builder, (const char **) recent);
  g_strv_builder_add (builder, hint);

  g_auto (GStrv) folders = g_strv_builder_end (builder);

  return tare_unity_find_project (path, (const char *const *) folders);
}

static gboolean
has_baseline (const TareWorkspace *workspace)
{
  gint64 id = 0;

  return tare_store_find_baseline (workspace->store, NULL, &id, NULL) && id != 0;
}

TareWorkspace *
tare_owner_find (const char *path, const char *hint, const char *store_path)
{
  g_autoptr (TareWorkspace) around = tare_workspace_new (path, store_path);
  g_autofree char *root = tare_store_find_watcher (around->store, path, NULL);

  /* The data folder stands in for the project only until that is found, unless baselines were stored there.
   */
  if (tare_unity_is_data_path (path) && (root == NULL || tare_unity_is_data_path (root))
      && (root == NULL || !has_baseline (around)))
    {
      g_free (root);
      root = find_unity_project (around->store, path, hint);
    }
  return tare_owner_open (root != NULL ? root : path, store_path);
}
