/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Finds several quantiles of @n finite values, at least one, and leaves those as they are. Each of @ps gives
 * one of @quantiles, as tare_select_quantile() would. It takes two passes, which is several times quicker
 * than selecting one after another. */
void tare_find_quantiles (const double *values, gsize n, const double *ps, double *quantiles,
                          guint n_quantiles);
