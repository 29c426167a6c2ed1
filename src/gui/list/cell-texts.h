/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "gui/list/columns.h"

/* What a cell of the list says of a row, and its tooltip. Free the results, which may be NULL. */
char *tare_list_cell_format (TareListCell cell, const TareRow *row);
char *tare_list_cell_explain (TareListCell cell, const TareLine *line, const TareComparison *comparison);
