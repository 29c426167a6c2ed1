/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "measure/plan.h"
#include "workspace/session/job.h"
#include "workspace/session/outcome.h"

/* A window's work on past commits, such as the search for the one that made a row worse. */

/* The commit to measure again as the candidate of @comparison, if @outcome has a stored set of committed code
 * there. NULL for the working tree. */
const char *tare_outcome_get_candidate_revision (const TareOutcome *outcome,
                                                 const TareComparison *comparison);

/* Takes @plan, and copies the rest. It follows the first series of the plan's `wanted`, between two
 * revisions. Its reports and its result are each a TareBisection. */
TareJob *tare_search_start (const char *good, const char *bad, TarePlan *plan, const TarePolicy *policy);
