/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "vcs/libgit2.h"

#include <string.h>

/* git_repository_is_shallow() overlooks that a linked worktree is. */
gboolean
tare_git_is_shallow (git_repository *repository)
{
  g_autofree char *path = g_build_filename (git_repository_commondir (repository), "shallow", NULL);

  return g_file_test (path, G_FILE_TEST_EXISTS);
}

git_commit *
tare_git_look_up (git_repository *repository, const char *name)
{
  git_commit *commit = NULL;
  git_oid id;

  if (repository != NULL && name != NULL && git_oid_fromstrp (&id, name) == 0)
    git_commit_lookup_prefix (&commit, repository, &id, strlen (name));
  return commit;
}
