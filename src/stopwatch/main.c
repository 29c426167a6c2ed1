/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Times executions of a program; see lap.h. It is a program of its own, on libc alone, because Linux starts a
 * child's peak memory at its parent's: started from the window, every command would seem to need 100 MB. */

#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <spawn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "stopwatch/activity.h"
#include "stopwatch/lap.h"

#define NS_PER_SECOND INT64_C (1000000000)
#define NEVER INT64_MAX

/* How long a program has to clean up after SIGTERM. */
#define GRACE_TIME (2 * NS_PER_SECOND)

/* A watched program is looked at after this long, and ever less often once that is a small part of its age.
 */
#define LEAST_WATCH_INTERVAL 250000
#define LOOKS_PER_AGE 200

typedef struct
{
  char **argv;
  int64_t timeout;
  bool find_processor;
  bool watch;
  posix_spawnattr_t attributes;
  sigset_t awaited; /* blocked, so that none is missed between two waits */
} Stopwatch;

static int64_t
now (void)
{
  struct timespec time;

  clock_gettime (CLOCK_MONOTONIC, &time);
  return time.tv_sec * NS_PER_SECOND + time.tv_nsec;
}

static int64_t
to_ns (struct timeval time)
{
  return time.tv_sec * NS_PER_SECOND + time.tv_usec * 1000;
}

/* The child stays unreaped, so that its id still names its process group. Orphans do not. */
static bool
has_ended (pid_t child)
{
  for (;;)
    {
      siginfo_t info = { 0 };

      if (waitid (P_ALL, 0, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid == child)
        return true;
      if (info.si_pid == 0)
        return false;
      waitpid (info.si_pid, NULL, 0);
    }
}

/* Only for a child that is not yet reaped. To kill(), 0 and -1 would mean our own group and everybody. */
static void
signal_group (pid_t child, int number)
{
  if (child > 1)
    kill (-child, number);
}

static TareLapEnd
await_child (const Stopwatch *stopwatch, pid_t child, int64_t deadline)
{
  for (int64_t left = deadline - now (); left > 0; left = deadline - now ())
    {
      struct timespec limit = { left / NS_PER_SECOND, left % NS_PER_SECOND };

      if (sigtimedwait (&stopwatch->awaited, NULL, deadline != NEVER ? &limit : NULL) == SIGTERM)
        return TARE_LAP_INTERRUPTED;
      if (has_ended (child))
        return TARE_LAP_EXITED;
    }
  return TARE_LAP_TIMED_OUT;
}

static TareLapEnd
watch_child (const Stopwatch *stopwatch, pid_t child, int64_t deadline, TareLap *lap)
{
  for (int64_t start = now (), last = start;;)
    {
      int64_t interval = LEAST_WATCH_INTERVAL + (last - start) / LOOKS_PER_AGE;
      TareLapEnd end =
          await_child (stopwatch, child, deadline - last > interval ? last + interval : deadline);

      if (end != TARE_LAP_TIMED_OUT || now () >= deadline)
        return end;

      int64_t time = now ();
      int n_runnable = tare_count_runnable_descendants ();

      /* One look may miss both a process that has just ended and the parent that it wakes. */
      if (n_runnable == 0 && tare_count_runnable_descendants () == 0 && !has_ended (child))
        lap->idle_time += time - last;
      if (n_runnable > 1)
        lap->parallel_time += time - last;
      last = now ();
    }
}

/* The orphans of a program become the stopwatch's children. Once those of its @group have died, any others
 * have escaped. */
static bool
find_escapes (pid_t group)
{
  const struct timespec pause = { .tv_nsec = LEAST_WATCH_INTERVAL };
  int64_t deadline = now () + GRACE_TIME;
  pid_t orphan;

  while ((orphan = waitpid (-group, NULL, WNOHANG)) >= 0 && now () < deadline)
    if (orphan == 0)
      nanosleep (&pause, NULL);
  do
    orphan = waitpid (-1, NULL, WNOHANG);
  while (orphan > 0);
  return orphan == 0;
}

static void
reap_child (pid_t child, TareLap *lap)
{
  struct rusage usage = { 0 };
  int status = 0;

  /* Whatever it left running would disturb the next execution. */
  signal_group (child, SIGKILL);
  wait4 (child, &status, 0, &usage);

  if (lap->end == TARE_LAP_EXITED && WIFSIGNALED (status))
    lap->end = TARE_LAP_KILLED;
  lap->code = WIFSIGNALED (status) ? WTERMSIG (status) : WEXITSTATUS (status);
  lap->user_time = to_ns (usage.ru_utime);
  lap->system_time = to_ns (usage.ru_stime);
  lap->peak_memory = (int64_t) usage.ru_maxrss * 1024;
  lap->voluntary_switches = usage.ru_nvcsw;
  lap->involuntary_switches = usage.ru_nivcsw;
  lap->has_escapes = find_escapes (child);
}

static TareLap
run_lap (const Stopwatch *stopwatch)
{
  TareLap lap = { .end = TARE_LAP_NOT_STARTED, .processor = -1 };
  pid_t child = 0;
  int64_t start = now ();

  lap.code =
      posix_spawnp (&child, stopwatch->argv[0], NULL, &stopwatch->attributes, stopwatch->argv, environ);
  if (lap.code != 0)
    return lap;

  int64_t deadline = stopwatch->timeout > 0 ? start + stopwatch->timeout : NEVER;

  lap.end = stopwatch->watch ? watch_child (stopwatch, child, deadline, &lap)
                             : await_child (stopwatch, child, deadline);
  lap.wall_time = now () - start;

  if (lap.end != TARE_LAP_EXITED)
    {
      signal_group (child, SIGTERM);
      await_child (stopwatch, child, now () + GRACE_TIME);
    }
  else if (stopwatch->find_processor)
    lap.processor = tare_find_processor (child);
  reap_child (child, &lap);
  return lap;
}

static void
prepare_signals (Stopwatch *stopwatch)
{
  sigset_t none;

  /* If this were ignored, the kernel would reap children and their ids could pass to strangers. */
  signal (SIGCHLD, SIG_DFL);

  sigemptyset (&stopwatch->awaited);
  sigaddset (&stopwatch->awaited, SIGCHLD);
  sigaddset (&stopwatch->awaited, SIGTERM);
  sigprocmask (SIG_BLOCK, &stopwatch->awaited, NULL);

  /* Even if Tare is killed outright, its commands do not outlive it. */
  prctl (PR_SET_PDEATHSIG, SIGTERM);
  prctl (PR_SET_CHILD_SUBREAPER, 1);

  sigemptyset (&none);
  posix_spawnattr_init (&stopwatch->attributes);
  posix_spawnattr_setsigmask (&stopwatch->attributes, &none);
  posix_spawnattr_setflags (&stopwatch->attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
}

static bool
join_duet (long core)
{
  cpu_set_t cores;
  char nothing;

  CPU_ZERO (&cores);
  CPU_SET (core, &cores);
  return sched_setaffinity (0, sizeof cores, &cores) == 0 && close (TARE_GATE_WRITE_FD) == 0
         && read (TARE_GATE_READ_FD, &nothing, 1) == 0 && close (TARE_GATE_READ_FD) == 0;
}

int
main (int argc, char **argv)
{
  FILE *laps = argc > 7 && fcntl (TARE_LAP_FD, F_SETFD, FD_CLOEXEC) == 0 ? fdopen (TARE_LAP_FD, "w") : NULL;

  if (laps == NULL)
    {
      fputs ("This program is a part of “tare measure”, which starts it.\n", stderr);
      return EXIT_FAILURE;
    }

  Stopwatch stopwatch = {
    .timeout = strtoll (argv[2], NULL, 10),
    .find_processor = strcmp (argv[3], "1") == 0,
    .watch = strcmp (argv[4], "1") == 0,
    .argv = argv + 7,
  };
  long core = strtol (argv[5], NULL, 10);

  prepare_signals (&stopwatch);
  if (core >= 0 && !join_duet (core))
    {
      perror ("sched_setaffinity");
      fclose (laps);
      return EXIT_FAILURE;
    }
  for (long left = strtol (argv[1], NULL, 10); left > 0; left--)
    {
      TareLap lap = run_lap (&stopwatch);

      utimensat (AT_FDCWD, argv[6], NULL, AT_SYMLINK_NOFOLLOW);

      /* Buffered, so that the reader is seldom woken while a program is being timed. */
      if (fwrite (&lap, sizeof lap, 1, laps) != 1 || !tare_lap_succeeded (&lap))
        break;
    }
  posix_spawnattr_destroy (&stopwatch.attributes);
  return fclose (laps) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
