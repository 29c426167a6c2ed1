/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Stands between the parts of a line, which is where wrapping prefers to break it. */
#define TARE_PART_SEPARATOR " · "

/* Whether @c controls a terminal, or reorders the text around it. */
gboolean tare_terminal_is_unsafe (gunichar c);

/* Returns @text as one line of valid UTF-8 in which control characters, and those that reorder text, are
 * spelled out ("\n", "\x1b", "\u202e"). Free it. */
char *tare_terminal_escape (const char *text);

/* Appends the same, but keeps the ASCII control characters in @allowed. */
void tare_terminal_append_escaped (GString *out, const char *text, const char *allowed);

/* The columns that escaped @text takes. */
guint tare_terminal_measure (const char *text);

/* Returns escaped @text within @width columns, its middle giving way to an ellipsis. Free it. */
char *tare_terminal_shorten (const char *text, guint width);

/* Appends escaped @text and the spaces that fill @width columns, which go in front if @align_right. */
void tare_terminal_append_padded (GString *out, const char *text, guint width, gboolean align_right);

/* Appends escaped @text in lines of at most @width columns, or as one line if that is 0. The first line
 * starts with @prefix and the others with as many spaces. */
void tare_terminal_append_wrapped (GString *out, const char *prefix, const char *text, guint width);
