/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The route that takes batches. */

#include "fleet/server-private.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "base/json-output.h"
#include "fleet/log.h"
#include "fleet/outbox.h"

#define UPLOAD_KEY "tare-upload"

/* Over all connections. It also bounds the writer's queue. */
#define MAX_BYTES_HELD (16 * TARE_MAX_UPLOAD_SIZE)

/* It belongs to its message. */
typedef struct
{
  TareServer *server;
  GByteArray *body; /* NULL once it is refused or read */
  gsize n_bytes_held;
  gboolean is_storing;
} Upload;

static void
release_body (Upload *upload)
{
  g_clear_pointer (&upload->body, g_byte_array_unref);
  upload->server->n_bytes_held -= upload->n_bytes_held;
  upload->n_bytes_held = 0;
}

static void
free_upload (gpointer data)
{
  Upload *upload = data;

  release_body (upload);
  upload->server->n_storing -= upload->is_storing;
  g_free (upload);
}

static void
refuse_size (SoupServerMessage *message)
{
  tare_answer_refusal (message, SOUP_STATUS_REQUEST_ENTITY_TOO_LARGE,
                       _ ("The batch is larger than the limit of 1 MiB. Split it into several."));
}

static void
on_chunk (SoupServerMessage *message, GBytes *chunk, Upload *upload)
{
  gsize size = g_bytes_get_size (chunk);

  if (upload->body == NULL)
    return;
  if (upload->body->len + size > TARE_MAX_UPLOAD_SIZE)
    refuse_size (message);
  else if (upload->server->n_bytes_held + size > MAX_BYTES_HELD)
    tare_answer_refusal (message, SOUP_STATUS_SERVICE_UNAVAILABLE,
                         _ ("The server has too many uploads waiting. Try again later."));
  else
    {
      g_byte_array_append (upload->body, g_bytes_get_data (chunk, NULL), size);
      upload->n_bytes_held += size;
      upload->server->n_bytes_held += size;
      return;
    }
  release_body (upload);
}

void
tare_route_begin_upload (TareServer *server, SoupServerMessage *message)
{
  SoupMessageHeaders *headers = soup_server_message_get_request_headers (message);
  const char *type = soup_message_headers_get_content_type (headers, NULL);

  /* A web page cannot send this type to another site unless that agrees. */
  if (type == NULL || g_ascii_strcasecmp (type, "application/json") != 0)
    tare_answer_refusal (message, SOUP_STATUS_UNSUPPORTED_MEDIA_TYPE,
                         _ ("Upload a batch with the header “Content-Type: application/json”."));
  else if (soup_message_headers_get_content_length (headers) > TARE_MAX_UPLOAD_SIZE)
    refuse_size (message);
  else
    {
      Upload *upload = g_memdup2 (&(Upload){ server, g_byte_array_new () }, sizeof (Upload));

      g_object_set_data_full (G_OBJECT (message), UPLOAD_KEY, upload, free_upload);
      g_signal_connect (message, "got-chunk", G_CALLBACK (on_chunk), upload);
    }
}

static void
acknowledge (TareServer *server, SoupServerMessage *message, const TareReceipt *receipt)
{
  const TareBatch *batch = receipt->batch;
  const TareEvent *first = g_ptr_array_index (batch->events, 0);
  JsonObject *answer = json_object_new ();

  tare_json_set_string (answer, "batch_id", batch->id);
  json_object_set_int_member (answer, "runs", batch->events->len);
  json_object_set_int_member (answer, "new_runs", receipt->n_new_runs);
  tare_answer_json (message, receipt->is_repeat ? SOUP_STATUS_OK : SOUP_STATUS_ACCEPTED, answer);
  tare_log (receipt->is_repeat ? "repeated" : "stored", "peer", soup_server_message_get_remote_host (message),
            "batch", batch->id, "build", first->build, "runs", TARE_LOG_NUMBER (batch->events->len), "new",
            TARE_LOG_NUMBER (receipt->is_repeat ? 0 : receipt->n_new_runs), NULL);
  for (guint i = 0; i < server->outboxes->len; i++)
    tare_outbox_wake (g_ptr_array_index (server->outboxes, i));
}

static void
on_receipt (const TareReceipt *receipt, gpointer data)
{
  g_autoptr (SoupServerMessage) message = data;
  Upload *upload = g_object_get_data (G_OBJECT (message), UPLOAD_KEY);

  release_body (upload);
  if (receipt->error == NULL)
    acknowledge (upload->server, message, receipt);
  else if (receipt->error->code == TARE_ERROR_CONFLICT)
    tare_answer_refusal (message, SOUP_STATUS_CONFLICT, "%s", receipt->error->message);
  else
    tare_answer_failure (message, receipt->error);
  soup_server_message_unpause (message);
}

void
tare_route_upload (TareServer *server, SoupServerMessage *message)
{
  if (server->is_stopping)
    {
      tare_answer_refusal (message, SOUP_STATUS_SERVICE_UNAVAILABLE,
                           _ ("The server is stopping. Try again later."));
      return;
    }

  Upload *upload = g_object_get_data (G_OBJECT (message), UPLOAD_KEY);
  g_autoptr (GByteArray) body = g_steal_pointer (&upload->body);
  g_autoptr (GError) error = NULL;
  TareBatch *batch = tare_batch_read (body->data, body->len, "batch", &error);

  if (batch == NULL)
    {
      gboolean is_conflict = g_error_matches (error, TARE_ERROR, TARE_ERROR_CONFLICT);

      tare_answer_refusal (message, is_conflict ? SOUP_STATUS_CONFLICT : SOUP_STATUS_BAD_REQUEST, "%s",
                           error->message);
      return;
    }
  upload->is_storing = TRUE;
  server->n_storing++;
  soup_server_message_pause (message);
  tare_writer_submit (server->writer, batch, on_receipt, g_object_ref (message));
}
