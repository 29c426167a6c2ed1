/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/bisection.h"

/* Takes the steps of a search: runs commits in pairs, and keeps their costs for a judge to decide by. */

/* The most pairs that one step takes. */
#define TARE_BISECT_MAX_PAIRS 120

/* If @prepare or @run fails for the commit that is being judged, it is skipped. For one that it is held
 * against, or with G_IO_ERROR_CANCELLED, the search fails. */
typedef struct
{
  /* Makes a commit ready to run. It is called before each step, for each of its two or three commits. */
  gboolean (*prepare) (TareListedCommit *commit, gpointer data, GError **error);

  /* Runs it once, and gives a cost for each row: NAN where there is none, unless there is only one row. */
  gboolean (*run) (const TareListedCommit *commit, double *costs, gpointer data, GError **error);

  /* Says that the line has changed. It may be NULL. */
  void (*report) (gpointer data);

  gpointer data;
  GRand *random; /* orders the runs */
} TareCommitRunner;

/* The commits of a step. Only a careful one has the third. */
enum
{
  TARE_PART_GOOD,
  TARE_PART_JUDGED,
  TARE_PART_BAD,
  TARE_N_PARTS,
};

/* It borrows the first three. */
typedef struct
{
  TareBisection *bisection;
  TareBisectLine *line;
  const TareCommitRunner *runner;
  guint n_rows;
  guint failed_part; /* after a step has failed */

  /*< private >*/
  guint places[TARE_N_PARTS];
  guint n_parts;
  double *costs; /* by pair, part and row */
} TareStepper;

/* Decides a step after another pair, or returns TARE_COMMIT_MEASURING. */
typedef TareCommitState (*TareStepJudge) (const TareStepper *stepper, gpointer evidence, gboolean is_last);

TareStepper tare_stepper_begin (TareBisection *bisection, TareBisectLine *line,
                                const TareCommitRunner *runner, guint n_rows);
void tare_stepper_clear (TareStepper *stepper);

/* Holds the commit at @place against the line's good one, until @judge gives the step its verdict. */
gboolean tare_stepper_take (TareStepper *stepper, TareBisectStepKind kind, guint place, TareStepJudge judge,
                            gpointer evidence, GError **error);

/* Tells the runner that the line has changed. */
void tare_stepper_report (const TareStepper *stepper);

/* The rest are about the latest step. */
TareBisectStep *tare_stepper_get_step (const TareStepper *stepper);

/* In its last pair, from @part to the one after it. NAN if either has no cost. */
double tare_stepper_get_last_difference (const TareStepper *stepper, guint part, guint row);

/* These go from the good commit to the judged one, over all pairs. */
double tare_stepper_find_median (const TareStepper *stepper, guint row);
TareCostChange tare_stepper_estimate_change (const TareStepper *stepper, guint row, double target);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TareStepper, tare_stepper_clear)
