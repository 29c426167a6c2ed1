/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Times what Tare does by hand beside the library call that could replace it, taking turns. */

#include <gsl/gsl_sort.h>
#include <gsl/gsl_statistics.h>
#include <json-glib/json-glib.h>
#include <math.h>
#include <time.h>

#include "base/decimal.h"
#include "formats/decode/json.h"
#include "formats/decode/number.h"
#include "stats/moments.h"
#include "stats/order.h"
#include "stats/quantiles.h"

#define N_VALUES 2000000
#define N_IN_SERIES 1000
#define N_ROUNDS 3

static const double shares[] = { 0.1, 0.25, 0.5, 0.75 };

/* Each piece of work gets one series, which it may reorder, and the same as a JSON array. */
typedef void (*Work) (double *values, const char *json);

static volatile double sink;

static void
parse_by_hand (double *values, const char *json)
{
  tare_json_document_free (tare_json_parse (json, "", 1, NULL, NULL));
}

static void
parse_by_library (double *values, const char *json)
{
  json_node_unref (json_from_string (json, NULL));
}

static void
scan_by_hand (double *values, const char *json)
{
  for (int i = 0; i < N_IN_SERIES; i++)
    json = tare_number_scan (json + 1, &values[i]);
}

static void
scan_by_library (double *values, const char *json)
{
  for (int i = 0; i < N_IN_SERIES; i++)
    values[i] = g_ascii_strtod (json + 1, (char **) &json);
}

static void
write_by_hand (double *values, const char *json)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (int i = 0; i < N_IN_SERIES; i++)
    tare_decimal_append (text, values[i]);
}

static void
write_by_library (double *values, const char *json)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  for (int i = 0; i < N_IN_SERIES; i++)
    if (g_ascii_strtod (g_ascii_formatd (text, sizeof text, "%.15g", values[i]), NULL) != values[i])
      g_ascii_dtostr (text, sizeof text, values[i]);
}

static void
sort_by_hand (double *values, const char *json)
{
  tare_sort (values, N_IN_SERIES);
}

static void
sort_by_library (double *values, const char *json)
{
  gsl_sort (values, 1, N_IN_SERIES);
}

static void
select_by_hand (double *values, const char *json)
{
  sink = tare_select (values, N_IN_SERIES, N_IN_SERIES / 2);
}

static void
select_by_library (double *values, const char *json)
{
  sink = gsl_stats_select (values, 1, N_IN_SERIES, N_IN_SERIES / 2);
}

static void
find_quantiles_by_hand (double *values, const char *json)
{
  double found[G_N_ELEMENTS (shares)];

  tare_find_quantiles (values, N_IN_SERIES, shares, found, G_N_ELEMENTS (shares));
}

static void
find_quantiles_by_library (double *values, const char *json)
{
  for (gsize i = 0; i < G_N_ELEMENTS (shares); i++)
    sink = gsl_stats_select (values, 1, N_IN_SERIES, (gsize) (shares[i] * N_IN_SERIES));
}

static void
find_moments_by_hand (double *values, const char *json)
{
  sink = tare_span_get_moments ((TareSpan){ values, N_IN_SERIES }).deviation;
}

static void
find_moments_by_library (double *values, const char *json)
{
  sink = gsl_stats_sd (values, 1, N_IN_SERIES);
}

static double
time_in_ms (Work work, const double *values, GPtrArray *texts)
{
  g_autofree double *copy = g_memdup2 (values, N_VALUES * sizeof (double));
  clock_t start = clock ();

  for (guint i = 0; i < texts->len; i++)
    work (copy + (gsize) i * N_IN_SERIES, texts->pdata[i]);
  return 1e3 * (double) (clock () - start) / CLOCKS_PER_SEC;
}

static GPtrArray *
make_series (double *values)
{
  GPtrArray *texts = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int start = 0; start < N_VALUES; start += N_IN_SERIES)
    {
      GString *json = g_string_new (NULL);

      for (int i = start; i < start + N_IN_SERIES; i++)
        {
          values[i] = round (g_rand_double_range (random, 10, 50) * 1e9) / 1e9;
          tare_decimal_append (g_string_append_c (json, i == start ? '[' : ','), values[i]);
        }
      g_ptr_array_add (texts, g_string_free (g_string_append_c (json, ']'), FALSE));
    }
  return texts;
}

int
main (void)
{
  static const struct
  {
    const char *title;
    Work by_hand;
    const char *library;
    Work by_library;
  } races[] = {
    { "Parsing JSON, `formats/decode/json-parser.c`", parse_by_hand, "json-glib", parse_by_library },
    { "Reading numbers, `formats/decode/number.c`", scan_by_hand, "`g_ascii_strtod()`", scan_by_library },
    { "Writing numbers, `base/decimal.c`", write_by_hand, "`g_ascii_formatd()` and a check",
      write_by_library },
    { "Sorting, `stats/order.c`", sort_by_hand, "`gsl_sort()`", sort_by_library },
    { "Selecting, `stats/order.c`", select_by_hand, "`gsl_stats_select()`", select_by_library },
    { "Four quantiles, `stats/quantiles.c`", find_quantiles_by_hand, "the same, four times",
      find_quantiles_by_library },
    { "Mean and deviation, `stats/moments.c`", find_moments_by_hand, "`gsl_stats_sd()`",
      find_moments_by_library },
  };
  g_autofree double *values = g_new (double, N_VALUES);
  g_autoptr (GPtrArray) texts = make_series (values);

  for (gsize i = 0; i < G_N_ELEMENTS (races); i++)
    {
      double ours = INFINITY, theirs = INFINITY;

      for (int turn = 0; turn < N_ROUNDS; turn++)
        {
          ours = fmin (ours, time_in_ms (races[i].by_hand, values, texts));
          theirs = fmin (theirs, time_in_ms (races[i].by_library, values, texts));
        }
      g_print ("| %s | %.0f ms | %s, %.0f ms | %.1f |\n", races[i].title, ours, races[i].library, theirs,
               theirs / ours);
    }
  return 0;
}
