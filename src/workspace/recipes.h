/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "measure/plan.h"

/* How each harness is built, and run on only some of its benchmarks. */

/* Gives @plan, which has none yet, the commands, build and results that suit the harness which wrote @set,
 * best the plan's own `wanted`. They are a guess from the files in the plan's folder, to be shown before they
 * run. Returns FALSE if the harness has no filter, or there is no telling what to run. */
gboolean tare_recipe_propose (TarePlan *plan, const TareResultSet *set);
