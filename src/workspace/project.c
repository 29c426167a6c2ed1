/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "workspace/project.h"

#include <stdlib.h>

#include "base/find-upward.h"

static char *
resolve_folder (const char *start)
{
  g_autofree char *path = g_canonicalize_filename (start != NULL ? start : ".", NULL);
  g_autofree char *folder =
      g_file_test (path, G_FILE_TEST_IS_DIR) ? g_strdup (path) : g_path_get_dirname (path);
  char *resolved = realpath (folder, NULL);

  return resolved != NULL ? resolved : g_steal_pointer (&folder);
}

char *
tare_project_find_root (const char *start)
{
  g_autofree char *folder = resolve_folder (start);
  char *root = tare_find_upward (folder, (const char *const[]){ TARE_CONFIG_NAME, ".git", NULL });

  return root != NULL ? root : g_steal_pointer (&folder);
}
