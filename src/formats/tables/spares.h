/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "formats/input.h"
#include "formats/tables/survey.h"

/* The columns of a table that have no role. Each tells benchmarks or metrics apart, or is known to mean
 * nothing, or else is named in a caveat if rows that differ in it are pooled. */
typedef struct TareSpares TareSpares;

/* The columns that have one, as lists ended by TARE_NO_MORE_COLUMNS. A column of -1 is passed over. */
typedef struct
{
  const int *benchmark; /* rows that agree in these would be pooled */
  const int *run;
  gboolean is_partial; /* see tare_survey_decide() */

  /* Whether the current row is data. It sets @is_end at a row that ends the table. May be NULL. */
  gboolean (*is_data) (const TareTable *table, gboolean *is_end, gconstpointer user_data);
  gconstpointer user_data;
} TareSpareContext;

#define TARE_NO_MORE_COLUMNS (-2)

/* Looks ahead in @table and decides the use of each of @columns, an array of TareSpare that it keeps a
 * reference to. */
TareSpares *tare_spares_new (const TareTable *table, GArray *columns, const TareSpareContext *context);
void tare_spares_free (TareSpares *spares);

/* Whether a parameter has several values, as far as was looked ahead. */
gboolean tare_spares_have_variants (const TareSpares *spares);

/* Takes in the current row of @table, and adds to @pooled the header of each column that is pooled over. */
void tare_spares_read_row (TareSpares *spares, const TareTable *table, GString *pooled);

/* These describe that row. The variant stands for the values of all its parameters, and is NULL if the table
 * has none. The metric is empty if it has none. */
const char *tare_spares_get_variant (const TareSpares *spares);
const char *tare_spares_get_metric (const TareSpares *spares);

/* Returns the name under which @set holds the benchmark @name with the parameters of that row. */
const char *tare_spares_name_benchmark (const TareSpares *spares, TareResultSet *set, const char *name);

/* Adds the caveat on @pooled, if that is not empty. */
void tare_spares_report_pooled (const TareInput *input, const GString *pooled);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareSpares, tare_spares_free)
