/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "wording/finding.h"

#include <glib/gi18n.h>
#include <math.h>

#include "wording/evidence.h"
#include "wording/numbers.h"
#include "wording/phrases.h"

/* Translators: every text of this file starts a sentence, which goes on after a semicolon. */

static double
get_level (const TareRow *row, TareSide side)
{
  const TareSideSummary *summary = &row->summary[side];

  if (!isnan (summary->trimmed_mean))
    return summary->trimmed_mean;
  return isnan (summary->mean) ? summary->median : summary->mean;
}

static char *
describe_failure (const TareRow *row, TarePhrases *phrases)
{
  gboolean in_candidate = tare_row_has_failed_on (row, TARE_SIDE_CANDIDATE);
  const char *message = tare_phrases_message (
      phrases, row->series[in_candidate ? TARE_SIDE_CANDIDATE : TARE_SIDE_BASELINE]->failure);

  if (*message == '\0')
    return g_strdup (in_candidate ? _ ("The benchmark failed") : _ ("The benchmark failed in the baseline"));
  return in_candidate ? g_strdup_printf (_ ("The benchmark failed with “%s”"), message)
                      : g_strdup_printf (_ ("The benchmark failed in the baseline with “%s”"), message);
}

static char *
describe_one_side (const TareRow *row, TarePhrases *phrases)
{
  TareSide side = row->series[TARE_SIDE_CANDIDATE] != NULL ? TARE_SIDE_CANDIDATE : TARE_SIDE_BASELINE;
  const TareSideSummary *summary = &row->summary[side];
  const char *value =
      tare_phrases_value (phrases, isnan (summary->median) ? summary->mean : summary->median, row->unit);

  if (summary->n_runs == 0)
    return g_strdup (_ ("This benchmark has no values"));
  if (row->reason == TARE_REASON_NO_BASELINE)
    return g_strdup_printf (_ ("This measures %s, with nothing to compare it with yet"), value);
  return side == TARE_SIDE_CANDIDATE ? g_strdup_printf (_ ("Only the candidate has this, at %s"), value)
                                     : g_strdup_printf (_ ("Only the baseline has this, at %s"), value);
}

static char *
describe_mismatch (const TareRow *row)
{
  const TareSeries *baseline = row->series[TARE_SIDE_BASELINE], *candidate = row->series[TARE_SIDE_CANDIDATE];

  switch (row->reason)
    {
    case TARE_REASON_UNITS_DIFFER:
      if (*baseline->unit == '\0' || *candidate->unit == '\0')
        return g_strdup_printf (_ ("One side is measured in %s and the other states no unit"),
                                *baseline->unit != '\0' ? baseline->unit : candidate->unit);
      return g_strdup_printf (_ ("The baseline is measured in %s and the candidate in %s"), baseline->unit,
                              candidate->unit);
    case TARE_REASON_VERSIONS_DIFFER:
      return g_strdup_printf (
          _ ("The test is declared as version %s in the baseline and %s in the candidate"), baseline->version,
          candidate->version);
    case TARE_REASON_DIRECTIONS_DIFFER:
      return g_strdup (_ ("The two sides disagree on whether lower or higher is better"));
    default:
      if (row->verdict == TARE_VERDICT_INCONCLUSIVE)
        return g_strdup (_ ("Neither side has a usable value"));
      return g_strdup (row->verdict == TARE_VERDICT_ADDED ? _ ("The baseline has no usable value")
                                                          : _ ("The candidate has no usable value"));
    }
}

/* The findings that rest on the two levels, where no interval decides. */
static char *
describe_levels (const TareRow *row, TarePhrases *phrases)
{
  const char *before = tare_phrases_value (phrases, get_level (row, TARE_SIDE_BASELINE), row->unit);
  const char *after = tare_phrases_value (phrases, get_level (row, TARE_SIDE_CANDIDATE), row->unit);
  const char *difference = tare_phrases_keep (phrases, tare_format_difference (row->difference, row->unit));
  const char *change =
      isnan (row->shown.change) ? difference : tare_phrases_change (phrases, row->shown.change);

  switch (row->reason)
    {
    case TARE_REASON_DIRECTION_UNKNOWN:
      return g_strdup_printf (_ ("The value went from %s to %s (%s), and nothing says which way is better"),
                              before, after, change);
    case TARE_REASON_ZERO_COST:
      if (row->verdict == TARE_VERDICT_REGRESSION)
        return g_strdup_printf (_ ("This cost nothing before and is now %s, which has no percentage"),
                                difference);
      if (tare_notes_find (row->notes, TARE_NOTE_STRAY_COST) != NULL)
        return g_strdup (_ ("This cost nothing before and, but for stray samples, still does"));
      return g_strdup (_ ("This cost nothing before and still does"));
    case TARE_REASON_BASELINE_NOT_POSITIVE:
      return g_strdup_printf (
          _ ("The value went from %s to %s (%s), and a baseline that is not positive gives no "
             "percentage"),
          before, after, difference);
    case TARE_REASON_ONE_SAMPLE:
      return g_strdup_printf (
          _ ("The recorded value went from %s to %s (%s), but one sample says nothing about noise"), before,
          after, change);
    case TARE_REASON_NO_DEVIATION:
      return g_strdup_printf (
          _ ("The recorded value went from %s to %s (%s), but no deviation is recorded with it"), before,
          after, change);
    case TARE_REASON_TIMER_TICK:
      return g_strdup_printf (_ ("The time went from %s to %s, which is just one tick of the timer"), before,
                              after);
    case TARE_REASON_BELOW_MIN_CHANGE:
      return g_strdup_printf (
          _ ("The change of %s is smaller than the %s that tare.ini says matters"), difference,
          tare_phrases_value (phrases, tare_quantity_in_unit (row->settings->min_change, row->unit),
                              row->unit));
    default:
      if (row->difference == 0)
        return g_strdup_printf (_ ("Both sides are a constant %s"), before);
      return g_strdup_printf (_ ("The value went from a constant %s to %s (%s)"), before, after, change);
    }
}

static char *
describe_lacking_pairs (const TareRow *row, TarePhrases *phrases)
{
  const TareBootstrapResult *bootstrap = &row->bootstrap;
  const char *change = tare_phrases_change (phrases, row->shown.change);

  if (row->reason == TARE_REASON_NO_PAIRS)
    return g_strdup (_ ("The chosen method needs pairs of runs, and these results name none"));
  if (row->reason == TARE_REASON_LOW_COVERAGE)
    return g_strdup_printf (
        _ ("The change is %s, but a run has a coverage of only %s of its expected samples, under "
           "the %s needed"),
        change, tare_phrases_share (phrases, bootstrap->coverage),
        tare_phrases_share (phrases, row->settings->min_coverage));
  if (bootstrap->n_pairs == 0)
    return g_strdup (_ ("No pair has exactly one usable run of each side"));
  if (row->reason == TARE_REASON_TOO_FEW_BATCHES)
    return g_strdup_printf (
        ngettext ("The change is %s, but %u batch is too few to judge by, as %u are needed",
                  "The change is %s, but %u batches are too few to judge by, as %u are needed",
                  bootstrap->n_batches),
        change, bootstrap->n_batches, row->settings->min_pairs);
  return g_strdup_printf (ngettext ("The change is %s, but %u pair is too few to judge by",
                                    "The change is %s, but %u pairs are too few to judge by",
                                    bootstrap->n_pairs),
                          change, bootstrap->n_pairs);
}

static char *
describe_clear_gain (const TareRow *row, const char *amount, const char *basis, TarePhrases *phrases)
{
  double limit =
      row->decided_by == TARE_METHOD_WELCH ? row->settings->welch_improvement : row->settings->threshold;

  return g_strdup_printf (_ ("Over %s, the candidate is %s, but not shown to reach %s"), basis, amount,
                          tare_phrases_share (phrases, limit));
}

/* Translators: in these, the first %s is like "20 pairs" or "3 runs each", and the second like "19% to 25%
 * slower". */
static char *
describe_interval (const TareRow *row, TarePhrases *phrases)
{
  const TareSettings *settings = row->settings;
  gboolean is_welch = row->decided_by == TARE_METHOD_WELCH;
  TareInterval worse = tare_row_orient (row, row->shown);
  const char *basis = tare_phrases_keep (phrases, tare_row_describe_evidence (row));
  const char *amount = tare_phrases_amount (phrases, row, row->shown);
  const char *threshold = tare_phrases_share (phrases, settings->threshold);
  double limit =
      row->verdict == TARE_VERDICT_REGRESSION ? settings->welch_regression : settings->welch_improvement;

  if (row->verdict == TARE_VERDICT_REGRESSION && is_welch && worse.low < limit)
    return g_strdup_printf (_ ("Over %s, the candidate is %s, so it may be past the %s limit"), basis, amount,
                            tare_phrases_share (phrases, settings->welch_far_end));
  if (row->verdict == TARE_VERDICT_REGRESSION || row->verdict == TARE_VERDICT_IMPROVEMENT)
    return g_strdup_printf (_ ("Over %s, the candidate is %s, beyond the %s threshold"), basis, amount,
                            is_welch ? tare_phrases_share (phrases, limit) : threshold);
  if (worse.high < 0)
    return describe_clear_gain (row, amount, basis, phrases);
  if (row->verdict == TARE_VERDICT_NO_CHANGE && worse.low < -settings->threshold)
    return g_strdup_printf (
        tare_unit_is_time (row->unit)
            ? _ ("Over %s, the candidate is %s: not slower by %s, and it may well be faster")
            : _ ("Over %s, the candidate is %s: not worse by %s, and it may well be better"),
        basis, amount, threshold);
  if (row->verdict == TARE_VERDICT_NO_CHANGE)
    return g_strdup_printf (_ ("Over %s, the candidate is %s, within the %s threshold"), basis, amount,
                            threshold);
  /* "Between 280% lower and 290% higher" would be true of the interval, and absurd of a time or a rate. */
  if (row->shown.low < -1)
    return g_strdup_printf (_ ("Over %s, the values vary too much to judge, with an interval from %s to %s"),
                            basis, tare_phrases_change (phrases, row->shown.low),
                            tare_phrases_change (phrases, row->shown.high));
  return g_strdup_printf (
      _ ("Over %s, the candidate is %s, which is too uncertain to judge against the %s threshold"), basis,
      amount, threshold);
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
describe_stable_ratio (const TareRow *row, const char *ratio, TarePhrases *phrases)
{
  const char *amount = tare_phrases_amount (phrases, row, row->calibrated.relative);
  double margin = row->settings->min_speedup;

  if (row->calibrated.margin == TARE_MARGIN_MEETS)
    return g_strdup_printf (
        _ ("The candidate is %s, a stable throughput ratio of %s that meets the margin of %g"), amount, ratio,
        margin);
  if (row->calibrated.margin == TARE_MARGIN_BELOW)
    return g_strdup_printf (
        _ ("The candidate is %s, a stable throughput ratio of %s that is below the margin of %g"), amount,
        ratio, margin);
  return g_strdup_printf (_ ("The candidate is %s, a stable throughput ratio of %s against a %s threshold"),
                          amount, ratio, tare_phrases_share (phrases, row->settings->threshold));
}

char *
tare_row_describe_calibrated_finding (const TareRow *row)
{
  g_autoptr (TarePhrases) phrases = tare_phrases_new ();
  const TareCalibratedResult *calibrated = &row->calibrated;
  const char *ratio = describe_ratio (calibrated, phrases);
  guint least_slots = row->settings->min_slots;

  if (calibrated->n_slots == 0)
    return g_strdup (_ ("No batch is complete, as no pair has a positive time on both sides"));

  switch (calibrated->reason)
    {
    case TARE_REASON_DIAGNOSTICS:
      return g_strdup_printf (_ ("The throughput ratio is %s, but recording diagnostics disturbs the timing"),
                              ratio);
    case TARE_REASON_INCOMPLETE_BATCH:
      return g_strdup_printf (
          _ ("The throughput ratio is %s, but a batch is incomplete, so it has no interval"), ratio);
    case TARE_REASON_INSUFFICIENT_TIMING:
      if (calibrated->n_slots < least_slots)
        return g_strdup_printf (
            ngettext (
                "The throughput ratio is %s, but the timing is insufficient, with %u pair of the %u needed",
                "The throughput ratio is %s, but the timing is insufficient, with %u pairs of the %u needed",
                calibrated->n_slots),
            ratio, calibrated->n_slots, least_slots);
      return g_strdup_printf (
          _ ("The throughput ratio is %s, but the timing is insufficient, with a slot of %s where %s is "
             "needed"),
          ratio, tare_phrases_value (phrases, calibrated->shortest_slot, TARE_UNIT_TIME),
          tare_phrases_value (phrases, row->settings->min_slot_time.value, TARE_UNIT_TIME));
    case TARE_REASON_UNSTABLE:
      return g_strdup_printf (_ ("The throughput ratio is %s, but the timing is unstable, with a spread of "
                                 "%s in the baseline and %s in the "
                                 "candidate where %s is allowed"),
                              ratio,
                              tare_phrases_share (phrases, calibrated->side[TARE_SIDE_BASELINE].spread),
                              tare_phrases_share (phrases, calibrated->side[TARE_SIDE_CANDIDATE].spread),
                              tare_phrases_share (phrases, row->settings->max_spread));
    default:
      return describe_stable_ratio (row, ratio, phrases);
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
    case TARE_REASON_NO_BASELINE:
    case TARE_REASON_ONE_SIDE:
      return describe_one_side (row, phrases);
    case TARE_REASON_NO_VALUES:
    case TARE_REASON_UNITS_DIFFER:
    case TARE_REASON_DIRECTIONS_DIFFER:
    case TARE_REASON_VERSIONS_DIFFER:
      return describe_mismatch (row);
    case TARE_REASON_NO_PAIRS:
    case TARE_REASON_TOO_FEW_PAIRS:
    case TARE_REASON_TOO_FEW_BATCHES:
    case TARE_REASON_LOW_COVERAGE:
      return describe_lacking_pairs (row, phrases);
    case TARE_REASON_INTERVAL:
      return describe_interval (row, phrases);
    default:
      return describe_levels (row, phrases);
    }
}
