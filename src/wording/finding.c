/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "wording/finding.h"

#include <glib/gi18n.h>
#include <math.h>

#include "wording/evidence.h"
#include "wording/numbers.h"
#include "wording/phrases.h"
#include "wording/row.h"

static char *
describe_failure (const TareRow *row, TarePhrases *phrases)
{
  gboolean in_candidate = tare_row_has_failed_on (row, TARE_SIDE_CANDIDATE);
  const TareSeries *series = row->series[in_candidate ? TARE_SIDE_CANDIDATE : TARE_SIDE_BASELINE];

  if (series->failure == NULL)
    return g_strdup_printf (
        in_candidate ? _ ("The benchmark failed with the non-zero exit status %lld.")
                     : _ ("The benchmark failed in the baseline with the non-zero exit status %lld."),
        (long long) series->exit_status);

  const char *message = tare_phrases_message (phrases, series->failure);

  if (*message == '\0')
    return g_strdup (in_candidate ? _ ("The benchmark failed.")
                                  : _ ("The benchmark failed in the baseline."));
  return g_strdup_printf (in_candidate ? _ ("The benchmark failed with “%s”.")
                                       : _ ("The benchmark failed in the baseline with “%s”."),
                          message);
}

static char *
describe_skip (const TareRow *row, TarePhrases *phrases)
{
  TareSide side = tare_row_is_skipped (row) ? TARE_SIDE_CANDIDATE : TARE_SIDE_BASELINE;
  const char *why = tare_phrases_message (phrases, row->series[side]->skip_reason);

  if (side == TARE_SIDE_BASELINE)
    return *why != '\0' ? g_strdup_printf (_ ("The benchmark was skipped in the baseline with “%s”."), why)
                        : g_strdup (_ ("The benchmark was skipped in the baseline."));
  if (tare_row_was_skipped_before (row))
    return *why != '\0' ? g_strdup_printf (_ ("The benchmark was skipped on both sides, with “%s”."), why)
                        : g_strdup (_ ("The benchmark was skipped on both sides."));
  return *why != '\0'
             ? g_strdup_printf (_ ("The benchmark was skipped with “%s”, so it counts as missing."), why)
             : g_strdup (_ ("The benchmark was skipped, so it counts as missing."));
}

static char *
describe_one_side (const TareRow *row, TarePhrases *phrases)
{
  TareSide side = row->series[TARE_SIDE_CANDIDATE] != NULL ? TARE_SIDE_CANDIDATE : TARE_SIDE_BASELINE;
  const TareSideSummary *summary = &row->summary[side];
  const char *value = tare_phrases_value (phrases, summary->typical, row->unit);

  if (summary->n_runs == 0)
    return g_strdup (_ ("This benchmark has no values."));
  if (row->reason == TARE_REASON_NO_BASELINE)
    return g_strdup_printf (_ ("This measures %s, with nothing to compare it with yet."), value);
  return side == TARE_SIDE_CANDIDATE ? g_strdup_printf (_ ("Only the candidate has this, at %s."), value)
                                     : g_strdup_printf (_ ("Only the baseline has this, at %s."), value);
}

static char *
describe_mismatch (const TareRow *row, TarePhrases *phrases)
{
  const TareSeries *baseline = row->series[TARE_SIDE_BASELINE], *candidate = row->series[TARE_SIDE_CANDIDATE];

  switch (row->reason)
    {
    case TARE_REASON_UNITS_DIFFER:
      if (*baseline->unit == '\0' || *candidate->unit == '\0')
        return g_strdup_printf (_ ("One side is measured in %s and the other states no unit."),
                                *baseline->unit != '\0' ? baseline->unit : candidate->unit);
      return g_strdup_printf (_ ("The baseline is measured in %s and the candidate in %s."), baseline->unit,
                              candidate->unit);
    case TARE_REASON_VERSIONS_DIFFER:
      return g_strdup_printf (
          _ ("The test is declared as version %s in the baseline and %s in the candidate."),
          baseline->version, candidate->version);
    case TARE_REASON_WORK_DIFFERS:
      return g_strdup_printf (_ ("The declared work is %s in the baseline and %s in the candidate, so the "
                                 "throughputs differ in kind."),
                              tare_phrases_keep (phrases, tare_row_format_work (row, TARE_SIDE_BASELINE)),
                              tare_phrases_keep (phrases, tare_row_format_work (row, TARE_SIDE_CANDIDATE)));
    case TARE_REASON_DIRECTIONS_DIFFER:
      return g_strdup (_ ("The two sides disagree on whether lower or higher is better."));
    default:
      if (row->verdict == TARE_VERDICT_INCONCLUSIVE)
        return g_strdup (_ ("Neither side has a usable value."));
      return g_strdup (row->verdict == TARE_VERDICT_ADDED ? _ ("The baseline has no usable value.")
                                                          : _ ("The candidate has no usable value."));
    }
}

/* The findings that rest on the two levels, where no interval decides. */
static char *
describe_levels (const TareRow *row, TarePhrases *phrases)
{
  const char *before = tare_phrases_value (phrases, row->level[TARE_SIDE_BASELINE], row->unit);
  const char *after = tare_phrases_value (phrases, row->level[TARE_SIDE_CANDIDATE], row->unit);
  const char *difference = tare_phrases_keep (phrases, tare_format_difference (row->difference, row->unit));
  const char *change =
      isnan (row->shown.change) ? difference : tare_phrases_change (phrases, row->shown.change);

  switch (row->reason)
    {
    case TARE_REASON_DIRECTION_UNKNOWN:
      return g_strdup_printf (_ ("The value went from %s to %s (%s), and nothing says which way is better."),
                              before, after, change);
    case TARE_REASON_ZERO_COST:
      if (row->verdict == TARE_VERDICT_REGRESSION)
        return g_strdup_printf (_ ("This cost nothing before and is now %s, which has no percentage."),
                                difference);
      if (tare_notes_find (row->notes, TARE_NOTE_STRAY_COST) != NULL)
        return g_strdup (_ ("This cost nothing before and, but for stray samples, still does."));
      return g_strdup (_ ("This cost nothing before and still does."));
    case TARE_REASON_ZERO_TIME:
      return g_strdup_printf (_ ("The baseline took too little time to measure and the candidate takes %s, "
                                 "which has no percentage."),
                              after);
    case TARE_REASON_RECORDED_CHANGE:
      return g_strdup_printf (row->verdict == TARE_VERDICT_NO_CHANGE
                                  ? _ ("The recorded change of %s is within the %s threshold.")
                                  : _ ("The recorded change of %s is beyond the %s threshold."),
                              change, tare_phrases_share (phrases, row->settings->threshold));
    case TARE_REASON_BELOW_RESOLUTION:
      if (!(tare_row_get_resolution (row) > 0))
        return g_strdup (_ ("Both sides take too little time to measure."));
      return g_strdup_printf (_ ("The sides differ by less than the %s that the harness can resolve."),
                              tare_phrases_value (phrases, tare_row_get_resolution (row), row->unit));
    case TARE_REASON_BASELINE_NOT_POSITIVE:
      return g_strdup_printf (
          _ ("The value went from %s to %s (%s), and a baseline that is not positive gives no percentage."),
          before, after, difference);
    case TARE_REASON_ONE_SAMPLE:
      return g_strdup_printf (
          _ ("The recorded value went from %s to %s (%s), but one sample says nothing about noise."), before,
          after, change);
    case TARE_REASON_NO_DEVIATION:
      return g_strdup_printf (
          _ ("The recorded value went from %s to %s (%s), but no deviation is recorded with it."), before,
          after, change);
    case TARE_REASON_TIMER_TICK:
      return g_strdup_printf (_ ("The time went from %s to %s, which is just one tick of the timer."), before,
                              after);
    case TARE_REASON_BELOW_MIN_CHANGE:
      return g_strdup_printf (
          _ ("The change of %s is smaller than the %s that tare.ini says matters."), difference,
          tare_phrases_value (phrases, tare_quantity_in_unit (row->settings->min_change, row->unit),
                              row->unit));
    default:
      if (row->difference == 0)
        return g_strdup_printf (_ ("Both sides are a constant %s."), before);
      return g_strdup_printf (_ ("The value went from a constant %s to %s (%s)."), before, after, change);
    }
}

static char *
describe_lacking_pairs (const TareRow *row, TarePhrases *phrases)
{
  const TareBootstrapResult *bootstrap = &row->bootstrap;
  const char *change = tare_phrases_change (phrases, row->shown.change);

  if (row->reason == TARE_REASON_NO_PAIRS)
    return g_strdup (_ ("The chosen method needs pairs of runs, and these results name none."));
  if (row->reason == TARE_REASON_LOW_COVERAGE)
    return g_strdup_printf (_ ("The change is %s, but a run has a coverage of only %s of its expected "
                               "samples, under the %s needed."),
                            change, tare_phrases_share (phrases, bootstrap->coverage),
                            tare_phrases_share (phrases, row->settings->min_coverage));
  if (bootstrap->n_pairs == 0)
    return g_strdup (_ ("No pair has exactly one usable run of each side."));
  if (row->reason == TARE_REASON_TOO_FEW_BATCHES)
    return g_strdup_printf (
        ngettext ("The change is %s, but %u batch is too few to judge by, as %u are needed.",
                  "The change is %s, but %u batches are too few to judge by, as %u are needed.",
                  bootstrap->n_batches),
        change, bootstrap->n_batches, row->settings->min_pairs);
  return g_strdup_printf (ngettext ("The change is %s, but %u pair is too few to judge by.",
                                    "The change is %s, but %u pairs are too few to judge by.",
                                    bootstrap->n_pairs),
                          change, bootstrap->n_pairs);
}

/* Says how large the change is by the row's direction, and then the sentence @judgement, which it frees. */
static char *
state_amount (const TareRow *row, TareInterval interval, char *judgement, TarePhrases *phrases)
{
  gboolean is_time = tare_unit_is_time (row->unit) && row->better == TARE_BETTER_LOWER;
  double low = isnan (interval.low) ? interval.change : interval.low;
  double high = isnan (interval.high) ? interval.change : interval.high;
  const char *from = tare_phrases_share (phrases, fabs (high > 0 ? low : high));
  const char *to = tare_phrases_share (phrases, fabs (high > 0 ? high : low));
  const char *size =
      g_str_equal (from, to) ? to : tare_phrases_keep (phrases, g_strdup_printf (_ ("%s to %s"), from, to));
  g_autofree char *basis = tare_row_describe_evidence (row);
  g_autofree char *amount = NULL;

  /* Translators: in these, the size is like "22%" or "19% to 25%", and the brackets hold "20 pairs" or the
   * like. */
  if (low == 0 && high == 0)
    amount = g_strdup_printf (_ ("The candidate is unchanged (%s)."), basis);
  else if (low < 0 && high > 0)
    amount = g_strdup_printf (is_time ? _ ("The candidate is between %s faster and %s slower (%s).")
                                      : _ ("The candidate is between %s lower and %s higher (%s)."),
                              from, to, basis);
  else if (high > 0)
    amount = g_strdup_printf (is_time ? _ ("The candidate is %s slower (%s).")
                                      : _ ("The candidate is %s higher (%s)."),
                              size, basis);
  else
    amount = g_strdup_printf (is_time ? _ ("The candidate is %s faster (%s).")
                                      : _ ("The candidate is %s lower (%s)."),
                              size, basis);
  return g_strjoin (" ", amount, tare_phrases_keep (phrases, judgement), NULL);
}

static char *
judge_interval (const TareRow *row, TarePhrases *phrases)
{
  const TareSettings *settings = row->settings;
  TareInterval worse = tare_row_orient (row, row->shown);
  TareBand band = tare_row_get_band (row, row->decided_by);
  TareInterval limits = tare_row_orient (row, (TareInterval){ 0, band.low, band.high });
  const char *threshold = tare_phrases_share (phrases, settings->threshold);

  /* Translators: "that" is the change which the sentence before states. */
  if (row->verdict == TARE_VERDICT_REGRESSION && row->decided_by == TARE_METHOD_WELCH
      && worse.low < limits.high)
    return g_strdup_printf (_ ("That may be past the %s limit."),
                            tare_phrases_share (phrases, settings->welch_far_end));
  if (row->verdict == TARE_VERDICT_REGRESSION || row->verdict == TARE_VERDICT_IMPROVEMENT)
    return g_strdup_printf (
        _ ("That is beyond the %s threshold."),
        tare_phrases_share (phrases, row->verdict == TARE_VERDICT_REGRESSION ? limits.high : -limits.low));
  if (worse.high < 0)
    return g_strdup_printf (_ ("That is not shown to reach %s."), tare_phrases_share (phrases, -limits.low));
  if (row->verdict != TARE_VERDICT_NO_CHANGE)
    return g_strdup_printf (_ ("That is too uncertain to judge against the %s threshold."), threshold);
  if (!(worse.low < -settings->threshold))
    return g_strdup_printf (_ ("That is within the %s threshold."), threshold);
  return g_strdup_printf (tare_unit_is_time (row->unit)
                              ? _ ("It is not slower by %s, and may well be faster.")
                              : _ ("It is not worse by %s, and may well be better."),
                          threshold);
}

static char *
describe_interval (const TareRow *row, TarePhrases *phrases)
{
  /* "Between 280% lower and 290% higher" would be true of the interval, and absurd of a time or a rate. */
  if (row->verdict == TARE_VERDICT_INCONCLUSIVE && row->shown.low < -1
      && tare_row_orient (row, row->shown).high >= 0)
    return g_strdup_printf (_ ("The values vary too much to judge, with an interval from %s to %s (%s)."),
                            tare_phrases_change (phrases, row->shown.low),
                            tare_phrases_change (phrases, row->shown.high),
                            tare_phrases_keep (phrases, tare_row_describe_evidence (row)));
  return state_amount (row, row->shown, judge_interval (row, phrases), phrases);
}

static char *
judge_sequence (const TareRow *row, TarePhrases *phrases)
{
  const char *find = tare_phrases_share (phrases, row->settings->find);

  /* Translators: "that" is the change which the sentence before states. */
  if (row->sequential.state == TARE_SEQUENTIAL_OPEN)
    return g_strdup_printf (_ ("That is not yet shown to be a change, or to be within %s."), find);
  if (row->sequential.state == TARE_SEQUENTIAL_WITHIN)
    return g_strdup_printf (_ ("The pairs rule out a change of %s either way."), find);
  if (row->verdict == TARE_VERDICT_NO_CHANGE)
    return g_strdup_printf (_ ("That is a real change, but its estimate stays below the %s threshold."),
                            tare_phrases_share (phrases, row->settings->threshold));
  return g_strdup (_ ("The pairs rule out chance."));
}

static char *
describe_sequence (const TareRow *row, TarePhrases *phrases)
{
  if (!isnan (row->shown.low))
    return state_amount (row, row->shown, judge_sequence (row, phrases), phrases);
  if (row->sequential.state == TARE_SEQUENTIAL_OPEN)
    return g_strdup (_ ("There are too few pairs to bound the change."));

  /* Translators: the brackets hold "5 pairs" or the like. */
  g_autofree char *amount = g_strdup_printf (_ ("The change is about %s, with no interval around it (%s)."),
                                             tare_phrases_change (phrases, row->shown.change),
                                             tare_phrases_keep (phrases, tare_row_describe_evidence (row)));

  return g_strjoin (" ", amount, tare_phrases_keep (phrases, judge_sequence (row, phrases)), NULL);
}

static const char *
describe_ratio (const TareCalibratedResult *calibrated, TarePhrases *phrases)
{
  if (isnan (calibrated->low))
    return tare_phrases_keep (phrases, g_strdup_printf ("%.3f", calibrated->ratio));
  /* Translators: a ratio and the ends of its interval. */
  return tare_phrases_keep (phrases, g_strdup_printf (_ ("%.3f (%.3f to %.3f)"), calibrated->ratio,
                                                      calibrated->low, calibrated->high));
}

static char *
judge_stable_ratio (const TareRow *row, const char *ratio, TarePhrases *phrases)
{
  if (row->calibrated.margin == TARE_MARGIN_NONE)
    return g_strdup_printf (_ ("That is a stable throughput ratio of %s against a %s threshold."), ratio,
                            tare_phrases_share (phrases, row->settings->threshold));
  return g_strdup_printf (
      row->calibrated.margin == TARE_MARGIN_MEETS
          ? _ ("That is a stable throughput ratio of %s, which meets the margin of %g.")
          : _ ("That is a stable throughput ratio of %s, which is below the margin of %g."),
      ratio, row->settings->min_speedup);
}

char *
tare_row_describe_calibrated_finding (const TareRow *row)
{
  g_autoptr (TarePhrases) phrases = tare_phrases_new ();
  const TareCalibratedResult *calibrated = &row->calibrated;
  const char *ratio = describe_ratio (calibrated, phrases);
  guint least_slots = row->settings->min_slots;

  if (calibrated->n_slots == 0)
    return g_strdup (_ ("No batch is complete, as no pair has a positive time on both sides."));

  switch (calibrated->reason)
    {
    case TARE_REASON_DIAGNOSTICS:
      return g_strdup_printf (
          _ ("The throughput ratio is %s, but recording diagnostics disturbs the timing."), ratio);
    case TARE_REASON_INCOMPLETE_BATCH:
      return g_strdup_printf (
          _ ("The throughput ratio is %s, but a batch is incomplete, so it has no interval."), ratio);
    case TARE_REASON_INSUFFICIENT_TIMING:
      if (calibrated->n_slots < least_slots)
        return g_strdup_printf (
            ngettext (
                "The throughput ratio is %s, but the timing is insufficient, with %u pair of the %u needed.",
                "The throughput ratio is %s, but the timing is insufficient, with %u pairs of the %u needed.",
                calibrated->n_slots),
            ratio, calibrated->n_slots, least_slots);
      return g_strdup_printf (
          _ ("The throughput ratio is %s, but the timing is insufficient, with a slot of %s where %s is "
             "needed."),
          ratio, tare_phrases_value (phrases, calibrated->shortest_slot, TARE_UNIT_TIME),
          tare_phrases_value (phrases, row->settings->min_slot_time.value, TARE_UNIT_TIME));
    case TARE_REASON_UNSTABLE:
      return g_strdup_printf (_ ("The throughput ratio is %s, but the timing is unstable, with a spread of "
                                 "%s in the baseline and %s in the candidate where %s is allowed."),
                              ratio,
                              tare_phrases_share (phrases, calibrated->side[TARE_SIDE_BASELINE].spread),
                              tare_phrases_share (phrases, calibrated->side[TARE_SIDE_CANDIDATE].spread),
                              tare_phrases_share (phrases, row->settings->max_spread));
    default:
      return state_amount (row, calibrated->relative, judge_stable_ratio (row, ratio, phrases), phrases);
    }
}

char *
tare_row_describe_finding (const TareRow *row)
{
  g_autoptr (TarePhrases) phrases = tare_phrases_new ();

  if (row->decided_by == TARE_METHOD_CALIBRATED && row->reason == row->calibrated.reason)
    return tare_row_describe_calibrated_finding (row);

  switch (row->reason)
    {
    case TARE_REASON_FAILED:
      return describe_failure (row, phrases);
    case TARE_REASON_SKIPPED:
    case TARE_REASON_SKIPPED_BEFORE:
      return describe_skip (row, phrases);
    case TARE_REASON_NO_BASELINE:
    case TARE_REASON_ONE_SIDE:
      return describe_one_side (row, phrases);
    case TARE_REASON_NO_VALUES:
    case TARE_REASON_UNITS_DIFFER:
    case TARE_REASON_DIRECTIONS_DIFFER:
    case TARE_REASON_VERSIONS_DIFFER:
    case TARE_REASON_WORK_DIFFERS:
      return describe_mismatch (row, phrases);
    case TARE_REASON_NO_PAIRS:
    case TARE_REASON_TOO_FEW_PAIRS:
    case TARE_REASON_TOO_FEW_BATCHES:
    case TARE_REASON_LOW_COVERAGE:
      return describe_lacking_pairs (row, phrases);
    case TARE_REASON_SEQUENTIAL:
      return describe_sequence (row, phrases);
    case TARE_REASON_INTERVAL:
      return describe_interval (row, phrases);
    default:
      return describe_levels (row, phrases);
    }
}
