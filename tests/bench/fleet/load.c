/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Usage: fleet-load PORT CONNECTIONS SECONDS BATCHES RUNS-A-BATCH
 * Uploads new batches to a server on loopback until the time or the batches run out, and prints how many were
 * stored and how long that took. It is in C so as to leave the processors to the server. */

#include <arpa/inet.h>
#include <glib.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MAX_CONNECTIONS 256

static int
connect_to (int port)
{
  struct sockaddr_in address = { AF_INET, htons (port), { htonl (INADDR_LOOPBACK) } };
  int descriptor = socket (AF_INET, SOCK_STREAM, 0);

  if (descriptor < 0 || connect (descriptor, (struct sockaddr *) &address, sizeof address) != 0)
    g_error ("Could not connect to port %d", port);
  return descriptor;
}

/* Ids are random, as a recorder's are, so they land all over the indexes. */
static void
send_batch (int descriptor, int n_runs)
{
  g_autoptr (GString) body = g_string_new (NULL);

  g_string_printf (body, "{\"batch_id\":\"%08x%08x%08x%08x\",\"runs\":[", g_random_int (), g_random_int (),
                   g_random_int (), g_random_int ());
  for (int i = 0; i < n_runs; i++)
    g_string_append_printf (
        body,
        "%s{\"event_id\":\"%08x%08x%08x%08x\",\"build\":\"1.%d\",\"pair_id\":\"p%u\",\"scenario\":\"combat\","
        "\"scene\":\"arena\",\"device\":\"Pixel 8\",\"platform\":\"Android\",\"order\":1,\"p95_ms\":16.%03d,"
        "\"samples\":600,\"expected_samples\":600,\"over_budget_share\":0.02,\"memory_mb\":212.5}",
        i > 0 ? "," : "", g_random_int (), g_random_int (), g_random_int (), g_random_int (),
        g_random_int_range (0, 20), g_random_int (), g_random_int_range (0, 1000));

  g_autofree char *request = g_strdup_printf ("POST /v1/batches HTTP/1.1\r\nHost: localhost\r\nContent-Type: "
                                              "application/json\r\nContent-Length: %zu\r\n\r\n%s]}",
                                              body->len + 2, body->str);

  if (write (descriptor, request, strlen (request)) != (gssize) strlen (request))
    g_error ("Could not send");
}

/* Returns whether the answer is complete. Its head and its body each come in one piece. */
static gboolean
receive (int descriptor)
{
  char text[1024] = "";

  if (read (descriptor, text, sizeof text - 1) <= 0
      || (*text == 'H' && !g_str_has_prefix (text, "HTTP/1.1 202")))
    g_error ("Not stored: %s", text);
  return g_str_has_suffix (text, "}\n");
}

int
main (int argc, char **argv)
{
  g_return_val_if_fail (argc == 6, EXIT_FAILURE);

  struct pollfd clients[MAX_CONNECTIONS];
  int n_clients = CLAMP (atoi (argv[2]), 1, MAX_CONNECTIONS), n_batches = atoi (argv[4]),
      n_runs = atoi (argv[5]);
  int n_sent = 0, n_stored = 0;
  g_autoptr (GTimer) timer = g_timer_new ();

  for (; n_sent < n_clients; n_sent++)
    {
      clients[n_sent] = (struct pollfd){ connect_to (atoi (argv[1])), POLLIN };
      send_batch (clients[n_sent].fd, n_runs);
    }
  while (n_stored < n_sent && poll (clients, n_clients, 60 * 1000) > 0)
    for (int i = 0; i < n_clients; i++)
      if (clients[i].revents != 0 && receive (clients[i].fd))
        {
          n_stored++;
          if (n_sent < n_batches && g_timer_elapsed (timer, NULL) < atof (argv[3]))
            {
              send_batch (clients[i].fd, n_runs);
              n_sent++;
            }
        }
  g_print ("%d %f\n", n_stored, g_timer_elapsed (timer, NULL));
  return n_stored == n_sent ? EXIT_SUCCESS : EXIT_FAILURE;
}
