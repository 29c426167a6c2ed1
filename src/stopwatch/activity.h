/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <sys/types.h>

/* What /proc says of a running program. */

/* How many threads of the descendants of this process are on a processor or queueing for one. Unlike the
 * ratio of CPU time to wall time, that does not depend on how busy the machine is. */
int tare_count_runnable_descendants (void);

/* The processor that @child last ran on, or -1. */
long tare_find_processor (pid_t child);
