/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "measure/process/process.h"
#include "profile/profile.h"

/* Running a command under perf or Valgrind. These fail as tare_process_run() does, and then @process holds
 * what the profiler wrote. They leave no file behind. */

/* Returns the first clock event that perf may sample here, which is static. If there is none, this fails with
 * TARE_ERROR_NO_PROFILER and offers callgrind. */
const char *tare_perf_choose_event (TareProcess *process, const char *folder, GCancellable *cancellable,
                                    GError **error);

/* @duration is about how long one execution takes, in ns; it must be the same for both sides. A brief command
 * is repeated, and the profile still stands for one execution. */
TareProfile *tare_perf_record (TareProcess *process, const TareCommand *command, const char *event,
                               double duration, GCancellable *cancellable, GError **error);

gboolean tare_callgrind_check_installed (GError **error);

/* The profile covers every process that the command starts. */
TareProfile *tare_callgrind_record (TareProcess *process, const TareCommand *command,
                                    GCancellable *cancellable, GError **error);

/* @count receives how many instructions @command, whose repeat count is 1, and the programs that it started
 * carried out. */
gboolean tare_count_instructions (TareProcess *process, const TareCommand *command, double *count,
                                  GCancellable *cancellable, GError **error);
