/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>

#include "base/keyword.h"
#include "cli/commands.h"
#include "cli/commit-options.h"
#include "cli/console.h"
#include "cli/measure-options.h"
#include "cli/watch.h"
#include "model/commit.h"
#include "wording/bisection.h"
#include "workspace/backfill.h"

#define LARGEST_STRIDE 1000000

typedef struct
{
  TareCommitOptions commits;
  char *every;
  char *branch;
  char *machine;

  const TareWorkspace *workspace;
  TareBackfillRequest request;
  TareBackfillTally tally;
  char *last_output;
  GError *error;
} Job;

static void
clear_job (Job *job)
{
  tare_commit_options_clear (&job->commits);
  g_free (job->every);
  g_free (job->branch);
  g_free (job->machine);
  g_free (job->last_output);
  g_clear_error (&job->error);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Job, clear_job)

static TareInvocation *
parse_words (char **argv, Job *job, int *status)
{
  const GOptionEntry entries[] = {
    { "every", 0, 0, G_OPTION_ARG_FILENAME, &job->every, N_ ("Measure one commit in N, and the last (1)"),
      "N" },
    TARE_COMMIT_ENTRIES (job->commits),
    { "branch", 0, 0, G_OPTION_ARG_FILENAME, &job->branch, N_ ("The branch that was measured"), N_ ("NAME") },
    { "machine", 0, 0, G_OPTION_ARG_FILENAME, &job->machine, N_ ("The machine that it ran on"), N_ ("NAME") },
    G_OPTION_ENTRY_NULL,
  };
  const TareUsage usage = {
    .parameters = N_ ("REV..REV -- COMMAND..."),
    .summary = N_ ("Fill in the history: store one run for each commit that has none of this command yet."),
    .examples = "  tare backfill v1.0..main --build make -- ./bench\n"
                "  tare backfill HEAD~500..HEAD --every 10 --results - -- go test -bench .",
    .min_arguments = 1,
    .max_arguments = 1,
    .takes_command = TRUE,
    .groups = TARE_OPTIONS_INPUT,
    .entries = entries,
  };

  return tare_invocation_parse (&usage, argv, status);
}

static void
show_progress (const TareListedCommit *commit, const TareBackfillTally *tally, gpointer unused)
{
  guint n_done = tally->n_known + tally->n_stored + tally->n_skipped;
  g_autofree char *id = tare_format_commit (commit->id);
  g_autofree char *name = tare_listed_commit_format (commit);
  g_autofree char *text = g_strdup_printf ("%s: %s", tare_commit_state_get_title (commit->state), name);

  tare_watch_erase ();
  if (commit->state == TARE_COMMIT_GOOD)
    /* Translators: %s is a commit with its subject. */
    tare_console_tell (_ ("%'u of %'u: stored %s"), n_done, tally->n_commits, name);
  else if (commit->state == TARE_COMMIT_SKIPPED)
    /* Translators: a commit, and a sentence that says why. */
    tare_console_tell (_ ("%'u of %'u: skipped %s: %s"), n_done, tally->n_commits, id, commit->problem);
  else
    tare_watch_show ((double) n_done / tally->n_commits, text);
}

static void
fill_in (gpointer data, GCancellable *cancellable)
{
  Job *job = data;

  tare_backfill (job->workspace, &job->request, cancellable, &job->tally, &job->last_output, &job->error);
}

static void
tell_tally (const TareBackfillTally *tally)
{
  if (tally->n_stored > 0)
    tare_console_tell (
        ngettext ("Stored a run of %'u commit.", "Stored a run of each of %'u commits.", tally->n_stored),
        tally->n_stored);
  if (tally->n_known > 0)
    tare_console_tell (ngettext ("%'u commit had a run of this command already.",
                                 "%'u commits had a run of this command already.", tally->n_known),
                       tally->n_known);
  if (tally->n_skipped > 0)
    tare_console_tell (ngettext ("%'u commit was skipped, and is tried again next time.",
                                 "%'u commits were skipped, and are tried again next time.",
                                 tally->n_skipped),
                       tally->n_skipped);
}

static int
report_end (const Job *job)
{
  tell_tally (&job->tally);
  if (tare_watch_is_interrupted ())
    {
      tare_console_tell ("%s", _ ("Interrupted. The same command goes on from here."));
      tare_watch_obey_signal ();
    }
  if (job->error != NULL)
    return tare_console_fail (job->error);
  if (job->tally.n_skipped == job->tally.n_commits)
    {
      tare_console_tell ("tare: %s", _ ("The command could not be measured at any commit."));
      tare_watch_tell_output (job->last_output);
      return TARE_EXIT_ERROR;
    }
  tare_console_tell ("%s", _ ("To see what changed and when: tare trend"));
  return TARE_EXIT_DONE;
}

int
tare_command_backfill (char **argv)
{
  g_auto (Job) job = { .commits.plan = tare_plan_new (".") };
  int status;
  g_autoptr (TareInvocation) invocation = parse_words (argv, &job, &status);

  if (invocation == NULL)
    return status;

  job.workspace = invocation->workspace;
  job.request = (TareBackfillRequest){
    invocation->arguments[0], 1, job.commits.plan, job.branch, job.machine, show_progress
  };
  if (!tare_parse_count ("--every", job.every, 1, LARGEST_STRIDE, &job.request.every, &job.error)
      || !tare_commit_options_apply (&job.commits, invocation, &job.error))
    return tare_console_fail (job.error);
  tare_watch_run (fill_in, &job);
  return report_end (&job);
}
