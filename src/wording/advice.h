/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/row.h"

/* What to do next about a row, as the clause that ends its reason: "confirm it with “tare measure”". */
char *tare_row_describe_next_step (const TareRow *row);
