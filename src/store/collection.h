/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/store.h"

/* Collect Runs: results gathered as the runs of one set. They are kept in the store, so they survive a
 * restart. In both functions that give them, @merged receives NULL while there are none, and @n_results,
 * which is optional, how many results were merged. */

/* Adds @set as one more run. A repeat of a collected result or of its baseline is left out, and a file that
 * has grown takes the place of its shorter self. Results of another suite start a new collection. Results
 * that cannot be merged are TARE_ERROR_CONFLICT, and change nothing. */
gboolean tare_store_collect (TareStore *store, const TareResultSet *set, TareResultSet **merged,
                             guint *n_results, GError **error);

gboolean tare_store_load_collected (TareStore *store, TareResultSet **merged, guint *n_results,
                                    GError **error);

/* Starts afresh: call it after Store as Baseline, and when collecting is turned off. */
gboolean tare_store_clear_collected (TareStore *store, GError **error);
