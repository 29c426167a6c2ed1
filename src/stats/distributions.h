/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* The chance that Student's t lies farther from zero than @t, on either side. */
double tare_student_two_tailed_p (double t, double df);

/* The t beyond which that chance is @p. */
double tare_student_critical_value (double p, double df);

/* The chance of @successes or more in @trials, each with the chance @p. */
double tare_binomial_upper_tail (gsize successes, gsize trials, double p);
