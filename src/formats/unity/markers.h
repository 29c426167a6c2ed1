/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "formats/input.h"

/* Finds results in the output of Unity tests: the marker lines of the performance testing package, and
 * calibrated records. */
typedef struct TareUnityMarkers TareUnityMarkers;

/* Whether @text holds any. */
gboolean tare_unity_has_markers (const char *text);

/* With @drop_repeats, a line's payload counts once however often it is met. */
TareUnityMarkers *tare_unity_markers_new (TareInput *input, gboolean drop_repeats);
void tare_unity_markers_free (TareUnityMarkers *markers);

/* The set that ordinary results go to. Beside calibrated records that is the candidate. */
TareResultSet *tare_unity_markers_get_set (TareUnityMarkers *markers);

/* Reads @text, which starts on @line of the file. Unless @failure is NULL, the test that wrote it failed with
 * that message. */
gboolean tare_unity_markers_read (TareUnityMarkers *markers, const char *text, guint line,
                                  const char *failure, GError **error);

/* The number of results and records read so far. */
guint tare_unity_markers_count (const TareUnityMarkers *markers);

/* Whether the text read last held any measurement. */
gboolean tare_unity_markers_has_measured (const TareUnityMarkers *markers);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareUnityMarkers, tare_unity_markers_free)
