/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "wording/set.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/join.h"
#include "model/bisection.h"
#include "model/commit.h"
#include "wording/numbers.h"

static const struct
{
  const char *key;
  const char *title;
} facts[] = {
  { TARE_FACT_DEVICE, N_ ("Device") },
  { TARE_FACT_CPU, N_ ("CPU") },
  { TARE_FACT_GPU, N_ ("GPU") },
  { TARE_FACT_OS, N_ ("Operating system") },
  { TARE_FACT_ARCHITECTURE, N_ ("Architecture") },
  { TARE_FACT_PLATFORM, N_ ("Platform") },
  { TARE_FACT_RUNTIME, N_ ("Runtime") },
  { TARE_FACT_BACKEND, N_ ("Backend") },
  { TARE_FACT_BUILD_TYPE, N_ ("Build type") },
  { TARE_FACT_COMMIT, N_ ("Commit") },
  { TARE_FACT_BRANCH, N_ ("Branch") },
  { TARE_FACT_HARNESS, N_ ("Harness") },
  { TARE_FACT_CORES, N_ ("Cores") },
  { TARE_FACT_HOST, N_ ("Host") },
  { TARE_FACT_EXECUTABLE, N_ ("Executable") },
  { TARE_FACT_COMMAND_LINE, N_ ("Command line") },
};

const char *
tare_side_get_title (TareSide side)
{
  return side == TARE_SIDE_BASELINE ? _ ("Baseline") : _ ("Candidate");
}

const char *
tare_side_to_id (TareSide side)
{
  return side == TARE_SIDE_BASELINE ? "baseline" : "candidate";
}

const char *
tare_fact_get_title (const char *key)
{
  for (guint i = 0; i < G_N_ELEMENTS (facts); i++)
    if (g_str_equal (facts[i].key, key))
      return _ (facts[i].title);
  return key;
}

char *
tare_result_set_format_date (const TareResultSet *set, const char *format)
{
  g_autoptr (GDateTime) date = set->date != 0 ? g_date_time_new_from_unix_utc (set->date) : NULL;

  return date != NULL ? g_date_time_format (date, format) : NULL;
}

char *
tare_result_set_describe_date (const TareResultSet *set)
{
  /* A report is read in other time zones than it is written in. */
  return tare_result_set_format_date (set, "%Y-%m-%d %H:%M UTC");
}

char *
tare_format_local_time (gint64 seconds, const char *format)
{
  g_autoptr (GDateTime) time = seconds != 0 ? g_date_time_new_from_unix_local (seconds) : NULL;

  /* Translators: a date and a time, as g_date_time_format() writes them. */
  return time != NULL ? g_date_time_format (time, format != NULL ? format : _ ("%-d %b %Y, %H:%M")) : NULL;
}

char *
tare_result_set_describe_commit (const TareResultSet *set)
{
  g_autofree char *commit = tare_format_commit (tare_environment_get (set->environment, TARE_FACT_COMMIT));

  return commit != NULL && set->label != NULL && g_str_has_prefix (set->label, commit)
             ? NULL
             : g_steal_pointer (&commit);
}

/* A bare number of cores would say nothing in a list of values. */
static gboolean
is_in_summary (const char *key)
{
  return tare_fact_affects_results (key) && !g_str_equal (key, TARE_FACT_CORES);
}

char *
tare_result_set_describe_environment (const TareResultSet *set)
{
  const char *values[G_N_ELEMENTS (facts)];

  for (guint i = 0; i < G_N_ELEMENTS (facts); i++)
    values[i] = is_in_summary (facts[i].key) ? tare_environment_get (set->environment, facts[i].key) : NULL;
  return tare_join_array (", ", values, G_N_ELEMENTS (facts));
}

char *
tare_result_set_describe_environment_after (const TareResultSet *set, const TareResultSet *previous)
{
  const char *changed[G_N_ELEMENTS (facts)] = { NULL };
  guint n_shared = 0;

  for (guint i = 0; previous != NULL && i < G_N_ELEMENTS (facts); i++)
    {
      const char *value = tare_environment_get (set->environment, facts[i].key);
      const char *known = tare_environment_get (previous->environment, facts[i].key);

      if (!tare_fact_affects_results (facts[i].key))
        continue;
      if (!is_in_summary (facts[i].key))
        {
          if (value != NULL && known != NULL && !g_str_equal (value, known))
            return tare_result_set_describe_environment (set);
          continue;
        }
      if (value == NULL && known != NULL)
        return tare_result_set_describe_environment (set);
      if (value != NULL && g_strcmp0 (value, known) == 0)
        n_shared++;
      else
        changed[i] = value;
    }

  if (n_shared == 0)
    return tare_result_set_describe_environment (set);

  g_autofree char *changes = tare_join_array (", ", changed, G_N_ELEMENTS (facts));

  if (changes == NULL)
    return g_strdup (_ ("same environment"));
  /* Translators: %s is what differs from the line above, such as "go1.22". */
  return g_strdup_printf (_ ("%s, otherwise the same environment"), changes);
}

char *
tare_result_set_describe_after (const TareResultSet *set, const TareResultSet *previous)
{
  g_autofree char *commit = tare_result_set_describe_commit (set);
  g_autofree char *date = tare_result_set_describe_date (set);
  g_autofree char *environment = tare_result_set_describe_environment_after (set, previous);
  char *line =
      tare_join (TARE_PART_SEPARATOR, set->label,
                 tare_result_set_is_synthetic (set) ? _ ("synthetic data") : NULL, commit, date, environment);

  return line != NULL ? line : g_strdup ("");
}
