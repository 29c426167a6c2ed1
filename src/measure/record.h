/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "measure/side.h"

/* Of a candidate that was measured against a revision, and is none itself. */
#define TARE_WORKING_TREE_LABEL "working tree"

typedef enum
{
  TARE_CALIBRATION_DONE,
  TARE_CALIBRATION_TOO_QUICK, /* the most repeats allowed do not fill a slot */
  TARE_CALIBRATION_LOPSIDED,  /* repeats that fill one side's slot would make the other's last too long */
} TareCalibrationEnd;

/* How an experiment went, to be kept with its results. It borrows what it points to. */
typedef struct
{
  const TarePlan *plan;
  TareEnvironment *machine;
  gint64 start; /* as g_get_real_time() gives it */
  guint32 seed; /* of the calibrated bootstrap; it also tells one experiment from another */
  TareTiming timing;
  TareCalibrationEnd calibration;
  guint n_repeats;
  guint n_batches;         /* 0 if only one pair was measured */
  guint n_tossed;          /* the pairs, if a coin ordered them */
  gboolean skipped_check;  /* it was stopped before the last one */
  gboolean broke_off;      /* an execution failed */
  gboolean names_checkout; /* the command holds a path into the user's checkout, which no worktree changes */
  gboolean lost_edits;     /* the build left none of the working tree's uncommitted changes */
  const char
      *older_results; /* the name of the user's file that a killed experiment left set aside, or NULL */
} TareRecord;

/* Takes over the seed, repeats and pairs of an earlier experiment's @set, and gives @side its slots. Fails
 * with TARE_ERROR_CONFLICT unless that ran the same command at the same revision, by the same clock. */
gboolean tare_record_resume (TareRecord *record, TareMeasuredSide *side, const TareResultSet *set,
                             GError **error);

/* @duration is in ns. */
void tare_record_warm_up (TareEnvironment *facts, guint n_executions, double duration);

/* Takes the slots of all @sides, and returns them as labelled sets that say how they were measured. */
void tare_record_finish (const TareRecord *record, TareMeasuredSide *sides, TareResultSet **sets);

/* Adds to @facts what it takes to run @command as @plan did. */
void tare_record_commands (TareEnvironment *facts, const TarePlan *plan, const char *command,
                           TareClock clock);
