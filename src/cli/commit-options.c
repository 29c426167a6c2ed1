/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "cli/commit-options.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/error.h"
#include "cli/console.h"
#include "cli/plan-options.h"

gboolean
tare_commit_options_apply (TareCommitOptions *options, const TareInvocation *invocation, GError **error)
{
  TarePlan *plan = options->plan;
  g_autofree char *inside = g_strconcat (invocation->workspace->root, "/", NULL);

  if (invocation->command == NULL)
    {
      g_set_error_literal (error, TARE_ERROR, TARE_ERROR_USAGE,
                           _ ("Give the command to measure after “--”."));
      return FALSE;
    }
  plan->arms[TARE_ARM_CANDIDATE].command = tare_plan_options_join_command (plan, invocation);
  plan->read_options = tare_read_options_copy (invocation->config->read_options);
  if (strstr (plan->arms[TARE_ARM_CANDIDATE].command, inside) != NULL)
    tare_console_tell ("%s",
                       _ ("The command holds an absolute path into the working tree, which is the same for "
                          "every commit. If it leads to the code to measure, make it relative."));
  return tare_plan_options_parse_time ("--timeout", options->timeout, &plan->timeout, error)
         && tare_plan_options_apply_clock (plan, options->clock, error);
}

void
tare_commit_options_clear (TareCommitOptions *options)
{
  tare_plan_free (options->plan);
  g_free (options->clock);
  g_free (options->timeout);
}
