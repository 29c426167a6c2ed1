/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "gui/list/row-model.h"

/* The list of rows under its header. One row is selected whenever any is listed, and the selection stays with
 * its benchmark through reloads, filters and sorting. The rows are one stop for Tab. Left, Right, Enter and
 * Space work the folds.
 *
 * Signals:
 *   "row-selected" ()  the selected row may be another
 */
#define TARE_TYPE_RESULT_LIST (tare_result_list_get_type ())
G_DECLARE_FINAL_TYPE (TareResultList, tare_result_list, TARE, RESULT_LIST, AdwBin)

TareRowModel *tare_result_list_get_model (TareResultList *self);

/* See tare_row_model_set_comparison(). A reload, which has the same sources as what is on show, keeps the
 * selection and the scroll position. */
void tare_result_list_show (TareResultList *self, const TareComparison *comparison, TareSide lone_side,
                            gboolean is_reload);

/* Selects @row as the user would, from the next comparison that is shown on. */
void tare_result_list_choose (TareResultList *self, const TareRow *row);

/* NULL if no row is listed. A section's fold stands for its first row. */
const TareRow *tare_result_list_get_selected (TareResultList *self);

/* These select the neighbouring row, if there is one, and scroll to it. The next may lie in a section, which
 * then opens. */
void tare_result_list_select_next (TareResultList *self);
void tare_result_list_select_previous (TareResultList *self);

void tare_result_list_reveal_selection (TareResultList *self);
void tare_result_list_scroll_to_top (TareResultList *self);
