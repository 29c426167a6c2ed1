/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/baseline-origin.h"
#include "vcs/checkout.h"

/* Returns the git folder that all worktrees of the repository share, with links resolved; or NULL. */
char *tare_checkout_find_common_folder (const TareCheckout *checkout);

/* Returns the commit at which the chain of first parents ends. NULL for a shallow clone, whose boundary says
 * nothing of the repository. */
char *tare_checkout_find_root_commit (const TareCheckout *checkout);

/* What the reflog says of the branch that is checked out. */
typedef struct
{
  gint64 created_at;   /* in Unix seconds; 0 unless it was made from a local branch of a whole clone */
  GHashTable *commits; /* the names of those that it has pointed to since */
} TareBranchLife;

/* Clear the result with tare_branch_life_clear(). */
TareBranchLife tare_checkout_read_branch_life (const TareCheckout *checkout);
void tare_branch_life_clear (TareBranchLife *life);

/* The ancestors of the commit that is checked out. They are read once, and only as far back as is asked. */
typedef struct TareLineage TareLineage;

/* @checkout is borrowed. */
TareLineage *tare_lineage_new (const TareCheckout *checkout);
void tare_lineage_free (TareLineage *lineage);

/* Never returns TARE_KINSHIP_SAME_BRANCH. @commit may be abbreviated. */
TareKinship tare_lineage_relate (TareLineage *lineage, const char *commit);

/* Whether the last commit of the local @branch is an ancestor. */
gboolean tare_lineage_holds_branch (TareLineage *lineage, const char *branch);

/* Whether the local @branch has a commit after @commit, a full name, and that is no ancestor. */
gboolean tare_lineage_parts_after (TareLineage *lineage, const char *branch, const char *commit);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TareBranchLife, tare_branch_life_clear)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareLineage, tare_lineage_free)
