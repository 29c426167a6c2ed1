/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/comparison.h"
#include "measure/plan.h"

/* Planning the experiment that confirms what a comparison leaves in doubt. */

/* Returns the rows of @comparison that tare_row_is_flagged() holds for, in its order. */
GPtrArray *tare_confirmation_list_rows (const TareComparison *comparison);

/* The commit that the baseline of @row was measured at, or NULL if that is unknown. */
const char *tare_confirmation_get_commit (const TareComparison *comparison, const TareRow *row);

/* The commit at which to measure @candidate again, or NULL for the working tree. */
const char *tare_confirmation_get_revision (const TareResultSet *candidate);

/* Two commands, or one against itself, are not a matter of commits. @comparison has both sides. */
gboolean tare_confirmation_is_of_commits (const TareComparison *comparison);

/* Whether @row is flagged, and comes from a harness or a commit that a confirmation can start from. */
gboolean tare_confirmation_suits (const TareComparison *comparison, const TareRow *row);
gboolean tare_confirmation_suits_any (const TareComparison *comparison);

/* Whether @comparison is of an experiment against a commit that was left unsettled. */
gboolean tare_confirmation_can_continue (const TareComparison *comparison);

/* Says how the commit of the first of @rows falls short of their baselines, or returns NULL. Free it. */
char *tare_confirmation_describe_caveat (const TareComparison *comparison, const GPtrArray *rows);

/* Has @plan measure only the benchmarks of @rows, at least one TareRow of @comparison. */
void tare_confirmation_choose_rows (TarePlan *plan, const TareComparison *comparison, const GPtrArray *rows);

/* Gives @plan, which has none yet, the commands, build, results and clock that Tare measured @set by. Returns
 * FALSE if it did not. */
gboolean tare_confirmation_recall (TarePlan *plan, const TareResultSet *set);

/* Has a @plan that times its commands use the clock that @set was timed by. */
void tare_confirmation_recall_clock (TarePlan *plan, const TareResultSet *set);

/* The last resort where there is nothing to recall and no recipe, which may leave the commands NULL. */
void tare_confirmation_guess (TarePlan *plan, const TareResultSet *set);

/* The commit that the candidate of @comparison was measured at, or NULL. */
const char *tare_search_get_bad_commit (const TareComparison *comparison);

/* Whether @row is a confirmed regression between two commits that may have others between them. */
gboolean tare_search_suits (const TareComparison *comparison, const TareRow *row);
