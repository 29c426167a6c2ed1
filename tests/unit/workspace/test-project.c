/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <stdlib.h>
#include <utime.h>

#include "support/stores.h"
#include "workspace/project.h"

#define COMMIT "0123456789abcdef0123456789abcdef01234567"
#define OTHER_COMMIT "ffffffffffffffffffffffffffffffffffffffff"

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
assert_checkout (const char *folder, const char *expected_branch, const char *expected_commit)
{
  g_autofree char *path = g_build_filename (g_get_home_dir (), folder, NULL);
  g_autofree char *branch = NULL;
  g_autofree char *commit = NULL;

  tare_project_read_checkout (path, &branch, &commit);
  g_assert_cmpstr (branch, ==, expected_branch);
  g_assert_cmpstr (commit, ==, expected_commit);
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
test_checkout (void)
{
  put ("repo/.git/HEAD", "ref: refs/heads/fix/pool\n");
  assert_checkout ("repo", "fix/pool", NULL);
  put ("repo/.git/packed-refs",
       "# pack-refs with: peeled\n" COMMIT " refs/heads/fix/pool-2\n" OTHER_COMMIT " refs/heads/fix/pool\n");
  assert_checkout ("repo/game", "fix/pool", OTHER_COMMIT);
  put ("repo/.git/refs/heads/fix/pool", COMMIT "\n");
  assert_checkout ("repo", "fix/pool", COMMIT);

  put ("linked/.git", "gitdir: ../repo/.git/worktrees/linked\n");
  put ("repo/.git/worktrees/linked/HEAD", "ref: refs/heads/fix/pool-2\n");
  put ("repo/.git/worktrees/linked/commondir", "../..\n");
  assert_checkout ("linked", "fix/pool-2", COMMIT);

  put ("repo/.git/HEAD", COMMIT "\n");
  assert_checkout ("repo", NULL, COMMIT);
  put ("repo/.git/HEAD", "ref: refs/heads/.invalid\n");
  assert_checkout ("repo", NULL, NULL);
}

static void
test_unity_results (void)
{
  g_auto (GStrv) none = tare_project_find_unity_results ();
  g_autofree char *older = test_write_file ("../config/unity3d/Studio/A/PerformanceTestResults.json", "");

  put ("../config/unity3d/Studio/B/PerformanceTestResults.json", "");
  put ("../config/unity3d/Studio/C/Player.log", "");
  g_assert_cmpint (utime (older, &(struct utimbuf){ 1, 1 }), ==, 0);

  g_auto (GStrv) found = tare_project_find_unity_results ();

  g_assert_null (none[0]);
  g_assert_cmpuint (g_strv_length (found), ==, 2);
  g_assert_true (g_str_has_suffix (found[0], "/B/PerformanceTestResults.json"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/workspace/project/root", test_root);
  g_test_add_func ("/workspace/project/checkout", test_checkout);
  g_test_add_func ("/workspace/project/unity-results", test_unity_results);
  return g_test_run ();
}
