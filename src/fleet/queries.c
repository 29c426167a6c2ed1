/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The routes that only read. */

#include "fleet/server-private.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/json-output.h"
#include "fleet/log.h"
#include "fleet/outbox.h"
#include "fleet/remote.h"

#define MAX_LISTED_BUILDS 1000
#define MAX_PORTION_SIZE (64 * 1024)
#define MAX_PAIR_DIGITS 18

/* Returns the values of @key in the query, without repeats. None is valid if one part of the query is not. */
static GPtrArray *
get_values (SoupServerMessage *message, const char *key)
{
  const char *query = g_uri_get_query (soup_server_message_get_uri (message));
  GPtrArray *values = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GError) error = NULL;
  GUriParamsIter iter;

  g_uri_params_iter_init (&iter, query != NULL ? query : "", -1, "&", G_URI_PARAMS_WWW_FORM);
  for (;;)
    {
      g_autofree char *name = NULL, *value = NULL;

      if (!g_uri_params_iter_next (&iter, &name, &value, &error))
        break;
      if (g_str_equal (name, key) && *value != '\0'
          && !g_ptr_array_find_with_equal_func (values, value, g_str_equal, NULL))
        g_ptr_array_add (values, g_steal_pointer (&value));
    }
  if (error != NULL)
    g_ptr_array_set_size (values, 0);
  return values;
}

static char *
get_value (SoupServerMessage *message, const char *key)
{
  g_autoptr (GPtrArray) values = get_values (message, key);

  return values->len == 1 ? g_ptr_array_steal_index (values, 0) : NULL;
}

/* A coin that depends on nothing but the inbox's secret and the question, so nothing needs to be stored.
 * Pairs 1 and 2 share a toss and take opposite sides of it, as do 3 and 4, so that each build goes first
 * equally often. */
static gboolean
toss (const char *secret, const char *const builds[2], const char *device, const char *pair)
{
  g_autoptr (GHmac) hmac = g_hmac_new (G_CHECKSUM_SHA256, (const guchar *) secret, strlen (secret));
  gsize length = strlen (pair), stem_length = length;

  while (stem_length > 0 && length - stem_length < MAX_PAIR_DIGITS && g_ascii_isdigit (pair[stem_length - 1]))
    stem_length--;

  guint64 number = g_ascii_strtoull (pair + stem_length, NULL, 10);
  g_autofree char *block =
      g_strdup_printf ("%.*s#%" G_GUINT64_FORMAT, (int) stem_length, pair, (number + 1) / 2);
  const char *const parts[] = { builds[0], builds[1], device != NULL ? device : "", block };

  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++)
    g_hmac_update (hmac, (const guchar *) parts[i], (gssize) strlen (parts[i]) + 1);
  return (g_ascii_xdigit_value (*g_hmac_get_string (hmac)) + number) % 2;
}

static void
answer_text (SoupServerMessage *message, const char *type, const char *text)
{
  soup_server_message_set_status (message, SOUP_STATUS_OK, NULL);
  soup_message_headers_replace (soup_server_message_get_response_headers (message), "X-Content-Type-Options",
                                "nosniff");
  soup_server_message_set_response (message, type, SOUP_MEMORY_COPY, text, strlen (text));
}

void
tare_route_order (TareServer *server, SoupServerMessage *message)
{
  g_autoptr (GPtrArray) given = get_values (message, "build");
  g_autofree char *pair = get_value (message, "pair");
  g_autofree char *device = get_value (message, "device");
  g_autofree char *format = get_value (message, "format");

  if (given->len != 2 || pair == NULL)
    {
      tare_answer_refusal (message, SOUP_STATUS_BAD_REQUEST,
                           _ ("Name two different builds and a pair: /v1/order?build=A&build=B&pair=1."));
      return;
    }

  gboolean is_descending = strcmp (given->pdata[0], given->pdata[1]) > 0;
  const char *const builds[] = { given->pdata[is_descending], given->pdata[!is_descending] };
  gboolean first = toss (tare_inbox_get_secret (server->inbox), builds, device, pair);

  tare_log ("ordered", "peer", soup_server_message_get_remote_host (message), "pair", pair, "device", device,
            "first", builds[first], "second", builds[!first], NULL);
  if (g_strcmp0 (format, "text") == 0)
    {
      g_autofree char *lines = g_strconcat (builds[first], "\n", builds[!first], "\n", NULL);

      answer_text (message, "text/plain; charset=utf-8", lines);
      return;
    }

  JsonObject *answer = json_object_new ();

  tare_json_set_string (answer, "pair_id", pair);

  JsonArray *order = tare_json_set_array (answer, "order");

  json_array_add_element (order, tare_json_new_string (builds[first]));
  json_array_add_element (order, tare_json_new_string (builds[!first]));
  tare_answer_json (message, SOUP_STATUS_OK, answer);
}

static void
append_build (const char *build, gint64 n_runs, gpointer lines)
{
  JsonObject *object = json_object_new ();

  tare_json_set_string (object, "build", build);
  json_object_set_int_member (object, "runs", n_runs);
  tare_json_append_line (lines, object);
}

void
tare_route_builds (TareServer *server, SoupServerMessage *message)
{
  g_autoptr (GString) lines = g_string_new (NULL);
  g_autoptr (GError) error = NULL;

  if (tare_inbox_list_builds (server->inbox, MAX_LISTED_BUILDS, append_build, lines, &error))
    answer_text (message, TARE_JSON_LINES_TYPE, lines->str);
  else
    tare_answer_failure (message, error);
}

/* The runs that builds had when they were asked for, sent a portion at a time. It belongs to its message. */
typedef struct
{
  TareServer *server;
  SoupServerMessage *message;
  GPtrArray *builds;
  gint64 *n_left; /* for each build */
  guint index;    /* of the build that is being sent */
  gint64 position;
  guint idle;
} Download;

static void
free_download (gpointer data)
{
  Download *download = data;

  g_clear_handle_id (&download->idle, g_source_remove);
  g_ptr_array_unref (download->builds);
  g_free (download->n_left);
  g_free (download);
}

static void
append_portion (Download *download)
{
  SoupMessageBody *body = soup_server_message_get_response_body (download->message);
  gint64 *n_left = &download->n_left[download->index];
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) events =
      tare_inbox_read (download->server->inbox, download->builds->pdata[download->index], &download->position,
                       MIN (*n_left, G_MAXUINT), MAX_PORTION_SIZE, &error);

  if (events == NULL || events->len == 0)
    {
      tare_connections_drop (download->server->connections, download->message,
                             error != NULL ? error->message : "missing-runs");
      download->index = download->builds->len;
      soup_message_body_complete (body);
      return;
    }

  GString *lines = g_string_new (NULL);

  for (guint i = 0; i < events->len; i++)
    g_string_append_c (g_string_append (lines, ((TareEvent *) events->pdata[i])->body), '\n');

  g_autoptr (GBytes) portion = g_string_free_to_bytes (lines);

  soup_message_body_append_bytes (body, portion);
  *n_left -= events->len;
  if (*n_left == 0)
    {
      download->index++;
      download->position = 0;
    }
  if (download->index == download->builds->len)
    soup_message_body_complete (body);
}

static gboolean
continue_download (gpointer data)
{
  Download *download = data;

  download->idle = 0;
  append_portion (download);
  soup_server_message_unpause (download->message);
  return G_SOURCE_REMOVE;
}

/* libsoup pauses when it runs out of chunks, and uploads have their turn before the next. */
static void
on_wrote_portion (SoupServerMessage *message, Download *download)
{
  tare_connections_renew (download->server->connections, message);
  if (download->index < download->builds->len)
    download->idle = g_idle_add_full (G_PRIORITY_DEFAULT, continue_download, download, NULL);
}

/* Returns the number of runs to send, or 0 once it has refused. */
static gint64
count_runs (Download *download)
{
  gint64 total = 0;

  if (download->builds->len == 0)
    tare_answer_refusal (download->message, SOUP_STATUS_BAD_REQUEST,
                         _ ("Name the builds: /v1/runs?build=A&build=B."));
  for (guint i = 0; i < download->builds->len; i++)
    {
      const char *build = download->builds->pdata[i];
      g_autoptr (GError) error = NULL;

      download->n_left[i] = tare_inbox_count_build (download->server->inbox, build, &error);
      if (error != NULL)
        tare_answer_failure (download->message, error);
      else if (download->n_left[i] == 0)
        tare_answer_refusal (download->message, SOUP_STATUS_NOT_FOUND,
                             _ ("No run of the build “%s” has arrived."), build);
      if (download->n_left[i] <= 0)
        return 0;
      total += download->n_left[i];
    }
  return total;
}

void
tare_route_runs (TareServer *server, SoupServerMessage *message)
{
  SoupMessageHeaders *headers = soup_server_message_get_response_headers (message);
  Download *download =
      g_memdup2 (&(Download){ server, message, get_values (message, "build") }, sizeof (Download));

  download->n_left = g_new0 (gint64, download->builds->len);
  g_object_set_data_full (G_OBJECT (message), "tare-download", download, free_download);

  gint64 n_runs = count_runs (download);

  if (n_runs == 0)
    return;

  g_autofree char *count = g_strdup_printf ("%" G_GINT64_FORMAT, n_runs);
  gboolean knows_chunks = soup_server_message_get_http_version (message) != SOUP_HTTP_1_0;

  soup_server_message_set_status (message, SOUP_STATUS_OK, NULL);
  soup_message_headers_set_content_type (headers, TARE_JSON_LINES_TYPE, NULL);
  soup_message_headers_replace (headers, TARE_RUN_COUNT_HEADER, count);
  soup_message_headers_set_encoding (headers, knows_chunks ? SOUP_ENCODING_CHUNKED : SOUP_ENCODING_EOF);
  soup_message_body_set_accumulate (soup_server_message_get_response_body (message), FALSE);
  g_signal_connect (message, "wrote-chunk", G_CALLBACK (on_wrote_portion), download);
  tare_log ("read", "peer", soup_server_message_get_remote_host (message), "runs", count, NULL);
  append_portion (download);
}

void
tare_route_health (TareServer *server, SoupServerMessage *message)
{
  g_autoptr (GError) error = NULL;
  gint64 n_batches, n_runs;

  if (!tare_inbox_count (server->inbox, &n_batches, &n_runs, &error))
    {
      tare_answer_failure (message, error);
      return;
    }

  JsonObject *answer = json_object_new ();

  json_object_set_int_member (answer, "batches", n_batches);
  json_object_set_int_member (answer, "runs", n_runs);

  JsonArray *sinks = tare_json_set_array (answer, "sinks");

  for (guint i = 0; i < server->outboxes->len; i++)
    {
      TareOutboxStatus status = tare_outbox_get_status (g_ptr_array_index (server->outboxes, i));
      JsonObject *sink = json_object_new ();

      tare_json_set_string (sink, "name", status.name);
      json_object_set_int_member (sink, "backlog", MAX (n_runs - status.cursor, 0));
      json_object_set_boolean_member (sink, "is_failing", status.is_failing);
      json_array_add_object_element (sinks, sink);
    }
  tare_answer_json (message, SOUP_STATUS_OK, answer);
}
