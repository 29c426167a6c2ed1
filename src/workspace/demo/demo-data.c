/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "workspace/demo/demo-data.h"

#include <gsl/gsl_randist.h>
#include <math.h>

#include "formats/export.h"

#define SEED 1887
#define FIRST_DATE 1767603600 /* a Monday morning */
#define SECONDS_PER_NIGHT (24 * 60 * 60)
#define SECONDS_PER_VERSION (7 * SECONDS_PER_NIGHT)

#define N_RUNS 12
#define N_SAMPLES 40
#define N_DEVICE_PAIRS 20
#define N_FRAMES 600

#define MS 1e6
#define US 1e3

G_DEFINE_AUTOPTR_CLEANUP_FUNC (gsl_rng, gsl_rng_free)

/* What happens to a benchmark in the candidate, beside its change. */
typedef enum
{
  FATE_PLAIN,
  FATE_SPIKES,
  FATE_TWO_MODES,
  FATE_ADDED,
  FATE_REMOVED,
  FATE_FAILED,
  FATE_NEW_VERSION,
} Fate;

typedef struct
{
  const char *name;
  const char *metric;
  const char *unit;
  double level;
  double change;
  double sample_noise; /* as deviations of the logarithm */
  double run_noise;
  Fate fate;
  gboolean is_unpaired;
} Benchmark;

static const Benchmark benchmarks[] = {
  { "Navigation.FindPath.LargeMap", "Time", "ns", 2.1 * MS, 0.27, 0.07, 0.015 },
  { "Inventory.SortByRarity", "Time", "ns", 184 * US, 0.12, 0.06, 0.012 },
  { "Inventory.SortByRarity", "Allocations", "allocs/op", 0, 0 },
  { "Particles.UpdateEmitters", "Time", "ns", 640 * US, 0.004, 0.04, 0.01 },
  { "Particles.UpdateEmitters", "Allocations", "allocs/op", 48, 0.125 },
  { "SaveGame.Serialize", "Time", "ns", 14.2 * MS, -0.31, 0.08, 0.015 },
  { "Assets.DecompressTextures", "Throughput", "MB/s", 412, 0.18, 0.04, 0.012 },
  { "Physics.RaycastBatch", "Time", "ns", 930 * US, 0.033, 0.06, 0.03 },
  { "Physics.StepRigidBodies", "Time", "ns", 3.4 * MS, 0.006, 0.05, 0.01 },
  { "Audio.MixVoices", "Time", "ns", 310 * US, 0, 0.03, 0.006, FATE_SPIKES },
  { "Scripts.DispatchEvents", "Time", "ns", 58 * US, -0.004, 0.025, 0.006, FATE_TWO_MODES },
  { "Animation.BlendPoses", "Time", "ns", 1.25 * MS, -0.008, 0.05, 0.008, .is_unpaired = TRUE },
  { "Rendering.CullScene", "Time", "ns", 760 * US, 0.01, 0.06, 0.01 },
  { "Terrain.StreamChunks", "Time", "ns", 46 * MS, 0.02, 0.07, 0.01 },
  { "Text.ShapeParagraph", "Time", "ns", 92 * US, -0.012, 0.05, 0.01 },
  { "Network.EncodeSnapshot", "Time", "ns", 205 * US, 0, 0.05, 0.01, FATE_FAILED },
  { "Lighting.BakeProbes", "Time", "ns", 118 * MS, 0.6, 0.04, 0.01, FATE_NEW_VERSION },
  { "Crowd.AvoidCollisions", "Time", "ns", 1.7 * MS, 0, 0.07, 0.015, FATE_ADDED },
  { "Ui.RebuildLegacyCanvas", "Time", "ns", 5.3 * MS, 0, 0.06, 0.015, FATE_REMOVED },
};

/* Ways to find the pairs that may collide, whose time is setup + cost × bodies ^ exponent. */
static const struct
{
  const char *name;
  double setup;
  double cost;
  double exponent;
} broadphases[] = {
  { "brute", 0.1 * US, 4, 2 },
  { "sweep", 1.2 * US, 26, 1.35 },
  { "grid", 24 * US, 60, 1 },
};

static const guint body_counts[] = { 8, 32, 128, 512, 2048 };

/* Too slow to run for every version. Its change is spread evenly over the nights from first to last. */
typedef struct
{
  Benchmark benchmark;
  guint first_night;
  guint last_night;
  guint spiked_night;
} Nightly;

static const Nightly nightlies[] = {
  { { "Level.LoadCity", "Time", "ns", 840 * MS, 0.12, 0.02, 0.008 }, 18, 18, 7 },
  { { "Editor.ReimportAssets", "Time", "ns", 2300 * MS, 0.24, 0.02, 0.008 }, 7, TARE_DEMO_N_NIGHTS },
  { { "Shaders.CompileAll", "Time", "ns", 5100 * MS, -0.17, 0.02, 0.008 }, 12, 12 },
  { { "Navigation.BakeMesh", "Time", "ns", 1250 * MS, 0, 0.02, 0.008 }, 1, 1, 21 },
  { { "Player.ColdStart", "Time", "ns", 610 * MS, 0, 0.02, 0.008 }, 1, 1 },
};

typedef struct
{
  const char *scenario;
  const char *scene;
  double p95_ms;
  double change;
} Scenario;

static const Scenario scenarios[] = {
  { "combat", "arena", 15.1, 0.22 },
  { "explore", "forest", 12.4, 0.005 },
};

const char *
tare_demo_get_build (guint version)
{
  static const char *const builds[] = {
    "1.0.0", "1.0.1", "1.1.0", "1.1.1", "1.2.0", "1.2.1", "1.3.0", "1.3.1", "1.4.0", "1.5.0-rc1",
  };

  G_STATIC_ASSERT (G_N_ELEMENTS (builds) == TARE_DEMO_CANDIDATE + 1);
  return builds[version];
}

/* Each series has numbers of its own, so that adding one leaves the others as they are. */
static gsl_rng *
make_random (const char *name, guint version)
{
  gsl_rng *random = gsl_rng_alloc (gsl_rng_mt19937);

  gsl_rng_set (random, SEED + g_str_hash (name) + version);
  return random;
}

/* Older versions were a little slower, and one release made a step. */
static double
get_version_factor (guint version, double change, const char *name)
{
  if (version >= TARE_DEMO_BASELINE)
    return version == TARE_DEMO_CANDIDATE ? 1 + change : 1;
  return 1 + 0.006 * (TARE_DEMO_BASELINE - version) + (version < 2 + g_str_hash (name) % 4 ? 0.09 : 0);
}

/* Timings lean to the slow side. */
static double
draw_sample (gsl_rng *random, const Benchmark *benchmark, Fate fate)
{
  double noise = gsl_ran_gaussian (random, 0.85);

  noise += gsl_ran_exponential (random, 0.5) - 0.5;

  double factor = exp (noise * benchmark->sample_noise);

  if (fate == FATE_SPIKES && gsl_rng_uniform (random) < 0.035)
    return factor * gsl_ran_flat (random, 2.5, 4);
  if (fate == FATE_TWO_MODES && gsl_rng_uniform (random) < 0.3)
    return factor * 1.3;
  return factor;
}

static void
add_runs (TareSeries *series, const Benchmark *benchmark, guint version, Fate fate)
{
  g_autoptr (gsl_rng) random = make_random (benchmark->name, version);
  gboolean is_exact = benchmark->sample_noise == 0;
  double factor = get_version_factor (version, benchmark->change, benchmark->name);

  if (version < TARE_DEMO_BASELINE && (is_exact || series->better == TARE_BETTER_HIGHER))
    factor = is_exact ? 1 : 1 / factor;
  series->flags |= is_exact ? TARE_SERIES_EXACT : 0;

  for (guint r = 0; r < N_RUNS; r++)
    {
      TareRun *run = tare_series_add_run (series);
      double level = benchmark->level * factor * gsl_ran_lognormal (random, 0, benchmark->run_noise);

      for (guint i = 0; i < (is_exact ? 1 : N_SAMPLES); i++)
        tare_run_add_sample (run, round (10 * level * draw_sample (random, benchmark, fate)) / 10);
      if (!is_exact && !benchmark->is_unpaired)
        run->pair = g_strdup_printf ("p%02u", r + 1);
    }
}

static TareSeries *
add_benchmark (TareResultSet *set, const Benchmark *benchmark, guint version)
{
  gboolean is_candidate = version == TARE_DEMO_CANDIDATE;
  Fate fate = is_candidate || benchmark->fate == FATE_TWO_MODES ? benchmark->fate : FATE_PLAIN;

  if (benchmark->fate == (is_candidate ? FATE_REMOVED : FATE_ADDED))
    return NULL;

  TareSeries *series = tare_series_new (benchmark->name, benchmark->metric, benchmark->unit,
                                        tare_unit_get_better (benchmark->unit));

  series->flags = TARE_SERIES_SYNTHETIC;
  series->version = g_strdup (fate == FATE_NEW_VERSION ? "2" : "1");
  if (fate == FATE_FAILED)
    tare_series_mark_failed (series, "snapshot exceeds the packet size");
  else
    add_runs (series, benchmark, version, fate);
  tare_result_set_take_series (set, series);
  return series;
}

/* They do not change, so a comparison folds them away. */
static void
add_variants (TareResultSet *set, guint version)
{
  for (gsize i = 0; i < G_N_ELEMENTS (broadphases); i++)
    for (gsize k = 0; k < G_N_ELEMENTS (body_counts); k++)
      {
        g_autofree char *bodies = g_strdup_printf ("%u", body_counts[k]);
        g_autofree char *name =
            g_strdup_printf ("Physics.Broadphase/algorithm=%s/bodies=%s", broadphases[i].name, bodies);
        double level =
            broadphases[i].setup + broadphases[i].cost * pow (body_counts[k], broadphases[i].exponent);
        TareSeries *series =
            add_benchmark (set, &(Benchmark){ name, "Time", "ns", level, 0, 0.05, 0.008 }, version);

        series->identity = tare_identity_new (name);
        tare_identity_set (series->identity, TARE_PARAMETER_NAME, "Physics.Broadphase");
        tare_identity_set (series->identity, "algorithm", broadphases[i].name);
        tare_identity_set (series->identity, "bodies", bodies);
      }
}

static TareResultSet *
make_set (gint64 date)
{
  TareResultSet *set = tare_result_set_new ();

  set->date = date;
  tare_environment_set (set->environment, TARE_FACT_HARNESS, "tare demo");
  tare_environment_set (set->environment, TARE_FACT_CPU, "Synthetic 8-core CPU");
  tare_environment_set (set->environment, TARE_FACT_OS, "Linux");
  tare_environment_set (set->environment, TARE_FACT_BUILD_TYPE, "Release");
  return set;
}

char *
tare_demo_make_benchmarks (guint version)
{
  g_autoptr (TareResultSet) set = make_set (FIRST_DATE + (gint64) version * SECONDS_PER_VERSION);

  set->build = g_strdup (tare_demo_get_build (version));
  set->label = g_strdup (set->build);
  for (gsize i = 0; i < G_N_ELEMENTS (benchmarks); i++)
    add_benchmark (set, &benchmarks[i], version);
  if (version >= TARE_DEMO_BASELINE)
    add_variants (set, version);
  return tare_export_set (set, TARE_EXPORT_DEFAULT);
}

static TareSeries *
make_nightly_series (const Nightly *nightly, guint night)
{
  const Benchmark *benchmark = &nightly->benchmark;
  g_autoptr (gsl_rng) random = make_random (benchmark->name, night);
  TareSeries *series =
      tare_series_new (benchmark->name, benchmark->metric, benchmark->unit, TARE_BETTER_LOWER);
  TareRun *run = tare_series_add_run (series);
  double share = (night + 1. - nightly->first_night) / (nightly->last_night + 1 - nightly->first_night);
  double level =
      benchmark->level * (1 + benchmark->change * CLAMP (share, 0, 1))
      * (night == nightly->spiked_night ? 1.2 : gsl_ran_lognormal (random, 0, benchmark->run_noise));

  series->flags = TARE_SERIES_SYNTHETIC;
  for (guint i = 0; i < N_RUNS; i++)
    tare_run_add_sample (run, round (level * draw_sample (random, benchmark, FATE_PLAIN)));
  return series;
}

char *
tare_demo_make_night (guint night)
{
  g_autoptr (TareResultSet) set =
      make_set (FIRST_DATE - (gint64) (TARE_DEMO_N_NIGHTS + 1 - night) * SECONDS_PER_NIGHT);

  set->label = g_strdup_printf ("night-%02u", night);
  for (gsize i = 0; i < G_N_ELEMENTS (nightlies); i++)
    tare_result_set_take_series (set, make_nightly_series (&nightlies[i], night));
  return tare_export_set (set, TARE_EXPORT_DEFAULT);
}

static void
append_figure (GString *json, const char *key, double value)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append_printf (json, ", \"%s\": %s", key, g_ascii_formatd (text, sizeof text, "%.2f", value));
}

/* Both runs of a pair share how warm the device was, which is what pairing takes out. */
static void
append_summaries (GString *json, const Scenario *scenario, guint version)
{
  g_autoptr (gsl_rng) warmth = make_random (scenario->scene, 0);
  g_autoptr (gsl_rng) random = make_random (scenario->scenario, version);
  const char *build = tare_demo_get_build (version);
  double level = scenario->p95_ms * get_version_factor (version, scenario->change, scenario->scenario);

  for (guint pair = 1; pair <= N_DEVICE_PAIRS; pair++)
    {
      double shared = gsl_ran_lognormal (warmth, 0, 0.045);

      g_string_append (json, json->str[json->len - 1] == '}' ? ",\n" : "\n");
      g_string_append_printf (
          json,
          "  {\"event_id\": \"%s-%s-%02u\", \"build\": \"%s\", \"pair_id\": \"p%02u\", "
          "\"scenario\": \"%s\", \"scene\": \"%s\", \"device\": \"Demo phone\", "
          "\"platform\": \"Android\", "
          "\"origin\": \"synthetic_demo\", \"order\": %u, \"samples\": %d, \"expected_samples\": %d",
          build, scenario->scenario, pair, build, pair, scenario->scenario, scenario->scene,
          1 + (pair + version) % 2, N_FRAMES, N_FRAMES);
      append_figure (json, "p95_ms", level * shared * gsl_ran_lognormal (random, 0, 0.025));
      append_figure (json, "memory_mb", 212 * gsl_ran_lognormal (random, 0, 0.01));
      g_string_append_c (json, '}');
    }
}

char *
tare_demo_make_device_runs (guint version)
{
  GString *json = g_string_new ("[");

  for (gsize i = 0; i < G_N_ELEMENTS (scenarios); i++)
    append_summaries (json, &scenarios[i], version);
  return g_string_free (g_string_append (json, "\n]\n"), FALSE);
}

char *
tare_demo_make_pairs (void)
{
  GString *json = g_string_new ("{\"batch_id\": \"synthetic-demo\", \"runs\": [");

  append_summaries (json, &scenarios[0], TARE_DEMO_BASELINE);
  append_summaries (json, &scenarios[0], TARE_DEMO_CANDIDATE);
  return g_string_free (g_string_append (json, "\n]}\n"), FALSE);
}
