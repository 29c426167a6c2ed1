/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "fleet/remote.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/error.h"
#include "fleet/clickhouse.h"
#include "fleet/http.h"
#include "formats/decode/json.h"

static void
explain_refusal (SoupMessage *message, const char *body, GError **error)
{
  g_autofree char *text = g_utf8_make_valid (body, -1);
  g_autoptr (TareJsonDocument) answer = tare_json_parse (text, "", 1, NULL, NULL);
  const char *sentence = tare_json_get_string (tare_json_document_get_root (answer), "error");

  if (soup_message_get_status (message) == SOUP_STATUS_UNAUTHORIZED)
    g_set_error_literal (
        error, TARE_ERROR, TARE_ERROR_USAGE,
        _ ("The server needs its read token. On the command line, give it in TARE_READ_TOKEN."));
  else if (sentence != NULL)
    g_set_error_literal (error, TARE_ERROR, TARE_ERROR_NOT_FOUND, sentence);
  else
    g_set_error (error, TARE_ERROR, TARE_ERROR_UNRECOGNISED,
                 _ ("The answer, with status %u, is not that of “tare serve”. Check the address."),
                 soup_message_get_status (message));
}

static gboolean
is_whole (SoupMessage *message, const GString *body)
{
  const char *count =
      soup_message_headers_get_one (soup_message_get_response_headers (message), TARE_RUN_COUNT_HEADER);
  guint64 n_lines = 0;

  for (const char *p = body->str; (p = strchr (p, '\n')) != NULL; p++)
    n_lines++;
  return count == NULL || g_ascii_strtoull (count, NULL, 10) == n_lines;
}

/* The path of @address is kept, for a server behind a proxy. */
static gboolean
ask_server (GUri *address, const char *route, const char *query, GString *out, GError **error)
{
  g_autoptr (SoupSession) session = tare_http_session_new (address, error);
  g_autofree char *path = g_build_path ("/", "/", g_uri_get_path (address), route, NULL);
  g_autoptr (GUri) uri = soup_uri_copy (address, SOUP_URI_PATH, path, SOUP_URI_QUERY, query, SOUP_URI_NONE);
  g_autoptr (SoupMessage) message = soup_message_new_from_uri ("GET", uri);
  g_autofree char *token = g_strdup (g_getenv ("TARE_READ_TOKEN"));

  if (token != NULL && *g_strstrip (token) != '\0')
    {
      g_autofree char *credentials = g_strconcat ("Bearer ", g_strdelimit (token, "\r\n", ' '), NULL);

      soup_message_headers_replace (soup_message_get_request_headers (message), "Authorization", credentials);
    }
  if (session == NULL || !tare_http_exchange (session, message, out, NULL, error))
    return FALSE;

  const char *type =
      soup_message_headers_get_content_type (soup_message_get_response_headers (message), NULL);

  if (soup_message_get_status (message) != SOUP_STATUS_OK
      || (out->len > 0 && g_strcmp0 (type, TARE_JSON_LINES_TYPE) != 0))
    explain_refusal (message, out->str, error);
  else if (!is_whole (message, out))
    g_set_error_literal (error, TARE_ERROR, TARE_ERROR_DAMAGED, _ ("The answer was cut short. Try again."));
  else
    return TRUE;
  return FALSE;
}

static gboolean
list_server_builds (GUri *address, GString *out, GError **error)
{
  return ask_server (address, "v1/builds", NULL, out, error);
}

static gboolean
read_server_runs (GUri *address, const char *const *builds, GString *out, GError **error)
{
  g_autoptr (GString) query = g_string_new (NULL);

  for (; *builds != NULL; builds++)
    g_string_append_uri_escaped (g_string_append (query, query->len > 0 ? "&build=" : "build="), *builds,
                                 NULL, FALSE);
  return ask_server (address, "v1/runs", query->str, out, error);
}

static const TareRemoteKind server_kind = { list_server_builds, read_server_runs };

static const struct
{
  const char *scheme;
  const TareRemoteKind *kind;
} kinds[] = {
  { "http", &server_kind },
  { "https", &server_kind },
  { "clickhouse", &tare_clickhouse_kind },
  { "clickhouses", &tare_clickhouse_kind },
};

static gboolean
ask (const TareRemoteKind *kind, GUri *address, const char *const *builds, GString *out, GError **error)
{
  g_autoptr (GError) failure = NULL;

  if (builds != NULL ? kind->read_runs (address, builds, out, &failure)
                     : kind->list_builds (address, out, &failure))
    return TRUE;
  if (g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_CONNECTION_REFUSED))
    g_set_error_literal (error, failure->domain, failure->code,
                         _ ("Nothing listens there. Check the address, and that the server is running."));
  else if (g_error_matches (failure, G_TLS_ERROR, G_TLS_ERROR_BAD_CERTIFICATE))
    g_set_error_literal (
        error, failure->domain, failure->code,
        _ ("The server’s certificate is not trusted, or not for this address. If it is your own, "
           "name its file in TARE_CA_FILE."));
  else
    g_propagate_error (error, g_steal_pointer (&failure));
  return FALSE;
}

gboolean
tare_remote_fetch (const char *address, const char *const *builds, GString *out, GError **error)
{
  g_autoptr (GUri) uri = g_uri_parse (address, SOUP_HTTP_URI_FLAGS, NULL);
  gboolean has_host = uri != NULL && g_uri_get_host (uri) != NULL && *g_uri_get_host (uri) != '\0';

  for (gsize i = 0; has_host && i < G_N_ELEMENTS (kinds); i++)
    if (g_str_equal (kinds[i].scheme, g_uri_get_scheme (uri)))
      return ask (kinds[i].kind, uri, builds, out, error);
  g_set_error_literal (error, TARE_ERROR, TARE_ERROR_USAGE,
                       _ ("This is no address that Tare can read. Write one such as http://127.0.0.1:8470."));
  return FALSE;
}
