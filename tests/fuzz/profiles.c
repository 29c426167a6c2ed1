/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Any file as a profile, and as a packed one. What is read goes on through packing, the rule, every report
 * and the flame graph's tree. */

#include <math.h>

#include "fuzz/target.h"
#include "profile/call-tree.h"
#include "profile/packing.h"
#include "profile/read.h"
#include "report/explanation-report.h"
#include "wording/functions.h"

#define MOST_FRAMES 200

static void
follow_explanation (const TareExplanation *explanation)
{
  g_autoptr (TareCallTree) tree = tare_call_tree_new (explanation);
  double total[TARE_N_SIDES];

  for (TareReportFormat format = TARE_REPORT_TEXT; format <= TARE_REPORT_JSON; format++)
    {
      TareReportOptions options = { format, .verbose = TRUE, .width = 60 };
      g_autofree char *report = tare_report_render_with (tare_render_explanation, explanation, &options);

      g_assert_true (g_utf8_validate (report, -1, NULL) && strchr (report, '\x1b') == NULL);
    }
  for (guint32 i = 0, n_frames = 1, first; i < MIN (n_frames, MOST_FRAMES); i++)
    {
      TareCallFrame frame = tare_call_tree_get_frame (tree, i);

      g_free (tare_call_frame_describe (explanation, &frame));
      n_frames += tare_call_tree_list_children (tree, i, &first);
    }
  tare_call_tree_search (tree, "a", total);
}

/* The first half is the baseline where it reads, so that there are changes to name. */
int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes = g_bytes_new (data, size);
  g_autoptr (TareProfile) profile = tare_profile_unpack (bytes, "packed", NULL);

  if (profile == NULL && (profile = tare_profile_read_data (data, size, "profile", &error)) == NULL)
    {
      g_assert_true (g_str_has_prefix (error->message, "profile:")
                     && g_utf8_validate (error->message, -1, NULL));
      return 0;
    }

  g_autoptr (GBytes) packed = tare_profile_pack (profile);
  g_autoptr (TareProfile) unpacked = tare_profile_unpack (packed, "packed", NULL);
  g_autoptr (TareProfile) half = tare_profile_read_data (data, size / 2, "half", NULL);
  g_autoptr (TareProfileRuns) runs = tare_profile_runs_new ();

  g_assert_true (unpacked != NULL && fabs (unpacked->total - profile->total) <= 1e-6 * profile->total);
  for (gsize i = 0; i < 1 + size % 2 * TARE_LEAST_PROFILE_PAIRS; i++)
    {
      g_ptr_array_add (runs->profiles[TARE_SIDE_BASELINE], tare_profile_ref (half != NULL ? half : unpacked));
      g_ptr_array_add (runs->profiles[TARE_SIDE_CANDIDATE], tare_profile_ref (profile));
    }

  g_autoptr (TareExplanation) explanation = tare_explain (runs, &(TareExplainOptions){ 0 }, NULL);

  if (explanation != NULL)
    follow_explanation (explanation);
  return 0;
}
