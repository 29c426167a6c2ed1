/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "formats/input.h"

/* Questions about the current row of a table that people may have edited. */

/* Whether it starts with "#", as in "# warm cache", but not as in "#12" or a row of data. */
gboolean tare_row_is_comment (const TareTable *table);

/* Whether it is a comment, or a title or footnote: text on its own, in a table of several columns. */
gboolean tare_row_is_remark (const TareTable *table);

/* Adds the current row, a remark, to @left_out if it could be data: it has a figure in @value_column. */
void tare_row_note_remark (const TareTable *table, int value_column, GString *left_out);

/* Adds the caveat on the rows that were noted so, if there are any. */
void tare_row_report_remarks (const TareInput *input, const GString *left_out);

/* The number of cells up to the last that is not empty. */
int tare_row_count_filled (const TareTable *table);

/* Fails if it has more cells than the header, which shifts them, or is the stump of a truncated file. */
gboolean tare_row_check_width (const TareInput *input, const TareTable *table, GError **error);
