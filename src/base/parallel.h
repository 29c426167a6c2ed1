/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

typedef void (*TareParallelFunc) (guint index, gpointer data);

/* Calls @func for each index below @n, in any order and on as many threads as there are processors, or as the
 * environment variable TARE_THREADS says, but with at least @least_per_thread calls for each. Returns when
 * all are done. */
void tare_parallel_for (guint n, guint least_per_thread, TareParallelFunc func, gpointer data);
