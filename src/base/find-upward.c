/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "base/find-upward.h"

#include <glib.h>

char *
tare_find_upward (const char *start, const char *const *markers)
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
