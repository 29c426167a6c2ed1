/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/unit.h"

/* A search for the commit that made one row worse, under way or ended. Absent strings are NULL. */

typedef enum
{
  TARE_COMMIT_UNTESTED,
  TARE_COMMIT_BUILDING,
  TARE_COMMIT_MEASURING,
  TARE_COMMIT_GOOD,
  TARE_COMMIT_BAD,
  TARE_COMMIT_SKIPPED,
} TareCommitState;

/* Its strings are UTF-8, and belong to whatever holds it. */
typedef struct
{
  const char *id;
  const char *parents; /* their ids, with spaces between */
  const char *subject;
  const char *author;
  gint64 date; /* of committing, in Unix seconds */
  TareCommitState state;
  const char *problem; /* why it was skipped */
} TareListedCommit;

/* A cost is the natural logarithm of a run's value, turned so that larger is worse. That of zero is the most
 * extreme double, so a difference of costs is held within this either way. */
#define TARE_LARGEST_COST_DIFFERENCE 20

/* What pairs of runs say of two commits, in costs. */
typedef struct
{
  guint n_pairs; /* the rest means nothing while this is 0 */
  double before;
  double after;
  double median; /* of the pairs' differences */
  double low;    /* these two may be infinite */
  double high;
} TareCostChange;

typedef enum
{
  TARE_BISECT_STEP_ENDS,
  TARE_BISECT_STEP_QUICK,
  TARE_BISECT_STEP_CAREFUL,
  TARE_BISECT_STEP_CONFIRM,
} TareBisectStepKind;

typedef struct
{
  TareBisectStepKind kind;
  guint commit; /* these two are places in the line */
  guint against;
  TareCommitState verdict; /* good, bad or skipped; measuring until it has ended */
  guint n_pairs;           /* so far */
  double median;           /* of their differences; NAN until it has ended, or if it was skipped */
} TareBisectStep;

typedef enum
{
  TARE_BISECT_OPEN,
  TARE_BISECT_ENDS_ALIKE, /* these three leave nothing to find */
  TARE_BISECT_ENDS_BETTER,
  TARE_BISECT_ENDS_UNSETTLED,
  TARE_BISECT_CONFIRMED,   /* the bad commit is worse than the one before it */
  TARE_BISECT_BLOCKED,     /* it is worse than the good one, and those between could not be measured */
  TARE_BISECT_UNCONFIRMED, /* the search led to it, but it could not be shown to be worse */
} TareBisectOutcome;

/* Commits of which each is a parent of the next. */
typedef struct
{
  const char *merge; /* the id of the merge that brought them in; NULL for the line between the user's ends */
  GArray *commits;   /* TareListedCommit */
  GArray *steps;     /* TareBisectStep, in order */
  guint good;        /* the suspects are the commits after this one, */
  guint bad;         /* up to and including this one */
  TareBisectOutcome outcome;
  TareCostChange ends;
  TareCostChange found; /* from the good commit to the bad one, once that is known */
} TareBisectLine;

typedef struct
{
  GPtrArray *lines; /* TareBisectLine: between the ends, then inside each merge that was blamed */
  guint answer;     /* the line whose suspects and outcome are those of the whole search */
  double target;    /* the smallest difference that must be found */
  guint n_runs;
  guint n_builds;

  /* The row that is followed. Until the ends are checked, it has no name. */
  const char *name;
  const char *metric;
  const char *unit;
  TareBetter better;
  gboolean has_siblings; /* the benchmark has other rows */
  gboolean is_named_by_command;
  guint n_rows; /* that it was chosen from */

  const char *caveat;    /* on how it was timed: a sentence marked with N_() */
  gboolean may_time_cpu; /* a command was timed, and CPU time was not tried */

  /* Holds all strings, for copies too. Only the search adds to it. */
  GStringChunk **strings;
} TareBisection;

TareBisection *tare_bisection_new (double target);

/* Returns a copy that another thread may read while the search goes on. */
TareBisection *tare_bisection_copy (const TareBisection *bisection);
void tare_bisection_free (TareBisection *bisection);

/* Takes @commits, of which there are at least two, and returns their line. */
TareBisectLine *tare_bisection_add_line (TareBisection *bisection, GArray *commits, const char *merge);

static inline const TareBisectLine *
tare_bisection_get_line (const TareBisection *bisection, guint index)
{
  return g_ptr_array_index (bisection->lines, index);
}

static inline TareListedCommit *
tare_bisect_line_get_commit (const TareBisectLine *line, guint index)
{
  return &g_array_index (line->commits, TareListedCommit, index);
}

/* Whether the ends were shown to differ, so that the line has suspects. */
gboolean tare_bisect_line_has_suspects (const TareBisectLine *line);

/* Returns the commit that is confirmed to be the cause, or NULL. */
const TareListedCommit *tare_bisection_get_culprit (const TareBisection *bisection);

/* A cost as a value in the row's unit. */
double tare_bisection_to_value (const TareBisection *bisection, double cost);

/* A difference of costs as a fraction whose sign is that of the raw number; NAN if it is unbounded. */
double tare_bisection_to_change (const TareBisection *bisection, double difference);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareBisection, tare_bisection_free)
