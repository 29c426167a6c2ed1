/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "workspace/workspace.h"

#include "base/remove-tree.h"
#include "workspace/config/config.h"
#include "workspace/project.h"

TareWorkspace *
tare_workspace_new (const char *start, const char *store_path)
{
  TareWorkspace *workspace = g_atomic_rc_box_new0 (TareWorkspace);

  workspace->root = tare_project_find_root (start);
  workspace->name = g_filename_display_basename (workspace->root);
  workspace->config_path = g_build_filename (workspace->root, TARE_CONFIG_NAME, NULL);
  workspace->store = tare_store_new (store_path, workspace->root);

  /* A fault in tare.ini is for whoever reads results to report. */
  g_autoptr (TareConfig) config = tare_config_load (workspace->config_path, FALSE, NULL);

  tare_store_name_project (workspace->store, config != NULL ? config->project : NULL);
  return workspace;
}

TareWorkspace *
tare_workspace_ref (const TareWorkspace *workspace)
{
  return g_atomic_rc_box_acquire ((TareWorkspace *) workspace);
}

static void
clear_workspace (gpointer data)
{
  TareWorkspace *workspace = data;

  tare_store_free (workspace->store);
  if (workspace->is_demo)
    tare_remove_tree (workspace->root);
  g_free (workspace->root);
  g_free (workspace->name);
  g_free (workspace->config_path);
}

void
tare_workspace_unref (TareWorkspace *workspace)
{
  g_atomic_rc_box_release_full (workspace, clear_workspace);
}
