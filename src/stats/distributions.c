/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "stats/distributions.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_errno.h>
#include <gsl/gsl_randist.h>
#include <gsl/gsl_sf_gamma.h>
#include <math.h>

/* GSL aborts on an underflow or a slow series unless told otherwise; results are checked instead. */
static void
disable_gsl_abort (void)
{
  static gsize disabled;

  if (g_once_init_enter (&disabled))
    {
      gsl_set_error_handler_off ();
      g_once_init_leave (&disabled, TRUE);
    }
}

/* gsl_cdf_tdist_Q() approximates above 30 degrees of freedom, so it is only the fallback for the exact form.
 */
double
tare_student_two_tailed_p (double t, double df)
{
  gsl_sf_result beta;
  double square = t * t;

  disable_gsl_abort ();
  if (isinf (square))
    return 0;

  /* Near zero the usual argument rounds to 1, so the complement is the more precise. */
  if (square < 1 && gsl_sf_beta_inc_e (0.5, df / 2, square / (df + square), &beta) == GSL_SUCCESS)
    return 1 - beta.val;
  if (gsl_sf_beta_inc_e (df / 2, 0.5, df / (df + square), &beta) == GSL_SUCCESS)
    return beta.val;
  return 2 * gsl_cdf_tdist_Q (fabs (t), df);
}

double
tare_student_critical_value (double p, double df)
{
  disable_gsl_abort ();

  /* One step of Newton's method takes GSL's inverse to the precision of the exact tail. */
  double t = gsl_cdf_tdist_Qinv (p / 2, df);

  return t + (tare_student_two_tailed_p (t, df) - p) / (2 * gsl_ran_tdist_pdf (t, df));
}

double
tare_binomial_upper_tail (gsize successes, gsize trials, double p)
{
  disable_gsl_abort ();
  return successes == 0 ? 1 : gsl_cdf_binomial_Q (successes - 1, p, trials);
}
