/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "formats/read.h"

/* Harnesses write one run several times, side by side: Unity as JSON and XML, BenchmarkDotNet as brief, full
 * and compressed JSON. Counted as several runs, these would pass for repeated evidence. */

/* Remembers a few bytes for each series of the files met, so that their readings need not be kept. */
typedef struct TareRunIndex TareRunIndex;

TareRunIndex *tare_run_index_new (void);
void tare_run_index_free (TareRunIndex *index);

/* Returns the paths of the few files added that @reading may restate, as an array that borrows them. */
GPtrArray *tare_run_index_find (const TareRunIndex *index, const TareReading *reading, const char *path);

/* @path must outlive the index. */
void tare_run_index_add (TareRunIndex *index, const TareReading *reading, const char *path);

/* If both state the same run, gives *@kept whatever else @other says about it, such as samples for a summary,
 * a failure or a further benchmark, and returns TRUE. The two may be exchanged. @has_changed is set to TRUE
 * if *@kept gained anything. */
gboolean tare_reading_absorb (TareReading **kept, TareReading **other, gboolean *has_changed);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareRunIndex, tare_run_index_free)
