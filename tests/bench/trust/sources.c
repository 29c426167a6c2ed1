/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "sources.h"

#include <gio/gio.h>

#include "support/sets.h"

#define N_SIMULATED_TRIALS 1000
#define N_SIMULATED_SAMPLES 40
#define N_QUIET_ROUNDS 120
#define N_QUIET_WORKLOADS 10
#define QUIET_NOISE 0.01

struct Recording
{
  GHashTable *runs; /* "round arm workload" to a GArray of samples */
  GPtrArray *workloads;
  GHashTable *arms; /* a round to the names of its arms, in the order measured */
  guint n_rounds;
};

void
simulate_trials (TestNoise noise, const Design *design, TareResultSet *baseline, TareResultSet *candidate)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (design->n_runs);
  double samples[N_SIMULATED_SAMPLES];

  for (guint trial = 0; trial < N_SIMULATED_TRIALS; trial++)
    {
      g_autofree char *name = g_strdup_printf ("%u", trial);
      TestMachine machine = test_machine_new (noise, random);

      for (guint slot = 0; slot < 2 * design->n_runs; slot++)
        {
          gboolean is_candidate =
              design->is_interleaved ? "ABBABAAB"[slot % 8] == 'B' : slot >= design->n_runs;

          test_machine_run (&machine, is_candidate ? 1e6 * design->factor : 1e6, samples,
                            N_SIMULATED_SAMPLES);
          test_add_run (is_candidate ? candidate : baseline, name, samples, N_SIMULATED_SAMPLES);
        }
    }
}

static Recording *
recording_new (void)
{
  Recording *recording = g_new0 (Recording, 1);

  recording->runs = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_array_unref);
  recording->workloads = g_ptr_array_new_with_free_func (g_free);
  recording->arms = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);
  return recording;
}

static void
note_arm (Recording *recording, guint round, const char *arm)
{
  GPtrArray *arms = g_hash_table_lookup (recording->arms, GUINT_TO_POINTER (round));

  if (arms == NULL)
    g_hash_table_insert (recording->arms, GUINT_TO_POINTER (round),
                         arms = g_ptr_array_new_with_free_func (g_free));
  if (!g_ptr_array_find_with_equal_func (arms, arm, g_str_equal, NULL))
    g_ptr_array_add (arms, g_strdup (arm));
}

const char *
recording_get_arm (const Recording *recording, guint round, guint position)
{
  const GPtrArray *arms = g_hash_table_lookup (recording->arms, GUINT_TO_POINTER (round));

  return arms != NULL && position < arms->len ? arms->pdata[position] : NULL;
}

static void
add_line (Recording *recording, const char *line)
{
  g_auto (GStrv) fields = g_strsplit (line, " ", -1);

  if (g_strv_length (fields) < 4)
    return;

  GArray *samples = g_array_new (FALSE, FALSE, sizeof (double));

  for (char **field = fields + 3; *field != NULL; field++)
    g_array_append_vals (samples, &(double){ g_ascii_strtod (*field, NULL) }, 1);
  g_hash_table_insert (recording->runs, g_strjoin (" ", fields[0], fields[1], fields[2], NULL), samples);
  if (!g_ptr_array_find_with_equal_func (recording->workloads, fields[2], g_str_equal, NULL))
    g_ptr_array_add (recording->workloads, g_strdup (fields[2]));
  note_arm (recording, g_ascii_strtoull (fields[0], NULL, 10), fields[1]);
  recording->n_rounds = MAX (recording->n_rounds, g_ascii_strtoull (fields[0], NULL, 10) + 1);
}

Recording *
recording_load (const char *path, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_commandline_arg (path);
  g_autoptr (GFileInputStream) packed = g_file_read (file, NULL, error);

  if (packed == NULL)
    return NULL;

  g_autoptr (GZlibDecompressor) gzip = g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP);
  g_autoptr (GInputStream) plain = g_converter_input_stream_new (G_INPUT_STREAM (packed), G_CONVERTER (gzip));
  g_autoptr (GDataInputStream) lines = g_data_input_stream_new (plain);
  g_autoptr (Recording) recording = recording_new ();
  char *line;

  while ((line = g_data_input_stream_read_line (lines, NULL, NULL, error)) != NULL)
    {
      add_line (recording, line);
      g_free (line);
    }
  return *error == NULL ? g_steal_pointer (&recording) : NULL;
}

static GArray *
draw_quiet_run (GRand *random)
{
  GArray *samples = g_array_new (FALSE, FALSE, sizeof (double));
  double level = 1e6 * test_draw_normal (random, 1, QUIET_NOISE);

  while (samples->len < N_SIMULATED_SAMPLES)
    g_array_append_vals (samples, &(double){ level * test_draw_normal (random, 1, QUIET_NOISE) }, 1);
  return samples;
}

Recording *
recording_simulate_quiet (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  Recording *recording = recording_new ();

  recording->n_rounds = N_QUIET_ROUNDS;
  for (guint workload = 0; workload < N_QUIET_WORKLOADS; workload++)
    {
      g_ptr_array_add (recording->workloads, g_strdup_printf ("%u", workload));
      for (guint i = 0; i < 2 * N_QUIET_ROUNDS; i++)
        g_hash_table_insert (recording->runs,
                             g_strdup_printf ("%u %s %u", i / 2, i % 2 == 0 ? "base" : "same", workload),
                             draw_quiet_run (random));
    }
  return recording;
}

void
recording_free (Recording *recording)
{
  g_hash_table_unref (recording->runs);
  g_ptr_array_unref (recording->workloads);
  g_hash_table_unref (recording->arms);
  g_free (recording);
}

guint
recording_count_rounds (const Recording *recording)
{
  return recording->n_rounds;
}

guint
recording_count_workloads (const Recording *recording)
{
  return recording->workloads->len;
}

const GArray *
recording_get_run (const Recording *recording, guint round, const char *arm, guint workload)
{
  g_autofree char *key =
      g_strdup_printf ("%u %s %s", round, arm, (char *) recording->workloads->pdata[workload]);

  return g_hash_table_lookup (recording->runs, key);
}

static void
replay_runs (const Recording *recording, const char *arm, guint workload, guint first_round, guint n_runs,
             TareResultSet *set, const char *name)
{
  for (guint round = first_round; round < first_round + n_runs; round++)
    {
      const GArray *samples = recording_get_run (recording, round, arm, workload);

      if (samples != NULL)
        test_add_run (set, name, &g_array_index (samples, double, 0), samples->len);
    }
}

void
recording_replay_trials (const Recording *recording, const Design *design, TareResultSet *baseline,
                         TareResultSet *candidate)
{
  /* Editing and building take a while, so a later candidate starts at least 20 rounds on. */
  guint delay = design->is_interleaved ? 0 : MAX (design->n_runs, 20);

  for (guint i = 0; i < recording->workloads->len; i++)
    for (guint round = 0; round + delay + design->n_runs <= recording->n_rounds; round += 2)
      {
        const char *workload = g_ptr_array_index (recording->workloads, i);
        g_autofree char *name = g_strdup_printf ("%s %u", workload, round);

        replay_runs (recording, "base", i, round, design->n_runs, baseline, name);
        replay_runs (recording, design->arm, i, round + delay, design->n_runs, candidate, name);
      }
}
