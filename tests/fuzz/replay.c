/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Stands in for libFuzzer in an ordinary build: each file below the folders given is one test. */

#include "fuzz/target.h"

#define N_TRUNCATIONS 16

static void
replay (gconstpointer path)
{
  g_autofree char *data = NULL;
  gsize size;

  g_assert_true (g_file_get_contents (path, &data, &size, NULL));

  /* The copies have no slack, so that a sanitizer sees a read past their end. */
  for (gsize part = N_TRUNCATIONS; part > 0 && size * part >= N_TRUNCATIONS; part--)
    {
      gsize length = size * part / N_TRUNCATIONS;
      g_autofree guint8 *start = g_memdup2 (data, length);

      LLVMFuzzerTestOneInput (start, length);
    }
}

static void
add_tests (const char *path, const char *name)
{
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);

  if (folder == NULL)
    g_test_add_data_func_full (name, g_strdup (path), replay, g_free);
  for (const char *entry; folder != NULL && (entry = g_dir_read_name (folder)) != NULL;)
    {
      g_autofree char *entry_path = g_build_filename (path, entry, NULL);
      g_autofree char *entry_name = g_strconcat (name, "/", entry, NULL);

      add_tests (entry_path, entry_name);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (int i = 1; i < argc; i++)
    {
      g_autofree char *folder = g_path_get_basename (argv[i]);
      g_autofree char *name = g_strconcat ("/", folder, NULL);

      add_tests (argv[i], name);
    }
  return g_test_run ();
}
