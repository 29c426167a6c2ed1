/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "fleet/options.h"

#include <glib/gi18n.h>

GOptionEntry *
tare_serve_options_list (TareServeOptions *options)
{
  const GOptionEntry entries[] = {
    { "listen", 0, 0, G_OPTION_ARG_FILENAME, &options->listen,
      N_ ("Listen here in place of 127.0.0.1:8470; port 0 picks one"), N_ ("HOST:PORT") },
    { "inbox", 0, 0, G_OPTION_ARG_FILENAME, &options->inbox,
      N_ ("Keep the runs here in place of inbox.db beside the store"), N_ ("FILE") },
    { "upload-token-file", 0, 0, G_OPTION_ARG_FILENAME, &options->upload_token_file,
      N_ ("Holds the token for uploads, in place of TARE_UPLOAD_TOKEN"), N_ ("FILE") },
    { "read-token-file", 0, 0, G_OPTION_ARG_FILENAME, &options->read_token_file,
      N_ ("Holds the token for reading, in place of TARE_READ_TOKEN"), N_ ("FILE") },
    { "certificate", 0, 0, G_OPTION_ARG_FILENAME, &options->certificate,
      N_ ("Speak HTTPS with this certificate chain in PEM"), N_ ("FILE") },
    { "key", 0, 0, G_OPTION_ARG_FILENAME, &options->key,
      N_ ("The private key, unless the certificate's file holds it"), N_ ("FILE") },
    { "timeout", 0, 0, G_OPTION_ARG_FILENAME, &options->timeout,
      N_ ("Drop a client that takes longer over a request (30)"), N_ ("SECONDS") },
    { "max-connections", 0, 0, G_OPTION_ARG_FILENAME, &options->max_connections,
      N_ ("Keep at most this many connections open (512)"), N_ ("N") },
    { "clickhouse", 0, 0, G_OPTION_ARG_FILENAME, &options->clickhouse,
      N_ ("Forward every run to clickhouse://HOST:PORT/DATABASE"), N_ ("URL") },
    { "kafka", 0, 0, G_OPTION_ARG_FILENAME, &options->kafka,
      N_ ("Forward every run to these Kafka or Redpanda brokers"), N_ ("BROKERS") },
    { "kafka-topic", 0, 0, G_OPTION_ARG_FILENAME, &options->kafka_topic,
      N_ ("Produce to this topic in place of tare-runs"), N_ ("TOPIC") },
    { "kafka-properties", 0, 0, G_OPTION_ARG_FILENAME, &options->kafka_properties,
      N_ ("Holds librdkafka’s properties, such as credentials"), N_ ("FILE") },
    G_OPTION_ENTRY_NULL,
  };

  return g_memdup2 (entries, sizeof entries);
}

void
tare_serve_options_clear (TareServeOptions *options)
{
  g_autofree GOptionEntry *entries = tare_serve_options_list (options);

  for (const GOptionEntry *entry = entries; entry->long_name != NULL; entry++)
    g_clear_pointer ((char **) entry->arg_data, g_free);
}
