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

/* Starts tare-stopwatch on @command. The caller closes @pipes, which never block, and reaps @stopwatch,
 * whose id stays its own until then. */
gboolean tare_spawn_stopwatch (const TareCommand *command, GPid *stopwatch, int pipes[TARE_N_PIPES],
                               GError **error);
