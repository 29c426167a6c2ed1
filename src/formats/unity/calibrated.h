/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "formats/input.h"

/* The key by which a calibrated record is found in a log. */
#define TARE_CALIBRATED_KEY "\"ReferenceMilliseconds\""

/* Whether @record holds the timed slots of both sides. */
gboolean tare_calibrated_is_record (const TareJson *record);

/* Adds the reference side of @record to @baseline and its subject to @candidate, as the benchmark @name. Unless
 * @failure is NULL, the test that wrote it failed with that message. */
void tare_calibrated_read (TareResultSet *baseline, TareResultSet *candidate, const char *name,
                           const TareJson *record, const char *failure);
