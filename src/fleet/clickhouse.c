/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "fleet/clickhouse.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/json-output.h"
#include "fleet/http.h"
#include "formats/decode/encoding.h"
#include "formats/decode/json.h"
#include "formats/native/run-summary.h"

#define DEFAULT_DATABASE "tare"
#define DEFAULT_USER "default"
#define DEFAULT_PORT 8123
#define DEFAULT_TLS_PORT 8443
#define MAX_REASON_LENGTH 400

/* Without these, ClickHouse answers 200 before a query has failed, before every shard has its rows, or with
 * only the rows of the shards that are up. */
#define SETTINGS "wait_end_of_query=1&insert_distributed_sync=1&skip_unavailable_shards=0"

typedef struct
{
  TareSink sink;
  SoupSession *session;
  char *url;           /* names the database, and ends in a query that can be continued */
  char *authorization; /* the value of that header */
} ClickHouse;

static void
close_clickhouse (ClickHouse *clickhouse)
{
  g_clear_object (&clickhouse->session);
  g_free (clickhouse->sink.destination);
  g_free (clickhouse->url);
  g_free (clickhouse->authorization);
  g_free (clickhouse);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClickHouse, close_clickhouse)

static const char *
get_variable (const char *name, const char *fallback)
{
  const char *value = g_getenv (name);

  return value != NULL && *value != '\0' ? value : fallback;
}

static char *
read_password (GError **error)
{
  const char *path = get_variable ("TARE_CLICKHOUSE_PASSWORD_FILE", NULL);

  if (path == NULL)
    return g_strdup (get_variable ("TARE_CLICKHOUSE_PASSWORD", ""));

  char *password = tare_encoding_load_file (path, error);

  if (password != NULL)
    password[strcspn (password, "\r\n")] = '\0';
  return password;
}

static char *
build_authorization (GError **error)
{
  g_autofree char *password = read_password (error);

  if (password == NULL)
    return NULL;

  g_autofree char *plain =
      g_strconcat (get_variable ("TARE_CLICKHOUSE_USER", DEFAULT_USER), ":", password, NULL);
  g_autofree char *encoded = g_base64_encode ((const guchar *) plain, strlen (plain));

  return g_strconcat ("Basic ", encoded, NULL);
}

/* Returns NULL unless @address is that of a database and nothing more. */
static char *
build_url (GUri *address)
{
  static const char *const schemes[] = { "clickhouse", "clickhouses", "http", "https", NULL };

  if (address == NULL || !g_strv_contains (schemes, g_uri_get_scheme (address))
      || g_uri_get_host (address) == NULL || *g_uri_get_host (address) == '\0'
      || g_uri_get_userinfo (address) != NULL || g_uri_get_query (address) != NULL)
    return NULL;

  const char *scheme = g_uri_get_scheme (address);
  gboolean has_tls = g_str_has_suffix (scheme, "s");
  int port = g_uri_get_port (address);
  const char *path = g_uri_get_path (address) + strspn (g_uri_get_path (address), "/");
  const char *end = path + strcspn (path, "/");
  g_autofree char *database =
      end > path ? g_uri_unescape_segment (path, end, NULL) : g_strdup (DEFAULT_DATABASE);

  if (database == NULL || end[strspn (end, "/")] != '\0')
    return NULL;
  if (port < 0 && g_str_has_prefix (scheme, "clickhouse"))
    port = has_tls ? DEFAULT_TLS_PORT : DEFAULT_PORT;

  g_autofree char *query = soup_form_encode ("database", database, NULL);

  return g_uri_join (G_URI_FLAGS_ENCODED_QUERY, has_tls ? "https" : "http", NULL, g_uri_get_host (address),
                     port, "/", query, NULL);
}

static ClickHouse *
open_clickhouse (GUri *address, GError **error)
{
  g_autoptr (ClickHouse) clickhouse = g_new0 (ClickHouse, 1);

  /* The address is not repeated, since it may hold a password. */
  if ((clickhouse->url = build_url (address)) == NULL)
    {
      g_set_error_literal (
          error, TARE_ERROR, TARE_ERROR_USAGE,
          _ ("Write ClickHouse’s address as clickhouse://HOST:PORT/DATABASE. Give a user and a password "
             "in TARE_CLICKHOUSE_USER and TARE_CLICKHOUSE_PASSWORD."));
      return NULL;
    }
  if ((clickhouse->authorization = build_authorization (error)) == NULL
      || (clickhouse->session = tare_http_session_new (address, error)) == NULL)
    return NULL;
  return g_steal_pointer (&clickhouse);
}

static gboolean
refuse_answer (guint status, const char *body, GError **error)
{
  g_autofree char *text = g_utf8_make_valid (body, -1);
  const char *exception = g_strrstr (text, "Code: ");

  if (exception != NULL)
    {
      g_autofree char *reason =
          g_utf8_make_valid (exception, (gssize) MIN (strcspn (exception, "\n"), MAX_REASON_LENGTH));

      g_set_error (error, TARE_ERROR, TARE_ERROR_STORE, _ ("ClickHouse refused: %s"), reason);
    }
  else
    g_set_error (
        error, TARE_ERROR, TARE_ERROR_UNRECOGNISED,
        _ ("The answer, with status %u, is cut short or not that of ClickHouse. Check that the address "
           "names its HTTP port."),
        status);
  return FALSE;
}

/* Returns the answer to @statement, if its status is 200. Without one, only asks whether the database is open
 * to this user. */
static char *
execute (const ClickHouse *clickhouse, const GString *statement, GCancellable *cancellable, GError **error)
{
  g_autofree char *url =
      g_strconcat (clickhouse->url, "&" SETTINGS, statement == NULL ? "&query=EXISTS+runs" : NULL, NULL);
  g_autoptr (SoupMessage) message = soup_message_new ("POST", url);
  g_autoptr (GBytes) body =
      statement != NULL ? g_bytes_new (statement->str, statement->len) : g_bytes_new ("", 0);
  g_autoptr (GString) answer = g_string_new (NULL);
  SoupMessageHeaders *headers = soup_message_get_request_headers (message);

  soup_message_set_request_body_from_bytes (message, "text/plain", body);
  soup_message_headers_replace (headers, "Authorization", clickhouse->authorization);
  /* ClickHouse closes an idle connection within seconds, which would fail the insert that came just then. */
  soup_message_headers_replace (headers, "Connection", "close");
  if (!tare_http_exchange (clickhouse->session, message, answer, cancellable, error))
    return NULL;
  if (soup_message_get_status (message) == SOUP_STATUS_OK)
    return g_string_free (g_steal_pointer (&answer), FALSE);
  refuse_answer (soup_message_get_status (message), answer->str, error);
  return NULL;
}

/* The rows come as one document, rather than as lines, so that an answer that was cut short does not parse.
 */
static TareJsonDocument *
select_rows (GUri *address, const char *query, const TareJson **rows, GError **error)
{
  g_autoptr (ClickHouse) clickhouse = open_clickhouse (address, error);
  g_autoptr (GString) statement = g_string_append (g_string_new (query), " FORMAT JSONCompact");
  g_autofree char *answer = clickhouse != NULL ? execute (clickhouse, statement, NULL, error) : NULL;

  if (answer == NULL)
    return NULL;

  g_autoptr (TareJsonDocument) document =
      g_utf8_validate (answer, -1, NULL) ? tare_json_parse (answer, "", 1, NULL, NULL) : NULL;
  const TareJson *root = tare_json_document_get_root (document);

  *rows = tare_json_get_array (root, "data");
  if (*rows != NULL && !tare_json_has (root, "exception"))
    return g_steal_pointer (&document);
  refuse_answer (SOUP_STATUS_OK, answer, error);
  return NULL;
}

static gboolean
list_builds (GUri *address, GString *out, GError **error)
{
  const TareJson *rows;
  g_autoptr (TareJsonDocument) document = select_rows (address,
                                                       "SELECT build, count() FROM runs FINAL GROUP BY build "
                                                       "ORDER BY min(forwarded) DESC, build DESC LIMIT 10000",
                                                       &rows, error);

  if (document == NULL)
    return FALSE;
  TARE_JSON_FOREACH (row, rows)
    {
      JsonObject *build = json_object_new ();

      tare_json_set_string (build, "build", tare_json_to_string (tare_json_at (row, 0)));
      tare_json_set_number (build, "runs", tare_json_number_at (row, 1));
      tare_json_append_line (out, build);
    }
  return TRUE;
}

/* Old servers take no parameters, and hexadecimal digits cannot be anything but text. */
static void
append_literal (GString *query, const char *text)
{
  g_string_append (query, "unhex('");
  for (; *text != '\0'; text++)
    g_string_append_printf (query, "%02X", (guchar) *text);
  g_string_append (query, "')");
}

static gboolean
read_runs (GUri *address, const char *const *builds, GString *out, GError **error)
{
  g_autoptr (GString) query = g_string_new ("SELECT body FROM runs FINAL WHERE build IN (");

  for (gsize i = 0; builds[i] != NULL; i++)
    append_literal (g_string_append (query, i > 0 ? ", " : ""), builds[i]);
  g_string_append (query, ") ORDER BY event_id, digest");

  const TareJson *rows;
  g_autoptr (TareJsonDocument) document = select_rows (address, query->str, &rows, error);

  if (document == NULL)
    return FALSE;
  TARE_JSON_FOREACH (row, rows)
    {
      const char *body = tare_json_to_string (tare_json_at (row, 0));

      if (body == NULL)
        return refuse_answer (SOUP_STATUS_OK, "", error);
      g_string_append_c (g_string_append (out, body), '\n');
    }
  return TRUE;
}

const TareRemoteKind tare_clickhouse_kind = { list_builds, read_runs };

void
tare_clickhouse_append_row (GString *out, const TareEvent *event)
{
  g_autoptr (TareJsonDocument) document = tare_json_parse (event->body, event->id, 1, NULL, NULL);
  const TareJson *record = tare_json_document_get_root (document);
  JsonObject *row = json_object_new ();

  tare_json_set_string (row, "digest", event->digest);
  tare_json_set_string (row, "body", event->body);
  json_object_set_int_member (row, "forwarded", g_get_real_time () / G_USEC_PER_SEC);
  for (int i = 0; i < TARE_SUMMARY_N_TEXTS; i++)
    {
      g_autofree char *text = tare_summary_tidy_text (tare_json_get_text (record, tare_summary_text_keys[i]));

      tare_json_set_string (row, tare_summary_text_keys[i], text != NULL ? text : "");
    }
  for (int i = TARE_SUMMARY_P95; i < TARE_SUMMARY_N_FIGURES; i++)
    {
      double figure = tare_json_get_number (record, tare_summary_figures[i].key);
      gboolean is_unmeasured = i == TARE_SUMMARY_GC_ALLOC && figure == 0
                               && !tare_json_get_boolean (record, TARE_SUMMARY_GC_AVAILABLE_KEY);

      tare_json_set_number (row, tare_summary_figures[i].key, is_unmeasured ? NAN : figure);
    }
  tare_json_append_line (out, row);
}

/* After a failure some shards may have their rows. They get them again, and replace the twins. */
static guint
insert_events (TareSink *sink, const GPtrArray *events, GCancellable *cancellable, GError **error)
{
  g_autoptr (GString) statement = g_string_new ("INSERT INTO runs FORMAT JSONEachRow\n");

  for (guint i = 0; i < events->len; i++)
    tare_clickhouse_append_row (statement, g_ptr_array_index (events, i));

  g_autoptr (GError) failure = NULL;
  g_autofree char *answer = execute ((ClickHouse *) sink, statement, cancellable, &failure);

  /* ClickHouse hangs up on a stranger while the rows are still being sent, which loses its reason. */
  if (g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_CONNECTION_CLOSED))
    {
      g_autofree char *welcome = execute ((ClickHouse *) sink, NULL, cancellable, error);

      if (welcome == NULL)
        return 0;
    }
  if (failure != NULL)
    g_propagate_error (error, g_steal_pointer (&failure));

  /* ClickHouse acknowledges with an empty answer. A page of text comes from something else. */
  if (answer != NULL && *answer != '\0')
    refuse_answer (SOUP_STATUS_OK, answer, error);
  return answer != NULL && *answer == '\0' ? events->len : 0;
}

static void
free_sink (TareSink *sink)
{
  close_clickhouse ((ClickHouse *) sink);
}

TareSink *
tare_clickhouse_sink_new (const char *address, GError **error)
{
  g_autoptr (GUri) uri = g_uri_parse (address, SOUP_HTTP_URI_FLAGS, NULL);
  ClickHouse *clickhouse = open_clickhouse (uri, error);

  if (clickhouse == NULL)
    return NULL;
  clickhouse->sink = (TareSink){ "clickhouse", g_strdup (clickhouse->url), insert_events, free_sink };
  return &clickhouse->sink;
}
