/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "formats/input.h"

/* Which benchmark each row of a Google Benchmark document belongs to, and what it says about it. */

typedef struct
{
  const TareJson *json;
  guint benchmark;       /* an index into the names */
  const char *statistic; /* NULL for a sample */
} TareGoogleRow;

/* Returns the TareGoogleRow of each sample and summary figure of the input's document, in order, and adds to
 * @names the name of each benchmark in @set, which owns them. */
GArray *tare_google_list_rows (TareInput *input, TareResultSet *set, GPtrArray *names, GError **error);
