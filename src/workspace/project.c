/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "workspace/project.h"

#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>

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

/* Returns the nearest folder upward from @start that holds one of @markers, or NULL. */
static char *
find_upward (const char *start, const char *const *markers)
{
  g_autofree char *folder = g_strdup (start);

  while (TRUE)
    {
      for (const char *const *marker = markers; *marker != NULL; marker++)
        {
          g_autofree char *path = g_build_filename (folder, *marker, NULL);

          if (g_file_test (path, G_FILE_TEST_EXISTS))
            return g_steal_pointer (&folder);
        }

      g_autofree char *child = folder;

      folder = g_path_get_dirname (child);
      if (g_str_equal (folder, child))
        return NULL;
    }
}

char *
tare_project_find_root (const char *start)
{
  g_autofree char *folder = resolve_folder (start);
  char *root = find_upward (folder, (const char *const[]){ TARE_CONFIG_NAME, ".git", NULL });

  return root != NULL ? root : g_steal_pointer (&folder);
}

/* Returns the text of a regular file without surrounding space, or NULL. */
static char *
read_text (const char *folder, const char *name)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);
  char *text = NULL;

  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR) || !g_file_get_contents (path, &text, NULL, NULL))
    return NULL;
  return g_strstrip (text);
}

/* In a linked worktree or a submodule, .git is a file that names the real folder. */
static char *
find_git_folder (const char *start)
{
  g_autofree char *top = find_upward (start, (const char *const[]){ ".git", NULL });
  g_autofree char *link = top != NULL ? read_text (top, ".git") : NULL;

  if (link != NULL && g_str_has_prefix (link, "gitdir: "))
    return g_canonicalize_filename (link + strlen ("gitdir: "), top);
  return top != NULL ? g_build_filename (top, ".git", NULL) : NULL;
}

/* Returns the SHA-1 or SHA-256 name that @text starts with, or NULL. */
static char *
copy_object_name (const char *text)
{
  gsize length = text != NULL ? strspn (text, "0123456789abcdef") : 0;

  return length == 40 || length == 64 ? g_strndup (text, length) : NULL;
}

static char *
resolve_ref (const char *git_folder, const char *ref)
{
  g_autofree char *common_link = read_text (git_folder, "commondir");
  g_autofree char *common = g_canonicalize_filename (common_link != NULL ? common_link : ".", git_folder);
  g_autofree char *loose = read_text (common, ref);
  g_autofree char *packed = loose == NULL ? read_text (common, "packed-refs") : NULL;

  if (packed == NULL)
    return copy_object_name (loose);

  g_autofree char *ending = g_strconcat (" ", ref, NULL);
  g_auto (GStrv) lines = g_strsplit (packed, "\n", -1);

  for (char **line = lines; *line != NULL; line++)
    if (g_str_has_suffix (*line, ending))
      return copy_object_name (*line);
  return NULL;
}

void
tare_project_read_checkout (const char *folder, char **branch, char **commit)
{
  g_autofree char *git_folder = find_git_folder (folder);
  g_autofree char *head = git_folder != NULL ? read_text (git_folder, "HEAD") : NULL;

  *branch = NULL;
  *commit = copy_object_name (head);
  /* A repository that keeps its refs in a reftable has this placeholder, and its checkout stays unknown. */
  if (head == NULL || !g_str_has_prefix (head, "ref: refs/heads/") || g_str_has_suffix (head, "/.invalid"))
    return;
  *branch = g_utf8_make_valid (head + strlen ("ref: refs/heads/"), -1);
  *commit = resolve_ref (git_folder, head + strlen ("ref: "));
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
