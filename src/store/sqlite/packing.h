/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/result-set.h"

/* The figures and runs of a series as two little-endian blobs. A row for each run would make storing several
 * times slower than reading a file. Private to the store. */
typedef struct
{
  GString *details;
  GString *samples; /* the doubles of all runs, in order */
  guint64 checksum; /* of the whole series */
  guint64 digest;   /* of every series packed here so far */
} TarePackedSeries;

/* Fills @packed, which starts as all zero and may be used again. */
void tare_series_pack (const TareSeries *series, TarePackedSeries *packed);
void tare_packed_series_clear (TarePackedSeries *packed);

/* Completes @series, which has its texts, direction and flags. Returns FALSE if anything is damaged. */
gboolean tare_series_unpack (TareSeries *series, const void *details, gsize details_size, const void *samples,
                             gsize samples_size, guint64 checksum);

/* An identity alone, or the lack of one. Packing replaces what @bytes held. Unpacking fills @identity, which
 * starts as NULL, and returns FALSE if anything is damaged. */
void tare_identity_pack (const TareIdentity *identity, GString *bytes);
gboolean tare_identity_unpack (TareIdentity **identity, const void *bytes, gsize size);

/* Tells sets apart by their series alone, whatever they are called and wherever they came from. */
guint64 tare_result_set_digest (const TareResultSet *set);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TarePackedSeries, tare_packed_series_clear)
