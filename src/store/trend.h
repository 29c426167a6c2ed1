/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/entry.h"
#include "store/point.h"
#include "store/store.h"

/* The arguments last only for the call, which must not use the store. */
typedef void (*TareTrendVisitor) (const TareEntry *entry, const TareSeriesPoint *point, gpointer user_data);

/* Calls @visit, oldest first, for each set of the history that has values of @like, a series of @set. They
 * are found by the identity of its benchmark, and given in its unit. Failures and units of another kind are
 * left out. It reads points alone, unless the store is still of version 1. */
gboolean tare_store_visit_trend (TareStore *store, const TareResultSet *set, const TareSeries *like,
                                 TareTrendVisitor visit, gpointer user_data, GError **error);
