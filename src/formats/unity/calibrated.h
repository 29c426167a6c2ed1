/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "formats/input.h"

/* The key by which a calibrated record is found in a log. */
#define TARE_CALIBRATED_KEY "\"ReferenceMilliseconds\""

/* A record's reference side is the build "baseline", and its subject the build "candidate", which this
 * returns. */
TareResultSet *tare_calibrated_get_candidate (TareInput *input);

/* The records of one file. */
typedef struct TareCalibratedRecords TareCalibratedRecords;

TareCalibratedRecords *tare_calibrated_records_new (TareInput *input);
void tare_calibrated_records_free (TareCalibratedRecords *records);

/* Adds both sides of @record as a new benchmark, which is numbered if @name was met before. Unless @failure
 * is NULL, the test that wrote it failed with that message. */
gboolean tare_calibrated_records_read (TareCalibratedRecords *records, const char *name,
                                       const TareJson *record, const char *failure, GError **error);

/* Gives the benchmarks their identities, once all are read. */
void tare_calibrated_records_finish (TareCalibratedRecords *records);

/* Whether @text starts with a word such as INTMAP_PAIRED_SAMPLES. The words after it are its arguments. */
gboolean tare_calibrated_is_tag (const char *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareCalibratedRecords, tare_calibrated_records_free)
