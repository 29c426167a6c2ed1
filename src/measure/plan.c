/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "measure/plan.h"

#include <glib/gi18n.h>

#include "base/error.h"

/* A year, which keeps every deadline within 64 bits of nanoseconds. */
#define LONGEST_TIME (365 * 86400e9)

static gboolean
has_batches_left (const TarePlan *plan, guint n_batches_done)
{
  return n_batches_done < plan->n_batches;
}

const char *
tare_clock_to_id (TareClock clock)
{
  static const char *const ids[TARE_N_CLOCKS] = { "wall", "cpu", "instructions" };

  return ids[clock];
}

TarePlan *
tare_plan_new (const char *folder)
{
  TarePlan *plan = g_new (TarePlan, 1);

  *plan = (TarePlan){
    .folder = g_canonicalize_filename (folder, NULL),
    .n_arms = TARE_N_ARMS,
    .n_profile_pairs = 8,
    .n_batches = 8,
    .goes_on = has_batches_left,
    .max_repeats = 4096,
    .warm_up_time = 100e6,
    .slot_time = 20e6,
  };
  return plan;
}

void
tare_plan_free (TarePlan *plan)
{
  g_free (plan->folder);
  for (int i = 0; i < TARE_MAX_ARMS; i++)
    {
      g_free (plan->arms[i].command);
      g_free (plan->arms[i].revision);
    }
  g_free (plan->build);
  g_free (plan->check);
  g_free (plan->results);
  g_free (plan->profiler);
  g_strfreev (plan->own);
  g_clear_pointer (&plan->wanted, tare_result_set_unref);
  g_clear_pointer (&plan->read_options, tare_read_options_free);
  g_free (plan);
}

gboolean
tare_plan_parse_time (const char *text, double *time, GError **error)
{
  char *end;
  double number = g_ascii_strtod (text, &end), factor;
  g_autofree char *suffix = g_strstrip (g_strdup (end));
  const char *unit = *suffix == '\0' ? "s" : suffix;

  if (end != text && tare_unit_is_time (tare_unit_normalize (unit, &factor)) && number >= 0
      && number * factor <= LONGEST_TIME)
    {
      *time = number * factor;
      return TRUE;
    }
  g_set_error (
      error, TARE_ERROR, TARE_ERROR_USAGE,
      _ ("“%s” is not a length of time. Give seconds, or a number with a unit such as 500ms or 2min."), text);
  return FALSE;
}

gboolean
tare_plan_reads_output (const TarePlan *plan)
{
  return g_strcmp0 (plan->results, "-") == 0;
}
