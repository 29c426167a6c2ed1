/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "measure/process/process.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/error.h"
#include "formats/decode/limits.h"
#include "measure/process/spawn.h"

#define TAIL_SIZE 4096
#define TAIL_LINES 20
#define SHELL_STATUS_NOT_FOUND 127
#define CHUNK_SIZE 65536
#define LARGEST_PIPE_SIZE 1048576

TareProcess *
tare_process_new (void)
{
  TareProcess *process = g_new (TareProcess, 1);

  process->laps = g_array_new (FALSE, FALSE, sizeof (TareLap));
  process->output = g_string_new (NULL);
  process->tail = g_string_new (NULL);
  return process;
}

void
tare_process_free (TareProcess *process)
{
  g_array_unref (process->laps);
  g_string_free (process->output, TRUE);
  g_string_free (process->tail, TRUE);
  g_free (process);
}

static void
add_to_tail (GString *tail, const char *chunk, gsize size)
{
  gsize kept = MIN (size, TAIL_SIZE);

  g_string_append_len (tail, chunk + size - kept, kept);
  if (tail->len > TAIL_SIZE)
    g_string_erase (tail, 0, tail->len - TAIL_SIZE);
}

/* Reads a chunk into @whole and @tail, either of which may be NULL, and closes the pipe at its end. Returns
 * whether there was one. */
static gboolean
read_chunk (GPollFD *pipe, GString *whole, GString *tail)
{
  char chunk[CHUNK_SIZE];
  gssize size = pipe->fd >= 0 ? read (pipe->fd, chunk, sizeof chunk) : 0;

  if (size == 0 && pipe->fd >= 0)
    {
      close (pipe->fd);
      pipe->fd = -1;
    }
  /* Output just past the limit is enough for its reader to refuse it. */
  if (size > 0 && whole != NULL && whole->len <= TARE_MAX_FILE_SIZE)
    g_string_append_len (whole, chunk, size);
  if (size > 0 && tail != NULL)
    add_to_tail (tail, chunk, size);
  return size > 0;
}

/* Reads all that a full pipe can hold, but stops even if its writer never does. */
static void
read_pipe (GPollFD *pipe, GString *whole, GString *tail)
{
  int n_chunks = 0;

  while (n_chunks < LARGEST_PIPE_SIZE / CHUNK_SIZE && read_chunk (pipe, whole, tail))
    n_chunks++;
}

/* The end of the laps marks the end of the command: a daemon that it started may hold the others open. */
static void
follow (TareProcess *process, const TareCommand *command, GPid stopwatch, const int pipes[TARE_N_PIPES],
        GCancellable *cancellable)
{
  g_autoptr (GString) laps = g_string_new (NULL);
  GPollFD polled[TARE_N_PIPES + 1];
  GPollFD *cancellation = &polled[TARE_N_PIPES];

  for (int i = 0; i < TARE_N_PIPES; i++)
    polled[i] = (GPollFD){ .fd = pipes[i], .events = G_IO_IN };
  *cancellation = (GPollFD){ .fd = g_cancellable_get_fd (cancellable), .events = G_IO_IN };

  while (polled[TARE_PIPE_LAPS].fd >= 0)
    {
      g_poll (polled, G_N_ELEMENTS (polled), -1);
      if (cancellation->fd >= 0 && g_cancellable_is_cancelled (cancellable))
        {
          g_assert (stopwatch > 1);
          kill (stopwatch, SIGTERM);
          cancellation->fd = -1;
        }
      read_pipe (&polled[TARE_PIPE_LAPS], laps, NULL);
      read_pipe (&polled[TARE_PIPE_OUTPUT], command->keeps_output ? process->output : NULL, process->tail);
      read_pipe (&polled[TARE_PIPE_ERRORS], NULL, process->tail);
    }

  g_cancellable_release_fd (cancellable);
  for (int i = 0; i < TARE_N_PIPES; i++)
    if (polled[i].fd >= 0)
      close (polled[i].fd);
  g_array_append_vals (process->laps, laps->str, laps->len / sizeof (TareLap));
}

static char *
describe_start_failure (const TareCommand *command, int problem)
{
  if (problem == ENOENT && command->words[1] == NULL && strchr (command->words[0], ' ') != NULL)
    return g_strdup_printf (
        _ ("There is no program “%s” in %s. If that is a program and its arguments, leave "
           "out the quotes around them."),
        command->words[0], command->folder);
  if (problem == ENOENT && strchr (command->words[0], '/') == NULL)
    return g_strdup_printf (
        _ ("“%s” cannot be started: there is no program “%s” in PATH. Give its path, or run "
           "the command in a shell (--shell)."),
        command->title, command->words[0]);
  if (problem == ENOEXEC)
    return g_strdup_printf (
        _ ("“%s” cannot be started: %s is not a program. If it is a script, begin it with "
           "a #! line."),
        command->title, command->words[0]);
  return g_strdup_printf (
      _ ("“%s” cannot be started in %s: %s. Check that the program is built and executable."), command->title,
      command->folder, g_strerror (problem));
}

static char *
describe_failure (const TareCommand *command, const TareLap *lap)
{
  switch (lap->end)
    {
    case TARE_LAP_EXITED:
      return g_strdup_printf (_ ("“%s” failed with exit status %d."), command->title, lap->code);
    case TARE_LAP_KILLED:
      return g_strdup_printf (_ ("“%s” was ended by signal %d (%s)."), command->title, lap->code,
                              g_strsignal (lap->code));
    case TARE_LAP_NOT_STARTED:
      return describe_start_failure (command, lap->code);
    case TARE_LAP_TIMED_OUT:
      return g_strdup_printf (_ ("“%s” timed out after %g s. Raise the timeout if it needs longer."),
                              command->title, command->timeout / 1e9);
    default:
      return g_strdup_printf (_ ("“%s” was interrupted by another program."), command->title);
    }
}

static gboolean
check_laps (const GArray *laps, const TareCommand *command, GError **error)
{
  static const TareLap lost = { .end = TARE_LAP_INTERRUPTED };
  const TareLap *last = laps->len > 0 ? &g_array_index (laps, TareLap, laps->len - 1) : &lost;

  if (tare_lap_succeeded (last) && laps->len == command->n_repeats)
    return TRUE;

  g_autofree char *message = describe_failure (command, tare_lap_succeeded (last) ? &lost : last);

  g_set_error_literal (error, TARE_ERROR, TARE_ERROR_COMMAND, message);
  return FALSE;
}

gboolean
tare_process_run (TareProcess *process, const TareCommand *command, GCancellable *cancellable, GError **error)
{
  int pipes[TARE_N_PIPES];
  GPid stopwatch = 0;

  g_array_set_size (process->laps, 0);
  g_string_truncate (process->output, 0);
  tare_process_forget_tail (process);
  if (g_cancellable_set_error_if_cancelled (cancellable, error)
      || !tare_spawn_stopwatch (command, &stopwatch, pipes, error))
    return FALSE;

  follow (process, command, stopwatch, pipes, cancellable);
  TEMP_FAILURE_RETRY (waitpid (stopwatch, NULL, 0));
  return !g_cancellable_set_error_if_cancelled (cancellable, error)
         && check_laps (process->laps, command, error);
}

gboolean
tare_process_lacked_program (const TareProcess *process)
{
  const TareLap *lap = process->laps->len > 0 ? &g_array_index (process->laps, TareLap, 0) : NULL;

  return lap != NULL
         && ((lap->end == TARE_LAP_NOT_STARTED && lap->code == ENOENT)
             || (lap->end == TARE_LAP_EXITED && lap->code == SHELL_STATUS_NOT_FOUND));
}

void
tare_process_forget_tail (TareProcess *process)
{
  g_string_truncate (process->tail, 0);
}

double
tare_process_get_duration (const TareProcess *process)
{
  double duration = 0;

  for (guint i = 0; i < process->laps->len; i++)
    duration += g_array_index (process->laps, TareLap, i).wall_time;
  return duration;
}

char *
tare_process_copy_last_lines (const TareProcess *process)
{
  g_autoptr (GRegex) styling = g_regex_new ("\\e\\[[0-9;?]*[A-Za-z]|\\r(?=\\n)", 0, 0, NULL);
  g_autofree char *valid = g_utf8_make_valid (process->tail->str, process->tail->len);
  g_autofree char *plain = g_regex_replace_literal (styling, valid, -1, 0, "", 0, NULL);
  g_auto (GStrv) lines = g_strsplit_set (g_strchomp (plain), "\r\n", -1);
  guint n_lines = g_strv_length (lines);

  return n_lines > 0 ? g_strjoinv ("\n", lines + n_lines - MIN (n_lines, TAIL_LINES)) : NULL;
}
