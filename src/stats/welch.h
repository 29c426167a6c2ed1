/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "stats/moments.h"

/* A two-tailed test of the difference in means, second minus first. */
typedef struct
{
  double difference;
  double low;
  double high;
  double df;
  double p;
} TareTTest;

/* Welch's test. Returns FALSE, leaving @test alone, if a deviation is unknown or both are zero. */
gboolean tare_welch_test (TareMoments first, TareMoments second, double confidence, TareTTest *test);

/* The test for when one group is too small to show its own spread: the deviation of @lender, which is one of
 * the two, stands for both. Returns FALSE if that is unknown or zero. */
gboolean tare_borrowed_deviation_test (TareMoments first, TareMoments second, TareMoments lender,
                                       double confidence, TareTTest *test);
