/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <libsoup/soup.h>

/* How tare-serve acts as a client, of another server or of ClickHouse. */

/* Returns a session for @address that trusts the certificates in TARE_CA_FILE, if that is set, gives up on a
 * silent peer, and takes no proxy to loopback. */
SoupSession *tare_http_session_new (GUri *address, GError **error);

/* Sends @message, following no redirection, and appends the body of its answer to @out, whatever the status.
 * One larger than a file may be is TARE_ERROR_LIMIT. */
gboolean tare_http_exchange (SoupSession *session, SoupMessage *message, GString *out,
                             GCancellable *cancellable, GError **error);
