/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "stats/welch.h"

#include <math.h>

#include "stats/distributions.h"

static gboolean
finish_test (double difference, double error, double df, double confidence, TareTTest *test)
{
  if (!(error > 0 && isfinite (error)))
    return FALSE;

  double margin = tare_student_critical_value (1 - confidence, df) * error;

  *test = (TareTTest){
    .difference = difference,
    .low = difference - margin,
    .high = difference + margin,
    .df = df,
    .p = tare_student_two_tailed_p (difference / error, df),
  };
  return TRUE;
}

gboolean
tare_welch_test (TareMoments first, TareMoments second, double confidence, TareTTest *test)
{
  if (first.n < 2 || second.n < 2)
    return FALSE;

  double first_error = first.deviation / sqrt ((double) first.n);
  double second_error = second.deviation / sqrt ((double) second.n);
  double error = hypot (first_error, second_error);
  /* Welch–Satterthwaite, in shares of the total error so that fourth powers cannot overflow. */
  double df = 1
              / (pow (first_error / error, 4) / (double) (first.n - 1)
                 + pow (second_error / error, 4) / (double) (second.n - 1));

  return finish_test (tare_moments_get_difference (first, second), error, df, confidence, test);
}

gboolean
tare_borrowed_deviation_test (TareMoments first, TareMoments second, TareMoments lender, double confidence,
                              TareTTest *test)
{
  double error = lender.deviation * sqrt (1 / (double) first.n + 1 / (double) second.n);

  return finish_test (tare_moments_get_difference (first, second), error, (double) lender.n - 1, confidence,
                      test);
}
