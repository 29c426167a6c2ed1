/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "cli/measure-options.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/error.h"
#include "base/keyword.h"
#include "cli/console.h"
#include "cli/measure-flagged.h"
#include "cli/plan-options.h"
#include "profile/profile.h"
#include "store/history.h"

#define MOST_REPEATS 1000000
#define HIGHEST_STATUS 255

/* Options that need more than storing. */
typedef struct
{
  GStrv baselines;
  GStrv candidates;
  char *batches;
  char *max_repeats;
  char *timeout;
  char *warm_up;
  char *slot_time;
  char *clock;
  char *profile_pairs;
  char *flagged;
  char *max_time;
  char *unsettled_status;
  gboolean continues;
} Texts;

static void
clear_texts (Texts *texts)
{
  g_strfreev (texts->baselines);
  g_strfreev (texts->candidates);
  g_free (texts->flagged);
  g_free (texts->max_time);
  g_free (texts->unsettled_status);
  g_free (texts->batches);
  g_free (texts->max_repeats);
  g_free (texts->timeout);
  g_free (texts->warm_up);
  g_free (texts->slot_time);
  g_free (texts->clock);
  g_free (texts->profile_pairs);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Texts, clear_texts)

#define TEXT_OPTION(name, target, argument, help)                                                            \
  {                                                                                                          \
    name, 0, 0, G_OPTION_ARG_FILENAME, target, help, argument                                                \
  }
#define FLAG_OPTION(name, target, help)                                                                      \
  {                                                                                                          \
    name, 0, 0, G_OPTION_ARG_NONE, target, help, NULL                                                        \
  }

static TareInvocation *
parse_words (char **argv, TarePlan *plan, Texts *texts, TareMeasureRequest *request, int *status)
{
  TareArm *baseline = &plan->arms[TARE_ARM_BASELINE], *candidate = &plan->arms[TARE_ARM_CANDIDATE];
  const GOptionEntry entries[] = {
    { "baseline", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &texts->baselines, N_ ("The command to compare against"),
      N_ ("CMD") },
    { "candidate", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &texts->candidates,
      N_ ("The command to judge; repeat it to rank several"), N_ ("CMD") },
    TEXT_OPTION ("against", &baseline->revision, N_ ("GIT_REF"),
                 N_ ("Compare the working tree with this revision")),
    TEXT_OPTION ("at", &candidate->revision, N_ ("GIT_REF"),
                 N_ ("With --against, judge this revision in place of the working tree")),
    FLAG_OPTION ("self-check", &plan->is_self_check,
                 N_ ("Run one command against itself, to measure the noise")),
    FLAG_OPTION ("shell", &plan->use_shell, N_ ("Start the measured commands through /bin/sh")),
    TEXT_OPTION ("results", &plan->results, N_ ("FILE"),
                 N_ ("Read what each execution writes to FILE (- for its output) instead of timing it")),
    TEXT_OPTION ("clock", &texts->clock, N_ ("CLOCK"),
                 N_ ("What a timed command is judged by: wall, cpu or instructions (wall)")),
    FLAG_OPTION ("duet", &plan->is_duet, N_ ("Run both sides at once on one core, and judge their CPU time")),
    TEXT_OPTION ("build", &plan->build, N_ ("CMD"), N_ ("A shell command that builds each checkout first")),
    TEXT_OPTION ("check", &plan->check, N_ ("CMD"),
                 N_ ("A shell command that must pass on both sides, before and after")),
    TEXT_OPTION ("batches", &texts->batches, "N", N_ ("How many batches of 4 pairs to measure (8)")),
    TEXT_OPTION ("flagged", &texts->flagged, N_ ("SOURCE"),
                 N_ ("Settle only what these results leave in doubt against their baseline")),
    TEXT_OPTION ("max-time", &texts->max_time, N_ ("TIME"),
                 N_ ("The time after which --find gives up (no limit)")),
    FLAG_OPTION ("fail-fast", &request->fails_fast, N_ ("End --find at the first confirmed regression")),
    FLAG_OPTION ("continue", &texts->continues,
                 N_ ("Go on with the last experiment that --find left unsettled")),
    TEXT_OPTION ("unsettled-status", &texts->unsettled_status, "N",
                 N_ ("Exit with this if a row is inconclusive and no gate fails")),
    TEXT_OPTION (
        "profile", &plan->profiler, N_ ("PROFILER"),
        N_ ("Then name the function that got slower: perf, callgrind, or the file that the command writes")),
    TEXT_OPTION ("profile-pairs", &texts->profile_pairs, "N", N_ ("How many pairs to profile (8)")),
    { "own", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &plan->own,
      N_ ("Functions or files that are the project’s, and are charged for what they call; may be repeated"),
      N_ ("GLOB") },
    TEXT_OPTION ("timeout", &texts->timeout, N_ ("TIME"),
                 N_ ("Stop if one execution takes longer (no limit)")),
    TEXT_OPTION ("warm-up", &texts->warm_up, N_ ("TIME"),
                 N_ ("The least time to warm each side up for (100ms; 0 with --find)")),
    TEXT_OPTION ("slot-time", &texts->slot_time, N_ ("TIME"),
                 N_ ("Repeat a timed command until it fills this (20ms)")),
    TEXT_OPTION ("max-repeats", &texts->max_repeats, "N", N_ ("The highest repeat count to try (4096)")),
    FLAG_OPTION ("diagnostics", &plan->has_diagnostics,
                 N_ ("Also record CPU time, context switches and the processor")),
    TEXT_OPTION ("name", &request->name, N_ ("NAME"),
                 N_ ("Store the sets as NAME-baseline and NAME-candidate")),
    G_OPTION_ENTRY_NULL,
  };
  const TareUsage usage = {
    .parameters = N_ ("[-- COMMAND...]"),
    .summary =
        N_ ("Run two commands, or one at two revisions, in a balanced order, and compare them in pairs."),
    .examples = "  tare measure --baseline './sort-old data' --candidate './sort-new data'\n"
                "  tare measure --candidate 'gzip -c f' --candidate 'xz -c f' --candidate 'zstd -c f'\n"
                "  tare measure --against main --build make --fail-on confirmed -- ./bench\n"
                "  tare measure --against HEAD --results - -- go test -bench . -benchtime 50ms\n"
                "  tare measure --flagged new.txt --find 3 -- go test -run '^$' -bench {filter}\n"
                "  tare measure --against main --build make --profile perf -- ./bench\n"
                "  tare measure --self-check -- ./bench",
    .max_arguments = G_MAXUINT, /* so that check_sides() can explain them */
    .takes_command = TRUE,
    .groups = TARE_OPTIONS_INPUT | TARE_OPTIONS_POLICY | TARE_OPTIONS_OUTPUT,
    .entries = entries,
  };

  return tare_invocation_parse (&usage, argv, status);
}

static gboolean
refuse (const char *problem, GError **error)
{
  g_set_error_literal (error, TARE_ERROR, TARE_ERROR_USAGE, problem);
  return FALSE;
}

static gboolean
assign_commands (TarePlan *plan, const Texts *texts, GError **error)
{
  guint n_baselines = texts->baselines != NULL ? g_strv_length (texts->baselines) : 0;
  guint n_candidates = texts->candidates != NULL ? g_strv_length (texts->candidates) : 0;

  if (n_baselines > 1)
    return refuse (_ ("Give one --baseline. To rank several commands, repeat --candidate."), error);
  if (n_baselines + n_candidates > TARE_MAX_ARMS)
    {
      g_set_error (error, TARE_ERROR, TARE_ERROR_USAGE, _ ("An experiment ranks at most %d commands."),
                   TARE_MAX_ARMS);
      return FALSE;
    }

  plan->is_ranking = n_candidates > 1;
  if (plan->is_ranking)
    plan->n_arms = n_baselines + n_candidates;
  if (n_baselines > 0)
    plan->arms[TARE_ARM_BASELINE].command = g_strdup (texts->baselines[0]);
  for (guint i = 0; i < n_candidates; i++)
    plan->arms[plan->n_arms - n_candidates + i].command = g_strdup (texts->candidates[i]);
  return TRUE;
}

static gboolean
apply_profiling (TarePlan *plan, const Texts *texts, GError **error)
{
  if (plan->profiler == NULL && (texts->profile_pairs != NULL || plan->own != NULL))
    return refuse (_ ("--profile-pairs and --own need --profile."), error);
  if (plan->profiler != NULL && plan->is_ranking)
    return refuse (_ ("--profile compares two sides. Give one --candidate."), error);
  return tare_parse_count ("--profile-pairs", texts->profile_pairs, 1, TARE_MAX_PROFILES,
                           &plan->n_profile_pairs, error);
}

static gboolean
apply_texts (TarePlan *plan, const Texts *texts, GError **error)
{
  return assign_commands (plan, texts, error) && apply_profiling (plan, texts, error)
         && tare_parse_count ("--batches", texts->batches, 1, TARE_PLAN_MAX_BATCHES, &plan->n_batches, error)
         && tare_parse_count ("--max-repeats", texts->max_repeats, 1, MOST_REPEATS, &plan->max_repeats, error)
         && tare_plan_options_parse_time ("--timeout", texts->timeout, &plan->timeout, error)
         && tare_plan_options_parse_time ("--max-time", texts->max_time, &plan->max_time, error)
         && tare_plan_options_parse_time ("--warm-up", texts->warm_up, &plan->warm_up_time, error)
         && tare_plan_options_parse_time ("--slot-time", texts->slot_time, &plan->slot_time, error)
         && tare_plan_options_apply_clock (plan, texts->clock, error);
}

/* Returns what is wrong with the choice of sides, or NULL. */
static const char *
check_sides (const TarePlan *plan, const TareInvocation *invocation, gboolean has_command)
{
  const TareArm *baseline = &plan->arms[TARE_ARM_BASELINE], *candidate = &plan->arms[TARE_ARM_CANDIDATE];
  int n_commands = (baseline->command != NULL) + (candidate->command != NULL) + has_command;

  if (invocation->n_arguments > 0)
    return _ ("A command goes after “--”, or in quotes after --baseline or --candidate.");
  if (candidate->revision != NULL && baseline->revision == NULL)
    return _ ("--at needs --against, for the revision to compare it with.");
  if (baseline->revision != NULL && plan->is_self_check)
    return _ ("--against and --self-check exclude each other. Give one of them.");
  if (baseline->revision != NULL || plan->is_self_check)
    return n_commands == 1 ? NULL
                           : _ ("--against and --self-check run exactly one command. Give it after “--”.");
  if (baseline->command == NULL || n_commands != 2)
    return _ ("Say what to compare: --baseline CMD --candidate CMD, or --against GIT_REF -- CMD, or "
              "--self-check -- CMD.");
  return NULL;
}

static gboolean
apply_command (TarePlan *plan, const TareInvocation *invocation, GError **error)
{
  TareArm *baseline = &plan->arms[TARE_ARM_BASELINE], *candidate = &plan->arms[TARE_ARM_CANDIDATE];
  gboolean has_command = invocation->command != NULL;
  const char *problem = check_sides (plan, invocation, has_command);

  if (problem != NULL)
    return refuse (problem, error);

  if (has_command)
    candidate->command = tare_plan_options_join_command (plan, invocation);
  if (candidate->command == NULL)
    candidate->command = g_strdup (baseline->command);
  if (baseline->command == NULL)
    baseline->command = g_strdup (candidate->command);
  return TRUE;
}

static gboolean
find_last_experiment (TareStore *store, gint64 *id, GError **error)
{
  g_autoptr (GPtrArray) entries = tare_store_list (store, error);

  for (guint i = 0; entries != NULL && i < entries->len && *id == 0; i++)
    *id = ((const TareEntry *) g_ptr_array_index (entries, i))->measured_candidate_id;
  return entries != NULL
         && (*id != 0 || refuse (_ ("No experiment is stored that could be continued."), error));
}

static gboolean
choose_protocol (TareMeasureRequest *request, const TarePlan *plan, const TareInvocation *invocation,
                 const Texts *texts, GError **error)
{
  const TarePolicy *policy = invocation->config->policy;
  gboolean names_method = tare_policy_overrides (policy, "method");
  gboolean names_rule = tare_policy_get_general (policy)->method == TARE_METHOD_SEQUENTIAL;
  gboolean needs_rule = texts->continues || texts->max_time != NULL || request->fails_fast
                        || tare_policy_overrides (policy, "find")
                        || tare_policy_overrides (policy, "max-pairs");

  if (plan->is_ranking && (needs_rule || texts->flagged != NULL || texts->unsettled_status != NULL))
    return refuse (_ ("Measuring until it is settled takes two sides. Give one --candidate, or rank several "
                      "without --find and its options."),
                   error);
  if (plan->is_ranking)
    return tare_output_check_ranking (invocation->output, error);
  if (texts->continues && invocation->command == NULL && texts->baselines == NULL
      && texts->candidates == NULL)
    return refuse (
        _ ("Add --continue to the experiment’s whole command line. A stored command is never run."), error);
  if (needs_rule && (texts->batches != NULL || (names_method && !names_rule)))
    return refuse (
        _ ("--find, --max-pairs, --max-time, --fail-fast and --continue belong to the sequential rule. "
           "Leave out --batches and --method."),
        error);
  request->is_finding =
      needs_rule || (texts->batches == NULL && (names_rule || (texts->flagged != NULL && !names_method)));
  return tare_parse_count ("--unsettled-status", texts->unsettled_status, 0, HIGHEST_STATUS,
                           &request->unsettled_status, error)
         && (!texts->continues
             || find_last_experiment (invocation->workspace->store, &request->continued_id, error));
}

static gboolean
apply_flagged (TarePlan *plan, const TareInvocation *invocation, const char *source, GError **error)
{
  const TareArm *baseline = &plan->arms[TARE_ARM_BASELINE];
  gboolean needs_revision = baseline->revision == NULL && baseline->command == NULL && !plan->is_self_check;

  if (invocation->command == NULL && baseline->command == NULL
      && plan->arms[TARE_ARM_CANDIDATE].command == NULL)
    return refuse (
        _ ("Give the command that runs the benchmarks after “--”. The report of “tare compare” proposes "
           "one."),
        error);
  return tare_measure_flagged_apply (invocation, source, plan, needs_revision, error);
}

/* Named benchmarks come from a harness, which either writes the file that they were flagged in or prints
 * them. */
static gboolean
guess_results (TarePlan *plan, const char *source, GError **error)
{
  const char *command = plan->arms[TARE_ARM_CANDIDATE].command;
  gboolean is_written = command != NULL && !g_str_equal (source, "-") && strstr (command, source) != NULL;

  if (plan->results != NULL
      || (tare_result_set_get_series (plan->wanted, 0)->flags & TARE_SERIES_INCIDENTAL_NAME))
    return TRUE;
  if (plan->clock != TARE_CLOCK_WALL)
    return refuse (
        _ ("The benchmarks in doubt are timed by their harness, and timing the whole command would say "
           "nothing about them. Leave out --clock and --duet."),
        error);
  plan->results = g_strdup (is_written ? source : "-");
  return TRUE;
}

TareInvocation *
tare_measure_options_parse (char **argv, TarePlan **plan, TareMeasureRequest *request, int *status)
{
  g_autoptr (TarePlan) parsed = tare_plan_new (".");
  g_auto (Texts) texts = { 0 };
  g_autoptr (TareInvocation) invocation = parse_words (argv, parsed, &texts, request, status);
  g_autoptr (GError) error = NULL;

  if (invocation == NULL)
    return NULL;
  if (!apply_texts (parsed, &texts, &error) || !choose_protocol (request, parsed, invocation, &texts, &error)
      || (texts.flagged != NULL && !apply_flagged (parsed, invocation, texts.flagged, &error))
      || (texts.flagged != NULL && parsed->wanted == NULL) || !apply_command (parsed, invocation, &error)
      || (texts.flagged != NULL && !guess_results (parsed, texts.flagged, &error)))
    {
      *status = error != NULL ? tare_console_fail (error) : TARE_EXIT_DONE;
      return NULL;
    }
  /* A cold pair cannot mislead the sequential rule. */
  if (request->is_finding && texts.warm_up == NULL)
    parsed->warm_up_time = 0;
  parsed->read_options = tare_read_options_copy (invocation->config->read_options);
  *plan = g_steal_pointer (&parsed);
  return g_steal_pointer (&invocation);
}
