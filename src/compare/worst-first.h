/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/row.h"

/* Puts judged rows in the order of a comparison: worst first, and then by name. */
void tare_rows_put_worst_first (TareRow *rows, guint n_rows);
