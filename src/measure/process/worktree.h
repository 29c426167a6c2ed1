/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "measure/process/process.h"

/* Another revision of a repository, checked out in a temporary folder by the git program. Git's own
 * complaint is left in the @process that it is run with. */
typedef struct
{
  char *origin;      /* the folder of the user's checkout that it was made from */
  char *origin_root; /* the top of that checkout */
  char *root;
  char *folder;   /* the counterpart of @origin */
  char *revision; /* as it was given, or with the remote that has it: "origin/main" */
  char *commit;
  int lock; /* tells other processes that @root is in use; -1 if it could not be made */
} TareWorktree;

/* Checks out submodules too. The user's files, index and branches stay as they are, and no hook is run. */
TareWorktree *tare_worktree_add (const char *folder, const char *revision, TareProcess *process,
                                 GCancellable *cancellable, GError **error);

/* Removes those that a killed Tare left in the repository of @folder. */
void tare_worktree_discard_abandoned (const char *folder);

/* Removes it, with all that was built in it, and frees it. */
void tare_worktree_remove (TareWorktree *worktree);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareWorktree, tare_worktree_remove)
