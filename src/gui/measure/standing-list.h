/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "compare/comparison.h"

/* The rows of an experiment while it is measured: the interval, verdict and cost of each. They stand in the
 * order of their names, so that none moves as it settles. */
#define TARE_TYPE_STANDING_LIST (tare_standing_list_get_type ())
G_DECLARE_FINAL_TYPE (TareStandingList, tare_standing_list, TARE, STANDING_LIST, AdwBin)

/* Shows only the names of @rows, TareRow of @comparison, which have no pair yet. */
void tare_standing_list_await (TareStandingList *self, const TareComparison *comparison,
                               const GPtrArray *rows);

/* Keeps a reference to @standing. */
void tare_standing_list_show (TareStandingList *self, const TareComparison *standing, gboolean is_running);
