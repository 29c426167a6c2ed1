/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/methods/observations.h"
#include "stats/median-bootstrap.h"

/* Fills in the interval of row->bootstrap, and its verdict if the row is paired. Pairing comes first. */
void tare_bootstrap_method_apply (TareRow *row, const TareObservations sides[TARE_N_SIDES],
                                  TareMedianBootstrap *medians);

/* Returns the estimates behind the interval, which @row must have: as many as its settings ask for. */
double *tare_bootstrap_method_resample (TareRow *row, const TareObservations sides[TARE_N_SIDES]);
