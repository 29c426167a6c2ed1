/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "wording/provenance.h"

#include <glib/gi18n.h>
#include <string.h>

#define SHORT_COMMIT_LENGTH 10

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
tare_result_set_describe_commit (const TareResultSet *set)
{
  const char *commit = tare_environment_get (set->environment, TARE_FACT_COMMIT);

  if (commit != NULL && commit[strspn (commit, "0123456789abcdef")] == '\0')
    return g_strndup (commit, SHORT_COMMIT_LENGTH);
  return g_strdup (commit);
}

static void
append_part (GString *line, const char *separator, const char *part)
{
  if (part == NULL)
    return;
  if (line->len > 0)
    g_string_append (line, separator);
  g_string_append (line, part);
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
  GString *line = g_string_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (facts); i++)
    if (is_in_summary (facts[i].key))
      append_part (line, ", ", tare_environment_get (set->environment, facts[i].key));
  return g_string_free (line, line->len == 0);
}

char *
tare_result_set_describe_environment_after (const TareResultSet *set, const TareResultSet *previous)
{
  g_autoptr (GString) changes = g_string_new (NULL);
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
        append_part (changes, ", ", value);
    }

  if (n_shared == 0)
    return tare_result_set_describe_environment (set);
  if (changes->len == 0)
    return g_strdup (_ ("same environment"));
  /* Translators: %s is what differs from the line above, such as "go1.22". */
  return g_strdup_printf (_ ("%s, otherwise the same environment"), changes->str);
}

char *
tare_result_set_describe_after (const TareResultSet *set, const TareResultSet *previous)
{
  g_autofree char *commit = tare_result_set_describe_commit (set);
  g_autofree char *date = tare_result_set_describe_date (set);
  g_autofree char *environment = tare_result_set_describe_environment_after (set, previous);
  GString *line = g_string_new (set->label);

  if (tare_result_set_is_synthetic (set))
    append_part (line, TARE_PART_SEPARATOR, _ ("synthetic data"));
  append_part (line, TARE_PART_SEPARATOR, commit);
  append_part (line, TARE_PART_SEPARATOR, date);
  append_part (line, TARE_PART_SEPARATOR, environment);
  return g_string_free (line, FALSE);
}
