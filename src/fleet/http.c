/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "fleet/http.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "config.h"
#include "formats/decode/limits.h"

#define TIMEOUT_SECONDS 30
#define BLOCK_SIZE (64 * 1024)

static gboolean
is_loopback (const char *host)
{
  g_autoptr (GInetAddress) address = g_inet_address_new_from_string (host);

  return address != NULL ? g_inet_address_get_is_loopback (address)
                         : g_ascii_strcasecmp (host, "localhost") == 0;
}

SoupSession *
tare_http_session_new (GUri *address, GError **error)
{
  const char *trusted = g_getenv ("TARE_CA_FILE");
  g_autoptr (SoupSession) session =
      soup_session_new_with_options ("timeout", TIMEOUT_SECONDS, "user-agent", "tare/" TARE_VERSION, NULL);

  if (is_loopback (g_uri_get_host (address)))
    soup_session_set_proxy_resolver (session, NULL);
  if (trusted != NULL && *trusted != '\0')
    {
      g_autofree char *path = g_canonicalize_filename (trusted, NULL);
      g_autoptr (GTlsDatabase) database = g_tls_file_database_new (path, error);

      if (database == NULL)
        {
          g_prefix_error (error, "TARE_CA_FILE: ");
          return NULL;
        }
      soup_session_set_tls_database (session, database);
    }
  return g_steal_pointer (&session);
}

gboolean
tare_http_exchange (SoupSession *session, SoupMessage *message, GString *out, GCancellable *cancellable,
                    GError **error)
{
  soup_message_add_flags (message, SOUP_MESSAGE_NO_REDIRECT);

  g_autoptr (GInputStream) body = soup_session_send (session, message, cancellable, error);
  g_autofree char *block = g_malloc (BLOCK_SIZE);
  gssize n_read = -1;

  while (body != NULL && (n_read = g_input_stream_read (body, block, BLOCK_SIZE, cancellable, error)) > 0)
    if (g_string_append_len (out, block, n_read)->len > TARE_MAX_FILE_SIZE)
      {
        g_set_error (error, TARE_ERROR, TARE_ERROR_LIMIT, _ ("The answer is larger than the limit of %d MB."),
                     TARE_MAX_FILE_SIZE / (1000 * 1000));
        return FALSE;
      }
  return n_read == 0;
}
