/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/bisection.h"

/* What is said of a search for a commit. Free the results that are not const. */

/* "Good", "Being built" */
const char *tare_commit_state_get_title (TareCommitState state);

/* "1a2b3c4d5e Cache the glyphs" */
char *tare_listed_commit_format (const TareListedCommit *commit);

/* What is being done now: "Measuring 1a2b3c4d5e, pair 3 · 16 suspects". @fraction receives how far the line
 * that is being searched has come. */
char *tare_bisection_describe_progress (const TareBisection *bisection, double *fraction);

/* A step of @line that has ended, in one sentence. */
char *tare_bisect_step_describe (const TareBisection *bisection, const TareBisectLine *line,
                                 const TareBisectStep *step);

/* These two are for a search that has ended: the answer in a line, and the sentences that go below it. */
char *tare_bisection_format_title (const TareBisection *bisection);
GStrv tare_bisection_list_findings (const TareBisection *bisection);
