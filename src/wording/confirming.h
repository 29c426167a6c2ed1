/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/comparison.h"

/* Measuring until it is settled, in words. See reason.h for what holds of the strings. */

/* Says that the candidate is measured at @revision, or for NULL in the working tree. */
char *tare_describe_candidate_code (const char *revision);

/* What is about to happen to @rows, at least one TareRow, with the candidate likewise. */
char *tare_describe_confirmation (const GPtrArray *rows, const char *revision);

/* Where a row stands, and what it has cost: "▲ Regression · 12 pairs in 4.20 s". */
char *tare_row_describe_standing (const TareRow *row, gboolean is_running);

/* A title for an experiment that has ended with @n_open rows. @standing may be NULL. */
char *tare_describe_confirmation_end (const TareComparison *standing, guint n_open);

/* "14 pairs in 9.10 s", for the whole experiment; NULL if none was measured so. */
char *tare_describe_confirmation_cost (const TareComparison *standing);
