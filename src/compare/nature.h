/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/row.h"

/* Tells what kind of thing @row measures, from its unit, its names and what its reader declared. This is the
 * one place that decides what is exact, whatever the format. */
TareNature tare_row_find_nature (const TareRow *row);
