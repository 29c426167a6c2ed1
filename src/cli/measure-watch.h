/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "measure/experiment.h"

/* Carries out @plan, which it takes, showing progress on a terminal, and returns the experiment once it has
 * ended. If a signal such as Ctrl-C's arrives, the experiment cleans up and the program ends by that signal.
 */
TareExperiment *tare_measure_watch (TarePlan *plan);
