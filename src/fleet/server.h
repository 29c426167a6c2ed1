/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "fleet/connections.h"
#include "fleet/sink.h"

/* The collector: HTTP in front of an inbox. It runs in the default main context. docs/fleet.md describes its
 * routes. */
typedef struct TareServer TareServer;

#define TARE_MAX_UPLOAD_SIZE (1024 * 1024)
#define TARE_MAX_GROUP 256

/* The server copies what it needs. */
typedef struct
{
  TareListening listening;
  const char *inbox_path;
  const char *upload_token; /* both are NULL if anyone may upload and read */
  const char *read_token;
  guint max_group; /* of batches in one commit */
} TareServerSettings;

TareServer *tare_server_new (const TareServerSettings *settings, GError **error);

/* Starts to forward to @sink, which it takes even on failure. */
gboolean tare_server_add_sink (TareServer *server, TareSink *sink, GError **error);

const char *tare_server_get_url (const TareServer *server);

/* Stops listening, and runs the main context until the uploads that were being stored have their answers. */
void tare_server_free (TareServer *server);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareServer, tare_server_free)
