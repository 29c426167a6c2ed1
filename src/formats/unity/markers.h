/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "formats/input.h"

#define TARE_UNITY_BANNER "Initialize engine version: "

/* Finds results in the output of Unity tests: the marker lines of the performance testing package, and
 * calibrated records. */
typedef struct TareUnityMarkers TareUnityMarkers;

/* Whether @text holds any. */
gboolean tare_unity_has_markers (const char *text);

/* With @is_log, the text may hold several runs, and a line's payload counts once however often it is met. */
TareUnityMarkers *tare_unity_markers_new (TareInput *input, gboolean is_log);
void tare_unity_markers_free (TareUnityMarkers *markers);

/* The set that ordinary results go to. Beside calibrated records that is the candidate. */
TareResultSet *tare_unity_markers_get_set (TareUnityMarkers *markers);

/* Reads @text, which starts on @line of the file. Unless @failure is NULL, the test that wrote it failed with
 * that message. */
gboolean tare_unity_markers_read (TareUnityMarkers *markers, const char *text, guint line,
                                  const char *failure, GError **error);

/* For a test whose text, read last, held no measurement: returns an empty series on which to say why. @name
 * is used if the text did not name the test. Fails as tare_input_check(). */
TareSeries *tare_unity_markers_add_unmeasured (TareUnityMarkers *markers, const char *name, GError **error);

/* Adds what was read to the sets. Call it once, after the last text. */
void tare_unity_markers_finish (TareUnityMarkers *markers);

/* The number of results and records read so far. */
guint tare_unity_markers_count (const TareUnityMarkers *markers);

/* Whether the text read last held any measurement. */
gboolean tare_unity_markers_has_measured (const TareUnityMarkers *markers);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareUnityMarkers, tare_unity_markers_free)
