/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/reading-private.h"

#include <glib/gi18n.h>
#include <sys/stat.h>

#include "base/natural-order.h"

static void
free_skipped_file (gpointer data)
{
  TareSkippedFile *file = data;

  g_free (file->path);
  g_free (file->reason);
  g_free (file);
}

GPtrArray *
tare_skipped_files_new (void)
{
  return g_ptr_array_new_with_free_func (free_skipped_file);
}

void
tare_skip_file_with_error (GPtrArray *skipped, const char *path, const GError *reason)
{
  TareSkippedFile *file = g_new (TareSkippedFile, 1);

  file->path = g_strdup (path);
  file->reason = g_strdup (reason->message);
  g_ptr_array_add (skipped, file);
}

void
tare_skip_file (GPtrArray *skipped, const char *path, const char *sentence)
{
  g_autoptr (GError) reason = NULL;

  tare_fail_at (&reason, TARE_ERROR_UNRECOGNISED, path, 0, "%s", sentence);
  if (skipped != NULL)
    tare_skip_file_with_error (skipped, path, reason);
}

/* Returns why @path cannot add a run, or NULL if it can. */
static const char *
find_objection (const char *path, GHashTable *seen)
{
  struct stat status;

  if (stat (path, &status) != 0)
    return _ ("This is a link that leads nowhere.");
  if (S_ISDIR (status.st_mode))
    return _ ("This is a subfolder, and only the files directly in a folder are read.");
  if (!S_ISREG (status.st_mode))
    return _ ("This is not a regular file.");

  /* A link such as "latest.json" must not count its run twice. */
  if (!g_hash_table_add (seen, g_strdup_printf ("%" G_GUINT64_FORMAT ":%" G_GUINT64_FORMAT,
                                                (guint64) status.st_dev, (guint64) status.st_ino)))
    return _ ("This is a link to another file of the folder.");
  return NULL;
}

GPtrArray *
tare_folder_list_files (const char *folder, GPtrArray *skipped, GError **error)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, error);

  if (dir == NULL)
    return NULL;

  g_autoptr (GPtrArray) entries = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GPtrArray *files = g_ptr_array_new_with_free_func (g_free);

  for (const char *name; (name = g_dir_read_name (dir)) != NULL;)
    if (name[0] != '.')
      g_ptr_array_add (entries, g_build_filename (folder, name, NULL));
  tare_sort_naturally (entries);

  for (guint i = 0; i < entries->len; i++)
    {
      const char *path = g_ptr_array_index (entries, i);
      const char *objection = find_objection (path, seen);

      if (objection != NULL)
        tare_skip_file (skipped, path, objection);
      else
        g_ptr_array_add (files, g_strdup (path));
    }
  return files;
}
