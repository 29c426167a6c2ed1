/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Facts that make results differ for reasons other than the code. A difference in one earns a note. */
#define TARE_FACT_CPU "cpu"
#define TARE_FACT_CORES "cores"
#define TARE_FACT_GPU "gpu"
#define TARE_FACT_DEVICE "device"
#define TARE_FACT_OS "os"
#define TARE_FACT_ARCHITECTURE "architecture"
#define TARE_FACT_RUNTIME "runtime"
#define TARE_FACT_BUILD_TYPE "build-type"
#define TARE_FACT_BACKEND "backend"
#define TARE_FACT_PLATFORM "platform"

/* The runtime of Go results under several numbers of processors, which each benchmark states for itself. */
#define TARE_RUNTIME_AS_NAMED "GOMAXPROCS as named"

/* Facts that say where results came from. */
#define TARE_FACT_COMMIT "commit"
#define TARE_FACT_BRANCH "branch"
#define TARE_FACT_HARNESS "harness"

/* Facts of Tare's own experiments. */
#define TARE_FACT_SEED "seed"   /* the same for both sides */
#define TARE_FACT_PAIRS "pairs" /* only where they were measured until settled */

/* Facts that reports leave out unless asked. */
#define TARE_FACT_HOST "host"
#define TARE_FACT_EXECUTABLE "executable"
#define TARE_FACT_COMMAND_LINE "command-line"

/* The rest of what it takes to repeat an experiment; each only where it applies. */
#define TARE_FACT_BUILD_COMMAND "build-command"
#define TARE_FACT_RESULTS "results"
#define TARE_FACT_SHELL "shell"
#define TARE_FACT_CLOCK "clock"
#define TARE_FACT_BACKFILL "backfill" /* "yes" for a run of `tare backfill`, which states these too */

typedef struct
{
  char *key;
  char *value;
} TareFact;

/* Where and how results were measured. Keys other than those above are welcome, and are only shown. */
typedef struct
{
  GArray *facts; /* TareFact, in the order first set */
} TareEnvironment;

TareEnvironment *tare_environment_new (void);
void tare_environment_free (TareEnvironment *environment);

/* Sets a fact, without surrounding space. A NULL, blank or "unknown" value is ignored, as is a new key once
 * there are more facts than any harness writes. */
void tare_environment_set (TareEnvironment *environment, const char *key, const char *value);

/* Returns NULL if the fact is unknown. */
const char *tare_environment_get (const TareEnvironment *environment, const char *key);

/* Adds the facts of @other that @environment lacks. */
void tare_environment_complete (TareEnvironment *environment, const TareEnvironment *other);

gboolean tare_fact_affects_results (const char *key);
gboolean tare_fact_is_private (const char *key);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareEnvironment, tare_environment_free)
