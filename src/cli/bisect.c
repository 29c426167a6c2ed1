/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>

#include "base/error.h"
#include "base/keyword.h"
#include "cli/commands.h"
#include "cli/commit-options.h"
#include "cli/console.h"
#include "cli/measure-options.h"
#include "cli/rerun.h"
#include "cli/watch.h"
#include "model/commit.h"
#include "report/bisection-report.h"
#include "wording/bisection.h"
#include "workspace/bisect.h"

#define MOST_KEPT 1000

typedef struct
{
  TareCommitOptions commits;
  GStrv filters;
  char *metric;
  char *find;
  char *keep;
  GStrv ends;
} Options;

typedef struct
{
  TareBisectRequest request;
  guint n_lines_told;
  guint n_steps_told; /* of the line after those */
  char *narrowed;     /* the ends to go on from, once there are closer ones than the user's */

  TareBisection *bisection;
  char *last_output;
  GError *error;
} Job;

static void
clear_options (Options *options)
{
  tare_commit_options_clear (&options->commits);
  g_strfreev (options->filters);
  g_free (options->metric);
  g_free (options->find);
  g_free (options->keep);
  g_strfreev (options->ends);
}

static void
clear_job (Job *job)
{
  g_free (job->narrowed);
  g_clear_pointer (&job->bisection, tare_bisection_free);
  g_free (job->last_output);
  g_clear_error (&job->error);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Options, clear_options)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Job, clear_job)

static TareInvocation *
parse_words (char **argv, Options *options, int *status)
{
  const GOptionEntry entries[] = {
    TARE_COMMIT_ENTRIES (options->commits),
    { "filter", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->filters,
      N_ ("Keep only benchmarks that match; may be repeated"), N_ ("GLOB") },
    { "metric", 0, 0, G_OPTION_ARG_FILENAME, &options->metric, N_ ("Follow only this metric"), N_ ("NAME") },
    { "find", 0, 0, G_OPTION_ARG_FILENAME, &options->find, N_ ("The smallest change to look for (3%)"),
      N_ ("PERCENT") },
    { "keep", 0, 0, G_OPTION_ARG_FILENAME, &options->keep,
      N_ ("The most builds to keep on disk at once (16)"), "N" },
    G_OPTION_ENTRY_NULL,
  };
  const TareUsage usage = {
    .parameters = N_ ("GOOD BAD -- COMMAND..."),
    .summary = N_ ("Find the commit that made a benchmark worse. Exits with 1 unless one is confirmed."),
    .examples = "  tare bisect v1.4 main --build make -- ./bench\n"
                "  tare bisect HEAD~50 HEAD --build make --clock cpu -- ./convert sample.png\n"
                "  tare bisect v1.4 main --results - -- go test -bench {filter}",
    .min_arguments = 1,
    .max_arguments = 2,
    .takes_command = TRUE,
    .groups = TARE_OPTIONS_INPUT | TARE_OPTIONS_REPORT,
    .entries = entries,
  };

  return tare_invocation_parse (&usage, argv, status);
}

/* They may also come as the range that “tare trend” prints. */
static gboolean
find_ends (Options *options, GStrv arguments, GError **error)
{
  GStrv ends = arguments[1] != NULL ? g_strdupv (arguments) : g_strsplit (arguments[0], "..", -1);

  options->ends = ends;
  if (g_strv_length (ends) == 2 && *ends[0] != '\0' && *ends[1] != '\0' && *ends[1] != '.')
    return TRUE;
  g_set_error_literal (error, TARE_ERROR, TARE_ERROR_USAGE,
                       _ ("Give a good commit and a later, bad one, such as “v1.4 main” or “v1.4..main”."));
  return FALSE;
}

static gboolean
fill_request (TareBisectRequest *request, Options *options, const TareInvocation *invocation, GError **error)
{
  TarePolicy *policy = invocation->config->policy;

  if (!find_ends (options, invocation->arguments, error))
    return FALSE;
  *request = (TareBisectRequest){
    options->ends[0], options->ends[1],          options->commits.plan,
    policy,           .metric = options->metric, .max_kept = TARE_BISECT_DEFAULT_KEPT,
  };
  tare_invocation_choose_rows (invocation, options->filters, FALSE);
  return tare_invocation_override (invocation, "find", options->find, error)
         && tare_parse_count ("--keep", options->keep, TARE_BISECT_LEAST_KEPT, MOST_KEPT, &request->max_kept,
                              error)
         && tare_commit_options_apply (&options->commits, invocation, error);
}

/* The first step is told once it has chosen the row. */
static void
tell_new_steps (Job *job, const TareBisection *bisection)
{
  while (bisection->name != NULL)
    {
      const TareBisectLine *line = tare_bisection_get_line (bisection, job->n_lines_told);

      for (; job->n_steps_told < line->steps->len; job->n_steps_told++)
        {
          const TareBisectStep *step = &g_array_index (line->steps, TareBisectStep, job->n_steps_told);

          if (step->verdict == TARE_COMMIT_MEASURING)
            break;

          g_autofree char *text = tare_bisect_step_describe (bisection, line, step);

          tare_watch_erase ();
          tare_console_tell ("%s", text);
        }
      if (job->n_lines_told + 1 == bisection->lines->len)
        return;
      job->n_lines_told++;
      job->n_steps_told = 0;
    }
}

static void
show_progress (const TareBisection *bisection, gpointer data)
{
  Job *job = data;
  const TareBisectLine *line = tare_bisection_get_line (bisection, 0);
  double fraction;
  g_autofree char *text = tare_bisection_describe_progress (bisection, &fraction);

  tell_new_steps (job, bisection);
  tare_watch_show (fraction, text);
  if (line->bad - line->good + 1 < line->commits->len)
    {
      g_autofree char *good = tare_format_commit (tare_bisect_line_get_commit (line, line->good)->id);
      g_autofree char *bad = tare_format_commit (tare_bisect_line_get_commit (line, line->bad)->id);

      g_free (job->narrowed);
      job->narrowed = g_strdup_printf ("%s %s", good, bad);
    }
}

static void
search (gpointer data, GCancellable *cancellable)
{
  Job *job = data;

  job->request.report_progress = show_progress;
  job->request.user_data = job;
  job->bisection = tare_bisect (&job->request, cancellable, &job->last_output, &job->error);
  if (job->bisection != NULL)
    tell_new_steps (job, job->bisection);
}

static int
report_stop (const Job *job)
{
  if (tare_watch_is_interrupted ())
    tare_console_tell ("%s", _ ("Interrupted."));
  else
    {
      tare_console_fail (job->error);
      tare_watch_tell_output (job->last_output);
    }
  if (job->narrowed != NULL)
    /* Translators: %s is two commits. */
    tare_console_tell (_ ("To go on from here, give these as the ends: %s"), job->narrowed);
  if (tare_watch_is_interrupted ())
    tare_watch_obey_signal ();
  return TARE_EXIT_ERROR;
}

int
tare_command_bisect (char **argv)
{
  g_auto (Options) options = { .commits.plan = tare_plan_new (".") };
  int status;
  g_autoptr (TareInvocation) invocation = parse_words (argv, &options, &status);
  g_auto (Job) job = { 0 };

  if (invocation == NULL)
    return status;
  if (!fill_request (&job.request, &options, invocation, &job.error))
    return tare_console_fail (job.error);

  tare_watch_run (search, &job);
  if (job.bisection == NULL)
    return report_stop (&job);

  g_autofree char *next_command = tare_rerun_suggest_after_search ((const char *const *) argv, job.bisection);
  const TareBisectionReport report = { job.bisection, next_command };

  if (!tare_output_write (invocation->output, tare_render_bisection, &report, &job.error))
    return tare_console_fail (job.error);
  return tare_bisection_get_culprit (job.bisection) != NULL ? TARE_EXIT_DONE : TARE_EXIT_GATE;
}
