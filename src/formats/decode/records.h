/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "formats/decode/fields.h"
#include "formats/decode/json.h"

/* JSON objects as the rows of a table. Each key is a column, in the order first met, and the members of a
 * nested object are columns such as "params.size". */
typedef struct TareRecords TareRecords;

/* Keeps a reference to @objects, an array of TareJson. More than TARE_MAX_RECORD_KEYS is TARE_ERROR_LIMIT. */
TareRecords *tare_records_new (GPtrArray *objects, const char *file, GError **error);
void tare_records_free (TareRecords *records);

const TareFields *tare_records_get_header (const TareRecords *records);

/* Fills @row from the object at @index and returns its line, or 0 past the end. */
guint tare_records_get_row (const TareRecords *records, guint index, TareFields *row);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareRecords, tare_records_free)
