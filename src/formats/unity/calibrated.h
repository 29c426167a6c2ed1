/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "formats/input.h"

/* The key by which a calibrated record is found in a log. */
#define TARE_CALIBRATED_KEY "\"ReferenceMilliseconds\""

/* A record's reference side is the build "baseline", and its subject the build "candidate", which this
 * returns. */
TareResultSet *tare_calibrated_get_candidate (TareInput *input);

/* Adds both sides of @record as the benchmark @name, which must be new. Unless @failure is NULL, the test
 * that wrote it failed with that message. */
gboolean tare_calibrated_read (TareInput *input, const char *name, const TareJson *record,
                               const char *failure, GError **error);
