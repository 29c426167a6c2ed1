/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/addition.h"
#include "store/store.h"

/* A project has a baseline for each benchmark, branch and machine. lookup.h finds those of a candidate. */

/* What Store as Baseline or Add to Baseline did, and all that is needed to undo it. */
typedef struct
{
  gint64 id; /* 0 if runs were added to a baseline */
  gint64 set_id;
  gint64 previous_set_id; /* a baseline that it wholly succeeded, or 0 */
  TareAddition addition;  /* what its set was made of, or gained */
  guint n_updated;        /* the benchmarks that it has values for */
  guint n_kept;           /* the other benchmarks that have a baseline on this branch and machine */

  /*< private >*/
  gboolean has_created;
  gboolean has_named;
  gint64 name_giver_id;
  gint64 backup_id; /* a deleted copy of the set from before the addition */
  gint64 key;       /* of the set afterwards */
} TarePromotion;

/* Stores @set, unless it is stored already, and makes it the baseline of its benchmarks on this branch. @name
 * is optional; it may be that of a baseline of the same suite, which then gives it up. */
gboolean tare_store_promote (TareStore *store, const TareResultSet *set, const char *name,
                             TarePromotion *promotion, GError **error);

/* Likewise for a stored set. One that has another name keeps it, and a copy is promoted. */
gboolean tare_store_promote_stored (TareStore *store, gint64 set_id, const char *name,
                                    TarePromotion *promotion, GError **error);

/* Appends the recordings of @set to the baseline that shares most with it, or else promotes it. @name is
 * optional, and names the baseline. */
gboolean tare_store_extend_baseline (TareStore *store, const TareResultSet *set, const char *name,
                                     gint64 *set_id, TareAddition *addition, GError **error);

/* Likewise, and so that it can be undone for a day. This reads the whole baseline. */
gboolean tare_store_add_to_baseline (TareStore *store, const TareResultSet *set, TarePromotion *promotion,
                                     GError **error);

/* Restores the baselines and names as they were. A set that was stored for @promotion is deleted, unless it
 * has been put to use since. Runs cannot be taken back from a set that has gained more: that is
 * TARE_ERROR_CONFLICT. */
gboolean tare_store_undo_promotion (TareStore *store, const TarePromotion *promotion, GError **error);

/* Finds the baseline that shares most with @candidate, or the newest if @candidate is NULL. @set_id receives
 * 0 if there is none. */
gboolean tare_store_find_baseline (TareStore *store, const TareResultSet *candidate, gint64 *set_id,
                                   GError **error);
