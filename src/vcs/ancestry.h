/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "vcs/checkout.h"

/* A commit and its ancestors in git's order: each comes after its parents, and what a merge brought in comes
 * just before that merge. */
typedef struct
{
  GPtrArray *commits; /* their full names, oldest first */
  gboolean is_shallow;

  /*< private >*/
  struct git_repository *repository;
  GHashTable *places;
} TareAncestry;

typedef struct
{
  guint position;           /* among the commits, counted from 1; 0 if it is none of them */
  gboolean is_on_main_line; /* first parents lead to it */
  gint64 time;              /* when it was committed, in Unix seconds; 0 if the repository lacks it */
} TareCommitPlace;

/* Reads back from @tip as far as the oldest of @wanted, names that may be NULL. It is empty if @checkout,
 * which is borrowed, or @tip is NULL. */
TareAncestry *tare_ancestry_new (const TareCheckout *checkout, const char *tip, const GPtrArray *wanted);
void tare_ancestry_free (TareAncestry *ancestry);

/* @commit may be abbreviated, or NULL. */
TareCommitPlace tare_ancestry_locate (const TareAncestry *ancestry, const char *commit);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareAncestry, tare_ancestry_free)
