/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cli/invocation.h"
#include "measure/plan.h"

/* Parses the command line of `tare measure` as tare_invocation_parse() does. On success @plan receives what
 * to run, and @name what to call the stored sets, or NULL. */
TareInvocation *tare_measure_options_parse (int argc, char **argv, TarePlan **plan, char **name, int *status);
