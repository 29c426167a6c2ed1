/* SPDX-License-Identifier: GPL-3.0-or-later */

/* tare-serve: the server behind `tare serve`, and the client behind an address as a source. */

#include <errno.h>
#include <glib-unix.h>
#include <glib/gi18n.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "base/error.h"
#include "base/keyword.h"
#include "base/output-file.h"
#include "base/terminal.h"
#include "base/translation.h"
#include "fleet/clickhouse.h"
#include "fleet/kafka.h"
#include "fleet/log.h"
#include "fleet/options.h"
#include "fleet/remote.h"
#include "fleet/server.h"

#define DEFAULT_HOST "127.0.0.1"
#define DEFAULT_PORT 8470
#define DEFAULT_TIMEOUT 30
#define DEFAULT_MAX_CONNECTIONS 512
#define EXIT_ERROR 2

/* @token stays NULL if neither @path nor the @variable gives one. */
static gboolean
read_token (const char *path, const char *variable, char **token, GError **error)
{
  if (path == NULL && (g_getenv (variable) == NULL || *g_getenv (variable) == '\0'))
    return TRUE;
  if (path == NULL)
    *token = g_strdup (g_getenv (variable));
  else if (!g_file_get_contents (path, token, NULL, error))
    return FALSE;
  if (g_regex_match_simple ("^[!-~]+$", g_strstrip (*token), G_REGEX_RAW, G_REGEX_MATCH_DEFAULT))
    return TRUE;
  g_set_error (error, TARE_ERROR, TARE_ERROR_USAGE,
               _ ("%s: A token is one word in ASCII. Make one with “openssl rand -hex 32”."),
               path != NULL ? path : variable);
  return FALSE;
}

/* Only a literal address says for certain who can reach it. */
static GInetSocketAddress *
parse_address (const char *text, GError **error)
{
  g_autoptr (GSocketConnectable) parsed = g_network_address_parse (text, DEFAULT_PORT, NULL);
  const char *host = parsed != NULL ? g_network_address_get_hostname (G_NETWORK_ADDRESS (parsed)) : "";
  g_autoptr (GInetAddress) address =
      g_inet_address_new_from_string (g_str_equal (host, "localhost") ? DEFAULT_HOST : host);

  if (address != NULL)
    return G_INET_SOCKET_ADDRESS (
        g_inet_socket_address_new (address, g_network_address_get_port (G_NETWORK_ADDRESS (parsed))));
  g_set_error (error, TARE_ERROR, TARE_ERROR_USAGE,
               _ ("--listen takes an IP address and a port, such as 127.0.0.1:8470 or [::1]:8470, not “%s”."),
               text);
  return NULL;
}

static gboolean
is_loopback (const TareServerSettings *settings)
{
  return g_inet_address_get_is_loopback (g_inet_socket_address_get_address (settings->listening.address));
}

static gboolean
check_tokens (const TareServerSettings *settings, GError **error)
{
  const char *problem = NULL;

  if (settings->upload_token == NULL || settings->read_token == NULL)
    {
      if (!is_loopback (settings))
        problem =
            _ ("Any address but loopback needs two tokens. Give --upload-token-file and --read-token-file, "
               "or set TARE_UPLOAD_TOKEN and TARE_READ_TOKEN.");
      else if (settings->upload_token != settings->read_token)
        problem = _ ("Only one token is given. Give both the upload token and the read token, or neither.");
    }
  else if (g_str_equal (settings->upload_token, settings->read_token))
    problem =
        _ ("The two tokens are the same. The upload token ships inside the game, so make another to read.");

  if (problem != NULL)
    g_set_error_literal (error, TARE_ERROR, TARE_ERROR_USAGE, problem);
  return problem == NULL;
}

static gboolean
load_certificate (const TareServeOptions *options, GTlsCertificate **certificate, GError **error)
{
  if (options->certificate == NULL && options->key == NULL)
    return TRUE;
  if (options->certificate == NULL)
    {
      g_set_error_literal (error, TARE_ERROR, TARE_ERROR_USAGE, _ ("--key needs --certificate."));
      return FALSE;
    }
  *certificate = g_tls_certificate_new_from_files (
      options->certificate, options->key != NULL ? options->key : options->certificate, error);
  g_prefix_error (error, "--certificate: ");
  return *certificate != NULL;
}

static TareSink *
open_kafka (const TareServeOptions *options, GError **error)
{
#ifdef TARE_HAS_KAFKA
  return tare_kafka_sink_new (options->kafka, options->kafka_topic, options->kafka_properties, error);
#else
  g_set_error_literal (
      error, TARE_ERROR, TARE_ERROR_USAGE,
      _ ("--kafka needs librdkafka, which this installation lacks. Build Tare with -Dkafka=enabled."));
  return NULL;
#endif
}

static gboolean
add_sink (TareServer *server, TareSink *sink, GError **error)
{
  return sink != NULL && tare_server_add_sink (server, sink, error);
}

static gboolean
add_sinks (TareServer *server, const TareServeOptions *options, GError **error)
{
  if (options->kafka == NULL && (options->kafka_topic != NULL || options->kafka_properties != NULL))
    {
      g_set_error_literal (error, TARE_ERROR, TARE_ERROR_USAGE,
                           _ ("--kafka-topic and --kafka-properties need --kafka."));
      return FALSE;
    }
  return (options->clickhouse == NULL
          || add_sink (server, tare_clickhouse_sink_new (options->clickhouse, error), error))
         && (options->kafka == NULL || add_sink (server, open_kafka (options, error), error));
}

/* Everything is checked before anything is bound or created. */
static TareServer *
start_server (const TareServeOptions *options, guint max_group, GError **error)
{
  g_autoptr (GInetSocketAddress) address =
      parse_address (options->listen != NULL ? options->listen : DEFAULT_HOST, error);
  g_autoptr (GTlsCertificate) certificate = NULL;
  g_autofree char *upload_token = NULL, *reading_token = NULL;

  if (address == NULL || !read_token (options->upload_token_file, "TARE_UPLOAD_TOKEN", &upload_token, error)
      || !read_token (options->read_token_file, "TARE_READ_TOKEN", &reading_token, error)
      || !load_certificate (options, &certificate, error))
    return NULL;

  TareServerSettings settings = { { address, certificate, DEFAULT_MAX_CONNECTIONS, DEFAULT_TIMEOUT },
                                  options->inbox,
                                  upload_token,
                                  reading_token,
                                  max_group };

  if (!check_tokens (&settings, error)
      || !tare_parse_count ("--timeout", options->timeout, 1, G_MAXUINT16, &settings.listening.timeout, error)
      || !tare_parse_count ("--max-connections", options->max_connections, 1, G_MAXUINT16,
                            &settings.listening.max_connections, error))
    return NULL;

  g_autoptr (TareServer) server = tare_server_new (&settings, error);

  if (server == NULL || !add_sinks (server, options, error))
    return NULL;
  tare_log ("listening", "url", tare_server_get_url (server), "inbox", options->inbox, "warning",
            certificate == NULL && !is_loopback (&settings)
                ? _ ("Without --certificate, tokens travel in the clear.")
                : NULL,
            NULL);
  return g_steal_pointer (&server);
}

static gboolean
on_signal (gpointer is_stopping)
{
  *(gboolean *) is_stopping = TRUE;
  return G_SOURCE_CONTINUE;
}

static gboolean
serve (const TareServeOptions *options, guint max_group, GError **error)
{
  static gboolean is_stopping;

  g_unix_signal_add (SIGTERM, on_signal, &is_stopping);
  g_unix_signal_add (SIGINT, on_signal, &is_stopping);

  TareServer *server = start_server (options, max_group, error);

  if (server == NULL)
    return FALSE;
  g_print ("%s\n", tare_server_get_url (server));
  while (!is_stopping)
    g_main_context_iteration (NULL, TRUE);
  tare_server_free (server);
  tare_log ("stopped", NULL);
  return TRUE;
}

static gboolean
fetch (const char *address, char **builds, GError **error)
{
  g_autoptr (GString) lines = g_string_new (NULL);

  if (!tare_remote_fetch (address, (const char *const *) builds, lines, error))
    return FALSE;
  if (tare_output_descriptor_write (STDOUT_FILENO, lines->str, lines->len))
    return TRUE;
  g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (errno), g_strerror (errno));
  return FALSE;
}

int
main (int argc, char **argv)
{
  g_auto (TareServeOptions) options = { 0 };
  g_autofree GOptionEntry *entries = tare_serve_options_list (&options);
  g_autofree char *address = NULL;
  g_auto (GStrv) builds = NULL;
  int max_group = TARE_MAX_GROUP;
  const GOptionEntry internal[] = {
    { "fetch", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_FILENAME, &address },
    { "build", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_FILENAME_ARRAY, &builds },
    { "max-group", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_INT, &max_group }, /* for the benchmark's baseline */
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  g_autoptr (GError) error = NULL;

  tare_translation_init ();
  signal (SIGPIPE, SIG_IGN);
  tare_output_file_survive_size_limit ();
  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  g_option_context_add_main_entries (context, internal, NULL);

  if (g_option_context_parse (context, &argc, &argv, &error) && address == NULL && options.inbox == NULL)
    g_set_error_literal (&error, TARE_ERROR, TARE_ERROR_USAGE, _ ("Start the server with “tare serve”."));
  if (error == NULL
      && (address != NULL ? fetch (address, builds, &error) : serve (&options, max_group, &error)))
    return EXIT_SUCCESS;

  /* Whoever fetches puts the last line into a message of their own. */
  g_autoptr (GString) line = g_string_new (address != NULL ? NULL : "tare: ");

  tare_terminal_append_escaped (line, error->message, "");
  g_string_append_c (line, '\n');
  tare_output_descriptor_write (STDERR_FILENO, line->str, line->len);
  return EXIT_ERROR;
}
