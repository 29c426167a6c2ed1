/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <stdlib.h>
#include <utime.h>

#include "support/stores.h"
#include "workspace/project.h"
#include "workspace/unity-project.h"

static void
put (const char *name, const char *content)
{
  g_free (test_write_file (name, content));
}

static void
assert_root (const char *start, const char *expected)
{
  g_autofree char *home = realpath (g_get_home_dir (), NULL);
  g_autofree char *path = g_build_filename (g_get_home_dir (), start, NULL);
  g_autofree char *root = tare_project_find_root (path);
  g_autofree char *expected_root = g_build_filename (home, expected, NULL);

  g_assert_cmpstr (root, ==, expected_root);
}

static void
test_root (void)
{
  put ("repo/.git/HEAD", "");
  put ("repo/bench/out/results.json", "");
  put ("repo/game/tare.ini", "");
  put ("repo/game/out/results.json", "");
  assert_root ("repo/bench/out", "repo");
  assert_root ("repo/bench/out/results.json", "repo");
  assert_root ("repo/game/out/not-yet.json", "repo/game");
}

static void
test_unity_results (void)
{
  g_auto (GStrv) none = tare_unity_find_results ();
  g_autofree char *older = test_write_file ("../config/unity3d/Studio/A/PerformanceTestResults.json", "");

  put ("../config/unity3d/Studio/B/PerformanceTestResults.json", "");
  put ("../config/unity3d/Studio/C/Player.log", "");
  g_assert_cmpint (utime (older, &(struct utimbuf){ 1, 1 }), ==, 0);

  g_auto (GStrv) found = tare_unity_find_results ();

  g_assert_null (none[0]);
  g_assert_cmpuint (g_strv_length (found), ==, 2);
  g_assert_true (g_str_has_suffix (found[0], "/B/PerformanceTestResults.json"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/workspace/project/root", test_root);
  g_test_add_func ("/workspace/project/unity-results", test_unity_results);
  return g_test_run ();
}
