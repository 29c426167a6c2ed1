/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/sqlite/contents.h"
#include "vcs/lineage.h"

/* The baselines that nothing has wholly succeeded, newest first: this machine before others; then this
 * branch, then ancestors of the current commit, then the rest; and within each the one promoted last. Where a
 * branch has gone on without the current commit, the baselines that it had when they parted count too.
 * Private to the store. */

typedef struct
{
  gint64 promotion_id;
  gint64 set_id;
  gint64 outline;
  guint n_series;
  gint64 shape; /* equal for baselines of the same series; 0 if unknown */
  gboolean is_deleted;
  gboolean is_succeeded;
  gboolean has_edits;
  char *branch; /* these two say where it was made the baseline, which need not be where it was measured */
  char *commit;
  char *machine;

  /*< private >*/
  guint rank;
} TareStanding;

typedef struct
{
  TareTransaction *transaction;
  TareCheckout *checkout; /* NULL outside a repository */
  char *branch;           /* "this branch" and "this machine"; NULL if unknown */
  char *machine;
  GPtrArray *list; /* TareStanding, in no order that can be relied on */

  /*< private >*/
  TareLineage *lineage;
  TareBranchLife life;
  guint n_ordered;
} TareStandings;

/* This machine is that of @set, and so is this branch where none is checked out. For a NULL @set, any machine
 * will do. */
TareStandings *tare_standings_load (TareTransaction *transaction, const TareResultSet *set);
void tare_standings_free (TareStandings *standings);

/* Returns the one at @index in the order, or NULL after the last. Deleted sets are left out, and so are those
 * with the very series of a newer one. Git is asked only once those of this branch have been passed. */
const TareStanding *tare_standings_get (TareStandings *standings, guint index);

/* Either of @branch and @commit may be NULL. */
TareKinship tare_standings_relate (TareStandings *standings, const char *branch, const char *commit);

/* Returns the series of a baseline, as tare_contents_load_names() has them. */
static inline TareResultSet *
tare_standings_load_names (const TareStandings *standings, const TareStanding *standing)
{
  return tare_contents_load_names (standings->transaction, standing->outline, NULL);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareStandings, tare_standings_free)
