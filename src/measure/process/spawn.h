/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "measure/process/process.h"

typedef enum
{
  TARE_PIPE_OUTPUT,
  TARE_PIPE_ERRORS,
  TARE_PIPE_LAPS,
  TARE_N_PIPES,
} TarePipe;

/* What the stopwatches of a duet share; see stopwatch/lap.h. */
typedef struct
{
  int core;
  int gate[2];
} TareDuet;

/* Draws one of the cores that Tare may use. Closing the duet lets the stopwatches start. */
gboolean tare_duet_open (TareDuet *duet, GError **error);
void tare_duet_close (TareDuet *duet);

/* Starts tare-stopwatch on @command, alone if @duet is NULL. The caller closes @pipes, which never block, and
 * reaps @stopwatch, whose id stays its own until then. */
gboolean tare_spawn_stopwatch (const TareCommand *command, const TareDuet *duet, GPid *stopwatch,
                               int pipes[TARE_N_PIPES], GError **error);
