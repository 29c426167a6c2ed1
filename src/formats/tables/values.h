/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "formats/tables/columns.h"
#include "formats/tables/spares.h"

/* The metric of a table that names none. It does not depend on the header or the unit, so that tables of any
 * layout match each other. */
#define TARE_TABLE_METRIC "value"

/* One figure of a table with all that its row and column say about it. It owns nothing. */
typedef struct
{
  guint line;
  const char *build; /* may be NULL */
  const char *name;
  const TareSpares *spares; /* give its parameters; may be NULL */
  const char *metric;
  const char *statistic; /* the part of the metric that could name one; may be NULL */
  const char *header;    /* of its column, without the unit */
  gboolean is_exact;     /* the name and metric are to be kept byte for byte */
  const char *unit;
  TareBetter better; /* unknown unless stated */
  TareSeriesFlags flags;
  double value; /* NAN if absent */

  const char *run; /* these three are empty if absent */
  const char *pair;
  const char *batch;
  gint64 order;

  double budget; /* NAN if absent */
  const char *budget_unit;
} TareTableValue;

/* Sorts figures into the sets, series and runs of an input. */
typedef struct TareTableValues TareTableValues;

TareTableValues *tare_table_values_new (TareInput *input);
void tare_table_values_free (TareTableValues *values);

/* Says that a new header follows, whose parameters may be others. */
void tare_table_values_start_section (TareTableValues *values);

/* Fails if @value contradicts earlier rows of its series, or passes a limit. */
gboolean tare_table_values_add (TareTableValues *values, const TareTableValue *value, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareTableValues, tare_table_values_free)
