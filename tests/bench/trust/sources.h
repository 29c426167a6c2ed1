/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/result-set.h"
#include "support/noise.h"

/* How the runs of one trial are arranged. */
typedef struct
{
  guint n_runs;
  gboolean is_interleaved; /* otherwise all runs of the baseline come first */
  const char *arm;         /* the candidate's name in a recording */
  double factor;           /* its true cost, as a multiple of the baseline's */
} Design;

/* These fill two sets with one benchmark for each trial. */
void simulate_trials (TestNoise noise, const Design *design, TareResultSet *baseline,
                      TareResultSet *candidate);

typedef struct Recording Recording;

/* Reads what record.py writes. */
Recording *recording_load (const char *path, GError **error);

/* Ten workloads on a machine whose runs and samples each vary by 1%. It has only the arms "base" and "same".
 */
Recording *recording_simulate_quiet (void);
void recording_free (Recording *recording);

guint recording_count_rounds (const Recording *recording);
guint recording_count_workloads (const Recording *recording);

/* The name of the arm that ran at @position in a round of a loaded recording, or NULL after the last. */
const char *recording_get_arm (const Recording *recording, guint round, guint position);

/* Returns the samples of one run, or NULL if it was not recorded. */
const GArray *recording_get_run (const Recording *recording, guint round, const char *arm, guint workload);

/* A trial starts at every second round of every workload, so trials of many runs overlap. */
void recording_replay_trials (const Recording *recording, const Design *design, TareResultSet *baseline,
                              TareResultSet *candidate);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Recording, recording_free)
