/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cli/invocation.h"
#include "measure/plan.h"

/* Parses the command line of `tare measure` as tare_invocation_parse() does. On success @plan receives what
 * to run, and @name what to call the stored sets, or NULL. */
TareInvocation *tare_measure_options_parse (int argc, char **argv, TarePlan **plan, char **name, int *status);

/* For other commands that run the user's. An option's text may be NULL, which leaves the default. */
gboolean tare_measure_options_parse_count (const char *option, const char *text, guint least, guint most,
                                           guint *count, GError **error);
gboolean tare_measure_options_parse_time (const char *option, const char *text, double *time, GError **error);
gboolean tare_measure_options_apply_clock (TarePlan *plan, const char *id, GError **error);

/* Returns what follows "--" as an arm's command. */
char *tare_measure_options_join_command (const TarePlan *plan, const TareInvocation *invocation);
