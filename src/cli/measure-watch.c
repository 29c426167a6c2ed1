/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "cli/measure-watch.h"

#include <glib/gi18n.h>
#include <signal.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/terminal.h"
#include "cli/console.h"

#define REFRESH_INTERVAL (200 * G_TIME_SPAN_MILLISECOND)
#define BAR_WIDTH 20
#define ERASE_LINE "\r\033[K"

static const int ending_signals[] = { SIGINT, SIGTERM, SIGHUP, SIGQUIT };

/* The handler may run on the experiment's thread. */
static _Atomic int received_signal;

static void
note_signal (int number)
{
  received_signal = number;
}

static void
catch_signals (struct sigaction *previous)
{
  const struct sigaction action = { .sa_handler = note_signal, .sa_flags = SA_RESTART };

  for (gsize i = 0; i < G_N_ELEMENTS (ending_signals); i++)
    {
      sigaction (ending_signals[i], NULL, &previous[i]);

      /* Under nohup, a closed terminal is meant not to stop the experiment. */
      if (ending_signals[i] != SIGHUP || previous[i].sa_handler != SIG_IGN)
        sigaction (ending_signals[i], &action, NULL);
    }
}

static void
draw_progress (const TareProgress *progress)
{
  g_autofree char *stage = tare_progress_describe (progress);
  g_autofree char *time_left = tare_progress_describe_time_left (progress, g_get_monotonic_time ());
  g_autoptr (GString) line = g_string_new ("[");
  struct winsize size = { 0 };

  for (int i = 0; i < BAR_WIDTH; i++)
    g_string_append_c (line, i + 1 <= tare_progress_get_fraction (progress) * BAR_WIDTH ? '#' : '-');
  g_string_append_printf (line, "] %s  %s", stage, time_left != NULL ? time_left : "");

  /* A line that wraps could not be erased. */
  ioctl (STDERR_FILENO, TIOCGWINSZ, &size);

  g_autofree char *fitted = tare_terminal_shorten (line->str, size.ws_col > 1 ? size.ws_col - 1U : line->len);

  fprintf (stderr, ERASE_LINE "%s", fitted);
}

static void
await_end (TareExperiment *experiment)
{
  gboolean shows_progress = isatty (STDERR_FILENO) && g_strcmp0 (g_getenv ("TERM"), "dumb") != 0;
  TareProgress progress;

  for (GTimeSpan patience = 0; tare_experiment_wait (experiment, patience, &progress) == NULL;
       patience = REFRESH_INTERVAL)
    {
      if (received_signal != 0)
        tare_experiment_cancel (experiment);
      if (shows_progress)
        draw_progress (&progress);
    }
  if (shows_progress)
    fputs (ERASE_LINE, stderr);
}

TareExperiment *
tare_measure_watch (const TareWorkspace *workspace, TarePlan *plan, const char *name)
{
  struct sigaction previous[G_N_ELEMENTS (ending_signals)];

  catch_signals (previous);

  TareExperiment *experiment = tare_experiment_start (workspace, plan, name);

  await_end (experiment);
  for (gsize i = 0; i < G_N_ELEMENTS (ending_signals); i++)
    sigaction (ending_signals[i], &previous[i], NULL);

  /* Ending by the signal, unlike any exit status, also stops a shell loop that runs Tare. */
  if (received_signal != 0)
    {
      tare_console_tell ("%s", tare_experiment_wait (experiment, 0, NULL)->error != NULL
                                   ? _ ("Interrupted. Nothing was stored.")
                                   : _ ("Interrupted after both sides were stored."));
      signal (received_signal, SIG_DFL);
      raise (received_signal);
    }
  return experiment;
}
