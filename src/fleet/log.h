/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Writes one line to standard error: the time, @event, and then pairs of a key and any text, ended by a NULL
 * key. A NULL text is left out. Texts are quoted, escaped and shortened, so no upload can forge a line. Any
 * thread may call it. */
void tare_log (const char *event, ...) G_GNUC_NULL_TERMINATED;

/* A number as such a text, which lasts until the end of the block. */
#define TARE_LOG_NUMBER(number)                                                                              \
  g_ascii_dtostr ((char[G_ASCII_DTOSTR_BUF_SIZE]){ 0 }, G_ASCII_DTOSTR_BUF_SIZE, (double) (number))
