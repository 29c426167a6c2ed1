/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/run.h"

/* The fixed order of an experiment. In a round each arm runs once, so that of two arms is a pair. */

#define TARE_ROUNDS_PER_BATCH TARE_PAIRS_PER_BATCH

/* The arm that runs at @place of @round, all counted from 0. Every second round is the one before it
 * backwards, so steady drift cancels. Over 2 × @n_arms rounds, each arm takes each place and follows each
 * other arm equally often. */
guint tare_order_get_arm (guint n_arms, guint round, guint place);

/* The first batch in letters: "ABBABAAB" for two arms. */
char *tare_order_spell (guint n_arms);
