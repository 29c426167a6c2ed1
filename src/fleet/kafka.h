/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "fleet/sink.h"

/* Produces a message for each event to a topic of Kafka or Redpanda. Its key is the event's id, and its value
 * the row that ClickHouse stores.
 *
 * @topic is NULL for the default. @properties_path, unless it is NULL, names a file of librdkafka's
 * properties, one KEY=VALUE a line. A broker that is down is no error here. */
TareSink *tare_kafka_sink_new (const char *brokers, const char *topic, const char *properties_path,
                               GError **error);
