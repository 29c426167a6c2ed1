/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/row.h"

/* The change as a percentage or, where there is none, in the row's unit. NULL if there is neither. */
char *tare_row_format_change (const TareRow *row);

/* The row's metric, or NULL where its name and unit say enough. */
const char *tare_row_get_telling_metric (const TareRow *row);
