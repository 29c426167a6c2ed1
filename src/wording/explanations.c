/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "wording/explanations.h"

#include <glib/gi18n.h>
#include <math.h>

#include "wording/numbers.h"
#include "wording/phrases.h"

static char *
explain_skip (const TareRow *row, TarePhrases *phrases)
{
  const TareSeries *baseline = row->series[TARE_SIDE_BASELINE];
  const char *why = tare_phrases_message (phrases, row->series[TARE_SIDE_CANDIDATE]->skip_reason);

  if (baseline != NULL && baseline->skip_reason != NULL && !tare_series_has_values (baseline))
    return *why != '\0'
               ? g_strdup_printf (
                   _ ("The benchmark was skipped on both sides, with “%s”; if that is for good, "
                      "“ignore” it in tare.ini."),
                   why)
               : g_strdup (_ ("The benchmark was skipped on both sides; if that is for good, “ignore” it in "
                              "tare.ini."));
  return *why != '\0'
             ? g_strdup_printf (_ ("The benchmark was skipped with “%s”, so it counts as missing."), why)
             : g_strdup (_ ("The benchmark was skipped, so it counts as missing."));
}

static char *
explain_earlier_skip (const TareRow *row, TarePhrases *phrases)
{
  const char *why = tare_phrases_message (phrases, row->series[TARE_SIDE_BASELINE]->skip_reason);

  if (*why == '\0')
    return g_strdup (_ ("The benchmark was skipped in the baseline; store a new baseline to follow it."));
  return g_strdup_printf (
      _ ("The benchmark was skipped in the baseline with “%s”; store a new baseline to follow it."), why);
}

/* Returns NULL where the harness itself reports the failure. */
static char *
explain_exit_status (const TareRow *row)
{
  gboolean in_candidate = tare_row_has_failed_on (row, TARE_SIDE_CANDIDATE);
  const TareSeries *series = row->series[in_candidate ? TARE_SIDE_CANDIDATE : TARE_SIDE_BASELINE];

  if (series->failure != NULL)
    return NULL;
  return g_strdup_printf (
      in_candidate ? _ ("The benchmark failed with the non-zero exit status %lld; fix it and run it again.")
                   : _ ("The benchmark failed in the baseline with the non-zero exit status %lld; measure "
                        "the baseline again."),
      (long long) series->exit_status);
}

static char *
explain_recorded_change (const TareRow *row, TarePhrases *phrases)
{
  const char *change = tare_phrases_change (phrases, row->shown.change);
  const char *threshold = tare_phrases_share (phrases, row->settings->threshold);

  if (row->is_accepted)
    return g_strdup_printf (_ ("The recorded change of %s is beyond the %s threshold; tare.ini accepts it."),
                            change, threshold);
  return g_strdup_printf (
      row->verdict == TARE_VERDICT_NO_CHANGE
          ? _ ("The recorded change of %s is within the %s threshold; this is provisional, as nothing is "
               "known of the noise.")
          : _ ("The recorded change of %s is beyond the %s threshold; this is provisional, as nothing is "
               "known of the noise."),
      change, threshold);
}

static char *
explain_resolution (const TareRow *row, TarePhrases *phrases)
{
  double resolution = tare_row_get_resolution (row);

  if (!(resolution > 0))
    return g_strdup (_ ("Both sides take too little time to measure; time more work in each sample."));
  return g_strdup_printf (
      _ ("The sides differ by less than the %s that the harness can resolve; nothing needs "
         "doing."),
      tare_phrases_value (phrases, resolution, row->unit));
}

char *
tare_row_format_work (const TareRow *row, TareSide side)
{
  const TareSeries *series = row->series[side];

  return tare_format_value (series->work, series->work_unit != NULL ? series->work_unit : TARE_UNIT_NONE);
}

char *
tare_row_explain_whole (const TareRow *row)
{
  g_autoptr (TarePhrases) phrases = tare_phrases_new ();

  switch (row->reason)
    {
    case TARE_REASON_FAILED:
      return explain_exit_status (row);
    case TARE_REASON_SKIPPED:
      return explain_skip (row, phrases);
    case TARE_REASON_SKIPPED_BEFORE:
      return explain_earlier_skip (row, phrases);
    case TARE_REASON_WORK_DIFFERS:
      return g_strdup_printf (
          _ ("The declared work is %s in the baseline and %s in the candidate, so the throughputs differ in "
             "kind; measure the baseline again with the same benchmark."),
          tare_phrases_keep (phrases, tare_row_format_work (row, TARE_SIDE_BASELINE)),
          tare_phrases_keep (phrases, tare_row_format_work (row, TARE_SIDE_CANDIDATE)));
    case TARE_REASON_ZERO_TIME:
      return g_strdup_printf (
          _ ("The baseline took too little time to measure and the candidate takes %s, which has no "
             "percentage; find the cause, or set “min-change” in tare.ini."),
          tare_phrases_value (phrases, row->difference, row->unit));
    case TARE_REASON_RECORDED_CHANGE:
      return explain_recorded_change (row, phrases);
    case TARE_REASON_BELOW_RESOLUTION:
      return explain_resolution (row, phrases);
    default:
      return NULL;
    }
}

char *
tare_row_describe_frames (const TareRow *row)
{
  const TareSideSummary *before = &row->summary[TARE_SIDE_BASELINE],
                        *after = &row->summary[TARE_SIDE_CANDIDATE];

  if (isnan (after->one_percent_low))
    return NULL;

  g_autoptr (TarePhrases) phrases = tare_phrases_new ();
  const char *p99 = tare_phrases_value (phrases, after->p99, row->unit);
  const char *low = tare_phrases_value (phrases, after->one_percent_low, "fps");

  if (isnan (before->one_percent_low))
    return g_strdup_printf (_ ("The p99 is %s, and the 1%% low is %s."), p99, low);
  return g_strdup_printf (
      tare_notes_find (row->notes, TARE_NOTE_SLOW_FRAMES) != NULL
          ? _ ("The slowest frames got worse: p99 went from %s to %s, and the 1%% low from %s to %s (%s).")
          : _ ("The p99 went from %s to %s, and the 1%% low from %s to %s (%s)."),
      tare_phrases_value (phrases, before->p99, row->unit), p99,
      tare_phrases_value (phrases, before->one_percent_low, "fps"), low,
      tare_phrases_change (phrases, after->one_percent_low / before->one_percent_low - 1));
}
