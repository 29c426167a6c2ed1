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

/* A command whose stopwatch has been started. */
typedef struct
{
  const TareCommand *command;
  TareProcess *process;
  GPid stopwatch; /* 0 once it is reaped */
  GPollFD *pipes; /* by TarePipe */
  GString *laps;
} Job;

static gboolean
start_job (Job *job, const TareDuet *duet, GError **error)
{
  int pipes[TARE_N_PIPES];

  g_array_set_size (job->process->laps, 0);
  g_string_truncate (job->process->output, 0);
  tare_process_forget_tail (job->process);
  if (!tare_spawn_stopwatch (job->command, duet, &job->stopwatch, pipes, error))
    return FALSE;
  for (int i = 0; i < TARE_N_PIPES; i++)
    job->pipes[i] = (GPollFD){ .fd = pipes[i], .events = G_IO_IN };
  job->laps = g_string_new (NULL);
  return TRUE;
}

/* Reads what has arrived, and returns whether that was the last. The end of the laps marks the end of the
 * command: a daemon that it started may hold the other pipes open. */
static gboolean
advance_job (Job *job)
{
  TareProcess *process = job->process;

  read_pipe (&job->pipes[TARE_PIPE_LAPS], job->laps, NULL);
  read_pipe (&job->pipes[TARE_PIPE_OUTPUT], job->command->keeps_output ? process->output : NULL,
             process->tail);
  read_pipe (&job->pipes[TARE_PIPE_ERRORS], NULL, process->tail);
  if (job->pipes[TARE_PIPE_LAPS].fd >= 0)
    return FALSE;

  for (int i = 0; i < TARE_N_PIPES; i++)
    if (job->pipes[i].fd >= 0)
      {
        close (job->pipes[i].fd);
        job->pipes[i].fd = -1;
      }
  g_array_append_vals (process->laps, job->laps->str, job->laps->len / sizeof (TareLap));
  g_string_free (job->laps, TRUE);
  TEMP_FAILURE_RETRY (waitpid (job->stopwatch, NULL, 0));
  job->stopwatch = 0;
  return TRUE;
}

/* Follows the jobs to their end, which is hastened once there is a @failure. @polled holds their pipes, and
 * room for one more. */
static void
follow (Job *jobs, guint n_jobs, GPollFD *polled, guint *culprit, GCancellable *cancellable, GError **failure)
{
  guint n_pipes = n_jobs * TARE_N_PIPES;
  gboolean is_ending = FALSE;

  polled[n_pipes] = (GPollFD){ .fd = g_cancellable_get_fd (cancellable), .events = G_IO_IN };
  for (guint n_running = n_jobs; n_running > 0;)
    {
      if (!is_ending && (*failure != NULL || g_cancellable_is_cancelled (cancellable)))
        {
          is_ending = TRUE;
          for (guint i = 0; i < n_jobs; i++)
            if (jobs[i].stopwatch > 1)
              kill (jobs[i].stopwatch, SIGTERM);
        }
      g_poll (polled, n_pipes + !is_ending, -1);
      for (guint i = 0; i < n_jobs; i++)
        if (jobs[i].stopwatch != 0 && advance_job (&jobs[i]))
          {
            n_running--;
            if (*failure == NULL && !check_laps (jobs[i].process->laps, jobs[i].command, failure))
              *culprit = i;
          }
    }
  g_cancellable_release_fd (cancellable);
}

gboolean
tare_processes_run_at_once (TareProcess *const *processes, const TareCommand *commands, guint n_commands,
                            guint *culprit, GCancellable *cancellable, GError **error)
{
  g_autofree Job *jobs = g_new (Job, n_commands);
  g_autofree GPollFD *polled = g_new (GPollFD, (gsize) n_commands * TARE_N_PIPES + 1);
  g_autoptr (GError) failure = NULL;
  gboolean is_duet = n_commands > 1;
  TareDuet duet;
  guint n_jobs = 0;

  *culprit = 0;
  if (g_cancellable_set_error_if_cancelled (cancellable, error)
      || (is_duet && !tare_duet_open (&duet, error)))
    return FALSE;
  for (; n_jobs < n_commands; n_jobs++)
    {
      jobs[n_jobs] =
          (Job){ &commands[n_jobs], processes[n_jobs], .pipes = polled + (gsize) n_jobs * TARE_N_PIPES };
      *culprit = n_jobs;
      if (!start_job (&jobs[n_jobs], is_duet ? &duet : NULL, &failure))
        break;
    }
  if (is_duet)
    tare_duet_close (&duet);

  follow (jobs, n_jobs, polled, culprit, cancellable, &failure);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return FALSE;
  if (failure == NULL)
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&failure));
  return FALSE;
}

gboolean
tare_process_run (TareProcess *process, const TareCommand *command, GCancellable *cancellable, GError **error)
{
  guint culprit;

  return tare_processes_run_at_once (&process, command, 1, &culprit, cancellable, error);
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
