/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "workspace/recipes.h"

#include <gio/gio.h>
#include <string.h>

#include "base/join.h"
#include "measure/filter.h"
#include "measure/process/words.h"

#define JSON_RESULTS "tare-results.json"

/* Short runs suit the rule: it needs about a dozen pairs, however precise each is. */
static const struct
{
  const char *command;
  const char *results;
  const char *build;
} recipes[] = {
  [TARE_HARNESS_GO] = { "go test -run '^$' -bench {filter} -benchtime 100ms", "-" },
  [TARE_HARNESS_GOOGLE_BENCHMARK] = { "--benchmark_filter={filter} --benchmark_format=json", "-" },
  [TARE_HARNESS_CRITERION] = { "cargo bench -- {filter}", "target/criterion" },
  [TARE_HARNESS_JMH] = { "java -jar target/benchmarks.jar {filter} -f 1 -rf json -rff " JSON_RESULTS,
                         JSON_RESULTS, "mvn -q package" },
  [TARE_HARNESS_PYTEST] = { "python3 -m pytest -q -k {filter} --benchmark-only --benchmark-max-time=0.1 "
                            "--benchmark-json=" JSON_RESULTS,
                            JSON_RESULTS },
  [TARE_HARNESS_BENCHMARKDOTNET] = { "dotnet run -c Release -- --filter {filter} --job short --exporters "
                                     "fulljson "
                                     "--artifacts tare-results",
                                     "tare-results/results" },
  [TARE_HARNESS_UNITY] = { "Unity -batchmode -projectPath . -runTests -testPlatform PlayMode -testFilter "
                           "{filter} "
                           "-testResults tare-results.xml",
                           "tare-results.xml" },
};

static gboolean
holds_file (const char *folder, const char *subfolder, const char *name)
{
  g_autofree char *path = g_build_filename (folder, subfolder, name, NULL);

  return g_file_test (path, G_FILE_TEST_EXISTS);
}

/* The revision is checked out elsewhere, so only a path within @folder reaches each side's own program. */
static char *
find_program (const char *folder, const TareResultSet *set)
{
  const char *stated = tare_environment_get (set->environment, TARE_FACT_EXECUTABLE);

  if (stated == NULL)
    return NULL;

  g_autoptr (GFile) root = g_file_new_for_path (folder);
  g_autoptr (GFile) program = g_file_resolve_relative_path (root, stated);

  return g_file_query_exists (program, NULL) ? g_file_get_relative_path (root, program) : NULL;
}

static char *
guess_build (const char *folder, const char *program)
{
  g_autofree char *top = g_strndup (program, strcspn (program, "/"));
  g_autofree char *quoted = tare_words_join ((const char *[]){ top, NULL });

  if (holds_file (folder, top, "CMakeCache.txt"))
    return g_strdup_printf ("cmake -B %s -DCMAKE_BUILD_TYPE=Release && cmake --build %s", quoted, quoted);
  if (holds_file (folder, top, "meson-info"))
    return g_strdup_printf ("meson setup %s --buildtype=release && meson compile -C %s", quoted, quoted);
  return holds_file (folder, ".", "Makefile") ? g_strdup ("make") : NULL;
}

/* Every package that is named gets linked for each execution. */
static char *
find_go_packages (const TareResultSet *set)
{
  const char *shared = NULL;

  for (guint i = 0; i < set->series->len; i++)
    {
      const TareIdentity *identity = tare_result_set_get_series (set, i)->identity;
      const char *package = identity != NULL ? tare_identity_get (identity, "package") : NULL;

      if (package == NULL || !g_ascii_isalnum (*package) || g_str_equal (package, "command-line-arguments")
          || (shared != NULL && !g_str_equal (shared, package)))
        return g_strdup ("./...");
      shared = package;
    }
  return tare_words_join ((const char *[]){ shared, NULL });
}

gboolean
tare_recipe_propose (TarePlan *plan, const TareResultSet *set)
{
  TareHarness harness = tare_harness_identify (set);
  g_autofree char *program =
      harness == TARE_HARNESS_GOOGLE_BENCHMARK ? find_program (plan->folder, set) : NULL;
  g_autofree char *start = NULL;
  g_autofree char *end = harness == TARE_HARNESS_GO ? find_go_packages (set) : NULL;

  if (harness == TARE_HARNESS_OTHER || (harness == TARE_HARNESS_GOOGLE_BENCHMARK && program == NULL))
    return FALSE;
  if (program != NULL)
    {
      g_autofree char *path = g_strconcat ("./", program, NULL);

      start = tare_words_join ((const char *[]){ path, NULL });
    }
  for (int i = 0; i < TARE_N_ARMS; i++)
    plan->arms[i].command = tare_join (" ", start, recipes[harness].command, end);
  plan->results = g_strdup (recipes[harness].results);
  plan->build = program != NULL ? guess_build (plan->folder, program) : g_strdup (recipes[harness].build);
  return TRUE;
}
