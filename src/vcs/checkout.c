/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "vcs/checkout.h"

#include <gio/gio.h>
#include <stdlib.h>
#include <string.h>

#include "base/find-upward.h"
#include "vcs/libgit2.h"

/* This takes some 10 ms, so it waits until there is a repository to read. */
static gpointer
start_libgit2 (gpointer unused)
{
  /* libgit2 refuses extensions that it does not know. These leave refs, objects and the index as they are. */
  const char *extensions[] = { "worktreeconfig", "partialclone", "preciousobjects", "relativeworktrees" };

  git_libgit2_init ();
  git_libgit2_opts (GIT_OPT_SET_EXTENSIONS, extensions, G_N_ELEMENTS (extensions));
  /* That check guards against programs that a stranger's repository names, and none is ever run. */
  git_libgit2_opts (GIT_OPT_SET_OWNER_VALIDATION, 0);
  return NULL;
}

static char *
name_branch (const char *ref)
{
  if (ref == NULL || !g_str_has_prefix (ref, TARE_GIT_BRANCH_PREFIX))
    return NULL;
  return g_utf8_make_valid (ref + strlen (TARE_GIT_BRANCH_PREFIX), -1);
}

static void
read_head (TareCheckout *checkout)
{
  g_autoptr (git_reference) head = NULL;
  g_autofree char *root = g_strconcat (checkout->root, "/", NULL);
  git_oid commit;

  /* A linked worktree that was moved still records its old place. Setting the same one would leak. */
  if (g_strcmp0 (git_repository_workdir (checkout->repository), root) != 0)
    git_repository_set_workdir (checkout->repository, root, FALSE);
  if (git_reference_lookup (&head, checkout->repository, "HEAD") == 0)
    checkout->branch = name_branch (git_reference_symbolic_target (head));
  if (git_reference_name_to_id (&commit, checkout->repository, "HEAD") == 0)
    checkout->commit = g_strdup (git_oid_tostr_s (&commit));
}

/* Returns the line that @command prints about HEAD, or NULL. */
static char *
ask_git (const char *git_folder, const char *command, const char *option)
{
  g_autoptr (GSubprocess) git =
      g_subprocess_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE, NULL, "git",
                        "--git-dir", git_folder, command, option, "HEAD", NULL);
  g_autoptr (GBytes) printed = NULL;

  if (git == NULL || !g_subprocess_communicate (git, NULL, NULL, &printed, NULL, NULL)
      || g_bytes_get_size (printed) == 0)
    return NULL;
  return g_strchomp (g_strndup (g_bytes_get_data (printed, NULL), g_bytes_get_size (printed)));
}

static void
ask_for_head (TareCheckout *checkout, const char *git_folder)
{
  g_autofree char *ref = ask_git (git_folder, "symbolic-ref", "--quiet");

  checkout->branch = name_branch (ref);
  checkout->commit = ask_git (git_folder, "rev-parse", "--verify");
}

TareCheckout *
tare_checkout_open (const char *folder)
{
  static GOnce started = G_ONCE_INIT;
  g_autofree char *start = realpath (folder, NULL);
  g_autoptr (TareCheckout) checkout = g_new0 (TareCheckout, 1);

  checkout->root = start != NULL ? tare_find_upward (start, (const char *const[]){ ".git", NULL }) : NULL;
  if (checkout->root == NULL)
    return NULL;

  /* In a linked worktree or a submodule, .git is a file that names the real folder. */
  g_autofree char *git_folder = g_build_filename (checkout->root, ".git", NULL);
  g_autofree char *head = g_build_filename (git_folder, "HEAD", NULL);

  if (!g_file_test (git_folder, G_FILE_TEST_IS_REGULAR) && !g_file_test (head, G_FILE_TEST_IS_REGULAR))
    return NULL;

  g_once (&started, start_libgit2, NULL);
  if (git_repository_open_ext (&checkout->repository, checkout->root, GIT_REPOSITORY_OPEN_NO_SEARCH, NULL)
      == 0)
    read_head (checkout);
  else
    ask_for_head (checkout, git_folder);
  return checkout->branch != NULL || checkout->commit != NULL ? g_steal_pointer (&checkout) : NULL;
}

void
tare_checkout_free (TareCheckout *checkout)
{
  g_clear_pointer (&checkout->repository, git_repository_free);
  g_free (checkout->root);
  g_free (checkout->branch);
  g_free (checkout->commit);
  g_free (checkout);
}

char *
tare_checkout_resolve (const TareCheckout *checkout, const char *revision)
{
  g_autoptr (git_object) named = NULL;
  g_autoptr (git_object) commit = NULL;

  if (checkout->repository == NULL || git_revparse_single (&named, checkout->repository, revision) != 0
      || git_object_peel (&commit, named, GIT_OBJECT_COMMIT) != 0)
    return NULL;
  return g_strdup (git_oid_tostr_s (git_object_id (commit)));
}
