/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/result-set.h"
#include "store/sqlite/sql.h"

/* The events that each set holds, so that a known one is found without reading any runs. Private to the
 * store. */

void tare_events_add_series (TareTransaction *transaction, gint64 set_id, const TareSeries *series);
void tare_events_add (TareTransaction *transaction, gint64 set_id, const TareResultSet *set);

/* Says of the events of @set, which were added, that a delivery brought them. */
void tare_events_mark_delivered (TareTransaction *transaction, gint64 set_id, const TareResultSet *set);

gboolean tare_result_set_has_events (const TareResultSet *set);

/* Where an event is looked for. */
typedef struct
{
  gint64 set_id;           /* among the events of this set */
  gboolean is_delivery;    /* it must also agree with any that a delivery brought to the project */
  gboolean counts_any_set; /* and is known if there is such a one */
  gint64 holder;           /* receives a set that has one of the events left out, if there are any */
} TareEventSearch;

/* Returns a copy of @set without the runs of known events. One with other content fails the transaction. */
TareResultSet *tare_events_leave_out_known (TareTransaction *transaction, const TareResultSet *set,
                                            TareEventSearch *search);
