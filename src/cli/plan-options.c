/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "cli/plan-options.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "measure/process/words.h"

gboolean
tare_plan_options_parse_time (const char *option, const char *text, double *time, GError **error)
{
  if (text == NULL || tare_plan_parse_time (text, time, error))
    return TRUE;
  g_prefix_error (error, "%s: ", option);
  return FALSE;
}

/* Returns what is wrong with the choice of clock, or NULL. */
static const char *
check_clock (const TarePlan *plan)
{
  if (plan->clock == TARE_N_CLOCKS)
    return _ ("--clock is one of wall, cpu and instructions.");
  if (plan->is_duet && plan->clock != TARE_CLOCK_CPU)
    return _ ("A duet is judged by CPU time. Leave out --duet or --clock.");
  if (plan->results != NULL && plan->clock != TARE_CLOCK_WALL)
    return _ ("--clock and --duet are for commands that Tare times. With --results, the harness’s own clock "
              "counts.");
  return NULL;
}

gboolean
tare_plan_options_apply_clock (TarePlan *plan, const char *id, GError **error)
{
  plan->clock = id == NULL && plan->is_duet ? TARE_CLOCK_CPU : TARE_CLOCK_WALL;
  while (id != NULL && plan->clock < TARE_N_CLOCKS && !g_str_equal (id, tare_clock_to_id (plan->clock)))
    plan->clock++;

  const char *problem = check_clock (plan);

  if (problem != NULL)
    g_set_error_literal (error, TARE_ERROR, TARE_ERROR_USAGE, problem);
  return problem == NULL;
}

char *
tare_plan_options_join_command (const TarePlan *plan, const TareInvocation *invocation)
{
  const char *const *words = (const char *const *) invocation->command;

  /* The user's own shell has split the words already; only a lone one can be a script for another. */
  return plan->use_shell && words[1] == NULL ? g_strdup (words[0]) : tare_words_join (words);
}
