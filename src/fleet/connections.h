/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <libsoup/soup.h>

/* Accepts connections and hands them to a SoupServer, which would itself bound neither their number nor their
 * time. A client has the timeout for its handshake and each whole request, counted from the last answer. When
 * too many are open, the one that has been waited for longest is dropped. */
typedef struct TareConnections TareConnections;

typedef struct
{
  GInetSocketAddress *address;
  GTlsCertificate *certificate; /* NULL for plain HTTP */
  guint max_connections;
  guint timeout; /* in seconds */
} TareListening;

/* Binds the address. @server must outlive the result. */
TareConnections *tare_connections_new (SoupServer *server, const TareListening *listening, GError **error);
void tare_connections_free (TareConnections *connections);

/* The URL that reaches the server, with the port that was bound. */
const char *tare_connections_get_url (const TareConnections *connections);

void tare_connections_stop_accepting (TareConnections *connections);

/* Gives the client of @message its whole timeout again. */
void tare_connections_renew (TareConnections *connections, SoupServerMessage *message);

/* Cuts the client of @message off. */
void tare_connections_drop (TareConnections *connections, SoupServerMessage *message, const char *reason);
