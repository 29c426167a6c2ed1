/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "cli/rerun.h"

#include <math.h>
#include <string.h>

#include "cli/line.h"
#include "measure/go-profiling.h"
#include "measure/order.h"
#include "measure/plan.h"
#include "measure/process/words.h"
#include "model/commit.h"
#include "profile/recorded.h"
#include "wording/advice.h"
#include "workspace/confirmation.h"
#include "workspace/recipes.h"

char *
tare_rerun_format_judging_options (const char *const *words)
{
  static const char *const options[] = { "--store",       "--config",       "--filter",
                                         "--threshold",   "--method",       "--min-change",
                                         "--confidence",  "--run-value",    "--estimate",
                                         "--min-pairs",   "--min-coverage", "--resamples",
                                         "--min-speedup", "--fail-on",      NULL };
  GString *line = g_string_new (NULL);

  tare_line_append_options (line, words, options, "--all-metrics");
  return g_string_free (line, FALSE);
}

char *
tare_rerun_suggest_reopening (const char *const *words, const TareEntry *baseline, const TareEntry *candidate)
{
  g_autofree char *options = tare_rerun_format_judging_options (words);
  GString *line = g_string_new ("tare compare");

  tare_line_append_reference (line, baseline);
  tare_line_append_reference (line, candidate);
  return g_string_free (g_string_append (line, options), FALSE);
}

/* Returns where the command starts, at "--". */
static const char *const *
append_running_options (GString *line, const char *const *words)
{
  static const char *const options[] = { "--store",        "--config",       "--filter",      "--build",
                                         "--results",      "--clock",        "--timeout",     "--find",
                                         "--input-format", "--decimal-mark", "--delimiter",   "--unit",
                                         "--direction",    "--column",       "--name-column", NULL };

  return tare_line_append_options (line, words, options, "--shell");
}

/* Returns a copy of @words in which the command, after "--", writes Go's own profile; or NULL. */
static GStrv
adapt_to_go (const char *const *words, const TareSeries *series, double duration)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  for (; *words != NULL && !g_str_equal (*words, "--"); words++)
    g_strv_builder_add (builder, *words);

  g_auto (GStrv) command = *words != NULL ? tare_go_words_for_profiling (words + 1, series, duration) : NULL;

  if (command == NULL)
    return NULL;
  g_strv_builder_add (builder, "--");
  g_strv_builder_addv (builder, (const char **) command);
  return g_strv_builder_end (builder);
}

char *
tare_rerun_suggest_after_search (const char *const *words, const TareBisection *bisection)
{
  const TareBisectLine *found = tare_bisection_get_line (bisection, bisection->answer);

  if (!tare_bisect_line_has_suspects (found))
    return NULL;

  gboolean profiles = found->outcome == TARE_BISECT_CONFIRMED;
  const char *function = strstr (bisection->name, "Benchmark");
  g_autoptr (TareSeries) series =
      tare_series_new (function != NULL ? function : bisection->name, "", bisection->unit, bisection->better);
  g_auto (GStrv) for_go =
      profiles && function != NULL
          ? adapt_to_go (words, series, tare_bisection_to_value (bisection, found->found.after))
          : NULL;
  g_autofree char *good = tare_format_commit (tare_bisect_line_get_commit (found, found->good)->id);
  g_autofree char *bad = tare_format_commit (tare_bisect_line_get_commit (found, found->bad)->id);
  GString *line = g_string_new (NULL);

  g_string_printf (line, "tare measure --against %s --at %s", good, bad);
  if (profiles)
    tare_line_append_word (g_string_append (line, " --profile"),
                           for_go != NULL ? TARE_GO_PROFILE : TARE_PROFILER_PERF);
  for (words = append_running_options (line, for_go != NULL ? (const char *const *) for_go : words);
       *words != NULL; words++)
    tare_line_append_word (line, *words);
  return g_string_free (line, FALSE);
}

static char *
measure_longer (const char *const *words, const TareRow *row, double elapsed, double *seconds)
{
  guint n_batches = (row->bootstrap.n_pairs_needed + TARE_ROUNDS_PER_BATCH - 1) / TARE_ROUNDS_PER_BATCH;

  if (row->verdict != TARE_VERDICT_INCONCLUSIVE || row->bootstrap.n_batches == 0
      || n_batches <= row->bootstrap.n_batches || n_batches > TARE_PLAN_MAX_BATCHES)
    return NULL;

  GString *line = g_string_new (NULL);

  g_string_printf (line, "tare measure --batches %u", n_batches);
  tare_line_append_all_but (line, words + 1, (const char *[]){ "--batches", NULL }, NULL);
  *seconds = elapsed * n_batches / row->bootstrap.n_batches;
  return g_string_free (line, FALSE);
}

static char *
measure_on (const char *const *words, const TareComparison *comparison)
{
  if (!tare_comparison_has_open_rows (comparison))
    return NULL;

  gboolean continues = FALSE;

  for (const char *const *word = words; *word != NULL && !g_str_equal (*word, "--"); word++)
    continues |= g_str_equal (*word, "--continue");

  g_autofree char *rest = tare_words_join (words + 1);

  return g_strconcat ("tare measure ", continues ? "" : "--continue ", rest, NULL);
}

/* The word by which the user named the file or folder of @set, or NULL. */
static const char *
find_source (const char *const *words, const TareResultSet *set)
{
  if (set->origin == NULL)
    return NULL;

  g_autoptr (GFile) origin = g_file_new_for_path (set->origin);

  for (words++; *words != NULL; words++)
    {
      g_autoptr (GFile) file = g_file_new_for_path (*words);

      if (g_file_equal (file, origin)
          && (g_file_test (*words, G_FILE_TEST_IS_REGULAR) || g_file_test (*words, G_FILE_TEST_IS_DIR)))
        return *words;
    }
  return NULL;
}

static char *
measure_flagged (const char *const *words, const TareComparison *comparison, const TareRow *row)
{
  static const char *const options[] = { "--store",      "--config",  "--filter", "--threshold",
                                         "--min-change", "--fail-on", NULL };
  const char *source = find_source (words, comparison->sets[TARE_SIDE_CANDIDATE]);
  const TareSeries *baseline = row->series[TARE_SIDE_BASELINE];
  const TareBaselineOrigin *origin = baseline != NULL ? baseline->baseline_origin : NULL;

  /* Only a baseline without edits can be checked out again. */
  if (!tare_row_is_flagged (row) || source == NULL || origin == NULL || origin->commit == NULL
      || origin->has_edits || origin->has_same_code)
    return NULL;

  g_autoptr (TarePlan) plan = tare_plan_new (".");
  g_autoptr (GPtrArray) rows = tare_confirmation_list_rows (comparison);
  char find[G_ASCII_DTOSTR_BUF_SIZE];

  tare_confirmation_choose_rows (plan, comparison, rows);
  if (!tare_recipe_propose (plan, plan->wanted))
    return NULL;

  GString *line = g_string_new ("tare measure --flagged");

  tare_line_append_word (line, source);
  g_string_append_printf (line, " --find %s",
                          g_ascii_formatd (find, sizeof find, "%g", 100 * row->settings->find));
  tare_line_append_options (line, words, options, "--all-metrics");
  if (plan->build != NULL)
    tare_line_append_word (g_string_append (line, " --build"), plan->build);
  tare_line_append_word (g_string_append (line, " --results"), plan->results);
  g_string_append_printf (line, " -- %s", plan->arms[TARE_ARM_CANDIDATE].command);
  return g_string_free (line, FALSE);
}

/* hyperfine names a build by its command, unless the user gave it another name. */
static const char *
find_command (const TareResultSet *set)
{
  g_auto (GStrv) words = NULL;

  if (g_strcmp0 (set->format, "hyperfine") != 0 || set->build == NULL
      || !g_shell_parse_argv (set->build, NULL, &words, NULL))
    return NULL;

  g_autofree char *program = g_find_program_in_path (words[0]);

  return program != NULL ? set->build : NULL;
}

static char *
measure_in_pairs (const char *const *words, const TareComparison *comparison, const TareRow *row,
                  double *seconds)
{
  const char *before = find_command (comparison->sets[TARE_SIDE_BASELINE]);
  const char *after = find_command (comparison->sets[TARE_SIDE_CANDIDATE]);

  if (before == NULL || after == NULL || g_str_equal (before, after) || !tare_unit_is_time (row->unit)
      || row->certainty == TARE_CERTAINTY_CONFIRMED || tare_row_is_failed (row))
    return NULL;

  g_autoptr (TarePlan) plan = tare_plan_new (".");
  g_autofree char *options = tare_rerun_format_judging_options (words);
  GString *line = g_string_new ("tare measure --shell");

  *seconds = 0;
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    {
      tare_line_append_word (line, side == TARE_SIDE_BASELINE ? "--baseline" : "--candidate");
      tare_line_append_word (line, side == TARE_SIDE_BASELINE ? before : after);
      *seconds += (plan->warm_up_time
                   + plan->n_batches * TARE_ROUNDS_PER_BATCH * fmax (plan->slot_time, row->level[side]))
                  / 1e9;
    }
  return g_string_free (g_string_append (line, options), FALSE);
}

char *
tare_rerun_suggest (const char *const *words, const TareComparison *comparison, double elapsed,
                    double *seconds)
{
  const TareRow *row = tare_comparison_find_pressing_row (comparison);

  if (row == NULL || comparison->sets[TARE_SIDE_BASELINE] == NULL)
    return NULL;

  const TareEnvironment *facts = comparison->sets[TARE_SIDE_CANDIDATE]->environment;

  *seconds = NAN;
  if (g_str_equal (words[0], "measure"))
    return tare_environment_get (facts, TARE_FACT_PAIRS) != NULL
               ? measure_on (words, comparison)
               : measure_longer (words, row, elapsed, seconds);

  char *line = measure_flagged (words, comparison, row);

  return line != NULL ? line : measure_in_pairs (words, comparison, row, seconds);
}

/* The words that would measure @row of a stored experiment against a commit again, or NULL. */
static GStrv
recall_words (const TareComparison *comparison, const TareRow *row)
{
  const TareResultSet *candidate = comparison->sets[TARE_SIDE_CANDIDATE];
  g_autoptr (TarePlan) plan = tare_plan_new (".");
  g_autofree char *good = tare_format_commit (tare_confirmation_get_commit (comparison, row));
  g_autofree char *bad = tare_format_commit (tare_confirmation_get_revision (candidate));

  if (good == NULL || !tare_confirmation_is_of_commits (comparison)
      || tare_comparison_has_profiles (comparison) || !tare_confirmation_recall (plan, candidate))
    return NULL;

  g_autoptr (GStrvBuilder) words = g_strv_builder_new ();
  g_auto (GStrv) running = tare_line_spell_plan (plan, row->name);

  g_strv_builder_add_many (words, "measure", "--against", good, NULL);
  if (bad != NULL)
    g_strv_builder_add_many (words, "--at", bad, NULL);
  g_strv_builder_addv (words, (const char **) running);
  return g_strv_builder_end (words);
}

static char *
measure_with_profiler (const char *const *words, const char *options, const TareRow *row)
{
  g_auto (GStrv) for_go = adapt_to_go (words, tare_row_get_series (row), row->level[TARE_SIDE_CANDIDATE]);
  const char *native = row->nature == TARE_NATURE_TIMING ? TARE_PROFILER_PERF : TARE_PROFILER_CALLGRIND;
  GString *line = g_string_new ("tare measure --profile");

  tare_line_append_word (line, for_go != NULL ? TARE_GO_PROFILE : native);
  g_string_append (line, options);
  tare_line_append_all_but (line, (for_go != NULL ? (const char *const *) for_go : words) + 1,
                            (const char *[]){ "--name", NULL }, "--continue");
  return g_string_free (line, FALSE);
}

char *
tare_rerun_suggest_profiling (const char *const *words, const TareComparison *comparison, gboolean may_recall)
{
  const TareRow *row = tare_comparison_find_pressing_row (comparison);
  g_autoptr (GString) profiler = g_string_new (NULL);

  tare_line_append_options (profiler, words, (const char *[]){ "--profile", NULL }, "--self-check");
  if (profiler->len > 0 || row == NULL || !tare_row_calls_for_profiles (row))
    return NULL;

  /* The same command would spend its time on the rows that are still open. */
  gboolean has_measured = g_str_equal (words[0], "measure");
  gboolean recalls = has_measured ? tare_comparison_has_open_rows (comparison) : may_recall;
  g_auto (GStrv) recalled = recalls ? recall_words (comparison, row) : NULL;

  if (recalled == NULL)
    return has_measured ? measure_with_profiler (words, "", row) : NULL;

  g_autoptr (GString) options = g_string_new (NULL);

  tare_line_append_options (options, words, (const char *[]){ "--store", "--config", "--timeout", NULL },
                            "--");
  return measure_with_profiler ((const char *const *) recalled, options->str, row);
}
