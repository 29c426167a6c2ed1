/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/baselines.h"
#include "workspace/workspace.h"

/* Storing results that were just read. Unlike the store's own functions, these first stamp a set. */

/* See tare_stamper_stamp(). The second gives only the branch and the commit, and is quick. */
TareResultSet *tare_workspace_stamp (const TareWorkspace *workspace, const TareResultSet *set);
TareResultSet *tare_workspace_stamp_commit (const TareWorkspace *workspace, const TareResultSet *set);

/* Store as Baseline. @stored_id is that of @set if it came from the store, or else 0. See
 * tare_store_promote(), and tare_store_undo_promotion() for Undo. */
gboolean tare_workspace_promote (const TareWorkspace *workspace, const TareResultSet *set, gint64 stored_id,
                                 const char *name, TarePromotion *promotion, GError **error);
