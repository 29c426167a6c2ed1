/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/comparison.h"

/* What a self-check, which measures one command against itself, says about the machine. Figures are
 * fractions, and NAN where there is no paired interval to take them from. Free the sentences, which are plain
 * text. */

/* Whether the sets are the two sides of a self-check. The rest applies only if they are. */
gboolean tare_comparison_is_self_check (const TareComparison *comparison);

/* The smallest change that can be told from noise: the end of the row's interval that is farther from 0. */
double tare_noise_get_resolution (const TareRow *row);

/* A whole percentage that the interval of unchanged code will seldom reach: for one row, and for all. */
double tare_noise_suggest_row_threshold (const TareRow *row);
double tare_noise_suggest_threshold (const TareComparison *comparison);

/* "Resolves changes above 1.2%; suggested threshold 3%." NULL where the row has no figures. */
char *tare_noise_describe_row (const TareRow *row);

/* The same for the whole machine. */
char *tare_noise_describe (const TareComparison *comparison);
