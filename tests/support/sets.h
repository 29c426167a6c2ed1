/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/result-set.h"

/* Adds a lower-is-better "Time" series in ns with one run of @samples, or one more run if it exists. */
TareSeries *test_add_run (TareResultSet *set, const char *name, const double *samples, gsize n_samples);

/* Likewise with @n_samples drawn from a normal distribution. */
TareSeries *test_add_normal_run (TareResultSet *set, const char *name, GRand *random, double mean,
                                 double deviation, gsize n_samples);

/* Names the pair of each run of @series after its index, and its batch too unless @batch_size is 0. */
void test_name_pairs (TareSeries *series, guint batch_size);

double test_draw_normal (GRand *random, double mean, double deviation);
