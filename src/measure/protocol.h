/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "measure/plan.h"
#include "measure/process/process.h"
#include "measure/progress.h"
#include "model/result-set.h"

/* Whom the protocol works for. */
typedef struct
{
  TareProcess *process; /* runs every command, so after a failure it holds the output of the last */
  GCancellable *cancellable;
  TareProgressFunc report_progress;
  gpointer user_data;
} TareProtocolContext;

/* Carries out @plan on the calling thread: build, check, warm-up, calibration, the batches, and the check
 * again. It gives a set for each arm or none, and either way leaves no worktree or process behind. */
gboolean tare_protocol_run (const TarePlan *plan, const TareProtocolContext *context,
                            TareResultSet *sets[TARE_N_ARMS], GError **error);
