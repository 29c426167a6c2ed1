/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "cli/watch.h"

#include <glib/gi18n.h>
#include <signal.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/terminal.h"
#include "cli/console.h"

#define BAR_WIDTH 20
#define ERASE_LINE "\r\033[K"

static const int ending_signals[] = { SIGINT, SIGTERM, SIGHUP, SIGQUIT };
static struct sigaction previous_actions[G_N_ELEMENTS (ending_signals)];

/* The handler may run on any thread. */
static _Atomic int received_signal;

static void
note_signal (int number)
{
  received_signal = number;
}

void
tare_watch_begin (void)
{
  const struct sigaction action = { .sa_handler = note_signal, .sa_flags = SA_RESTART };

  for (gsize i = 0; i < G_N_ELEMENTS (ending_signals); i++)
    {
      sigaction (ending_signals[i], NULL, &previous_actions[i]);

      /* Under nohup, a closed terminal is meant not to stop the work. */
      if (ending_signals[i] != SIGHUP || previous_actions[i].sa_handler != SIG_IGN)
        sigaction (ending_signals[i], &action, NULL);
    }
}

void
tare_watch_end (void)
{
  tare_watch_erase ();
  for (gsize i = 0; i < G_N_ELEMENTS (ending_signals); i++)
    sigaction (ending_signals[i], &previous_actions[i], NULL);
}

gboolean
tare_watch_is_interrupted (void)
{
  return received_signal != 0;
}

void
tare_watch_obey_signal (void)
{
  signal (received_signal, SIG_DFL);
  raise (received_signal);
}

static gboolean
shows_progress (void)
{
  return isatty (STDERR_FILENO) && g_strcmp0 (g_getenv ("TERM"), "dumb") != 0;
}

void
tare_watch_show (double fraction, const char *text)
{
  if (!shows_progress ())
    return;

  g_autoptr (GString) line = g_string_new ("[");
  struct winsize size = { 0 };

  for (int i = 0; i < BAR_WIDTH; i++)
    g_string_append_c (line, i + 1 <= fraction * BAR_WIDTH ? '#' : '-');
  tare_terminal_append_escaped (g_string_append (line, "] "), text, "");

  /* A line that wraps could not be erased. */
  ioctl (STDERR_FILENO, TIOCGWINSZ, &size);

  g_autofree char *fitted = tare_terminal_shorten (line->str, size.ws_col > 1 ? size.ws_col - 1U : line->len);

  fprintf (stderr, ERASE_LINE "%s", fitted);
}

void
tare_watch_erase (void)
{
  if (shows_progress ())
    fputs (ERASE_LINE, stderr);
}

/* A handler cannot cancel safely, so a thread looks out for what it notes. */
static gpointer
relay_signal (gpointer cancellable)
{
  GPollFD ending = { .fd = g_cancellable_get_fd (cancellable), .events = G_IO_IN };

  while (!g_cancellable_is_cancelled (cancellable) && !tare_watch_is_interrupted ())
    g_poll (&ending, 1, TARE_WATCH_INTERVAL / G_TIME_SPAN_MILLISECOND);
  g_cancellable_release_fd (cancellable);
  g_cancellable_cancel (cancellable);
  return NULL;
}

void
tare_watch_run (TareWatchedFunc work, gpointer data)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();

  tare_watch_begin ();

  GThread *relay = g_thread_new ("signals", relay_signal, cancellable);

  work (data, cancellable);
  g_cancellable_cancel (cancellable);
  g_thread_join (relay);
  tare_watch_end ();
}

void
tare_watch_tell_output (const char *last_output)
{
  if (last_output == NULL)
    return;

  g_auto (GStrv) lines = g_strsplit (last_output, "\n", -1);

  tare_console_tell ("%s", _ ("The end of its output:"));
  for (GStrv line = lines; *line != NULL; line++)
    tare_console_tell ("  %s", g_strdelimit (*line, "\t", ' '));
}
