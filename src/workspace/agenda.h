/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/comparison.h"

/* Which benchmarks the next pair of an experiment runs. The few that look worse go first, so that a
 * regression is confirmed long before the rest are cleared. The choice rests on past pairs alone, and so
 * leaves the sequential rule's error rates as they are. */
typedef struct TareAgenda TareAgenda;

TareAgenda *tare_agenda_new (void);
void tare_agenda_free (TareAgenda *agenda);

/* Chooses anew from the @standing after @n_pairs. Returns FALSE if no row is left to measure. */
gboolean tare_agenda_revise (TareAgenda *agenda, const TareComparison *standing, guint n_pairs);

/* The TareSeries to run, which belong to that standing; NULL for all, once a filter has missed one. */
const GPtrArray *tare_agenda_get_series (const TareAgenda *agenda);

/* How many of the pairs up to the last revision left out rows that were waiting for their turn. */
guint tare_agenda_count_partial_pairs (const TareAgenda *agenda);
