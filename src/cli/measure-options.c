/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "cli/measure-options.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "cli/console.h"
#include "measure/process/words.h"

#define MOST_REPEATS 1000000

/* Options that need more than storing. */
typedef struct
{
  char *batches;
  char *max_repeats;
  char *timeout;
  char *warm_up;
  char *slot_time;
  char *clock;
} Texts;

static void
clear_texts (Texts *texts)
{
  g_free (texts->batches);
  g_free (texts->max_repeats);
  g_free (texts->timeout);
  g_free (texts->warm_up);
  g_free (texts->slot_time);
  g_free (texts->clock);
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
parse_words (int argc, char **argv, TarePlan *plan, Texts *texts, char **name, int *status)
{
  TareArm *baseline = &plan->arms[TARE_ARM_BASELINE], *candidate = &plan->arms[TARE_ARM_CANDIDATE];
  const GOptionEntry entries[] = {
    TEXT_OPTION ("baseline", &baseline->command, N_ ("CMD"), N_ ("The command to compare against")),
    TEXT_OPTION ("candidate", &candidate->command, N_ ("CMD"), N_ ("The command to judge")),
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
    TEXT_OPTION ("timeout", &texts->timeout, N_ ("TIME"),
                 N_ ("Stop if one execution takes longer (no limit)")),
    TEXT_OPTION ("warm-up", &texts->warm_up, N_ ("TIME"),
                 N_ ("The least time to warm each side up for (100ms)")),
    TEXT_OPTION ("slot-time", &texts->slot_time, N_ ("TIME"),
                 N_ ("Repeat a timed command until it fills this (20ms)")),
    TEXT_OPTION ("max-repeats", &texts->max_repeats, "N", N_ ("The highest repeat count to try (4096)")),
    FLAG_OPTION ("diagnostics", &plan->has_diagnostics,
                 N_ ("Also record CPU time, context switches and the processor")),
    TEXT_OPTION ("name", name, N_ ("NAME"), N_ ("Store the sets as NAME-baseline and NAME-candidate")),
    G_OPTION_ENTRY_NULL,
  };
  const TareUsage usage = {
    .parameters = N_ ("[-- COMMAND...]"),
    .summary =
        N_ ("Run two commands, or one at two revisions, in a balanced order, and compare them in pairs."),
    .examples = "  tare measure --baseline './sort-old data' --candidate './sort-new data'\n"
                "  tare measure --against main --build make --fail-on confirmed -- ./bench\n"
                "  tare measure --against HEAD --results - -- go test -bench . -benchtime 50ms\n"
                "  tare measure --self-check -- ./bench",
    .max_arguments = G_MAXUINT, /* so that check_sides() can explain them */
    .takes_command = TRUE,
    .groups = TARE_OPTIONS_INPUT | TARE_OPTIONS_POLICY | TARE_OPTIONS_OUTPUT,
    .entries = entries,
  };

  return tare_invocation_parse (&usage, argc, argv, status);
}

gboolean
tare_measure_options_parse_count (const char *option, const char *text, guint least, guint most, guint *count,
                                  GError **error)
{
  guint64 number = *count;

  if (text != NULL && !g_ascii_string_to_unsigned (text, 10, least, most, &number, NULL))
    {
      g_set_error (error, TARE_ERROR, TARE_ERROR_USAGE, _ ("%s: “%s” is not a whole number from %u to %u."),
                   option, text, least, most);
      return FALSE;
    }
  *count = number;
  return TRUE;
}

gboolean
tare_measure_options_parse_time (const char *option, const char *text, double *time, GError **error)
{
  if (text == NULL || tare_plan_parse_time (text, time, error))
    return TRUE;
  g_prefix_error (error, "%s: ", option);
  return FALSE;
}

/* Returns what is wrong with the choice of clock, or NULL. */
static const char *
check_clock (const TarePlan *plan)
{
  if (plan->clock == TARE_N_CLOCKS)
    return _ ("--clock is one of wall, cpu and instructions.");
  if (plan->is_duet && plan->clock != TARE_CLOCK_CPU)
    return _ ("A duet is judged by CPU time. Leave out --duet or --clock.");
  if (plan->results != NULL && plan->clock != TARE_CLOCK_WALL)
    return _ ("--clock and --duet are for commands that Tare times. With --results, the harness’s own clock "
              "counts.");
  return NULL;
}

gboolean
tare_measure_options_apply_clock (TarePlan *plan, const char *id, GError **error)
{
  plan->clock = id == NULL && plan->is_duet ? TARE_CLOCK_CPU : TARE_CLOCK_WALL;
  while (id != NULL && plan->clock < TARE_N_CLOCKS && !g_str_equal (id, tare_clock_to_id (plan->clock)))
    plan->clock++;

  const char *problem = check_clock (plan);

  if (problem != NULL)
    g_set_error_literal (error, TARE_ERROR, TARE_ERROR_USAGE, problem);
  return problem == NULL;
}

static gboolean
apply_texts (TarePlan *plan, const Texts *texts, GError **error)
{
  return tare_measure_options_parse_count ("--batches", texts->batches, 1, TARE_PLAN_MAX_BATCHES,
                                           &plan->n_batches, error)
         && tare_measure_options_parse_count ("--max-repeats", texts->max_repeats, 1, MOST_REPEATS,
                                              &plan->max_repeats, error)
         && tare_measure_options_parse_time ("--timeout", texts->timeout, &plan->timeout, error)
         && tare_measure_options_parse_time ("--warm-up", texts->warm_up, &plan->warm_up_time, error)
         && tare_measure_options_parse_time ("--slot-time", texts->slot_time, &plan->slot_time, error)
         && tare_measure_options_apply_clock (plan, texts->clock, error);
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

char *
tare_measure_options_join_command (const TarePlan *plan, const TareInvocation *invocation)
{
  const char *const *words = (const char *const *) invocation->command;

  /* The user's own shell has split the words already; only a lone one can be a script for another. */
  return plan->use_shell && words[1] == NULL ? g_strdup (words[0]) : tare_words_join (words);
}

static gboolean
apply_command (TarePlan *plan, const TareInvocation *invocation, GError **error)
{
  TareArm *baseline = &plan->arms[TARE_ARM_BASELINE], *candidate = &plan->arms[TARE_ARM_CANDIDATE];
  gboolean has_command = invocation->command != NULL;
  const char *problem = check_sides (plan, invocation, has_command);

  if (problem != NULL)
    {
      g_set_error_literal (error, TARE_ERROR, TARE_ERROR_USAGE, problem);
      return FALSE;
    }

  if (has_command)
    candidate->command = tare_measure_options_join_command (plan, invocation);
  if (candidate->command == NULL)
    candidate->command = g_strdup (baseline->command);
  if (baseline->command == NULL)
    baseline->command = g_strdup (candidate->command);
  return TRUE;
}

TareInvocation *
tare_measure_options_parse (int argc, char **argv, TarePlan **plan, char **name, int *status)
{
  g_autoptr (TarePlan) parsed = tare_plan_new (".");
  g_auto (Texts) texts = { 0 };
  g_autoptr (TareInvocation) invocation = parse_words (argc, argv, parsed, &texts, name, status);
  g_autoptr (GError) error = NULL;

  if (invocation == NULL)
    return NULL;
  if (!apply_texts (parsed, &texts, &error) || !apply_command (parsed, invocation, &error))
    {
      *status = tare_console_fail (error);
      return NULL;
    }
  parsed->read_options = tare_read_options_copy (invocation->config->read_options);
  *plan = g_steal_pointer (&parsed);
  return g_steal_pointer (&invocation);
}
