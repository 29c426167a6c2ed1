/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "workspace/experiment.h"

/* Starts an experiment as tare_experiment_start_finding() does, shows its progress on a terminal, and returns
 * it once it has ended. If a signal such as Ctrl-C's arrives, it cleans up and the program ends by that
 * signal; unless there are pairs to report, after which the caller must obey it. */
TareExperiment *tare_measure_watch (const TareWorkspace *workspace, TarePlan *plan, const char *name,
                                    const TareFinding *finding);
