/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "measure/process/spawn.h"

#include <fcntl.h>
#include <glib-unix.h>
#include <glib/gi18n.h>
#include <math.h>
#include <sched.h>
#include <signal.h>
#include <unistd.h>

#include "base/error.h"
#include "base/program-path.h"

#define STOPWATCH_NAME "tare-stopwatch"

static GStrv
build_arguments (const TareCommand *command, const TareDuet *duet)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autofree char *stopwatch = tare_find_helper_program (STOPWATCH_NAME);
  g_autofree char *repeats = g_strdup_printf ("%u", command->n_repeats);
  g_autofree char *timeout = g_strdup_printf ("%" G_GINT64_FORMAT, (gint64) ceil (command->timeout));
  g_autofree char *core = g_strdup_printf ("%d", duet != NULL ? duet->core : -1);

  g_strv_builder_add_many (builder, stopwatch, repeats, timeout, command->finds_processor ? "1" : "0",
                           command->is_watched ? "1" : "0", core,
                           command->stamp != NULL ? command->stamp : "", NULL);
  g_strv_builder_addv (builder, (const char **) command->words);
  return g_strv_builder_end (builder);
}

static GStrv
build_environment (const TareCommand *command)
{
  /* A git hook sets these, and they would point git at the user's checkout from within the worktree. */
  static const char *const checkout_variables[] = { "GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE" };
  GStrv environment = g_environ_setenv (g_get_environ (), "PWD", command->folder, TRUE);

  for (gsize i = 0; i < G_N_ELEMENTS (checkout_variables); i++)
    environment = g_environ_unsetenv (environment, checkout_variables[i]);
  if (command->side != NULL)
    environment = g_environ_setenv (environment, "TARE_SIDE", command->side, TRUE);
  return environment;
}

/* Whoever started Tare may have left SIGCHLD ignored. The kernel would then reap the stopwatch, and its id
 * could pass to a stranger before it is signalled. */
static void
keep_children_until_reaped (void)
{
  struct sigaction action;

  if (sigaction (SIGCHLD, NULL, &action) == 0 && action.sa_handler == SIG_IGN)
    signal (SIGCHLD, SIG_DFL);
}

/* In a session of its own, a command that asks for a password fails at once instead of hanging. */
static void
set_up_child (gpointer unused)
{
  setsid ();
  for (int number = 1; number < NSIG; number++)
    signal (number, SIG_DFL);
}

gboolean
tare_duet_open (TareDuet *duet, GError **error)
{
  cpu_set_t allowed;
  int n_seen = 0;

  duet->core = sched_getcpu ();
  if (sched_getaffinity (0, sizeof allowed, &allowed) == 0)
    for (int core = 0; core < CPU_SETSIZE; core++)
      if (CPU_ISSET (core, &allowed) && g_random_int_range (0, ++n_seen) == 0)
        duet->core = core;
  return g_unix_open_pipe (duet->gate, FD_CLOEXEC, error);
}

void
tare_duet_close (TareDuet *duet)
{
  close (duet->gate[0]);
  close (duet->gate[1]);
}

gboolean
tare_spawn_stopwatch (const TareCommand *command, const TareDuet *duet, GPid *stopwatch,
                      int pipes[TARE_N_PIPES], GError **error)
{
  g_auto (GStrv) arguments = build_arguments (command, duet);
  g_auto (GStrv) environment = build_environment (command);
  g_autoptr (GError) cause = NULL;
  int laps[2];

  if (!g_unix_open_pipe (laps, FD_CLOEXEC, error))
    return FALSE;
  keep_children_until_reaped ();

  const int ours[] = { laps[1], duet != NULL ? duet->gate[0] : -1, duet != NULL ? duet->gate[1] : -1 };
  static const int theirs[] = { TARE_LAP_FD, TARE_GATE_READ_FD, TARE_GATE_WRITE_FD };

  /* Commands may use what Tare inherited, such as the job server of a make. */
  gboolean has_started = g_spawn_async_with_pipes_and_fds (
      command->folder, (const char *const *) arguments, (const char *const *) environment,
      G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_LEAVE_DESCRIPTORS_OPEN | G_SPAWN_CLOEXEC_PIPES, set_up_child, NULL,
      -1, -1, -1, ours, theirs, duet != NULL ? G_N_ELEMENTS (ours) : 1, stopwatch, NULL,
      &pipes[TARE_PIPE_OUTPUT], &pipes[TARE_PIPE_ERRORS], &cause);

  close (laps[1]);
  if (!has_started)
    {
      close (laps[0]);
      g_set_error (error, TARE_ERROR, TARE_ERROR_COMMAND,
                   _ ("%s, which times commands, cannot be started in %s: %s. Check that both exist."),
                   arguments[0], command->folder, cause->message);
      return FALSE;
    }
  pipes[TARE_PIPE_LAPS] = laps[0];
  for (int i = 0; i < TARE_N_PIPES; i++)
    g_unix_set_fd_nonblocking (pipes[i], TRUE, NULL);
  return TRUE;
}
