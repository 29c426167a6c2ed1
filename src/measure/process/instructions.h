/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "measure/process/process.h"

/* Runs @command, whose repeat count is 1, under Valgrind as tare_process_run() does. @count receives how many
 * instructions it and the programs that it started carried out. */
gboolean tare_count_instructions (TareProcess *process, const TareCommand *command, double *count,
                                  GCancellable *cancellable, GError **error);

/* The words before a command that Valgrind's @tool is to run, writing a file for each process into @folder.
 */
GStrvBuilder *tare_valgrind_begin_words (const char *tool, const char *folder);
