/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "fleet/remote.h"
#include "fleet/sink.h"

/* The table "runs" of data/clickhouse/, over ClickHouse's HTTP interface. An address is
 * clickhouse://HOST[:PORT][/DATABASE], or clickhouses:// for TLS. The user and the password come from
 * TARE_CLICKHOUSE_USER, and TARE_CLICKHOUSE_PASSWORD_FILE or TARE_CLICKHOUSE_PASSWORD. */

extern const TareRemoteKind tare_clickhouse_kind;

/* Also takes http:// and https://. It checks @address, but does not connect yet. */
TareSink *tare_clickhouse_sink_new (const char *address, GError **error);

/* Appends @event as a row of that table, in one line of JSON. */
void tare_clickhouse_append_row (GString *out, const TareEvent *event);
