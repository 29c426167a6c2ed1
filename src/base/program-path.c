/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "base/program-path.h"

#include "config.h"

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

char *
tare_find_helper_program (const char *name)
{
  g_autofree char *relocated = g_build_filename ("..", "libexec", name, NULL);
  char *path = tare_find_beside_program (name, G_FILE_TEST_IS_EXECUTABLE);

  if (path == NULL)
    path = tare_find_beside_program (relocated, G_FILE_TEST_IS_EXECUTABLE);
  return path != NULL ? path : g_build_filename (TARE_LIBEXECDIR, name, NULL);
}
