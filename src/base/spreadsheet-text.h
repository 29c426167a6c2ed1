/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Text in the cells of a CSV file, such that a spreadsheet does not run it and Tare reads it back exactly. */

/* The columns of a long table in which every text is protected. */
#define TARE_SAMPLES_HEADER "name,metric,unit,better,build,run,pair,batch,value"

/* Whether a spreadsheet would take @text for a formula. */
gboolean tare_spreadsheet_is_formula (const char *text);

/* Appends @text. A formula, or a text that reading would tidy, gets a leading apostrophe; after that,
 * backslashes are doubled and invisible characters are written as "\x1b" or "\ufeff". */
void tare_spreadsheet_append_protected (GString *cell, const char *text);

/* Returns the text of such a cell: @cell itself, or a string in @strings. */
const char *tare_spreadsheet_restore (const char *cell, GStringChunk *strings);
