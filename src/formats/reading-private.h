/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "formats/format.h"

/* What the files of formats/ share among themselves. Contexts here are never NULL, nor are their options. */

/* Labels each set that has no label, and gives it @path as its origin. */
void tare_reading_name_sets (TareReading *reading, const char *path);

/* These list @path in @skipped. The first does nothing if that is NULL. */
void tare_skip_file (GPtrArray *skipped, const char *path, const char *sentence);
void tare_skip_file_with_error (GPtrArray *skipped, const char *path, const GError *reason);

/* Reads a whole file, or standard input for "-". See tare_read_text(). */
char *tare_load_text (const char *path, gsize *length, GCancellable *cancellable, GError **error);

/* Likewise for the content of a file. */
char *tare_decode_text (const void *data, gsize size, const char *name, gsize *length,
                        GCancellable *cancellable, GError **error);

/* Starts an input that has neither text nor JSON yet. Clear it with tare_input_clear(). */
TareInput tare_input_begin (const char *path, const TareReadContext *context);

/* Checks and completes what @format has read, and hands it over. */
TareReading *tare_input_finish (TareInput *input, const TareFormat *format, GError **error);
void tare_input_clear (TareInput *input);

TareReading *tare_read_file (const char *path, const TareReadContext *context, GError **error);
TareReading *tare_read_folder (const char *path, const TareReadContext *context, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TareInput, tare_input_clear)
