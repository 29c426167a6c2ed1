/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>
#include <string.h>

#include "formats/format.h"
#include "formats/unity/markers.h"

static gboolean
recognise (const TareInput *input)
{
  return tare_unity_has_markers (input->text) || strstr (input->text, TARE_UNITY_BANNER) != NULL;
}

static gboolean
read_results (TareInput *input, GError **error)
{
  g_autoptr (TareUnityMarkers) markers = tare_unity_markers_new (input, TRUE);

  if (!tare_unity_markers_read (markers, input->text, 1, NULL, error))
    return FALSE;
  if (tare_unity_markers_count (markers) == 0)
    return tare_input_fail (input, error, TARE_ERROR_NO_RESULTS, 0,
                            _ ("This is a Unity log without performance results. Open the run’s "
                               "PerformanceTestResults.json or TestResults.xml instead."));
  tare_unity_markers_finish (markers);
  return TRUE;
}

const TareFormat tare_format_unity_log = {
  "unity-log", N_ ("Unity log"), TARE_SYNTAX_TEXT, recognise, read_results,
};
