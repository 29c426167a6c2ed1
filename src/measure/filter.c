/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "measure/filter.h"

#include <string.h>

#include "model/counterparts.h"
#include "model/parameters.h"

/* In bytes. Beyond this, std::regex runs out of stack or states. */
#define LONGEST_FILTER 16384
#define SHELL_VARIABLE "tare_filter"

static const struct
{
  const char *format;
  TareHarness harness;
} formats[] = {
  { "go", TARE_HARNESS_GO },
  { "go-json", TARE_HARNESS_GO },
  { "google-benchmark", TARE_HARNESS_GOOGLE_BENCHMARK },
  { "criterion", TARE_HARNESS_CRITERION },
  { "criterion-csv", TARE_HARNESS_CRITERION },
  { "criterion-sample", TARE_HARNESS_CRITERION },
  { "jmh", TARE_HARNESS_JMH },
  { "pytest-benchmark", TARE_HARNESS_PYTEST },
  { "benchmarkdotnet", TARE_HARNESS_BENCHMARKDOTNET },
  { "unity-json", TARE_HARNESS_UNITY },
  { "unity-log", TARE_HARNESS_UNITY },
  { "unity-xml", TARE_HARNESS_UNITY },
};

TareHarness
tare_harness_identify (const TareResultSet *set)
{
  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    if (g_strcmp0 (set->format, formats[i].format) == 0)
      return formats[i].harness;
  return TARE_HARNESS_OTHER;
}

static const char *
get_name_without_parameters (const TareSeries *series)
{
  return tare_series_get_parameter (series, TARE_PARAMETER_NAME);
}

/* POSIX leaves a backslash before a closing bracket or brace undefined, and alone they are literal in every
 * harness's dialect. Unity splits its argument at semicolons. */
static void
append_literal (GString *pattern, const char *text, gsize length)
{
  for (const char *c = text; c < text + length; c++)
    {
      if (strchr (".[\\()*+?{|^$", *c) != NULL)
        g_string_append_c (pattern, '\\');
      g_string_append_c (pattern, *c == ';' ? '.' : *c);
    }
}

static void
append_anchored (GString *pattern, const char *text, gsize length, const char *ending)
{
  append_literal (g_string_append_c (pattern, '^'), text, length);
  g_string_append (pattern, ending);
}

/* Go matches each level on its own. A last "-16" may be the number of processors, and only siblings tell, so
 * those are run too. */
static void
spell_go (GString *pattern, const TareSeries *series)
{
  const char *function = get_name_without_parameters (series);
  const char *level = strchr (tare_series_get_plain_name (series), '/');

  append_anchored (pattern, function, strcspn (function, "/"), "$");
  for (const char *next; level != NULL; level = next)
    {
      gsize length = strcspn (++level, "/");
      const char *dash = strrchr (level, '-');

      next = strchr (level, '/');
      if (next == NULL && dash != NULL
          && g_ascii_string_to_unsigned (dash + 1, 10, 0, G_MAXUINT64, NULL, NULL))
        length = dash - level;
      append_anchored (g_string_append_c (pattern, '/'), level, length, next != NULL ? "$" : "(-[0-9]+)?$");
    }
}

/* pytest's -k looks for a word within the test's name, and has no way to quote. */
static void
spell_pytest (GString *pattern, const TareSeries *series)
{
  static const char *const operators[] = { "", "and", "or", "not", NULL };
  const char *name = tare_series_get_plain_name (series), *function = get_name_without_parameters (series);
  const char *separator = g_strrstr (function, "::");
  const char *start =
      separator != NULL && g_str_has_prefix (name, function) ? name + (separator - function) + 2 : name;
  g_autofree char *word =
      g_strndup (start, strspn (start, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_+-.[]/"));

  /* Every test's file has a dot in its name. */
  g_string_append (pattern, g_strv_contains (operators, word) ? "." : word);
}

static void
spell_benchmark (GString *pattern, TareHarness harness, const TareSeries *series)
{
  /* JMH selects methods, with all their parameters. */
  const char *name = harness == TARE_HARNESS_JMH ? get_name_without_parameters (series)
                                                 : tare_series_get_plain_name (series);

  if (harness == TARE_HARNESS_GO)
    spell_go (pattern, series);
  else if (harness == TARE_HARNESS_PYTEST)
    spell_pytest (pattern, series);
  else if (harness == TARE_HARNESS_UNITY)
    {
      /* Older results name a test without its namespace and class. */
      append_literal (g_string_append (pattern, "(^|\\.)"), name, strlen (name));
      g_string_append_c (pattern, '$');
    }
  else
    append_anchored (pattern, name, strlen (name), "$");
}

static char *
spell_alternatives (TareHarness harness, const GPtrArray *benchmarks)
{
  const char *separator = harness == TARE_HARNESS_PYTEST ? " or " : harness == TARE_HARNESS_UNITY ? ";" : "|";
  g_autoptr (GHashTable) spelled = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GString *filter = g_string_new (NULL);

  for (guint i = 0; i < benchmarks->len; i++)
    {
      g_autoptr (GString) pattern = g_string_new (NULL);

      spell_benchmark (pattern, harness, g_ptr_array_index (benchmarks, i));
      if (g_hash_table_add (spelled, g_strdup (pattern->str)))
        g_string_append_printf (filter, "%s%s", filter->len > 0 ? separator : "", pattern->str);
    }
  return g_string_free (filter, filter->len > LONGEST_FILTER);
}

/* A glob has no alternatives, so it is what the methods' names start with. */
static char *
spell_glob (const GPtrArray *benchmarks)
{
  const char *first = get_name_without_parameters (g_ptr_array_index (benchmarks, 0));
  gsize length = *first == '-' || *first == '@' ? 0 : strcspn (first, "*?");

  for (guint i = 1; i < benchmarks->len; i++)
    while (strncmp (first, get_name_without_parameters (g_ptr_array_index (benchmarks, i)), length) != 0)
      length = g_utf8_prev_char (first + length) - first;
  return g_strdup_printf ("%.*s*", (int) length, first);
}

char *
tare_filter_spell (TareHarness harness, const char *command, const GPtrArray *benchmarks)
{
  gboolean takes_glob = harness == TARE_HARNESS_BENCHMARKDOTNET
                        || (harness == TARE_HARNESS_OTHER && strstr (command, "dotnet") != NULL);
  char *filter = NULL;

  if (harness != TARE_HARNESS_OTHER && benchmarks != NULL && benchmarks->len > 0)
    filter = takes_glob ? spell_glob (benchmarks) : spell_alternatives (harness, benchmarks);
  return filter != NULL ? filter : g_strdup (takes_glob ? "*" : ".");
}

/* As in "sh -c SCRIPT" or "env A=1 bash -ec SCRIPT". */
static gboolean
is_script (const char *const *words, guint index)
{
  if (index < 2 || !g_regex_match_simple ("^-[a-z]*c[a-z]*$", words[index - 1], 0, 0))
    return FALSE;
  for (guint i = 0; i < index - 1; i++)
    if (g_regex_match_simple ("(^|/)(a|ba|da|k|z)?sh$", words[i], 0, 0))
      return TRUE;
  return FALSE;
}

static char *
insert_in_script (const char *script, const char *filter)
{
  g_autofree char *quoted = g_shell_quote (filter);
  GString *out = g_string_new (NULL);
  char quote = 0;

  g_string_printf (out, SHELL_VARIABLE "=%s; ", quoted);
  for (const char *c = script; *c != '\0'; c++)
    {
      if (g_str_has_prefix (c, TARE_FILTER_PLACEHOLDER))
        {
          g_string_append (out, quote == '"'    ? "${" SHELL_VARIABLE "}"
                                : quote == '\'' ? "'\"$" SHELL_VARIABLE "\"'"
                                                : "\"$" SHELL_VARIABLE "\"");
          c += strlen (TARE_FILTER_PLACEHOLDER) - 1;
          continue;
        }
      if (*c == '\\' && quote != '\'' && c[1] != '\0')
        g_string_append_c (out, *c++);
      else if (*c == quote)
        quote = 0;
      else if (quote == 0 && (*c == '\'' || *c == '"'))
        quote = *c;
      g_string_append_c (out, *c);
    }
  return g_string_free (out, FALSE);
}

GStrv
tare_filter_insert (const char *const *words, const char *filter)
{
  GStrv filled = g_new0 (char *, g_strv_length ((GStrv) words) + 1);

  for (guint i = 0; words[i] != NULL; i++)
    if (strstr (words[i], TARE_FILTER_PLACEHOLDER) != NULL && is_script (words, i))
      filled[i] = insert_in_script (words[i], filter);
    else
      {
        GString *word = g_string_new (words[i]);

        g_string_replace (word, TARE_FILTER_PLACEHOLDER, filter, 0);
        filled[i] = g_string_free (word, FALSE);
      }
  return filled;
}

TareResultSet *
tare_filter_keep (const TareResultSet *set, const TareResultSet *wanted)
{
  g_autoptr (GHashTable) counterparts = tare_result_set_find_counterparts (set, wanted);
  TareResultSet *kept = tare_result_set_copy_description (set);

  for (guint i = 0; i < set->series->len; i++)
    {
      const TareSeries *series = tare_result_set_get_series (set, i);

      if (g_hash_table_contains (counterparts, series->name))
        tare_result_set_take_series (kept, tare_series_copy (series, series->unit, 1));
    }
  return kept;
}
