/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* The options of `tare serve`, which both programs know: tare for its help, and tare-serve to act on them.
 * It owns its strings, which are NULL unless given. */
typedef struct
{
  char *listen;
  char *inbox;
  char *upload_token_file;
  char *read_token_file;
  char *certificate;
  char *key;
  char *timeout;
  char *max_connections;
  char *clickhouse;
  char *kafka;
  char *kafka_topic;
  char *kafka_properties;
} TareServeOptions;

/* Returns the entries that fill @options, each of which takes a string. Free the array with g_free(). */
GOptionEntry *tare_serve_options_list (TareServeOptions *options);
void tare_serve_options_clear (TareServeOptions *options);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TareServeOptions, tare_serve_options_clear)
