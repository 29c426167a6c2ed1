/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <json-glib/json-glib.h>

#include "fleet/server.h"
#include "fleet/writer.h"

/* What the server shares with its routes. */

struct TareServer
{
  SoupServer *http;
  TareConnections *connections;
  char *inbox_path;
  TareInbox *inbox; /* for reading */
  TareWriter *writer;
  GPtrArray *outboxes;
  char *upload_token_digest;
  char *read_token_digest;
  gsize n_bytes_held; /* of uploads that are arriving or being stored */
  guint n_storing;    /* uploads that went to the writer, and whose answer is not sent yet */
  gboolean is_stopping;
};

/* Answers with @object, which it takes. */
void tare_answer_json (SoupServerMessage *message, guint status, JsonObject *object);

/* Answers with an error, and logs it. */
void tare_answer_refusal (SoupServerMessage *message, guint status, const char *format, ...)
    G_GNUC_PRINTF (3, 4);

/* Answers that the inbox has failed. Only the log gets @error, which names a path. */
void tare_answer_failure (SoupServerMessage *message, const GError *error);

/* Starts to gather the body of an upload, once its head has arrived. */
void tare_route_begin_upload (TareServer *server, SoupServerMessage *message);

/* Each of these answers a whole request, at once or later. */
void tare_route_upload (TareServer *server, SoupServerMessage *message);
void tare_route_order (TareServer *server, SoupServerMessage *message);
void tare_route_builds (TareServer *server, SoupServerMessage *message);
void tare_route_runs (TareServer *server, SoupServerMessage *message);
void tare_route_health (TareServer *server, SoupServerMessage *message);
