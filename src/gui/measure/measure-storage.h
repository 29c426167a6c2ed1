/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

#include "workspace/workspace.h"

/* What the Measure dialog keeps in the store. The store may have to wait for another process, so each call
 * works on a thread, and calls back with @source. */

/* Finishes with the project's last set-up, or NULL if it has none. */
void tare_measure_load_setup (const TareWorkspace *workspace, gpointer source, GAsyncReadyCallback callback);
char *tare_measure_load_setup_finish (GAsyncResult *result);

void tare_measure_save_setup (const TareWorkspace *workspace, const char *setup);

void tare_measure_store_sets (const TareWorkspace *workspace, const TareResultSet *baseline,
                              const TareResultSet *candidate, gpointer source, GAsyncReadyCallback callback);
gboolean tare_measure_store_sets_finish (GAsyncResult *result, gint64 *baseline_id, gint64 *candidate_id,
                                         GError **error);
