/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/methods/observations.h"

/* Matches the runs of the two sides, by the names of their pairs or, if the settings ask, by order. Sets the
 * slots and counts of row->bootstrap, and is_paired if there are any. Returns whether the data named the
 * pairs. With @order_needs_enough_runs, order is not used where it gives too few pairs to decide. */
gboolean tare_pairing_apply (TareRow *row, const TareObservations sides[TARE_N_SIDES],
                             gboolean order_needs_enough_runs);
