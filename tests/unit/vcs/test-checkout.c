/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <unistd.h>

#include "support/repositories.h"
#include "vcs/checkout.h"

static void
assert_checkout (const char *folder, const char *root, const char *branch)
{
  g_autofree char *script = g_strdup_printf ("git -C %s rev-parse --verify -q HEAD || true", root);
  g_autofree char *commit = test_read_shell (script);
  g_autoptr (TareCheckout) checkout = test_open_checkout (folder);

  g_assert_nonnull (checkout);
  g_assert_true (g_str_has_suffix (checkout->root, root));
  g_assert_cmpstr (checkout->branch, ==, branch);
  g_assert_cmpstr (checkout->commit, ==, *commit != '\0' ? commit : NULL);
}

static void
test_heads (gconstpointer format)
{
  g_autofree char *start = g_strconcat ("git init -q -b fix/pool repo --object-format=", format, NULL);

  test_run_shell (start);
  assert_checkout ("repo", "repo", "fix/pool");
  test_run_shell ("cd repo; mkdir game; git commit -qm 1 --allow-empty");
  assert_checkout ("repo/game", "repo", "fix/pool");
  test_run_shell ("cd repo; git worktree add -qb other ../linked; git commit -qm 2 --allow-empty;"
                  "git pack-refs --all");
  assert_checkout ("repo", "repo", "fix/pool");
  assert_checkout ("linked", "linked", "other");
  test_run_shell ("git -C repo checkout -q --detach; mv linked moved");
  assert_checkout ("repo", "repo", NULL);
  assert_checkout ("moved", "moved", "other");
}

static void
test_unusual_repositories (void)
{
  test_make_repository ("repo");
  test_run_shell ("cd repo; git commit -qm 2 --allow-empty; git clone -q --depth 1 file://$PWD ../shallow;"
                  "git config core.repositoryFormatVersion 1; git config extensions.worktreeConfig true");
  assert_checkout ("shallow", "shallow", "main");
  assert_checkout ("repo", "repo", "main");

  g_autoptr (TareCheckout) checkout = test_open_checkout ("repo");

  g_assert_nonnull (checkout->repository);
}

static void
test_other_owner (void)
{
  if (geteuid () != 0)
    {
      g_test_skip ("Only root can give a repository away");
      return;
    }
  test_make_repository ("repo");
  test_run_shell ("git init -q -b main --object-format=sha256 long; git -C long commit -qm 1 --allow-empty;"
                  "chown -R 12345 repo long; git config --global safe.directory '*'");
  assert_checkout ("repo", "repo", "main");
  assert_checkout ("long", "long", "main");
}

static void
test_resolve (void)
{
  test_make_repository ("repo");

  g_autofree char *first =
      test_read_shell ("cd repo; git rev-parse HEAD; git tag -am 1 v1; git commit -qm 2 --allow-empty");
  g_autoptr (TareCheckout) checkout = test_open_checkout ("repo");
  g_autofree char *tagged = tare_checkout_resolve (checkout, "v1");
  g_autofree char *parent = tare_checkout_resolve (checkout, "main~1");

  g_assert_cmpstr (tagged, ==, first);
  g_assert_cmpstr (parent, ==, first);
  g_assert_null (tare_checkout_resolve (checkout, "main:a.c"));
  g_assert_null (tare_checkout_resolve (checkout, "absent"));
}

static void
test_no_repository (void)
{
  test_make_repository ("repo");
  test_run_shell ("mkdir -p repo/empty/.git repo/broken; echo 'gitdir: gone' >repo/broken/.git");
  g_assert_null (test_open_checkout ("repo/empty"));
  g_assert_null (test_open_checkout ("repo/broken"));
  g_assert_null (test_open_checkout ("absent"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_data_func ("/vcs/checkout/sha1", "sha1", test_heads);
  g_test_add_data_func ("/vcs/checkout/sha256", "sha256", test_heads);
  g_test_add_func ("/vcs/checkout/unusual", test_unusual_repositories);
  g_test_add_func ("/vcs/checkout/other-owner", test_other_owner);
  g_test_add_func ("/vcs/checkout/resolve", test_resolve);
  g_test_add_func ("/vcs/checkout/none", test_no_repository);
  return g_test_run ();
}
