/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "measure/process/spawn.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <math.h>
#include <signal.h>
#include <spawn.h>
#include <unistd.h>

#include "base/error.h"
#include "base/program-path.h"
#include "config.h"

#define STOPWATCH_NAME "tare-stopwatch"

/* In a build folder, in an installation that was moved, or where it was installed. */
static char *
find_stopwatch (void)
{
  char *path = tare_find_beside_program (STOPWATCH_NAME, G_FILE_TEST_IS_EXECUTABLE);

  if (path == NULL)
    path = tare_find_beside_program ("../libexec/" STOPWATCH_NAME, G_FILE_TEST_IS_EXECUTABLE);
  return path != NULL ? path : g_build_filename (TARE_LIBEXECDIR, STOPWATCH_NAME, NULL);
}

static GStrv
build_arguments (const TareCommand *command)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autofree char *stopwatch = find_stopwatch ();
  g_autofree char *repeats = g_strdup_printf ("%u", command->n_repeats);
  g_autofree char *timeout = g_strdup_printf ("%" G_GINT64_FORMAT, (gint64) ceil (command->timeout));

  g_strv_builder_add_many (builder, stopwatch, repeats, timeout, command->finds_processor ? "1" : "0", NULL);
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

/* Returns 0 or an errno. */
static int
spawn (const TareCommand *command, GStrv arguments, const int write_ends[TARE_N_PIPES], GPid *stopwatch)
{
  g_auto (GStrv) environment = build_environment (command);
  posix_spawn_file_actions_t actions;
  posix_spawnattr_t attributes;
  sigset_t all;

  posix_spawn_file_actions_init (&actions);
  posix_spawn_file_actions_adddup2 (&actions, write_ends[TARE_PIPE_OUTPUT], STDOUT_FILENO);
  posix_spawn_file_actions_adddup2 (&actions, write_ends[TARE_PIPE_ERRORS], STDERR_FILENO);
  posix_spawn_file_actions_adddup2 (&actions, write_ends[TARE_PIPE_LAPS], TARE_LAP_FD);
  posix_spawn_file_actions_addopen (&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addchdir_np (&actions, command->folder);

  /* In a session of its own, a command that asks for a password fails at once instead of hanging. */
  sigfillset (&all);
  posix_spawnattr_init (&attributes);
  posix_spawnattr_setsigdefault (&attributes, &all);
  posix_spawnattr_setflags (&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF);

  int problem = posix_spawn (stopwatch, arguments[0], &actions, &attributes, arguments, environment);

  posix_spawnattr_destroy (&attributes);
  posix_spawn_file_actions_destroy (&actions);
  return problem;
}

gboolean
tare_spawn_stopwatch (const TareCommand *command, GPid *stopwatch, int pipes[TARE_N_PIPES], GError **error)
{
  g_auto (GStrv) arguments = build_arguments (command);
  int write_ends[TARE_N_PIPES], ends[2], n_open = 0;

  keep_children_until_reaped ();
  for (; n_open < TARE_N_PIPES && pipe2 (ends, O_CLOEXEC) == 0; n_open++)
    {
      fcntl (ends[0], F_SETFL, O_NONBLOCK);
      pipes[n_open] = ends[0];
      write_ends[n_open] = ends[1];
    }

  int problem = n_open == TARE_N_PIPES ? spawn (command, arguments, write_ends, stopwatch) : errno;

  for (int i = 0; i < n_open; i++)
    {
      close (write_ends[i]);
      if (problem != 0)
        close (pipes[i]);
    }
  if (problem != 0)
    g_set_error (error, TARE_ERROR, TARE_ERROR_COMMAND,
                 _ ("%s, which times commands, cannot be started in %s: %s. Check that both exist."),
                 arguments[0], command->folder, g_strerror (problem));
  return problem == 0;
}
