/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "formats/read.h"

/* Sources that are addresses. The program tare-serve does the talking, so that nothing else links a network
 * library. Pass only an address that the user gave, never one from a project's files. Any thread may call
 * these, and their errors name the address. */

/* Returns the path of tare-serve, or TARE_ERROR_NOT_FOUND if Tare was built without it. */
char *tare_remote_find_program (GError **error);

/* Whether @text starts as a URL does. */
gboolean tare_remote_is_address (const char *text);

/* Returns the names of the builds at @address, the newest first. @n_runs, unless it is NULL, receives the
 * number of runs of each as a guint64. */
GStrv tare_remote_list_builds (const char *address, GArray *n_runs, GCancellable *cancellable,
                               GError **error);

/* Reads the runs of @builds, which NULL ends. Each gives a set, or else it is an error. */
TareReading *tare_remote_read (const char *address, const char *const *builds, const TareReadContext *context,
                               GError **error);
