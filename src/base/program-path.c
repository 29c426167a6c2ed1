/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "base/program-path.h"

char *
tare_find_beside_program (const char *name, GFileTest test)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);

  if (program == NULL)
    return NULL;

  g_autofree char *folder = g_path_get_dirname (program);
  g_autofree char *path = g_build_filename (folder, name, NULL);

  return g_file_test (path, test) ? g_steal_pointer (&path) : NULL;
}
