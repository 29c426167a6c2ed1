/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Order statistics. Values must be finite, and there must be at least one unless stated. */

/* Sorts ascending. @n may be 0. Among zeros of both signs, one may take the sign of another. */
void tare_sort (double *values, gsize n);

/* Returns a sorted copy, to be freed with g_free(). */
double *tare_sorted_copy (const double *values, gsize n);

/* Whether the values never rise, or never fall. @n may be 0. */
gboolean tare_is_monotonic (const double *values, gsize n);

/* Returns the value that sorting would put at index @k, and moves it there with nothing larger before it and
 * nothing smaller after it. */
double tare_select (double *values, gsize n, gsize k);

/* What lies the share @weight of the way from the @index-th smallest value to the next. Reorders @values. */
double tare_select_between (double *values, gsize n, gsize index, double weight);

/* The quantile at @p, interpolated linearly at (n - 1) p. The first reorders @values. */
double tare_select_quantile (double *values, gsize n, double p);
double tare_sorted_quantile (const double *sorted, gsize n, double p);

/* The index of the ceil(p n)-th smallest of @n values. */
gsize tare_nearest_rank (gsize n, double p);

/* The number of sorted values below @value, and the number at or below it. @n may be 0. */
gsize tare_sorted_count_below (const double *sorted, gsize n, double value);
gsize tare_sorted_count_up_to (const double *sorted, gsize n, double value);

/* The median absolute deviation from the median, unscaled. */
double tare_sorted_mad (const double *sorted, gsize n);
