/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/row.h"

/* What was found about a row, as the clause that starts its reason: "The candidate is 19% to 25% slower". */
char *tare_row_describe_finding (const TareRow *row);

/* The same for the calibrated rules alone, which need not be what decided the row. */
char *tare_row_describe_calibrated_finding (const TareRow *row);
