/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/row.h"

/* What to do next about a row, as the sentence that ends its reason. It may be empty. */
char *tare_row_describe_next_step (const TareRow *row);
