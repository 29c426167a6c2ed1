/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/methods/observations.h"
#include "stats/median-bootstrap.h"

/* Fills in the interval of row->bootstrap, and its verdict if the row is paired. Pairing comes first.
 * Returns the resampled estimates, as many as the settings ask for, or NULL where there is no interval. */
double *tare_bootstrap_method_apply (TareRow *row, const TareObservations sides[TARE_N_SIDES],
                                     TareMedianBootstrap *medians);
