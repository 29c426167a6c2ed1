/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "formats/decode/number.h"
#include "formats/decode/records.h"

/* A cursor over the rows of delimited text: CSV, TSV, pipe tables, or columns set apart by spaces. Cells are
 * unquoted and trimmed. A stray quote is taken as text, and rows may differ in length. Without a
 * delimiter other than spaces, a "#" after a space starts a comment. */
typedef struct TareTable TareTable;

/* The delimiters that are tried, in order of preference. A space stands for any run of spaces and tabs. */
#define TARE_TABLE_DELIMITERS "\t;|, "

/* Starts before the first row, without a header. @text and @file must outlive the table. @decimal_mark is 0
 * to have it found from the cells. */
TareTable *tare_table_new (const char *text, gsize length, const char *file, char delimiter,
                           char decimal_mark);

/* Starts before the first of @records, which must outlive the table, with their keys as its header. */
TareTable *tare_table_new_from_records (const TareRecords *records, const char *file);

/* Returns a second cursor after the current row, with the same header: for looking ahead. */
TareTable *tare_table_fork (const TareTable *table);
void tare_table_free (TareTable *table);

/* Whether every row is data, as with records: there are no titles, comments or totals. */
gboolean tare_table_is_literal (const TareTable *table);

/* Moves to the next row, passing over empty ones, rules such as "|---|---|" and repeats of the header.
 * Returns FALSE at the end. */
gboolean tare_table_next_row (TareTable *table);

/* Goes back to before the first row, and forgets the header. */
void tare_table_rewind (TareTable *table);

/* Takes the "#" off the start of the current row. */
void tare_table_uncomment (TareTable *table);

/* Makes the current row the header. */
void tare_table_take_header (TareTable *table);

/* Moves to the first of the next few hundred rows that holds all of @columns, a NULL-ended list, and makes it
 * the header. Returns FALSE if there is none. */
gboolean tare_table_seek_header (TareTable *table, const char *const *columns);

/* The first column with that header, as tare_text_is_same_word() sees it, or -1. */
int tare_table_find_column (const TareTable *table, const char *name);
int tare_table_count_columns (const TareTable *table);

/* These two give "" for a column that is not there, -1 included. A cell lasts until the next row. */
const char *tare_table_get_header (const TareTable *table, int column);
const char *tare_table_get_cell (const TareTable *table, int column);

int tare_table_count_cells (const TareTable *table);
gboolean tare_table_is_first_cell_quoted (const TareTable *table);
char tare_table_get_delimiter (const TareTable *table);

/* The line on which the current row starts. */
guint tare_table_get_line (const TareTable *table);

/* Whether the text ends in the current row, without a line break: it may have been cut short. */
gboolean tare_table_is_unterminated (const TareTable *table);

/* Says that @column holds figures, so that it helps to settle the decimal mark before it is read. */
void tare_table_expect_figures (TareTable *table, int column);

/* Reads a figure and its unit from the current row; an absent one is NAN. Text is TARE_ERROR_DAMAGED, and a
 * figure whose decimal mark the rest of the table does not settle is TARE_ERROR_AMBIGUOUS. */
gboolean tare_table_read_cell (TareTable *table, int column, TareCell *cell, GError **error);

/* Likewise for a bare number. */
gboolean tare_table_read_number (TareTable *table, int column, double *value, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareTable, tare_table_free)
