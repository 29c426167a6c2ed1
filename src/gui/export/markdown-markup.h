/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Turns one line or table cell of a Markdown report into Pango markup. It knows only what reports use: code,
 * strong text, small print and line breaks. All else stays text, and the markup is always well formed. */
char *tare_markdown_to_markup (const char *line);

/* Returns the cells of a table's line as Markdown, with pipes no longer escaped. */
GStrv tare_markdown_split_cells (const char *line);
