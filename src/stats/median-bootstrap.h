/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "stats/moments.h"

/* The bootstrap of a median, or of the change in one. A resampled median needs no resample: its rank follows
 * a beta distribution. The ranks depend only on the size, so they are drawn once and shared. */
typedef struct TareMedianBootstrap TareMedianBootstrap;

/* Threads may share one. */
TareMedianBootstrap *tare_median_bootstrap_new (void);
void tare_median_bootstrap_free (TareMedianBootstrap *bootstrap);

/* Fills @changes with resampled values of (second - first) / first. Neither span may be empty. Returns FALSE
 * if any resampled median of @first is not positive, which leaves the change undefined. */
gboolean tare_median_bootstrap_resample (TareMedianBootstrap *bootstrap, TareSpan first, TareSpan second,
                                         double *changes, guint n_resamples);

/* Finds the central interval that holds the share @confidence of those changes, or returns FALSE likewise.
 * Once many have asked with the same sizes, it works out only the resamples that can lie in a tail. */
gboolean tare_median_bootstrap_find_change (TareMedianBootstrap *bootstrap, TareSpan first, TareSpan second,
                                            guint n_resamples, double confidence, double *low, double *high);

/* Fills @medians with resampled medians of @sorted, which must not be empty. */
void tare_median_bootstrap_resample_one (TareMedianBootstrap *bootstrap, TareSpan sorted, double *medians,
                                         guint n_resamples);

/* Returns the median of two or more @values, which it reorders, and finds the central interval that holds the
 * share @confidence of its resamples. It works out only the few whose ranks can put them in the lower tail,
 * and their mirror images for the upper one. */
double tare_median_bootstrap_find_interval (TareMedianBootstrap *bootstrap, double *values, gsize n,
                                            guint n_resamples, double confidence, double *low, double *high);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareMedianBootstrap, tare_median_bootstrap_free)
