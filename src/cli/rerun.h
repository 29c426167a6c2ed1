/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/comparison.h"
#include "model/bisection.h"
#include "store/entry.h"

/* Commands to paste, made from the @words of the one that ran, whose first is its name. Free the results. */

/* The options among them that choose and judge rows, each after a space, quoted for a shell. */
char *tare_rerun_format_judging_options (const char *const *words);

/* The comparison of two stored sets, with those options. */
char *tare_rerun_suggest_reopening (const char *const *words, const TareEntry *baseline,
                                    const TareEntry *candidate);

/* The experiment across the suspects of @bisection, with a profiler if it has named one; NULL without any. */
char *tare_rerun_suggest_after_search (const char *const *words, const TareBisection *bisection);

/* The measurement that would settle what @comparison leaves in doubt, and about how many @seconds it takes,
 * given the @elapsed ones of this command: NAN if it runs until settled. NULL if there is no doubt, or what
 * to run is not known. */
char *tare_rerun_suggest (const char *const *words, const TareComparison *comparison, double elapsed,
                          double *seconds);

/* The experiment that ran, with a profiler, if it has confirmed a slowdown without one; else NULL. A reopened
 * one has its command among the private facts, so it is offered only if the report @may_recall that. */
char *tare_rerun_suggest_profiling (const char *const *words, const TareComparison *comparison,
                                    gboolean may_recall);
