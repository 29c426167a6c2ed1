/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "fleet/kafka.h"

#include <glib/gi18n.h>
#include <librdkafka/rdkafka.h>
#include <string.h>

#include "base/error.h"
#include "fleet/clickhouse.h"
#include "formats/decode/encoding.h"
#include "formats/decode/problem.h"

#define DEFAULT_TOPIC "tare-runs"
#define POLL_MILLISECONDS 100
#define REASON_SIZE 512

typedef struct
{
  TareSink sink;
  char *topic;
  rd_kafka_conf_t *properties;
  rd_kafka_t *producer; /* NULL after a failure */
  char *trouble;        /* what the producer last reported, which says more than that a message timed out */
} Kafka;

/* Each list is of keys and values. The user's file overrides the first, and the second overrides that. */
static const char *const default_properties[] = {
  "client.id",
  "tare",
  "message.timeout.ms",
  "30000",
  /* The largest upload, with every letter escaped, must not hold up the events behind it. */
  "message.max.bytes",
  "16000000",
  "compression.type",
  "gzip",
  NULL,
};
static const char *const fixed_properties[] = { "enable.idempotence", "true", "delivery.report.only.error",
                                                "false", NULL };

static void
free_sink (TareSink *sink)
{
  Kafka *kafka = (Kafka *) sink;

  g_clear_pointer (&kafka->producer, rd_kafka_destroy);
  rd_kafka_conf_destroy (kafka->properties);
  g_free (kafka->trouble);
  g_free (kafka->topic);
  g_free (sink->destination);
  g_free (kafka);
}

static void
on_trouble (rd_kafka_t *producer, int code, const char *reason, void *user_data)
{
  Kafka *kafka = user_data;

  /* That one follows the error that gives the cause. */
  if (code == RD_KAFKA_RESP_ERR__ALL_BROKERS_DOWN && kafka->trouble != NULL)
    return;
  g_free (kafka->trouble);
  kafka->trouble = g_utf8_make_valid (reason, -1);
}

static void
on_delivery (rd_kafka_t *producer, const rd_kafka_message_t *message, void *user_data)
{
  *(rd_kafka_resp_err_t *) message->_private = message->err;
}

static gboolean
create_producer (Kafka *kafka, GError **error)
{
  rd_kafka_conf_t *properties = rd_kafka_conf_dup (kafka->properties);
  char reason[REASON_SIZE];

  if ((kafka->producer = rd_kafka_new (RD_KAFKA_PRODUCER, properties, reason, sizeof reason)) != NULL)
    return TRUE;
  rd_kafka_conf_destroy (properties);
  g_set_error (error, TARE_ERROR, TARE_ERROR_USAGE, _ ("The producer for Kafka cannot start: %s"), reason);
  return FALSE;
}

/* @outcome is in progress until the delivery is reported. */
static void
produce (const Kafka *kafka, const TareEvent *event, rd_kafka_resp_err_t *outcome)
{
  g_autoptr (GString) row = g_string_new (NULL);

  tare_clickhouse_append_row (row, event);
  *outcome = rd_kafka_producev (
      kafka->producer, RD_KAFKA_V_TOPIC (kafka->topic), RD_KAFKA_V_KEY (event->id, strlen (event->id)),
      RD_KAFKA_V_VALUE (row->str, row->len), RD_KAFKA_V_MSGFLAGS (RD_KAFKA_MSG_F_COPY),
      RD_KAFKA_V_OPAQUE (outcome), RD_KAFKA_V_END);
  if (*outcome == RD_KAFKA_RESP_ERR_NO_ERROR)
    *outcome = RD_KAFKA_RESP_ERR__IN_PROGRESS;
}

static guint
send_events (TareSink *sink, const GPtrArray *events, GCancellable *cancellable, GError **error)
{
  Kafka *kafka = (Kafka *) sink;
  g_autofree rd_kafka_resp_err_t *outcomes = g_new (rd_kafka_resp_err_t, events->len);
  guint n_delivered = 0;

  g_clear_pointer (&kafka->trouble, g_free);
  if (kafka->producer == NULL && !create_producer (kafka, error))
    return 0;
  for (guint i = 0; i < events->len; i++)
    produce (kafka, g_ptr_array_index (events, i), &outcomes[i]);

  /* Partitions report in any order, and only an unbroken run of successes counts. */
  while (n_delivered < events->len)
    if (outcomes[n_delivered] == RD_KAFKA_RESP_ERR_NO_ERROR)
      n_delivered++;
    else if (outcomes[n_delivered] == RD_KAFKA_RESP_ERR__IN_PROGRESS
             && !g_cancellable_is_cancelled (cancellable))
      rd_kafka_poll (kafka->producer, POLL_MILLISECONDS);
    else
      break;
  if (n_delivered == events->len)
    return n_delivered;

  gboolean has_cause = outcomes[n_delivered] == RD_KAFKA_RESP_ERR__MSG_TIMED_OUT && kafka->trouble != NULL;

  g_set_error_literal (error, TARE_ERROR, TARE_ERROR_STORE,
                       has_cause ? kafka->trouble : rd_kafka_err2str (outcomes[n_delivered]));
  /* This forgets the messages that point into outcomes, and mends a producer whose error was fatal. */
  g_clear_pointer (&kafka->producer, rd_kafka_destroy);
  return n_delivered;
}

static void
set_properties (rd_kafka_conf_t *properties, const char *const *list)
{
  for (; *list != NULL; list += 2)
    rd_kafka_conf_set (properties, list[0], list[1], NULL, 0);
}

static gboolean
load_properties (rd_kafka_conf_t *properties, const char *path, GError **error)
{
  g_autofree char *text = tare_encoding_load_file (path, error);

  if (text == NULL)
    return FALSE;

  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);

  for (guint i = 0; lines[i] != NULL; i++)
    {
      g_auto (GStrv) parts = g_strsplit (g_strstrip (lines[i]), "=", 2);
      char reason[REASON_SIZE];

      if (*lines[i] == '\0' || *lines[i] == '#')
        continue;
      if (parts[1] == NULL)
        return tare_fail_at (error, TARE_ERROR_USAGE, path, i + 1,
                             _ ("Write one property of librdkafka a line, as KEY=VALUE."));
      if (rd_kafka_conf_set (properties, g_strstrip (parts[0]), g_strstrip (parts[1]), reason, sizeof reason)
          != RD_KAFKA_CONF_OK)
        return tare_fail_at (error, TARE_ERROR_USAGE, path, i + 1, "%s", reason);
    }
  return TRUE;
}

static gboolean
configure (Kafka *kafka, const char *brokers, const char *properties_path, GError **error)
{
  set_properties (kafka->properties, default_properties);
  if (properties_path != NULL && !load_properties (kafka->properties, properties_path, error))
    return FALSE;
  set_properties (kafka->properties, fixed_properties);
  set_properties (kafka->properties, (const char *const[]){ "bootstrap.servers", brokers, NULL });
  rd_kafka_conf_set_opaque (kafka->properties, kafka);
  rd_kafka_conf_set_dr_msg_cb (kafka->properties, on_delivery);
  rd_kafka_conf_set_error_cb (kafka->properties, on_trouble);
  rd_kafka_conf_set_log_cb (kafka->properties, NULL);
  return TRUE;
}

TareSink *
tare_kafka_sink_new (const char *brokers, const char *topic, const char *properties_path, GError **error)
{
  topic = topic != NULL ? topic : DEFAULT_TOPIC;
  if (brokers[strspn (brokers, ", ")] == '\0'
      || !g_regex_match_simple ("^[A-Za-z0-9._-]{1,249}\\z", topic, G_REGEX_RAW, G_REGEX_MATCH_DEFAULT))
    {
      g_set_error_literal (error, TARE_ERROR, TARE_ERROR_USAGE,
                           _ ("--kafka takes brokers as HOST:PORT, between commas, and --kafka-topic a name "
                              "of letters, digits, “.”, “_” and “-”."));
      return NULL;
    }

  Kafka *kafka = g_new0 (Kafka, 1);

  kafka->sink =
      (TareSink){ "kafka", g_strdup_printf ("kafka://%s/%s", brokers, topic), send_events, free_sink };
  kafka->topic = g_strdup (topic);
  kafka->properties = rd_kafka_conf_new ();
  if (configure (kafka, brokers, properties_path, error) && create_producer (kafka, error))
    return &kafka->sink;
  free_sink (&kafka->sink);
  return NULL;
}
