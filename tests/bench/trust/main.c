/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Prints how often each method raises a false alarm, and how often it finds a real change, as Markdown. */

#include "sources.h"
#include "support/judging.h"

typedef struct
{
  const char *method;
  guint n_runs;
} Protocol;

static const Protocol protocols[] = { { "welch", 1 },  { "welch", 3 },  { "welch", 10 },
                                      { "welch", 32 }, { "paired", 8 }, { "paired", 32 } };

/* A recording if there is one, and else a simulation. */
typedef struct
{
  const Recording *recording;
  TestNoise noise;
} Source;

/* Prints the share of trials that report a change: either kind if there is none, and else the right kind. */
static void
print_rate (const Source *source, const Protocol *protocol, const Design *design)
{
  g_auto (TestCase) test = test_case_new ();

  if (source->recording != NULL)
    recording_replay_trials (source->recording, design, test.baseline, test.candidate);
  else
    simulate_trials (source->noise, design, test.baseline, test.candidate);
  test_case_configure (&test, NULL, "method", protocol->method, "pair-by",
                       g_str_equal (protocol->method, "paired") ? "order" : "data", NULL);
  test_case_judge (&test);

  const guint *counts = test.comparison->counts;
  guint n_reported = (design->factor >= 1 ? counts[TARE_VERDICT_REGRESSION] : 0)
                     + (design->factor <= 1 ? counts[TARE_VERDICT_IMPROVEMENT] : 0);

  g_print (design->factor == 1 ? " %.1f%% |" : " %.0f%% |", 100.0 * n_reported / test.comparison->n_rows);
}

static void
print_source (const Source *source, const char *title)
{
  for (const Protocol *protocol = protocols; protocol < protocols + G_N_ELEMENTS (protocols); protocol++)
    {
      g_print ("| %s | %s | %u |", protocol == protocols ? title : "", protocol->method, protocol->n_runs);
      for (int is_interleaved = TRUE; is_interleaved >= FALSE; is_interleaved--)
        {
          print_rate (source, protocol, &(Design){ protocol->n_runs, is_interleaved, "same", 1 });
          print_rate (source, protocol, &(Design){ protocol->n_runs, is_interleaved, "plus10", 1.1 });
          print_rate (source, protocol, &(Design){ protocol->n_runs, is_interleaved, "minus20", 0.8 });
        }
      g_print ("\n");
    }
}

int
main (int argc, char **argv)
{
  g_print ("| Data | Method | Runs a side | Interleaved: false alarms | finds +10%% | finds -20%% "
           "| Baseline first: false alarms | finds +10%% | finds -20%% |\n"
           "|---|---|--:|--:|--:|--:|--:|--:|--:|\n");
  for (int i = 1; i < argc; i++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (Recording) recording = recording_load (argv[i], &error);

      if (recording == NULL)
        {
          g_printerr ("%s\n", error->message);
          return 2;
        }
      print_source (&(Source){ recording }, "recorded");
    }
  for (TestNoise noise = 0; noise < TEST_N_NOISES; noise++)
    print_source (&(Source){ .noise = noise }, test_noise_get_name (noise));
  return 0;
}
