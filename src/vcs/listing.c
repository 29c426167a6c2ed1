/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "vcs/listing.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "vcs/libgit2.h"

#define LFS_VERSION_LINE "version https://git-lfs.github.com/spec/v1\n"

GHashTable *
tare_listing_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
}

static int
add_tree_entry (const char *folder, const git_tree_entry *entry, gpointer listing)
{
  if (git_tree_entry_type (entry) != GIT_OBJECT_TREE)
    g_hash_table_insert (listing, g_strconcat (folder, git_tree_entry_name (entry), NULL),
                         g_strdup (git_oid_tostr_s (git_tree_entry_id (entry))));
  return 0;
}

GHashTable *
tare_listing_new_for_commit (const TareCheckout *checkout, const char *commit)
{
  g_autoptr (GHashTable) listing = tare_listing_new ();
  g_autoptr (git_commit) found = tare_git_look_up (checkout->repository, commit);
  g_autoptr (git_tree) tree = NULL;

  if (commit != NULL
      && (found == NULL || git_commit_tree (&tree, found) != 0
          || git_tree_walk (tree, GIT_TREEWALK_PRE, add_tree_entry, listing) != 0))
    return NULL;
  return g_steal_pointer (&listing);
}

static int
compare_paths (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

GPtrArray *
tare_listing_compare (GHashTable *a, GHashTable *b)
{
  GPtrArray *paths = g_ptr_array_new ();
  GHashTableIter iter;
  gpointer path, content;

  for (g_hash_table_iter_init (&iter, a); g_hash_table_iter_next (&iter, &path, &content);)
    if (g_strcmp0 (content, g_hash_table_lookup (b, path)) != 0)
      g_ptr_array_add (paths, path);
  for (g_hash_table_iter_init (&iter, b); g_hash_table_iter_next (&iter, &path, NULL);)
    if (!g_hash_table_contains (a, path))
      g_ptr_array_add (paths, path);
  g_ptr_array_sort (paths, compare_paths);
  return paths;
}

char *
tare_listing_digest (GHashTable *listing)
{
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);
  guint n_paths;
  g_autofree gpointer *paths = g_hash_table_get_keys_as_array (listing, &n_paths);

  qsort (paths, n_paths, sizeof *paths, compare_paths);
  for (guint i = 0; i < n_paths; i++)
    {
      const char *content = g_hash_table_lookup (listing, paths[i]);

      g_checksum_update (checksum, paths[i], strlen (paths[i]) + 1);
      g_checksum_update (checksum, (const guchar *) content, strlen (content) + 1);
    }
  return g_strdup (g_checksum_get_string (checksum));
}

/* Git LFS commits a pointer in place of the file. Returns NULL for a file that it commits as it is: an empty
 * one, or a pointer whose content was not downloaded. */
static char *
make_lfs_pointer (const char *path)
{
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);
  FILE *file = fopen (path, "rbe");
  guchar chunk[BUFSIZ];
  guint64 size = 0;

  if (file == NULL)
    return NULL;
  for (gsize n_read; (n_read = fread (chunk, 1, sizeof chunk, file)) > 0; size += n_read)
    {
      if (size == 0 && n_read > strlen (LFS_VERSION_LINE)
          && memcmp (chunk, LFS_VERSION_LINE, strlen (LFS_VERSION_LINE)) == 0)
        break;
      g_checksum_update (checksum, chunk, n_read);
    }
  fclose (file);
  if (size == 0)
    return NULL;
  return g_strdup_printf (LFS_VERSION_LINE "oid sha256:%s\nsize %" G_GUINT64_FORMAT "\n",
                          g_checksum_get_string (checksum), size);
}

char *
tare_listing_name_content (const TareCheckout *checkout, const char *path)
{
  g_autofree char *absolute = g_build_filename (checkout->root, path, NULL);
  g_autofree char *stand_in = g_file_read_link (absolute, NULL);
  const char *filter = NULL;
  git_oid id;

  if (stand_in == NULL && git_attr_get (&filter, checkout->repository, 0, path, "filter") == 0
      && git_attr_value (filter) == GIT_ATTR_VALUE_STRING && g_str_equal (filter, "lfs"))
    stand_in = make_lfs_pointer (absolute);

  /* libgit2 converts line endings as git would, and knows no filter that is a program. */
  int problem = stand_in != NULL
                    ? git_odb_hash (&id, stand_in, strlen (stand_in), GIT_OBJECT_BLOB)
                    : git_repository_hashfile (&id, checkout->repository, absolute, GIT_OBJECT_BLOB, path);

  return problem == 0 ? g_strdup (git_oid_tostr_s (&id)) : NULL;
}
