/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "rank/ranking.h"

/* A contest as a grid of buttons. It is one stop for Tab, and the arrows move within it. A cell is its case
 * times the number of variants, plus its variant.
 *
 * Signals:
 *   "cell-activated" (guint)  by a click, Enter or Space
 *   "cell-reached" (guint)    by an arrow key
 */
#define TARE_TYPE_RANKING_TABLE (tare_ranking_table_get_type ())
G_DECLARE_FINAL_TYPE (TareRankingTable, tare_ranking_table, TARE, RANKING_TABLE, AdwBin)

#define TARE_NO_CELL G_MAXUINT

/* It keeps nothing of @contest, which may be NULL. */
void tare_ranking_table_show (TareRankingTable *self, const TareContest *contest);

/* Moves to the line of a case and shades it, and frames a @chosen cell unless that is TARE_NO_CELL. */
void tare_ranking_table_mark (TareRankingTable *self, guint line, guint chosen);
