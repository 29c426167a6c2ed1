/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "compare/row.h"

/* The figures of both sides in a table, with the change in each. */

#define TARE_TYPE_STATISTICS (tare_statistics_get_type ())
G_DECLARE_FINAL_TYPE (TareStatistics, tare_statistics, TARE, STATISTICS, GtkGrid)

void tare_statistics_set_row (TareStatistics *self, const TareRow *row);
