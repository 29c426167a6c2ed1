/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <stdint.h>

/* tare-stopwatch REPEATS TIMEOUT_NS FIND_PROCESSOR WATCH CORE STAMP PROGRAM [ARGUMENT...]
 *
 * runs a program so many times, and writes one TareLap for each execution to TARE_LAP_FD. It stops after the
 * first that does not succeed. A timeout of 0 is none. SIGTERM ends the running program's process group.
 * After each execution it touches the file STAMP, if that exists.
 *
 * Unless CORE is -1, it keeps the program on that core, and starts along with the other stopwatches that
 * share its gate. That is a pipe: each closes the writing end once it is ready, and reads until all have. */

#define TARE_LAP_FD 3
#define TARE_GATE_READ_FD 4
#define TARE_GATE_WRITE_FD 5

typedef enum
{
  TARE_LAP_EXITED,      /* the code is the exit status */
  TARE_LAP_KILLED,      /* the code is the signal */
  TARE_LAP_NOT_STARTED, /* the code is an errno */
  TARE_LAP_TIMED_OUT,
  TARE_LAP_INTERRUPTED,
} TareLapEnd;

typedef struct
{
  TareLapEnd end;
  int code;
  int64_t wall_time; /* times are in ns */
  int64_t user_time;
  int64_t system_time;
  int64_t peak_memory; /* in bytes */
  int64_t voluntary_switches;
  int64_t involuntary_switches;
  int64_t processor; /* the one that it last ran on; -1 if unknown */
  int has_escapes;   /* processes that left its group are still running */

  /* Only if it was watched, which disturbs it a little: for how long no thread of it had use for a processor,
   * and for how long several had. */
  int64_t idle_time;
  int64_t parallel_time;
} TareLap;

static inline int64_t
tare_lap_get_cpu_time (const TareLap *lap)
{
  return lap->user_time + lap->system_time;
}

static inline int
tare_lap_succeeded (const TareLap *lap)
{
  return lap->end == TARE_LAP_EXITED && lap->code == 0;
}
