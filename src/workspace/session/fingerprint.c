/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "workspace/session/fingerprint.h"

#include <glib/gstdio.h>

#include "base/hash.h"

/* Deep enough for target/criterion/GROUP/FUNCTION/VALUE/new/sample.json. */
#define MAX_DEPTH 7
#define MAX_ENTRIES 50000

typedef struct
{
  char *path;
  guint depth;
} Folder;

typedef struct
{
  TareFingerprint fingerprint;
  GQueue folders;
  guint n_entries;
} Walk;

static void
folder_free (gpointer data)
{
  Folder *folder = data;

  g_free (folder->path);
  g_free (folder);
}

static guint64
hash_file (const char *path, const GStatBuf *status)
{
  const guint64 fields[] = { g_str_hash (path),      status->st_ino,          status->st_size,
                             status->st_mtim.tv_sec, status->st_mtim.tv_nsec, status->st_ctim.tv_sec,
                             status->st_ctim.tv_nsec };

  return tare_hash_bytes (0, fields, sizeof fields);
}

static void
visit (Walk *walk, const char *path, guint depth)
{
  GStatBuf status;

  walk->n_entries++;
  if (g_stat (path, &status) != 0)
    return;

  if (S_ISREG (status.st_mode))
    {
      /* A sum, so that the order of listing does not matter. */
      walk->fingerprint.hash += hash_file (path, &status);
      walk->fingerprint.n_files++;
    }
  else if (S_ISDIR (status.st_mode) && depth < MAX_DEPTH)
    {
      Folder folder = { g_strdup (path), depth };

      g_queue_push_tail (&walk->folders, g_memdup2 (&folder, sizeof folder));
      walk->fingerprint.has_subfolders |= depth > 0;
    }
}

static void
list_folder (Walk *walk, const Folder *folder)
{
  g_autoptr (GDir) listing = g_dir_open (folder->path, 0, NULL);
  const char *name;

  while (listing != NULL && walk->n_entries < MAX_ENTRIES && (name = g_dir_read_name (listing)) != NULL)
    {
      g_autofree char *path = g_build_filename (folder->path, name, NULL);

      if (name[0] != '.')
        visit (walk, path, folder->depth + 1);
    }
}

TareFingerprint
tare_fingerprint_take (const char *path)
{
  Walk walk = { .folders = G_QUEUE_INIT };

  /* Breadth first, so that a huge subtree cannot crowd out the files at the top. */
  visit (&walk, path, 0);
  while (walk.n_entries < MAX_ENTRIES && !g_queue_is_empty (&walk.folders))
    {
      Folder *folder = g_queue_pop_head (&walk.folders);

      list_folder (&walk, folder);
      folder_free (folder);
    }
  g_queue_clear_full (&walk.folders, folder_free);
  return walk.fingerprint;
}
