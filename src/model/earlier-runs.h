/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

#define TARE_MAX_EARLIER_RUNS 10

/* The medians of the runs of one benchmark and metric that came before its baseline, on the same machine. */
typedef struct
{
  char *unit;
  double medians[TARE_MAX_EARLIER_RUNS]; /* oldest first */
  guint n;
} TareEarlierMedians;

/* Those of a whole suite, under the names that the baseline's series have. Once filled, threads may share it.
 */
typedef struct TareEarlierRuns TareEarlierRuns;

TareEarlierRuns *tare_earlier_runs_new (void);
void tare_earlier_runs_free (TareEarlierRuns *runs);

/* Adds a run that is newer than those added so far; the oldest makes room for it. @median is converted to the
 * unit of the others, or replaces them if it is of another kind. */
void tare_earlier_runs_add (TareEarlierRuns *runs, const char *name, const char *metric, const char *unit,
                            double median);

/* Returns NULL if there are none. */
const TareEarlierMedians *tare_earlier_runs_find (const TareEarlierRuns *runs, const char *name,
                                                  const char *metric);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareEarlierRuns, tare_earlier_runs_free)
