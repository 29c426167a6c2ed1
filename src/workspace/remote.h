/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "formats/read.h"

/* Sources that are addresses. The program tare-serve does the talking, so that nothing else links a network
 * library. Pass only an address that the user gave, never one from a project's files. Any thread may call
 * these, and their errors name the address. */

#define TARE_DEFAULT_ADDRESS "http://127.0.0.1:8470"

/* Returns the path of tare-serve, or TARE_ERROR_NOT_FOUND if Tare was built without it. */
char *tare_remote_find_program (GError **error);

/* Whether @text starts as a URL does. */
gboolean tare_remote_is_address (const char *text);

/* From now on @token goes to @address in place of TARE_READ_TOKEN. It is kept in memory only. */
void tare_remote_set_token (const char *address, const char *token);

/* The builds at an address, the last to arrive first. */
typedef struct
{
  GStrv names;
  gsize *n_runs; /* of each */
} TareRemoteBuilds;

TareRemoteBuilds *tare_remote_list_builds (const char *address, GCancellable *cancellable, GError **error);
void tare_remote_builds_free (TareRemoteBuilds *builds);

/* Reads the runs of @builds, which NULL ends. Each gives a set, or else it is an error. */
TareReading *tare_remote_read (const char *address, const char *const *builds, const TareReadContext *context,
                               GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareRemoteBuilds, tare_remote_builds_free)
