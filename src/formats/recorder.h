/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "formats/read.h"
#include "model/recording.h"

/* Gives the sets of a file their recordings, where the context asks for them. Private to formats/. */

/* Call it before @text, which may be NULL, is parsed. @path is "-" for standard input. */
TareSourceMark tare_mark_source (const char *path, const char *text, gsize length,
                                 const TareReadContext *context);

/* Likewise for the text of a regular file that had @status. */
TareSourceMark tare_mark_copy (const struct stat *status, const char *text, gsize length);

/* Returns @reading, which may be NULL. */
TareReading *tare_reading_record (TareReading *reading, const char *path, const TareSourceMark *mark);
