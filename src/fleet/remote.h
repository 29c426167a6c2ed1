/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <libsoup/soup.h>

/* Reading runs back from an address. tare and tare-gui link no HTTP library, so they have tare-serve do it:
 * see workspace/remote.h. */

#define TARE_JSON_LINES_TYPE "application/x-ndjson"

/* Says how many lines the answer of /v1/runs has, since libsoup takes a broken connection for its end. */
#define TARE_RUN_COUNT_HEADER "Tare-Runs"

/* One kind of address. Both functions append JSON Lines to @out. Their errors are whole sentences, to which
 * the caller adds the address. */
typedef struct
{
  /* One {"build": NAME, "runs": COUNT} for each build, the newest first. */
  gboolean (*list_builds) (GUri *address, GString *out, GError **error);

  /* Every run summary of @builds, each once. */
  gboolean (*read_runs) (GUri *address, const char *const *builds, GString *out, GError **error);
} TareRemoteKind;

/* Appends the runs of @builds at @address to @out, or the list of its builds if @builds is NULL. */
gboolean tare_remote_fetch (const char *address, const char *const *builds, GString *out, GError **error);
