/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "vcs/not-code.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

struct TareNotCode
{
  char *folder;
  GHashTable *paths;
  GPtrArray *anchored_globs;
  GPtrArray *floating_globs;
};

static char *
resolve (const char *path, const char *folder)
{
  g_autofree char *absolute = g_canonicalize_filename (path, folder);
  char *resolved = realpath (absolute, NULL);

  return resolved != NULL ? resolved : g_steal_pointer (&absolute);
}

/* Returns the part of @path below @folder, or NULL. */
static const char *
get_relative (const char *path, const char *folder)
{
  gsize length = g_str_equal (folder, "/") ? 0 : strlen (folder);

  return strncmp (path, folder, length) == 0 && path[length] == '/' ? path + length + 1 : NULL;
}

TareNotCode *
tare_not_code_new (const char *folder)
{
  TareNotCode *not_code = g_new (TareNotCode, 1);

  not_code->folder = resolve (folder, NULL);
  not_code->paths = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  not_code->anchored_globs = g_ptr_array_new_with_free_func (g_free);
  not_code->floating_globs = g_ptr_array_new_with_free_func (g_free);
  return not_code;
}

void
tare_not_code_free (TareNotCode *not_code)
{
  g_free (not_code->folder);
  g_hash_table_unref (not_code->paths);
  g_ptr_array_unref (not_code->anchored_globs);
  g_ptr_array_unref (not_code->floating_globs);
  g_free (not_code);
}

void
tare_not_code_add_path (TareNotCode *not_code, const char *path)
{
  g_autofree char *resolved = resolve (path, not_code->folder);

  if (!g_str_equal (resolved, not_code->folder) && get_relative (not_code->folder, resolved) == NULL)
    g_hash_table_add (not_code->paths, g_steal_pointer (&resolved));
}

void
tare_not_code_add_glob (TareNotCode *not_code, const char *glob)
{
  g_autofree char *trimmed = g_strndup (glob, strlen (glob) - g_str_has_suffix (glob, "/"));
  g_autofree char *rooted = g_canonicalize_filename (trimmed, "/");

  if (g_str_has_prefix (trimmed, "**/"))
    g_ptr_array_add (not_code->floating_globs, g_strdup (trimmed + strlen ("**/")));
  else if (strchr (trimmed, '/') == NULL)
    g_ptr_array_add (not_code->floating_globs, g_strdup (trimmed));
  else
    g_ptr_array_add (not_code->anchored_globs, g_strdup (rooted + 1));
}

static gboolean
matches_any (const GPtrArray *globs, const char *path)
{
  for (guint i = 0; path != NULL && i < globs->len; i++)
    if (fnmatch (g_ptr_array_index (globs, i), path, FNM_LEADING_DIR) == 0)
      return TRUE;
  return FALSE;
}

gboolean
tare_not_code_holds (const TareNotCode *not_code, const char *root, const char *path)
{
  const char *in_project = get_relative (path, not_code->folder);
  const char *start = in_project != NULL ? in_project : get_relative (path, root);
  g_autofree char *ancestor = g_strdup (path);

  for (char *slash; (slash = strrchr (ancestor, '/')) != NULL; *slash = '\0')
    {
      const char *tail = path + (slash - ancestor) + 1;

      if (g_hash_table_contains (not_code->paths, ancestor)
          || (tail >= start && matches_any (not_code->floating_globs, tail)))
        return TRUE;
    }
  return matches_any (not_code->anchored_globs, in_project);
}
