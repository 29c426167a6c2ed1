/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Prints, as Markdown, how often one run a side makes an unchanged row likely, and how often a changed one.
 */

#include "suites.h"

static const guint sizes[] = { 1, 2, 3, 4, 5, 10, 100, 1000 };
static const guint histories[] = { 0, 1, 2, 3, 5, 10 };

/* All runs back to back; all far apart; and a calm spell of earlier runs with the candidate long after. */
static const Suite timings[] = { { .spacing = 1 },
                                 { .spacing = 8, .delay = 8 },
                                 { .spacing = 1, .delay = 8 } };

static SuiteRates
measure (Suite suite, const Recording *recording)
{
  return suite_measure (&suite, recording, CLAMP (6000 / suite.n_rows, 10, 1200));
}

static double
find_worst_false_alarms (const Recording *recording, guint n_rows, guint n_earlier)
{
  double worst = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (timings); i++)
    {
      SuiteRates rates =
          measure ((Suite){ n_rows, n_earlier, timings[i].spacing, timings[i].delay }, recording);

      worst = MAX (worst, rates.false_alarms);
    }
  return worst;
}

static void
print_false_alarms (const GPtrArray *recordings)
{
  g_print ("| Rows | No earlier run | 1 | 2 | 3 | 5 | 10 |\n|--:|--:|--:|--:|--:|--:|--:|\n");
  for (gsize size = 0; size < G_N_ELEMENTS (sizes); size++)
    {
      g_print ("| %u |", sizes[size]);
      for (gsize history = 0; history < G_N_ELEMENTS (histories); history++)
        for (guint i = 0; i < recordings->len; i++)
          g_print (" %.1f %s",
                   100 * find_worst_false_alarms (recordings->pdata[i], sizes[size], histories[history]),
                   i + 1 < recordings->len ? "/" : "|");
      g_print ("\n");
    }
}

/* Without @is_screened, a regression of any certainty counts. */
static void
print_detection_row (const GPtrArray *recordings, guint n_rows, guint n_earlier, gboolean is_screened)
{
  const Suite changes[] = { { .one_in = MIN (n_rows, 100), .factor = 1.1 },
                            { .one_in = MIN (n_rows, 100), .factor = 1.3 },
                            { .one_in = MIN (n_rows, 5), .factor = 1.3 },
                            { .one_in = MIN (n_rows, 5), .factor = 2 },
                            { .one_in = 1, .factor = 1.3 } };

  for (const Suite *change = changes; change < changes + G_N_ELEMENTS (changes); change++)
    for (guint i = 0; i < recordings->len; i++)
      {
        SuiteRates rates = measure ((Suite){ n_rows, n_earlier, 1, 0, change->one_in, change->factor },
                                    recordings->pdata[i]);

        g_print (" %.0f %s", 100 * (is_screened ? rates.found : rates.shown),
                 i + 1 < recordings->len ? "/" : "|");
      }
  g_print ("\n");
}

static void
print_detection (const GPtrArray *recordings)
{
  static const guint some_sizes[] = { 1, 3, 10, 100, 1000 }, some_histories[] = { 0, 3, 10 };

  g_print ("\n| Rows | Earlier runs | One row +10%% | One row +30%% | A fifth +30%% | A fifth doubled | All "
           "+30%% |\n"
           "|--:|--:|--:|--:|--:|--:|--:|\n| At least possible | |");
  print_detection_row (recordings, 10, 0, FALSE);
  for (gsize size = 0; size < G_N_ELEMENTS (some_sizes); size++)
    for (gsize history = 0; history < G_N_ELEMENTS (some_histories); history++)
      {
        g_print ("| %u | %u |", some_sizes[size], some_histories[history]);
        print_detection_row (recordings, some_sizes[size], some_histories[history], TRUE);
      }
}

int
main (int argc, char **argv)
{
  g_autoptr (GPtrArray) recordings = g_ptr_array_new_with_free_func ((GDestroyNotify) recording_free);

  for (int i = 1; i < argc; i++)
    {
      g_autoptr (GError) error = NULL;
      Recording *recording = recording_load (argv[i], &error);

      if (recording == NULL)
        {
          g_printerr ("%s\n", error->message);
          return 2;
        }
      g_ptr_array_add (recordings, recording);
    }
  print_false_alarms (recordings);
  g_ptr_array_add (recordings, recording_simulate_quiet ());
  print_detection (recordings);
  return 0;
}
