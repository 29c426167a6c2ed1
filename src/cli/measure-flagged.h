/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cli/invocation.h"
#include "measure/plan.h"

/* Carries out --flagged: compares @source with its stored baseline, and gives @plan the benchmarks in doubt,
 * with the baseline's commit if it @needs_revision. Where none is in doubt, the plan's `wanted` stays NULL.
 */
gboolean tare_measure_flagged_apply (const TareInvocation *invocation, const char *source, TarePlan *plan,
                                     gboolean needs_revision, GError **error);
