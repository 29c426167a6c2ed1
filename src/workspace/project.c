/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "workspace/project.h"

#include <glib/gstdio.h>
#include <stdlib.h>

#include "base/find-upward.h"

#define UNITY_RESULTS_NAME "PerformanceTestResults.json"
#define UNITY_FOLDER_DEPTH 2 /* the company, then the product */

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

static void
gather_unity_results (const char *folder, guint depth, GPtrArray *paths)
{
  g_autofree char *results = g_build_filename (folder, UNITY_RESULTS_NAME, NULL);
  g_autoptr (GDir) children = depth > 0 ? g_dir_open (folder, 0, NULL) : NULL;
  const char *name;

  if (g_file_test (results, G_FILE_TEST_IS_REGULAR))
    g_ptr_array_add (paths, g_steal_pointer (&results));
  while (children != NULL && (name = g_dir_read_name (children)) != NULL)
    {
      g_autofree char *child = g_build_filename (folder, name, NULL);

      gather_unity_results (child, depth - 1, paths);
    }
}

static int
compare_newest_first (gconstpointer first, gconstpointer second)
{
  GStatBuf a = { 0 }, b = { 0 };

  g_stat (*(char *const *) first, &a);
  g_stat (*(char *const *) second, &b);
  return (a.st_mtime < b.st_mtime) - (a.st_mtime > b.st_mtime);
}

GStrv
tare_project_find_unity_results (void)
{
  g_autofree char *folder = g_build_filename (g_get_user_config_dir (), "unity3d", NULL);
  GPtrArray *paths = g_ptr_array_new ();

  gather_unity_results (folder, UNITY_FOLDER_DEPTH, paths);
  g_ptr_array_sort (paths, compare_newest_first);
  g_ptr_array_add (paths, NULL);
  return (GStrv) g_ptr_array_free (paths, FALSE);
}
