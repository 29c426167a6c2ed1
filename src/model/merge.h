/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/result-set.h"

/* Gathers the runs of several sets into one, in time linear in what is added. */
typedef struct TareMerge TareMerge;

TareMerge *tare_merge_new (void);
void tare_merge_free (TareMerge *merge);

/* Gives the result the description of @set, before anything is added. */
void tare_merge_describe (TareMerge *merge, const TareResultSet *set);

/* Appends copies of the runs of @set. The first set added gives the label and the description.
 *
 * Runs are gathered by the full identity of their benchmark. One whose event is known counts once. Two sets
 * of one incidentally named benchmark each are the same benchmark. Fails with TARE_ERROR_CONFLICT if a known
 * event has other content, or a series comes back in another kind of unit, direction or version; the merge
 * must then be abandoned. The result has the recordings of the sets if all of them have some. */
gboolean tare_merge_add (TareMerge *merge, const TareResultSet *set, GError **error);

/* Likewise, but moves the runs out of @set, which nobody else may use and which is good only for freeing. The
 * names of its pairs belong to @experiment, unless that is 0, wherever it stands among the sets. */
gboolean tare_merge_take (TareMerge *merge, TareResultSet *set, gint64 experiment, GError **error);

/* Returns what tare_merge_finish() would now, and leaves the merge as it is. */
TareResultSet *tare_merge_copy_result (const TareMerge *merge);

/* Hands over the result, or NULL if nothing was added. Nothing can be added afterwards. */
TareResultSet *tare_merge_finish (TareMerge *merge);

/* Returns a new set with the runs of @first followed by those of @second. */
TareResultSet *tare_merge_two (const TareResultSet *first, const TareResultSet *second, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareMerge, tare_merge_free)
