/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "support/reading.h"

#include <math.h>
#include <string.h>

static void
append_number (GString *text, const char *before, double number)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append_printf (text, "%s%s", before, g_ascii_formatd (buffer, sizeof buffer, "%.12g", number));
}

static void
outline_run (GString *text, const TareRun *run)
{
  g_string_append_c (text, ' ');
  if (run->batch != NULL)
    g_string_append_printf (text, "%s/", run->batch);
  g_string_append_printf (text, "%s(", run->pair != NULL ? run->pair : "");
  for (gsize i = 0; i < run->n_samples; i++)
    append_number (text, i > 0 ? " " : "", run->samples[i]);
  if (run->n_dropped > 0)
    append_number (text, run->n_samples > 0 ? " -" : "-", (double) run->n_dropped);
  g_string_append_c (text, ')');
}

static void
outline_series (GString *text, const TareSeries *series)
{
  g_string_append (text, series->name);
  if (!g_str_equal (series->metric, "value"))
    g_string_append_printf (text, ":%s", series->metric);
  if (*series->unit != '\0')
    g_string_append_printf (text, " %s", series->unit);
  if (series->better == TARE_BETTER_HIGHER)
    g_string_append (text, " higher");
  if (series->flags & TARE_SERIES_EXTRA)
    g_string_append (text, " extra");
  if (!isnan (series->budget))
    append_number (text, " <=", series->budget);
  for (guint i = 0; i < series->runs->len; i++)
    outline_run (text, tare_series_get_run (series, i));
}

char *
test_outline_reading (const TareReading *reading)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < reading->sets->len; i++)
    {
      const TareResultSet *set = tare_reading_get_set (reading, i);

      for (guint j = 0; j < set->series->len; j++)
        {
          if (text->len > 0)
            g_string_append (text, "; ");
          if (j == 0 && set->build != NULL)
            g_string_append_printf (text, "%s> ", set->build);
          outline_series (text, tare_result_set_get_series (set, j));
        }
    }
  return g_string_free (text, FALSE);
}

TareReading *
test_read_text (const char *text)
{
  g_autoptr (GError) error = NULL;
  TareReading *reading = tare_read_data (text, strlen (text), "data.txt", NULL, &error);

  g_assert_no_error (error);
  return reading;
}

static void
run_read_case (gconstpointer data)
{
  const TestReadCase *test = data;
  g_autoptr (TareReadOptions) options = tare_read_options_new ();
  g_auto (GStrv) words = g_strsplit_set (test->options != NULL ? test->options : "", " =", -1);
  g_autoptr (GError) error = NULL;

  for (char **word = words; *word != NULL; word += 2)
    g_assert_true (tare_read_options_set (options, word[0], word[1], NULL));

  g_autoptr (TareReading) reading = tare_read_data (test->text, strlen (test->text), "data.txt",
                                                    &(TareReadContext){ .options = options }, &error);
  g_autofree char *outcome =
      reading != NULL ? test_outline_reading (reading) : g_strconcat ("!", error->message, NULL);
  gboolean is_refused_rightly =
      reading == NULL && test->expected[0] == '!' && strstr (outcome, test->expected + 1) != NULL;

  if (!is_refused_rightly && !g_str_equal (outcome, test->expected))
    g_test_fail_printf ("expected “%s” but got “%s”", test->expected, outcome);
}

void
test_add_read_cases (const char *prefix, const TestReadCase *cases, gsize n_cases)
{
  for (gsize i = 0; i < n_cases; i++)
    {
      g_autofree char *path = g_strdup_printf ("%s/%s", prefix, cases[i].name);

      g_test_add_data_func (path, &cases[i], run_read_case);
    }
}
