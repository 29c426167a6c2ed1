/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "formats/options.h"
#include "model/result-set.h"

/* One side of an experiment. */
typedef struct
{
  char *command;  /* split into words as a shell would, unless the plan's @use_shell hands it to one */
  char *revision; /* to run it at, or NULL for the working tree */
} TareArm;

enum
{
  TARE_ARM_BASELINE,
  TARE_ARM_CANDIDATE,
  TARE_N_ARMS,
};

/* Of an experiment that ranks its arms. */
#define TARE_MAX_ARMS 16

/* What a timed command is judged by. */
typedef enum
{
  TARE_CLOCK_WALL,
  TARE_CLOCK_CPU,
  TARE_CLOCK_INSTRUCTIONS,
  TARE_N_CLOCKS,
} TareClock;

/* "wall", "cpu" or "instructions". */
const char *tare_clock_to_id (TareClock clock);

typedef struct TarePlan TarePlan;

/* Says whether to measure another batch. It is called after each, on the experiment's thread. */
typedef gboolean (*TareBatchFunc) (const TarePlan *plan, guint n_batches_done);

/* What an experiment is to run, and how. It owns all that it points to; absent strings are NULL. */
struct TarePlan
{
  char *folder; /* where the commands run */
  TareArm arms[TARE_MAX_ARMS];
  guint n_arms;           /* TARE_N_ARMS unless it is a ranking */
  gboolean is_ranking;    /* no arm is the baseline; such a plan has no revisions and takes no referee */
  gboolean is_self_check; /* the arms are the same on purpose */
  gboolean use_shell;

  char *build; /* these two are always run by a shell */
  char *check;

  char *results; /* what each execution writes, "-" for its output; NULL to time the commands instead */
  TareReadOptions *read_options;
  TareResultSet *wanted; /* only its benchmarks are run and kept; NULL for all */
  gboolean has_diagnostics;
  TareClock clock;  /* wall time if there are @results */
  gboolean is_duet; /* the arms run at once on one core; only with CPU time */

  char *profiler; /* one of the two below, or else the file that each execution writes its profile to */
  GStrv own;      /* globs for the project's functions; NULL to go by their paths */
  guint n_profile_pairs;

  guint n_batches;
  TareBatchFunc goes_on; /* by default, until there are @n_batches */
  guint max_repeats;
  double timeout;  /* times are in ns; a timeout of 0 is none */
  double max_time; /* after which a referee gets no further pair; 0 for no limit */
  double warm_up_time;
  double slot_time;
};

#define TARE_PROFILER_PERF "perf"
#define TARE_PROFILER_CALLGRIND "callgrind"

#define TARE_PLAN_MAX_BATCHES 10000

/* Returns a plan with the default protocol and no commands. */
TarePlan *tare_plan_new (const char *folder);
void tare_plan_free (TarePlan *plan);

/* Reads "30", which is seconds, or a time with its unit, such as "20 ms". Fails with TARE_ERROR_USAGE. */
gboolean tare_plan_parse_time (const char *text, double *time, GError **error);

gboolean tare_plan_reads_output (const TarePlan *plan);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TarePlan, tare_plan_free)
