/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/error.h"

/* Sets @error to "FILE:LINE: message", leaving out a @line of 0, and returns FALSE. The message is made valid
 * UTF-8 without control characters, since it quotes the file. */
gboolean tare_fail_at (GError **error, TareError code, const char *file, guint line, const char *format, ...)
    G_GNUC_PRINTF (5, 6);

/* Returns the start of @text, short enough to be quoted in a message. */
char *tare_excerpt (const char *text);

/* Adds an excerpt of @text to @list, in quotes, unless it is there already. A long list ends in an ellipsis.
 */
void tare_excerpt_list_add (GString *list, const char *text);
