/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A Criterion tree of one benchmark. The first line of the input is its benchmark.json, the rest sample.json.
 */

#include <glib/gstdio.h>
#include <string.h>

#include "fuzz/target.h"

static char *
write_file (const char *folder, const char *name, const guint8 *data, gsize size)
{
  char *path = g_build_filename (folder, name, NULL);

  g_assert_true (g_file_set_contents_full (path, (const char *) data, (gssize) size, G_FILE_SET_CONTENTS_NONE,
                                           0600, NULL));
  return path;
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  const guint8 *line_end = memchr (data, '\n', size);

  if (line_end == NULL)
    return 0;

  g_autofree char *tree = g_dir_make_tmp ("tare-fuzz-XXXXXX", NULL);
  g_autofree char *benchmark = g_build_filename (tree, "sort", NULL);
  g_autofree char *latest = g_build_filename (benchmark, "new", NULL);

  g_assert_cmpint (g_mkdir_with_parents (latest, 0700), ==, 0);

  g_autofree char *description = write_file (latest, "benchmark.json", data, line_end - data);
  g_autofree char *samples = write_file (latest, "sample.json", line_end, data + size - line_end);
  g_autoptr (TarePolicy) policy = fuzz_policy_new ();
  g_autoptr (GError) error = NULL;
  g_autoptr (TareReading) reading = tare_read_path (tree, NULL, &error);
  const char *const paths[] = { description, samples, latest, benchmark, tree };

  for (gsize i = 0; i < G_N_ELEMENTS (paths); i++)
    g_remove (paths[i]);
  fuzz_follow_reading (reading, error, policy);
  return 0;
}
