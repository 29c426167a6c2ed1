/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The server's request path, over a real connection on loopback. Input that starts with a brace is the body
 * of an upload, and any other is the whole request. */

#include <string.h>

#include "base/remove-tree.h"
#include "fleet/server.h"
#include "fuzz/target.h"

static TareServer *server;
static char *folder;

static void
stop_server (void)
{
  tare_server_free (server);
  tare_remove_tree (folder);
  g_free (folder);
}

static void
start_server (void)
{
  g_autoptr (GSocketAddress) address = g_inet_socket_address_new_from_string ("127.0.0.1", 0);

  folder = g_dir_make_tmp ("tare-fuzz-XXXXXX", NULL);

  g_autofree char *inbox = g_build_filename (folder, "inbox.db", NULL);
  const TareServerSettings settings = { { G_INET_SOCKET_ADDRESS (address), NULL, 16, 600 },
                                        inbox,
                                        .max_group = 1 };

  server = tare_server_new (&settings, NULL);
  g_assert_nonnull (server);
  atexit (stop_server);
}

/* Returns all that the server answers before it closes the connection, which it must. */
static GString *
exchange (const GString *request)
{
  g_autoptr (GUri) uri = g_uri_parse (tare_server_get_url (server), G_URI_FLAGS_NONE, NULL);
  g_autoptr (GSocketAddress) address =
      g_inet_socket_address_new_from_string ("127.0.0.1", g_uri_get_port (uri));
  g_autoptr (GSocket) client =
      g_socket_new (G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_TCP, NULL);
  GString *answer = g_string_new (NULL);
  char block[4096];

  g_assert_true (g_socket_connect (client, address, NULL, NULL));
  g_socket_send (client, request->str, request->len, NULL, NULL);
  g_socket_shutdown (client, FALSE, TRUE, NULL);
  for (gssize n_read = 1; n_read > 0;)
    if (!g_main_context_iteration (NULL, FALSE)
        && g_socket_condition_timed_wait (client, G_IO_IN, 1000, NULL, NULL)
        && (n_read = g_socket_receive (client, block, sizeof block, NULL, NULL)) > 0)
      g_string_append_len (answer, block, n_read);
  return answer;
}

/* What is stored of each run must read back as the same run. */
static void
check_bodies (const TareBatch *batch)
{
  g_autoptr (GString) text = g_string_new ("{\"batch_id\": \"again\", \"runs\": [\n");

  for (guint i = 0; i < batch->events->len; i++)
    g_string_append_printf (text, "%s,\n", ((TareEvent *) batch->events->pdata[i])->body);
  g_string_append (text, "]}");

  g_autoptr (TareBatch) again = tare_batch_read (text->str, text->len, "again", NULL);

  g_assert_nonnull (again);
  g_assert_cmpuint (again->events->len, ==, batch->events->len);
  for (guint i = 0; i < batch->events->len; i++)
    g_assert_cmpstr (((TareEvent *) again->events->pdata[i])->digest, ==,
                     ((TareEvent *) batch->events->pdata[i])->digest);
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  gboolean is_body = size > 0 && data[0] == '{';
  g_autoptr (GString) request = g_string_new (NULL);

  if (server == NULL)
    start_server ();
  if (is_body)
    g_string_printf (request,
                     "POST /v1/batches HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
                     "Content-Length: %zu\r\n\r\n",
                     size);

  g_autoptr (GString) answer = exchange (g_string_append_len (request, (const char *) data, (gssize) size));
  g_autoptr (TareBatch) batch = is_body ? tare_batch_read (data, size, "batch", NULL) : NULL;

  g_assert_true (g_str_has_prefix (answer->str, "HTTP/1.") || (answer->len == 0 && !is_body));
  if (is_body)
    g_assert_true (g_regex_match_simple (batch != NULL ? "^HTTP/1.1 (200|202|409)" : "^HTTP/1.1 (400|409)",
                                         answer->str, 0, 0));
  if (batch != NULL)
    check_bodies (batch);
  return 0;
}
