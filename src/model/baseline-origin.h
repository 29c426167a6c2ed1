/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* How a commit stands to the one that is checked out. */
typedef enum
{
  TARE_KINSHIP_UNKNOWN, /* there is no repository or no commit, or the clone is too shallow to tell */
  TARE_KINSHIP_SAME_BRANCH,
  TARE_KINSHIP_ANCESTOR, /* or the very commit */
  TARE_KINSHIP_NONE,
} TareKinship;

/* The stored set that a baseline was taken from, seen from the candidate. Fill it, then share it unchanged.
 * It owns its strings, of which the unknown are NULL. */
typedef struct
{
  gint64 set_id;
  char *reference; /* the SOURCE that gives the set */
  char *label;
  char *branch;
  char *commit;
  char *machine;
  gint64 date; /* when it was measured, in Unix seconds; 0 if unknown */
  TareKinship kinship;
  gboolean is_other_branch; /* both branches are known, and differ */
  gboolean is_other_machine;
  gboolean has_caveats;
  gboolean has_edits;     /* that were not committed */
  gboolean has_same_code; /* as the candidate, which is a new measurement */
} TareBaselineOrigin;

TareBaselineOrigin *tare_baseline_origin_new (void);

/* Returns NULL for NULL. */
TareBaselineOrigin *tare_baseline_origin_ref (const TareBaselineOrigin *origin);
void tare_baseline_origin_unref (TareBaselineOrigin *origin);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareBaselineOrigin, tare_baseline_origin_unref)
