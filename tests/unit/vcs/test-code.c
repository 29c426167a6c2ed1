/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "support/repositories.h"
#include "vcs/code.h"

static TareNotCode *
make_not_code (void)
{
  g_autofree char *folder = g_build_filename (g_get_home_dir (), "repo", NULL);
  TareNotCode *not_code = tare_not_code_new (folder);

  tare_not_code_add_path (not_code, "out/r[1].json");
  tare_not_code_add_path (not_code, "runs");
  tare_not_code_add_path (not_code, ".");
  tare_not_code_add_glob (not_code, "tare.ini");
  tare_not_code_add_glob (not_code, "*.md");
  tare_not_code_add_glob (not_code, "repo");
  tare_not_code_add_glob (not_code, "./docs/");
  tare_not_code_add_glob (not_code, "**/art/*.png");
  return not_code;
}

/* Runs @script in the repository, and reads its code. */
static TareCode *
read_after (const char *script)
{
  g_autofree char *whole = g_strconcat ("cd repo;", script, NULL);

  test_run_shell (whole);

  g_autoptr (TareCheckout) checkout = test_open_checkout ("repo");
  g_autoptr (TareNotCode) not_code = make_not_code ();

  return tare_code_read (checkout, not_code);
}

/* After @edit, just the @expected files differ, and neither staging nor committing changes the digest. */
static void
assert_edit (const char *edit, const char *expected, gboolean is_tracked)
{
  g_autoptr (TareCode) before = read_after ("");
  g_autoptr (TareCheckout) checkout = test_open_checkout ("repo");
  g_autoptr (TareNotCode) not_code = make_not_code ();
  g_autoptr (TareCode) edited = read_after (edit);
  g_autoptr (TareCode) staged = read_after ("git add -A 2>/dev/null");
  g_autoptr (TareCode) committed =
      read_after ("git submodule -q foreach git -c user.name=T -c user.email=t@example.invalid commit -qam 2 "
                  "--allow-empty; git commit -qam 2 --allow-empty");
  g_auto (GStrv) paths = tare_code_list_differences (checkout, not_code, checkout->commit, before->edits,
                                                     checkout->commit, edited->edits);
  g_autofree char *joined = g_strjoinv ("|", paths);

  g_assert_cmpstr (joined, ==, expected);
  g_assert_cmpint (g_str_equal (edited->digest, before->digest), ==, *expected == '\0');
  g_assert_cmpint (edited->has_tracked_edits, ==, is_tracked);
  g_assert_true (g_str_is_ascii (edited->edits));
  g_assert_cmpstr (staged->digest, ==, edited->digest);
  g_assert_cmpstr (committed->digest, ==, edited->digest);
  g_assert_cmpstr (committed->edits, ==, "");
}

static void
test_edits (void)
{
  test_make_repository ("repo");
  assert_edit ("echo A >a.c", "a.c", TRUE);
  assert_edit ("touch a.c", "", FALSE);
  assert_edit ("mkdir -p new/deep; echo c >'new/deep/\xff \"c\n.c'", "new/deep/\xff \"c\n.c", FALSE);
  assert_edit ("git mv a.c z.c", "a.c|z.c", TRUE);
  assert_edit ("rm z.c; ln -s nowhere z.c", "z.c", TRUE);
  assert_edit ("rm -r src; echo file >src", "src|src/b.c", TRUE);
  assert_edit ("echo '*.c text' >.gitattributes; printf 'x\\r\\n' >x.c", ".gitattributes|x.c", FALSE);
}

static void
test_left_out (void)
{
  test_make_repository ("repo");
  assert_edit ("echo build >>.git/info/exclude; mkdir -p build out runs docs art src/art;"
               "touch build/a.o 'out/r[1].json' runs/1 docs/a art/a.png src/art/a.png src/tare.ini src/a.md",
               "", FALSE);
  assert_edit ("echo more >src/a.md; rm docs/a", "", FALSE);
  assert_edit ("mkdir src/docs; touch src/docs/a out/r1.json runs.c", "out/r1.json|runs.c|src/docs/a", FALSE);
}

static void
test_submodules (void)
{
  test_make_repository ("lib");
  test_make_repository ("repo");
  test_run_shell ("cd repo; git submodule -q add ../lib lib; git commit -qm 2");
  assert_edit ("echo A >lib/a.c", "lib", TRUE);
  assert_edit ("git -C lib checkout -q origin/main", "lib", TRUE);
  assert_edit ("touch lib/notes.md", "", FALSE);

  g_autoptr (TareCode) absent = read_after ("git submodule -q deinit -f lib");

  g_assert_cmpstr (absent->edits, ==, "");
}

static void
test_unwatched_files (void)
{
  test_make_repository ("repo");

  g_autoptr (TareCode) whole = read_after ("");
  g_autoptr (TareCode) sparse = read_after ("git sparse-checkout set other; test ! -e src");
  g_autoptr (TareCode) hidden = read_after ("git update-index --assume-unchanged a.c; echo A >a.c");

  g_assert_cmpstr (sparse->digest, ==, whole->digest);
  g_assert_cmpstr (sparse->edits, ==, "");
  g_assert_cmpstr (hidden->digest, !=, whole->digest);
}

/* The filter stands in for Git LFS, whose pointer it writes. */
static void
test_filters (void)
{
  test_make_repository ("repo");
  test_run_shell ("cd repo; echo '*.bin filter=lfs' >.git/info/attributes;"
                  "echo 'cat >../ran; printf \"version https://git-lfs.github.com/spec/v1\\noid sha256:%s\\n"
                  "size %s\\n\" $(sha256sum <../ran | cut -c-64) $(wc -c <../ran)' >../clean;"
                  "git config filter.lfs.clean 'sh ../clean'");
  assert_edit ("seq 9000 >big.bin", "big.bin", FALSE);

  g_autoptr (TareCode) touched = read_after ("rm ../ran; touch big.bin");

  g_assert_cmpstr (touched->edits, ==, "");
  test_run_shell ("test ! -e ran");
}

static void
test_time_of_change (void)
{
  test_make_repository ("repo");

  g_autoptr (TareCode) written = read_after ("touch -d @100 a.c; touch -d @200.5 src/b.c; touch a.md");
  g_autoptr (TareCode) committed = read_after ("git add .; git commit -qm 2");
  g_autoptr (TareCode) deleted = read_after ("rm -r src; touch -d @300 .");

  g_assert_cmpint (written->changed_at, ==, 200500000);
  g_assert_cmpint (committed->changed_at, ==, 200500000);
  g_assert_cmpint (deleted->changed_at, ==, 300000000);
}

static void
test_across_commits (void)
{
  test_run_shell ("git init -q repo");

  g_autoptr (TareCode) unborn = read_after ("echo a >a.c; echo b >b.c");
  g_autoptr (TareCode) later = read_after ("git add .; git commit -qm 1; echo B >b.c");
  g_autoptr (TareCheckout) checkout = test_open_checkout ("repo");
  g_autoptr (TareNotCode) not_code = make_not_code ();
  g_auto (GStrv) paths =
      tare_code_list_differences (checkout, not_code, NULL, unborn->edits, checkout->commit, later->edits);

  g_assert_cmpstrv (paths, ((const char *[]){ "b.c", NULL }));
  g_assert_null (tare_code_list_differences (checkout, not_code, "0123456789", NULL, NULL, NULL));
}

static void
test_unknown (void)
{
  test_run_shell ("git init -q --object-format=sha256 repo");
  g_assert_null (read_after ("git commit -qm 1 --allow-empty"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/vcs/code/edits", test_edits);
  g_test_add_func ("/vcs/code/left-out", test_left_out);
  g_test_add_func ("/vcs/code/submodules", test_submodules);
  g_test_add_func ("/vcs/code/unwatched-files", test_unwatched_files);
  g_test_add_func ("/vcs/code/filters", test_filters);
  g_test_add_func ("/vcs/code/time-of-change", test_time_of_change);
  g_test_add_func ("/vcs/code/across-commits", test_across_commits);
  g_test_add_func ("/vcs/code/unknown", test_unknown);
  return g_test_run ();
}
