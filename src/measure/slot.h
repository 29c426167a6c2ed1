/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "measure/timing.h"

/* One slot of an experiment, as a set in which each series has exactly one run. */

/* From the TareLap of a timed command: each execution is a sample, but a duet's time is their mean. All but
 * the time of the clock are extra metrics. */
TareResultSet *tare_slot_new_timed (const char *name, const GArray *laps, const TareTiming *timing);

/* From the number of instructions in one execution. */
TareResultSet *tare_slot_new_counted (const char *name, double count, const TareTiming *timing);

/* From what one execution of a harness reported: the runs of each series are pooled. */
TareResultSet *tare_slot_new_reported (const TareResultSet *reported);

/* Adds extra metrics for looking into noise, under @name unless the slot's only benchmark has no name of its
 * own. */
void tare_slot_add_diagnostics (TareResultSet *slot, const char *name, const GArray *laps);

/* @duration is the wall time of the whole slot, in ns. */
void tare_slot_set_duration (TareResultSet *slot, double duration);

/* Gives its runs their @order, counted from 1, and with it their pair and any batch. */
void tare_slot_place (TareResultSet *slot, guint order, guint n_arms, gboolean has_batches);
