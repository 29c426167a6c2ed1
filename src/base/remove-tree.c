/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "base/remove-tree.h"

#include <errno.h>
#include <glib/gstdio.h>

static void
empty_folder (const char *path)
{
  g_chmod (path, S_IRWXU);

  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);
  const char *name;

  while (folder != NULL && (name = g_dir_read_name (folder)) != NULL)
    {
      g_autofree char *child = g_build_filename (path, name, NULL);

      tare_remove_tree (child);
    }
}

gboolean
tare_remove_tree (const char *path)
{
  GStatBuf status;

  if (g_lstat (path, &status) != 0)
    return errno == ENOENT;
  if (S_ISDIR (status.st_mode))
    empty_folder (path);
  return g_remove (path) == 0;
}
