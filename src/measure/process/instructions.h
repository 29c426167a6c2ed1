/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "measure/process/process.h"

/* Runs @command, whose repeat count is 1, under Valgrind as tare_process_run() does. @count receives how many
 * instructions it and the programs that it started carried out. */
gboolean tare_count_instructions (TareProcess *process, const TareCommand *command, double *count,
                                  GCancellable *cancellable, GError **error);
