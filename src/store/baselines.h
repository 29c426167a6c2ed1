/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/addition.h"
#include "store/store.h"

/* A project has one baseline for each suite. Two sets are of one suite if they share a series, by the
 * identity of its benchmark, or if each is a single benchmark whose name is incidental. */

/* What Store as Baseline did, and all that is needed to undo it. */
typedef struct
{
  gint64 id;
  gint64 set_id;
  gint64 previous_set_id; /* the baseline that it succeeded, or 0 */
  TareAddition addition;  /* what its set was made of */
} TarePromotion;

/* Stores @set, unless it is stored already, and makes it the baseline of its suite. @name is optional; it may
 * be that of the baseline being succeeded, which then gives it up. */
gboolean tare_store_promote (TareStore *store, const TareResultSet *set, const char *name,
                             TarePromotion *promotion, GError **error);

/* Likewise for a stored set. One that has another name keeps it, and a copy is promoted. */
gboolean tare_store_promote_stored (TareStore *store, gint64 set_id, const char *name,
                                    TarePromotion *promotion, GError **error);

/* Brings back the baselines that @promotion succeeded. Its set stays in the history. */
gboolean tare_store_undo_promotion (TareStore *store, const TarePromotion *promotion, GError **error);

/* Appends the recordings of @set to the baseline of its suite, which it becomes if there is none. @name is
 * optional, and names the baseline. */
gboolean tare_store_extend_baseline (TareStore *store, const TareResultSet *set, const char *name,
                                     gint64 *set_id, TareAddition *addition, GError **error);

/* Finds the baseline that shares most with @candidate, or the one stored last if @candidate is NULL. @set_id
 * receives 0 if there is none. */
gboolean tare_store_find_baseline (TareStore *store, const TareResultSet *candidate, gint64 *set_id,
                                   GError **error);
