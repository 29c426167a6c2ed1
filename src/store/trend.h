/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/entry.h"
#include "store/store.h"

/* Both arguments last only for the call, which must not use the store. */
typedef void (*TareTrendVisitor) (const TareEntry *entry, const TareSeries *series, gpointer user_data);

/* Calls @visit for each set of the history that has a series of the name and metric of @like, oldest first.
 * It reads no other series, and holds one at a time. */
gboolean tare_store_visit_trend (TareStore *store, const TareSeries *like, TareTrendVisitor visit,
                                 gpointer user_data, GError **error);
