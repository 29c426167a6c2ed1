/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/store.h"

/* A project and its history. It never changes, so threads may share it. */
typedef struct
{
  char *root;        /* the project's folder */
  char *name;        /* what to call the project */
  char *config_path; /* of its tare.ini, which need not exist */
  TareStore *store;
  gboolean is_demo; /* the root is a temporary folder, which goes with the last reference */
} TareWorkspace;

/* Finds the project from @start, as tare_project_find_root() does. @store_path is NULL for the user's store.
 * It reads only tare.ini, and creates nothing. */
TareWorkspace *tare_workspace_new (const char *start, const char *store_path);
TareWorkspace *tare_workspace_ref (const TareWorkspace *workspace);
void tare_workspace_unref (TareWorkspace *workspace);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareWorkspace, tare_workspace_unref)
