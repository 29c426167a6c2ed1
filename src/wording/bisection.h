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

/* "75 commits", "4 commits inside the merge 1a2b3c4d5e" */
char *tare_bisect_line_format_title (const TareBisectLine *line);

/* A tooltip: the commit at @place, its author and date, and what was last learnt of it. */
char *tare_bisect_line_describe_commit (const TareBisection *bisection, const TareBisectLine *line,
                                        guint place);

/* A text for each, newest first, and NULL after the last. A confirmed commit is in the title instead. */
GPtrArray *tare_bisect_line_list_suspects (const TareBisectLine *line);

/* These two are for a search that has ended: the answer in a line, and the sentences that go below it. */
char *tare_bisection_format_title (const TareBisection *bisection);
GStrv tare_bisection_list_findings (const TareBisection *bisection);

/* "Stopped with 5 suspects left" */
char *tare_bisection_describe_stop (const TareBisection *bisection);

/* "14 builds · 372 runs" */
char *tare_bisection_describe_cost (const TareBisection *bisection);

/* What the command line adds to those sentences about its options, or NULL. */
char *tare_bisection_advise_options (const TareBisection *bisection);
