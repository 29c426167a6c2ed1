/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Silverman's bandwidth for a Gaussian kernel, from the interquartile range where that is the smaller spread.
 * It is 0 for a constant or single sample. */
double tare_density_bandwidth (const double *sorted, gsize n);

/* Fills @heights with the kernel density at @n_points evenly spaced values from @low to @high, both included.
 * The cost grows with the points and only logarithmically with @n. A bandwidth below the spacing of the
 * points is raised to it. */
void tare_density_estimate (const double *sorted, gsize n, double bandwidth, double low, double high,
                            double *heights, gsize n_points);
