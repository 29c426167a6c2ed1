/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "measure/process/process.h"
#include "model/bisection.h"

/* Lists of commits: arrays of TareListedCommit, oldest first. They are asked of the git program, since
 * libgit2 cannot walk a shallow clone. */

#define TARE_MAX_LISTED_COMMITS 200000

/* It borrows all that it points to. */
typedef struct
{
  const char *folder; /* in the user's checkout */
  GStringChunk *strings;
  TareProcess *process;
  GCancellable *cancellable;
} TareCommitLister;

/* From the revision @good to @bad, both included, along the first parent that descends from @good. Ends that
 * are swapped, the same or on different lines are TARE_ERROR_USAGE. */
GArray *tare_commits_list_between (const TareCommitLister *lister, const char *good, const char *bad,
                                   GError **error);

/* The first parents from @tip, which is a full id, back to where they part from the commits in @known, a
 * NULL-terminated list. The commit that they part at comes first. */
GArray *tare_commits_list_branch (const TareCommitLister *lister, const char *tip, const char *const *known,
                                  GError **error);

/* The first parents in "REV..REV", which as in git leaves out the first. It is never empty. @branch receives
 * the branch that the second names, or NULL. */
GArray *tare_commits_list_range (const TareCommitLister *lister, const char *range, char **branch,
                                 GError **error);
