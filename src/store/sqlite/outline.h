/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/result-set.h"
#include "store/sqlite/sql.h"

/* A set's outline is its description and its series without their values. With it, appending a recording
 * costs the same however many the set has: merging two outlines shows any conflict, and gives the new counts.
 * A set of one recording has that recording's contents in its place. Private to the store. */

/* Each series has one run, whose summary counts the runs that it stands for. */
typedef struct
{
  TareResultSet *set;
  guint64 n_samples;
} TareOutline;

TareOutline tare_outline_new (const TareResultSet *set);

/* Its set is NULL if the transaction fails. */
TareOutline tare_outline_load (TareTransaction *transaction, gint64 set_id);
void tare_outline_clear (TareOutline *outline);

/* Merges @set into it, or fails the transaction. */
void tare_outline_add (TareTransaction *transaction, TareOutline *outline, const TareResultSet *set);

/* Replaces the set's outline. @digest is that of the set's values, or 0 if they are not at hand. */
void tare_outline_save (TareTransaction *transaction, gint64 set_id, const TareOutline *outline,
                        guint64 digest);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TareOutline, tare_outline_clear)
