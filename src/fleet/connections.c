/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "fleet/connections.h"

#include <glib/gi18n.h>
#include <netinet/in.h>
#include <netinet/tcp.h>

#include "fleet/log.h"

#define LISTEN_BACKLOG 1024
#define SWEEP_INTERVAL_MS 500

struct TareConnections
{
  SoupServer *server;
  TareListening listening;
  char *url;
  GSocketService *service;
  GHashTable *clients; /* Client, by the address object that its messages give back */
  GCancellable *stop;
  guint sweeper;
};

typedef struct
{
  TareConnections *connections;
  GSocket *socket;
  GIOStream *stream;
  GSocketAddress *address;
  gint64 waited_for_since;
  gboolean is_idle; /* it has had an answer, and sent no whole request head since */
} Client;

static void
clear_client (gpointer data)
{
  Client *client = data;

  g_object_unref (client->socket);
  g_object_unref (client->stream);
  g_object_unref (client->address);
}

static void
release_client (gpointer client)
{
  g_rc_box_release_full (client, clear_client);
}

static Client *
find_client (const TareConnections *connections, SoupServerMessage *message)
{
  return g_hash_table_lookup (connections->clients, soup_server_message_get_remote_address (message));
}

/* Whoever is using the stream then meets its end, and closes it. */
static void
cut_off (Client *client, const char *reason)
{
  g_autofree char *peer =
      g_inet_address_to_string (g_inet_socket_address_get_address (G_INET_SOCKET_ADDRESS (client->address)));

  if (!client->is_idle)
    tare_log ("dropped", "peer", peer, "reason", reason, NULL);
  g_socket_shutdown (client->socket, TRUE, TRUE, NULL);
}

static gboolean
sweep_client (gpointer address, gpointer value, gpointer user_data)
{
  Client *client = value;

  if (g_io_stream_is_closed (client->stream))
    return TRUE;
  if (g_get_monotonic_time () - client->waited_for_since
      < client->connections->listening.timeout * G_TIME_SPAN_SECOND)
    return FALSE;
  cut_off (client, "timeout");
  return TRUE;
}

static gboolean
sweep (gpointer data)
{
  TareConnections *connections = data;

  g_hash_table_foreach_remove (connections->clients, sweep_client, NULL);
  return G_SOURCE_CONTINUE;
}

/* Turning the newcomer away would let a few silent clients lock everyone out. */
static void
make_room (TareConnections *connections)
{
  Client *slowest = NULL, *client;
  GHashTableIter iter;

  if (g_hash_table_size (connections->clients) >= connections->listening.max_connections)
    sweep (connections);
  if (g_hash_table_size (connections->clients) < connections->listening.max_connections)
    return;

  g_hash_table_iter_init (&iter, connections->clients);
  while (g_hash_table_iter_next (&iter, NULL, (gpointer *) &client))
    if (slowest == NULL || client->waited_for_since < slowest->waited_for_since)
      slowest = client;
  if (slowest == NULL)
    return;
  cut_off (slowest, "too-many-connections");
  g_hash_table_remove (connections->clients, slowest->address);
}

static void
hand_over (const Client *client)
{
  const TareConnections *connections = client->connections;

  soup_server_accept_iostream (connections->server, client->stream,
                               G_SOCKET_ADDRESS (connections->listening.address), client->address, NULL);
}

static void
on_handshake_done (GObject *stream, GAsyncResult *result, gpointer data)
{
  Client *client = data;
  g_autoptr (GError) error = NULL;

  if (g_tls_connection_handshake_finish (G_TLS_CONNECTION (stream), result, &error))
    hand_over (client);
  else
    {
      cut_off (client, error->message);
      g_io_stream_close (client->stream, NULL, NULL);
    }
  release_client (client);
}

static gboolean
on_incoming (GSocketService *service, GSocketConnection *connection, GObject *source, gpointer data)
{
  TareConnections *connections = data;
  GTlsCertificate *certificate = connections->listening.certificate;
  g_autoptr (GSocketAddress) address = g_socket_connection_get_remote_address (connection, NULL);
  g_autoptr (GIOStream) stream =
      certificate != NULL ? g_tls_server_connection_new (G_IO_STREAM (connection), certificate, NULL)
                          : g_object_ref (G_IO_STREAM (connection));

  if (address == NULL || stream == NULL)
    return TRUE;

  Client *client = g_rc_box_new (Client);

  *client = (Client){ connections, g_object_ref (g_socket_connection_get_socket (connection)),
                      g_steal_pointer (&stream), g_steal_pointer (&address), g_get_monotonic_time () };
  g_socket_set_option (client->socket, IPPROTO_TCP, TCP_NODELAY, TRUE, NULL);
  make_room (connections);
  g_hash_table_insert (connections->clients, client->address, client);

  if (certificate == NULL)
    hand_over (client);
  else
    {
      g_tls_connection_set_require_close_notify (G_TLS_CONNECTION (client->stream), FALSE);
      g_tls_connection_handshake_async (G_TLS_CONNECTION (client->stream), G_PRIORITY_DEFAULT,
                                        connections->stop, on_handshake_done, g_rc_box_acquire (client));
    }
  return TRUE;
}

static void
on_got_headers (SoupServerMessage *message, TareConnections *connections)
{
  Client *client = find_client (connections, message);

  if (client != NULL)
    client->is_idle = FALSE;
}

static gboolean
hand_over_again (gpointer data)
{
  Client *client = data;

  hand_over (client);
  return G_SOURCE_REMOVE;
}

/* libsoup 3.2 never frees a connection that ends between two requests. So one that stays open is taken away
 * after each answer, and handed over again as if it were new. */
static void
on_wrote_body (SoupServerMessage *message, TareConnections *connections)
{
  Client *client = find_client (connections, message);
  gboolean stays_open = soup_server_message_get_http_version (message) == SOUP_HTTP_1_1
                        && !soup_message_headers_header_contains (
                            soup_server_message_get_request_headers (message), "Connection", "close")
                        && !soup_message_headers_header_contains (
                            soup_server_message_get_response_headers (message), "Connection", "close");
  g_autoptr (GIOStream) stream = soup_server_message_steal_connection (message);

  if (client == NULL || !stays_open || g_cancellable_is_cancelled (connections->stop))
    {
      g_io_stream_close (stream, NULL, NULL);
      return;
    }
  client->is_idle = TRUE;
  client->waited_for_since = g_get_monotonic_time ();
  g_idle_add_full (G_PRIORITY_DEFAULT, hand_over_again, g_rc_box_acquire (client), release_client);
}

static void
on_request_started (SoupServer *server, SoupServerMessage *message, TareConnections *connections)
{
  g_signal_connect (message, "got-headers", G_CALLBACK (on_got_headers), connections);
  g_signal_connect (message, "wrote-body", G_CALLBACK (on_wrote_body), connections);
}

static char *
describe_address (GInetSocketAddress *address, const char *scheme)
{
  g_autofree char *host = g_inet_address_to_string (g_inet_socket_address_get_address (address));

  return g_uri_join (G_URI_FLAGS_NONE, scheme, NULL, host, g_inet_socket_address_get_port (address), "", NULL,
                     NULL);
}

TareConnections *
tare_connections_new (SoupServer *server, const TareListening *listening, GError **error)
{
  const char *scheme = listening->certificate != NULL ? "https" : "http";
  g_autoptr (GSocketService) service =
      g_object_new (G_TYPE_SOCKET_SERVICE, "listen-backlog", LISTEN_BACKLOG, NULL);
  GSocketAddress *bound = NULL;

  if (!g_socket_listener_add_address (G_SOCKET_LISTENER (service), G_SOCKET_ADDRESS (listening->address),
                                      G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_TCP, NULL, &bound, error))
    {
      g_prefix_error (error, "--listen: ");
      return NULL;
    }

  TareConnections *connections = g_new0 (TareConnections, 1);

  connections->server = server;
  connections->listening = *listening;
  connections->listening.address = G_INET_SOCKET_ADDRESS (bound);
  if (listening->certificate != NULL)
    g_object_ref (listening->certificate);
  connections->url = describe_address (connections->listening.address, scheme);
  connections->service = g_steal_pointer (&service);
  connections->clients = g_hash_table_new_full (NULL, NULL, NULL, release_client);
  connections->stop = g_cancellable_new ();
  connections->sweeper = g_timeout_add (SWEEP_INTERVAL_MS, sweep, connections);
  g_signal_connect (connections->service, "incoming", G_CALLBACK (on_incoming), connections);
  g_signal_connect (server, "request-started", G_CALLBACK (on_request_started), connections);
  return connections;
}

const char *
tare_connections_get_url (const TareConnections *connections)
{
  return connections->url;
}

void
tare_connections_stop_accepting (TareConnections *connections)
{
  g_socket_service_stop (connections->service);
  g_socket_listener_close (G_SOCKET_LISTENER (connections->service));
  g_cancellable_cancel (connections->stop);
}

void
tare_connections_renew (TareConnections *connections, SoupServerMessage *message)
{
  Client *client = find_client (connections, message);

  if (client != NULL)
    client->waited_for_since = g_get_monotonic_time ();
}

void
tare_connections_drop (TareConnections *connections, SoupServerMessage *message, const char *reason)
{
  Client *client = find_client (connections, message);

  if (client == NULL)
    return;
  cut_off (client, reason);
  g_hash_table_remove (connections->clients, client->address);
}

void
tare_connections_free (TareConnections *connections)
{
  tare_connections_stop_accepting (connections);
  g_source_remove (connections->sweeper);
  soup_server_disconnect (connections->server);
  g_signal_handlers_disconnect_by_data (connections->server, connections);
  g_hash_table_unref (connections->clients);
  g_object_unref (connections->service);
  g_object_unref (connections->stop);
  g_object_unref (connections->listening.address);
  g_clear_object (&connections->listening.certificate);
  g_free (connections->url);
  g_free (connections);
}
