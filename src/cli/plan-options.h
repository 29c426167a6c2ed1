/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cli/invocation.h"
#include "measure/plan.h"

/* What `measure`, `bisect` and `backfill` read into a plan alike. */

/* Leaves @time as it is if @text is NULL. */
gboolean tare_plan_options_parse_time (const char *option, const char *text, double *time, GError **error);

/* @id is the value of --clock, or NULL. */
gboolean tare_plan_options_apply_clock (TarePlan *plan, const char *id, GError **error);

/* Returns what follows "--" as an arm's command. */
char *tare_plan_options_join_command (const TarePlan *plan, const TareInvocation *invocation);
