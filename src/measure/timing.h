/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "measure/plan.h"
#include "model/result-set.h"
#include "stopwatch/lap.h"

/* How an experiment times its commands: as its plan asks, unless their behaviour shows that this would
 * misjudge them. CPU time sees neither waiting nor how work is spread over cores. */
typedef struct
{
  TareClock clock;
  gboolean is_duet;
  gboolean is_exact;   /* the instruction counts repeat, so one pair says all */
  const char *refusal; /* the caveat that says why wall time took over, or NULL */
} TareTiming;

/* What the executions of one side have shown of its command. */
typedef struct
{
  GArray *rehearsed; /* TareLap; they were watched if the clock is CPU time */
  GArray *measured;  /* TareLap */
  double count;      /* of the instructions in the last execution; 0 before the first */
  gboolean count_varies;
} TareConduct;

void tare_conduct_init (TareConduct *conduct);
void tare_conduct_clear (TareConduct *conduct);
void tare_conduct_add_count (TareConduct *conduct, double count);

/* That of the quickest rehearsal by @clock, in ns. */
double tare_conduct_find_least_time (const TareConduct *conduct, TareClock clock);

/* The wall time of a typical execution, in ns. */
double tare_conduct_get_duration (const TareConduct *conduct);

/* Decides after the rehearsals, which ran in turns, how @timing treats a candidate. Call it for each. */
void tare_timing_settle (TareTiming *timing, const TareConduct *baseline, const TareConduct *candidate);

/* Adds to @set what a reader should know of the way in which the two were timed. */
void tare_timing_add_caveats (const TareTiming *timing, const TareConduct *baseline,
                              const TareConduct *candidate, TareResultSet *set);
