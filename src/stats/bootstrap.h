/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>
#include <gsl/gsl_rng.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC (gsl_rng, gsl_rng_free)

/* The bootstrap of a mean or midmean over groups of values. Its seed is fixed, and the order in which values
 * and groups are given makes no difference. */

typedef struct
{
  double value;
  guint group; /* from 0, without gaps; the values of a group are drawn together */
} TareGroupedValue;

/* Fills @estimates with @n_resamples resampled means, or midmeans (the mean after dropping floor(n/4) from
 * each end), and returns that of the values themselves. There must be at least one. Reorders @values and
 * renumbers their groups. */
double tare_bootstrap_groups (TareGroupedValue *values, gsize n, guint n_groups, gboolean midmean,
                              double *estimates, gsize n_resamples);

/* The same for the mean of consecutive batches of @batch_size values, drawn with a 32-bit xorshift generator
 * from @seed: the procedure that calibrated records use, reproduced to the bit. */
void tare_bootstrap_batches_xorshift (const double *values, gsize n, gsize batch_size, guint32 seed,
                                      double *estimates, gsize n_resamples);

/* The central interval that holds the share @confidence of @estimates, which it reorders. */
void tare_percentile_interval (double *estimates, gsize n, double confidence, double *low, double *high);
