/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/methods/observations.h"
#include "stats/median-bootstrap.h"

/* Fills in row->in_order, unless the order of the values is unknown. */
void tare_in_order_method_apply (TareRow *row, const TareObservations sides[TARE_N_SIDES],
                                 TareMedianBootstrap *medians);

/* Returns the changes of the pairs that it uses, in the order measured, or NULL if there are none. */
double *tare_in_order_method_list_changes (const TareRow *row, const TareObservations sides[TARE_N_SIDES],
                                           gsize *n_changes);
