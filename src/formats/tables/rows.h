/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "formats/input.h"

/* Reads the rest of @table, which stands just before its figures, into the sets of @input. A table without a
 * header has @n_columns. */
gboolean tare_read_table_rows (TareInput *input, TareTable *table, int n_columns, GError **error);
