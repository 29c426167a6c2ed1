/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* This much of a file tells text from binary data. */
#define TARE_ENCODING_HEAD_SIZE 4096

/* Fails with TARE_ERROR_UNRECOGNISED if @data starts as binary data does. */
gboolean tare_encoding_check_text (const char *data, gsize length, const char *file, GError **error);

/* Takes @data, which a NUL follows, and returns it as UTF-8, with its size in @length. It is read as UTF-16
 * or UTF-32 after such a byte order mark, and as Windows-1252 where it is not UTF-8. */
char *tare_encoding_convert (char *data, gsize *length, const char *file, GError **error);

/* Returns a small file of settings, converted likewise and without its byte order mark. */
char *tare_encoding_load_file (const char *path, GError **error);
