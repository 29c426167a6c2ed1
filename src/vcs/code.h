/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "vcs/checkout.h"
#include "vcs/not-code.h"

/* The code in a working tree: its tracked files, untracked ones that git does not ignore, and submodules. */
typedef struct
{
  char *digest; /* of paths and content alone, so committing does not change it */

  /* How the code differs from the commit, as ASCII to keep for tare_code_list_differences(): a line for each
   * file. Empty if nothing is uncommitted. */
  char *edits;
  gboolean has_tracked_edits; /* to a tracked file, or anywhere in a submodule */

  gint64 changed_at; /* when a file of it was last written or deleted, in µs since 1970 */
} TareCode;

/* Reads only the files that git's index does not vouch for. Returns NULL if the code cannot be known, as with
 * an unreadable file, or a kind of repository or index that libgit2 does not read. */
TareCode *tare_code_read (const TareCheckout *checkout, const TareNotCode *not_code);
void tare_code_free (TareCode *code);

/* Names the files that differ between two states of the code, each a commit or NULL with its edits or NULL.
 * The paths are sorted, start at the root and need not be UTF-8; a submodule counts as one file. Returns NULL
 * if the repository lacks either commit. */
GStrv tare_code_list_differences (const TareCheckout *checkout, const TareNotCode *not_code,
                                  const char *commit_a, const char *edits_a, const char *commit_b,
                                  const char *edits_b);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareCode, tare_code_free)
