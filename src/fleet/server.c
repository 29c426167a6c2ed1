/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "fleet/server-private.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/json-output.h"
#include "fleet/log.h"
#include "fleet/outbox.h"

#define BEARER "Bearer "
#define RETRY_AFTER_SECONDS "5"
#define STOPPING_TIME (5 * G_TIME_SPAN_SECOND)

/* A refused body is read and thrown away, since a client that is cut off while it sends misses the answer. */
#define MAX_DISCARDED_SIZE (128 * 1024 * 1024)

typedef enum
{
  RIGHT_NONE = 0,
  RIGHT_UPLOAD = 1 << 0,
  RIGHT_READ = 1 << 1,
} Rights;

typedef struct
{
  const char *path;
  const char *method;
  Rights rights; /* any of which will do */
  void (*answer) (TareServer *server, SoupServerMessage *message);
  void (*begin) (TareServer *server, SoupServerMessage *message);
} Route;

static const Route routes[] = {
  { "/v1/batches", "POST", RIGHT_UPLOAD, tare_route_upload, tare_route_begin_upload },
  { "/v1/order", "GET", RIGHT_UPLOAD | RIGHT_READ, tare_route_order },
  { "/v1/builds", "GET", RIGHT_READ, tare_route_builds },
  { "/v1/runs", "GET", RIGHT_READ, tare_route_runs },
  { "/healthz", "GET", RIGHT_NONE, tare_route_health },
};

void
tare_answer_json (SoupServerMessage *message, guint status, JsonObject *object)
{
  GString *body = g_string_new (NULL);

  tare_json_append_line (body, object);

  gsize length = body->len;

  soup_server_message_set_status (message, status, NULL);
  soup_server_message_set_response (message, "application/json", SOUP_MEMORY_TAKE,
                                    g_string_free (body, FALSE), length);
}

static void
refuse (SoupServerMessage *message, guint status, const char *sentence, const char *logged)
{
  SoupMessageHeaders *headers = soup_server_message_get_response_headers (message);
  JsonObject *object = json_object_new ();

  if (status == SOUP_STATUS_SERVICE_UNAVAILABLE)
    soup_message_headers_replace (headers, "Retry-After", RETRY_AFTER_SECONDS);
  tare_json_set_string (object, "error", sentence);
  tare_answer_json (message, status, object);
  tare_log ("refused", "peer", soup_server_message_get_remote_host (message), "status",
            TARE_LOG_NUMBER (status), "path", g_uri_get_path (soup_server_message_get_uri (message)),
            "reason", logged, NULL);
}

void
tare_answer_refusal (SoupServerMessage *message, guint status, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *sentence = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  refuse (message, status, sentence, sentence);
}

void
tare_answer_failure (SoupServerMessage *message, const GError *error)
{
  refuse (message, SOUP_STATUS_SERVICE_UNAVAILABLE,
          _ ("The server cannot use its inbox; its disk may be full. Try again later."), error->message);
}

static char *
digest_token (const char *token)
{
  return token != NULL ? g_compute_checksum_for_string (G_CHECKSUM_SHA256, token, -1) : NULL;
}

/* Digests are equally long, and all of each is looked at, so the time tells nothing about the token. */
static gboolean
is_same_digest (const char *digest, const char *other)
{
  volatile char difference = 0;

  for (gsize i = 0; digest[i] != '\0'; i++)
    difference |= digest[i] ^ other[i];
  return difference == 0;
}

static Rights
get_rights (const TareServer *server, SoupServerMessage *message)
{
  const char *credentials =
      soup_message_headers_get_one (soup_server_message_get_request_headers (message), "Authorization");

  if (server->read_token_digest == NULL)
    return RIGHT_UPLOAD | RIGHT_READ;
  if (credentials == NULL || g_ascii_strncasecmp (credentials, BEARER, strlen (BEARER)) != 0)
    return RIGHT_NONE;

  g_autofree char *digest = digest_token (credentials + strlen (BEARER));

  return is_same_digest (digest, server->upload_token_digest) * RIGHT_UPLOAD
         | is_same_digest (digest, server->read_token_digest) * RIGHT_READ;
}

/* A web page could reach a server without tokens by pointing a name of its own at loopback. */
static gboolean
is_host_trusted (const TareServer *server, SoupServerMessage *message)
{
  const char *host = g_uri_get_host (soup_server_message_get_uri (message));

  return server->read_token_digest != NULL || g_hostname_is_ip_address (host)
         || g_ascii_strcasecmp (host, "localhost") == 0;
}

static const Route *
find_route (const char *path)
{
  for (gsize i = 0; i < G_N_ELEMENTS (routes); i++)
    if (g_str_equal (routes[i].path, path))
      return &routes[i];
  return NULL;
}

static void
on_head (SoupServer *http, SoupServerMessage *message, const char *path, GHashTable *query, gpointer data)
{
  TareServer *server = data;
  const Route *route = find_route (path);
  SoupMessageHeaders *headers = soup_server_message_get_response_headers (message);

  /* libsoup would copy the answer once for each range. */
  soup_message_headers_remove (soup_server_message_get_request_headers (message), "Range");

  if (route == NULL)
    tare_answer_refusal (message, SOUP_STATUS_NOT_FOUND,
                         _ ("There is no such route. Batches go to /v1/batches."));
  else if (!g_str_equal (soup_server_message_get_method (message), route->method))
    {
      soup_message_headers_replace (headers, "Allow", route->method);
      tare_answer_refusal (message, SOUP_STATUS_METHOD_NOT_ALLOWED, _ ("This route takes only %s."),
                           route->method);
    }
  else if (!is_host_trusted (server, message))
    tare_answer_refusal (message, SOUP_STATUS_FORBIDDEN,
                         _ ("Without tokens, the server answers only to “localhost” and to its IP address."));
  else if (route->rights != RIGHT_NONE && (get_rights (server, message) & route->rights) == 0)
    {
      soup_message_headers_replace (headers, "WWW-Authenticate", "Bearer");
      tare_answer_refusal (message, SOUP_STATUS_UNAUTHORIZED, "%s",
                           route->rights & RIGHT_UPLOAD ? _ ("This needs the server's upload token.")
                                                        : _ ("This needs the server's read token."));
    }
  else if (route->begin != NULL)
    route->begin (server, message);

  /* What the client sends next may be the body that it was told to keep. */
  if (soup_server_message_get_status (message) != SOUP_STATUS_NONE)
    soup_message_headers_replace (headers, "Connection", "close");
}

/* libsoup calls it only for a request that has not been answered. */
static void
on_request (SoupServer *http, SoupServerMessage *message, const char *path, GHashTable *query, gpointer data)
{
  TareServer *server = data;

  tare_connections_renew (server->connections, message);
  find_route (path)->answer (server, message);
}

typedef struct
{
  TareServer *server;
  gsize size;
} Tally;

static void
count_chunk (SoupServerMessage *message, GBytes *chunk, Tally *tally)
{
  tally->size += g_bytes_get_size (chunk);
  if (tally->size > MAX_DISCARDED_SIZE)
    tare_connections_drop (tally->server->connections, message, "endless-body");
}

static void
free_tally (gpointer tally, GClosure *closure)
{
  g_free (tally);
}

/* libsoup would keep a body of any size, even after a refusal. */
static void
on_request_started (SoupServer *http, SoupServerMessage *message, TareServer *server)
{
  soup_message_body_set_accumulate (soup_server_message_get_request_body (message), FALSE);
  g_signal_connect_data (message, "got-chunk", G_CALLBACK (count_chunk),
                         g_memdup2 (&(Tally){ server }, sizeof (Tally)), free_tally, G_CONNECT_DEFAULT);
}

TareServer *
tare_server_new (const TareServerSettings *settings, GError **error)
{
  g_autoptr (TareServer) server = g_new0 (TareServer, 1);

  server->http = soup_server_new (NULL, NULL);
  server->outboxes = g_ptr_array_new_with_free_func ((GDestroyNotify) tare_outbox_free);
  server->inbox_path = g_strdup (settings->inbox_path);
  server->upload_token_digest = digest_token (settings->upload_token);
  server->read_token_digest = digest_token (settings->read_token);
  server->inbox = tare_inbox_open (settings->inbox_path, error);

  TareInbox *for_writing = server->inbox != NULL ? tare_inbox_open (settings->inbox_path, error) : NULL;

  if (for_writing == NULL)
    return NULL;
  server->writer = tare_writer_new (for_writing, settings->max_group);

  soup_server_add_early_handler (server->http, NULL, on_head, server, NULL);
  soup_server_add_handler (server->http, NULL, on_request, server, NULL);
  g_signal_connect (server->http, "request-started", G_CALLBACK (on_request_started), server);
  server->connections = tare_connections_new (server->http, &settings->listening, error);
  return server->connections != NULL ? g_steal_pointer (&server) : NULL;
}

gboolean
tare_server_add_sink (TareServer *server, TareSink *sink, GError **error)
{
  TareOutbox *outbox = tare_outbox_new (server->inbox_path, sink, error);

  if (outbox != NULL)
    g_ptr_array_add (server->outboxes, outbox);
  return outbox != NULL;
}

const char *
tare_server_get_url (const TareServer *server)
{
  return tare_connections_get_url (server->connections);
}

void
tare_server_free (TareServer *server)
{
  server->is_stopping = TRUE;
  if (server->connections != NULL)
    tare_connections_stop_accepting (server->connections);
  g_clear_pointer (&server->writer, tare_writer_free);
  for (gint64 end = g_get_monotonic_time () + STOPPING_TIME;
       server->n_storing > 0 && g_get_monotonic_time () < end;)
    g_main_context_iteration (NULL, TRUE);

  g_clear_pointer (&server->connections, tare_connections_free);
  g_object_unref (server->http);
  g_ptr_array_unref (server->outboxes);
  g_clear_pointer (&server->inbox, tare_inbox_close);
  g_free (server->upload_token_digest);
  g_free (server->read_token_digest);
  g_free (server->inbox_path);
  g_free (server);
}
