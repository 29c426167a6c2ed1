/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <stdint.h>

/* tare-stopwatch REPEATS TIMEOUT_NS FIND_PROCESSOR PROGRAM [ARGUMENT...]
 *
 * runs a program so many times, and writes one TareLap for each execution to TARE_LAP_FD. It stops after the
 * first that does not succeed. A timeout of 0 is none. SIGTERM ends the running program's process group. */

#define TARE_LAP_FD 3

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
} TareLap;

static inline int
tare_lap_succeeded (const TareLap *lap)
{
  return lap->end == TARE_LAP_EXITED && lap->code == 0;
}
