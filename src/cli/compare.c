/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>

#include "base/error.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/invocation.h"
#include "cli/rerun.h"
#include "cli/storing.h"
#include "measure/process/words.h"
#include "model/recording.h"
#include "rank/variants.h"
#include "store/history.h"
#include "wording/ranking.h"
#include "workspace/precedent.h"
#include "workspace/rivals.h"
#include "workspace/sides.h"

/* `show` is `compare` without a baseline. */

typedef struct
{
  char *builds[TARE_N_SIDES];
  char *machine;
  char *by;
  gboolean has_variants; /* found when there was nothing to compare them with */
} Options;

/* Makes the variants of @source its builds. */
static gboolean
split (TareSource **source, const char *by, GError **error)
{
  if (*source == NULL || by == NULL)
    return TRUE;

  g_autoptr (TareSource) whole = *source;

  *source = tare_source_split_by (whole, by, error);
  return *source != NULL;
}

static TareComparison *
compare_sources (const TareInvocation *invocation, Options *options, TareSidesMode mode, GError **error)
{
  const char *texts[TARE_N_SIDES] = { invocation->n_arguments > 1 ? invocation->arguments[0] : NULL,
                                      invocation->arguments[invocation->n_arguments - 1] };
  gboolean asks_store =
      mode == TARE_SIDES_STRICT && (texts[TARE_SIDE_BASELINE] == NULL || g_str_equal (texts[0], "@baseline"));
  TareReadContext context = { .options = invocation->config->read_options,
                              .records = asks_store,
                              .builds = { options->builds[TARE_SIDE_BASELINE],
                                          options->builds[TARE_SIDE_CANDIDATE] } };
  TareSource *sources[TARE_N_SIDES];

  if (!tare_sides_load_sources (invocation->workspace, texts, &context, sources, error))
    return NULL;

  g_autoptr (TareSource) baseline = sources[TARE_SIDE_BASELINE];
  g_autoptr (TareSource) candidate = sources[TARE_SIDE_CANDIDATE];

  tare_source_tell_skipped (baseline);
  tare_source_tell_skipped (candidate);
  tare_source_tell_left_out (candidate, invocation->workspace->store);
  for (guint i = 0; i < candidate->reading->sets->len; i++)
    tare_environment_set (tare_reading_get_set (candidate->reading, i)->environment, TARE_FACT_MACHINE,
                          options->machine);

  if (!split (&baseline, options->by, error) || !split (&candidate, options->by, error))
    return NULL;
  if (options->by != NULL && baseline == NULL && options->builds[TARE_SIDE_BASELINE] == NULL
      && candidate->reading->sets->len > 2)
    {
      g_set_error (
          error, TARE_ERROR, TARE_ERROR_AMBIGUOUS,
          _ ("“%s” has more than two values. Choose two with --baseline-build and --candidate-build, or "
             "rank them all with “tare rank”."),
          options->by);
      return NULL;
    }

  g_autoptr (TareSides) sides = tare_sides_choose (invocation->workspace, baseline, candidate,
                                                   (const char *const *) options->builds, mode, error);

  if (sides == NULL)
    {
      options->has_variants = baseline == NULL && options->by == NULL
                              && tare_result_set_has_variants (tare_reading_get_set (candidate->reading, 0),
                                                               invocation->config->policy);
      return NULL;
    }
  return tare_comparison_new_in_context (
      sides->sets[TARE_SIDE_BASELINE], sides->sets[TARE_SIDE_CANDIDATE], invocation->config->policy,
      &(TareComparisonContext){ .earlier_runs = sides->earlier_runs }, NULL, error);
}

/* The program ends after its report, and freeing a large comparison would add a tenth to its time. */
static TareComparison *volatile kept_comparison;

static char *
suggest_precedent (const TareInvocation *invocation, const TareComparison *comparison)
{
  g_autoptr (TareEntry) after = tare_workspace_find_precedent (invocation->workspace, comparison);
  g_autoptr (TareEntry) before =
      after != NULL ? tare_store_get_entry (invocation->workspace->store, after->measured_baseline_id, NULL)
                    : NULL;

  return before != NULL
             ? tare_rerun_suggest_reopening ((const char *const *) invocation->output->words, before, after)
             : NULL;
}

/* Frees the @options that the usage's entries fill. */
static int
run (const TareUsage *usage, char **argv, Options *options, TareSidesMode mode)
{
  int status;
  g_autoptr (TareInvocation) invocation = tare_invocation_parse (usage, argv, &status);

  if (invocation != NULL)
    {
      g_autoptr (GError) error = NULL;
      const TareComparison *comparison = kept_comparison =
          compare_sources (invocation, options, mode, &error);
      g_autofree char *offer = tare_words_join (
          (const char *[]){ "tare", "rank", invocation->arguments[invocation->n_arguments - 1], NULL });
      g_autofree char *precedent = comparison != NULL && tare_output_is_text (invocation->output)
                                       ? suggest_precedent (invocation, comparison)
                                       : NULL;

      invocation->output->report.reopen_command = precedent;
      invocation->output->report.rank_command = options->by == NULL ? offer : NULL;
      status =
          comparison != NULL ? tare_output_emit (invocation->output, comparison) : tare_console_fail (error);
      if (options->has_variants)
        tare_console_tell ("%s %s", tare_get_ranking_offer (), offer);
    }

  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    g_free (options->builds[side]);
  g_free (options->machine);
  g_free (options->by);
  return status;
}

int
tare_command_compare (char **argv)
{
  Options options = { 0 };
  const GOptionEntry entries[] = {
    { "baseline-build", 0, 0, G_OPTION_ARG_FILENAME, &options.builds[TARE_SIDE_BASELINE],
      N_ ("The build or command to take as baseline"), N_ ("BUILD") },
    { "candidate-build", 0, 0, G_OPTION_ARG_FILENAME, &options.builds[TARE_SIDE_CANDIDATE],
      N_ ("The build or command to take as candidate"), N_ ("BUILD") },
    { "by", 0, 0, G_OPTION_ARG_FILENAME, &options.by, N_ ("Take the values of this parameter as the builds"),
      N_ ("KEY") },
    { "machine", 0, 0, G_OPTION_ARG_FILENAME, &options.machine,
      N_ ("The machine that the candidate ran on, whose baselines come first"), N_ ("NAME") },
    G_OPTION_ENTRY_NULL,
  };
  const TareUsage usage = {
    .parameters = N_ ("[BASELINE] CANDIDATE"),
    .summary =
        N_ ("Tells what got slower or faster. Each side is a file, a folder of runs, - for standard\n"
            "input, or @NAME for a stored set. A candidate alone is compared with the stored baseline,\n"
            "unless it holds both builds itself."),
    .examples = N_ ("  tare compare before.json after.json\n"
                    "  go test -bench . -count 10 | tare compare -\n"
                    "  tare compare before/ after/ --pair-by order\n"
                    "  tare compare run.txt --by impl --baseline-build loop --candidate-build simd\n"
                    "  tare compare @main after.json -o report.md --fail-on regression,missing\n"
                    "  tare compare after.json --update README.md --plots docs/plots"),
    .min_arguments = 1,
    .max_arguments = 2,
    .groups = TARE_OPTIONS_INPUT | TARE_OPTIONS_POLICY | TARE_OPTIONS_OUTPUT,
    .entries = entries,
  };

  return run (&usage, argv, &options, TARE_SIDES_STRICT);
}

int
tare_command_show (char **argv)
{
  Options options = { 0 };
  const GOptionEntry entries[] = {
    { "build", 0, 0, G_OPTION_ARG_FILENAME, &options.builds[TARE_SIDE_CANDIDATE],
      N_ ("The build or command to show"), N_ ("BUILD") },
    { "candidate-build", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_FILENAME,
      &options.builds[TARE_SIDE_CANDIDATE] },
    G_OPTION_ENTRY_NULL,
  };
  const TareUsage usage = {
    .parameters = N_ ("SOURCE"),
    .summary = N_ ("Describes one set of results, with its budgets. A source is a file, a folder of runs,\n"
                   "- for standard input, or @NAME for a stored set."),
    .examples = N_ ("  tare show results.json\n"
                    "  tare show results.json --fail-on budget,failed\n"
                    "  tare show @baseline --format samples -o samples.csv"),
    .min_arguments = 1,
    .max_arguments = 1,
    .groups = TARE_OPTIONS_INPUT | TARE_OPTIONS_POLICY | TARE_OPTIONS_OUTPUT,
    .entries = entries,
  };

  return run (&usage, argv, &options, TARE_SIDES_CANDIDATE_ONLY);
}
