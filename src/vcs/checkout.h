/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* What is checked out in a git repository. Nothing in vcs/ writes to a repository or runs a program that one
 * names, such as a hook or a filter, so it may be another user's. Use a checkout on one thread at a time. */
typedef struct
{
  char *root;   /* the top of the working tree, with links resolved */
  char *branch; /* UTF-8; NULL if the head is detached */
  char *commit; /* NULL if the branch has none yet */

  /* For vcs/ alone. NULL if libgit2 cannot read this kind of repository, such as one with SHA-256 names or a
   * reftable: git itself then gave the branch and commit, and nothing else is known. */
  struct git_repository *repository;
} TareCheckout;

/* Returns the checkout whose .git is nearest upward from @folder, or NULL if that is no repository. */
TareCheckout *tare_checkout_open (const char *folder);
void tare_checkout_free (TareCheckout *checkout);

/* Returns the full name of the commit that @revision means, such as "main~2", or NULL. */
char *tare_checkout_resolve (const TareCheckout *checkout, const char *revision);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareCheckout, tare_checkout_free)
