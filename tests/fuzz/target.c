/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "fuzz/target.h"

#include <string.h>

#include "compare/comparison.h"
#include "formats/decode/json.h"
#include "formats/export.h"
#include "report/report.h"

/* A few bytes of histogram can stand for millions of samples, which would only slow the search. */
#define MAX_FOLLOWED_SAMPLES 20000

TarePolicy *
fuzz_policy_new (void)
{
  TarePolicy *policy = tare_policy_new ();

  tare_policy_set_all_metrics (policy, TRUE);
  g_assert_true (tare_policy_override (policy, "resamples", "100", NULL));
  return policy;
}

static void
check_reports (const TareResultSet *baseline, const TareResultSet *candidate, const TarePolicy *policy)
{
  g_autoptr (TareComparison) comparison = tare_comparison_new (baseline, candidate, policy, NULL, NULL);

  for (int format = TARE_REPORT_TEXT; comparison != NULL && format <= TARE_REPORT_SAMPLES; format++)
    {
      TareReportOptions options = tare_report_get_defaults (format);
      g_autofree char *report = tare_report_render (comparison, &options);
      g_autoptr (TareJsonDocument) json =
          format == TARE_REPORT_JSON ? tare_json_parse (report, "report", 1, NULL, NULL) : NULL;

      g_assert_true (g_utf8_validate (report, -1, NULL));
      g_assert_true (format != TARE_REPORT_JSON || json != NULL);
      g_assert_true (format != TARE_REPORT_TEXT || strchr (report, '\x1b') == NULL);
    }
}

static void
check_round_trip (const TareResultSet *set)
{
  g_autofree char *text = tare_export_set (set, TARE_EXPORT_PRIVATE);
  g_autoptr (TareReading) reading = tare_read_data (text, strlen (text), "exported", NULL, NULL);

  /* One build of several may hold no values, and is refused on its own. */
  if (reading == NULL && !tare_series_has_values (tare_result_set_get_series (set, 0)))
    return;
  g_assert_nonnull (reading);

  g_autofree char *again = tare_export_set (tare_reading_get_set (reading, 0), TARE_EXPORT_PRIVATE);

  g_assert_cmpstr (again, ==, text);
}

/* Most files hold one build, so the other side is the same set with its values scaled. */
static TareResultSet *
make_slower (const TareResultSet *set)
{
  TareResultSet *slower = tare_result_set_copy_description (set);

  for (guint i = 0; i < set->series->len; i++)
    {
      const TareSeries *series = tare_result_set_get_series (set, i);

      tare_result_set_take_series (slower, tare_series_copy (series, series->unit, 1.25));
    }
  return slower;
}

void
fuzz_follow_reading (const TareReading *reading, const GError *error, const TarePolicy *policy)
{
  g_assert_true ((reading == NULL) != (error == NULL));
  if (reading == NULL)
    {
      g_assert_true (g_utf8_validate (error->message, -1, NULL));
      return;
    }

  const TareResultSet *first = tare_reading_get_set (reading, 0);
  const TareResultSet *last = tare_reading_get_set (reading, reading->sets->len - 1);
  gsize n_samples = 0;

  for (guint i = 0; i < first->series->len; i++)
    n_samples += tare_series_count_samples (tare_result_set_get_series (first, i));
  if (n_samples > MAX_FOLLOWED_SAMPLES)
    return;

  g_autoptr (TareResultSet) slower = make_slower (first);

  check_round_trip (first);
  check_reports (NULL, first, policy);
  check_reports (first, last != first ? last : slower, policy);
}
