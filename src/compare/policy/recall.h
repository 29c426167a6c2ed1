/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/policy/policy.h"
#include "model/result-set.h"

/* An experiment that ran until it was settled stopped by the settings of the moment, and only those give its
 * verdicts again. So both of its sets keep them as facts. */

/* Writes the method, target and limit of @policy into @set, with its other overrides. @n_rows is how many
 * rows shared the chance of a false alarm, or 0 if that is not known yet. */
void tare_policy_remember (const TarePolicy *policy, guint n_rows, TareResultSet *set);

/* If the sets are the sides of one such experiment, returns @policy with their settings above its sections
 * and below its overrides, and gives their @n_rows. Otherwise returns a reference to @policy, and 0.
 * @baseline may be NULL. */
TarePolicy *tare_policy_recall (const TarePolicy *policy, const TareResultSet *baseline,
                                const TareResultSet *candidate, guint *n_rows);
