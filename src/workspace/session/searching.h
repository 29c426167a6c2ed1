/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/comparison.h"
#include "measure/plan.h"
#include "workspace/session/job.h"

/* A window's search for the commit that made a row worse. */

/* The commit that the candidate of @comparison was measured at, or NULL. */
const char *tare_search_get_bad_commit (const TareComparison *comparison);

/* Whether @row is a confirmed regression between two commits that may have others between them. */
gboolean tare_search_suits (const TareComparison *comparison, const TareRow *row);

/* Takes @plan, and copies the rest. It follows the first series of the plan's `wanted`, between two
 * revisions. Its reports and its result are each a TareBisection. */
TareJob *tare_search_start (const char *good, const char *bad, TarePlan *plan, const TarePolicy *policy);
