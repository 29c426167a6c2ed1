/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "formats/input.h"
#include "formats/tables/survey.h"

/* What the columns of a table of measurements mean. */

typedef enum
{
  TARE_ROLE_NAME,
  TARE_ROLE_VALUE,
  TARE_ROLE_METRIC,
  TARE_ROLE_UNIT,
  TARE_ROLE_BETTER,
  TARE_ROLE_RUN,
  TARE_ROLE_PAIR,
  TARE_ROLE_BATCH,
  TARE_ROLE_BUILD,
  TARE_ROLE_ORDER,
  TARE_ROLE_ORIGIN,
  TARE_ROLE_BUDGET,
  TARE_ROLE_INDEX, /* a row number or a date, which is no measurement */
  TARE_N_ROLES,
} TareRole;

typedef enum
{
  TARE_CONTENT_NONE,
  TARE_CONTENT_FIGURES,
  TARE_CONTENT_TEXT,
} TareContent;

/* A column of figures. It owns its strings, which are NULL where the header does not give them. */
typedef struct
{
  int index;
  char *word; /* the header without its unit; never NULL */
  char *name;
  char *metric;
  char *build;
  char *run;
  char *unit;
  gboolean is_extra;
} TareValueColumn;

typedef struct
{
  int roles[TARE_N_ROLES]; /* the column that has each, or -1 */
  GArray *values;          /* TareValueColumn */
  GArray *spares;    /* TareSpare: the columns without a role, and those of values that could be parameters */
  char *budget_unit; /* NULL where the header states none */
} TareColumns;

/* Returns the cell of the current row that would head the name column, or -1. */
int tare_row_find_name_header (const TareTable *table, const TareReadOptions *options);

/* Whether the current row names both a name column and a value column. */
gboolean tare_row_is_long_header (const TareTable *table, const TareReadOptions *options);

/* Returns the role that a header without its unit stands for, or TARE_N_ROLES. */
TareRole tare_word_get_role (const char *word);

/* Interprets the header of @table, or its lack of one. @contents describes each of @n_columns. */
TareColumns *tare_columns_new (const TareInput *input, const TareTable *table, const TareContent *contents,
                               int n_columns, GError **error);

/* Takes the columns that turned out to be parameters out of the values. */
void tare_columns_drop_parameters (TareColumns *columns);
void tare_columns_free (TareColumns *columns);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareColumns, tare_columns_free)
