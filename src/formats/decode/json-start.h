/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Tells JSON from the brackets and braces of other text. */

/* Whether a document starts at @p, rather than the "[12:00:01]" or "[INFO]" of a log. */
gboolean tare_json_starts_document (const char *p);

/* Whether @text starts as an array of numbers does, rather than as "[1] 4021" or "[1/20] Building". */
gboolean tare_json_starts_numbers (const char *text);

/* Whether the document at @start, which does not parse, was written by a program into @text. In source code
 * and in prose, what looks like JSON is indented, fenced or without keys. */
gboolean tare_json_is_output (const char *text, const char *start);
