/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "wording/assessment.h"

#include <glib/gi18n.h>

#include "base/join.h"
#include "base/terminal.h"
#include "wording/finding.h"
#include "wording/numbers.h"
#include "wording/reason.h"

static const struct
{
  const char *title;
  const char *explanation;
} opinions[] = {
  [TARE_OPINION_NONE] = { N_ ("Recorded change"), N_ ("The plain difference between the two sides. Nothing "
                                                      "says how much of it is chance.") },
  [TARE_OPINION_IN_ORDER] = { N_ ("Paired bootstrap"),
                              N_ ("Pairs the first value of each side, then the second, and so on, and shows "
                                  "how far the median of "
                                  "their changes could vary. These pairs were not measured together, so it "
                                  "informs and never decides.") },
  [TARE_OPINION_UNPAIRED] = { N_ ("Unpaired bootstrap"),
                              N_ ("Stands in where the values cannot be paired in order. It draws the values "
                                  "of each side again at "
                                  "random, to show how far the change in the median could vary. It informs "
                                  "and never decides.") },
  [TARE_OPINION_SCREEN] = { N_ ("Run-to-run noise"),
                            N_ ("One run can be lucky as a whole, which no interval of its samples shows. So "
                                "the change in its median "
                                "is held against how far other benchmarks and earlier runs moved. That sets "
                                "how sure a verdict is.") },
};

const char *
tare_assessment_get_title (const TareAssessment *assessment)
{
  if (assessment->method != TARE_METHOD_NONE)
    return tare_method_get_title (assessment->method);
  return _ (opinions[assessment->opinion].title);
}

const char *
tare_assessment_get_explanation (const TareAssessment *assessment)
{
  switch (assessment->method)
    {
    case TARE_METHOD_WELCH:
      return _ (
          "Compares the two averages, without the worst few values, and works out how far chance alone could "
          "have moved them. The p-value is how often unchanged code would show a gap this large.");
    case TARE_METHOD_PAIRED:
      return _ ("Compares each baseline run with the candidate run that belongs to it, so that noise common "
                "to both "
                "cancels out. Drawing those pairs again at random shows how far the result could vary.");
    case TARE_METHOD_CALIBRATED:
      return _ ("Compares equal amounts of work, timed in a balanced order, and gives a verdict only if the "
                "timings "
                "of both sides are steady.");
    case TARE_METHOD_SEQUENTIAL:
      return _ (
          "Weighs each pair of runs as it comes, and stops once they show a change or rule one out. Its "
          "verdict and its interval hold however early it stops.");
    case TARE_METHOD_EXACT:
      return _ ("These values do not vary, so they are compared as they are.");
    case TARE_METHOD_NONE:
    default:
      return _ (opinions[assessment->opinion].explanation);
    }
}

static char *
format_figure (const TareAssessment *assessment, double figure)
{
  return assessment->is_absolute ? tare_format_difference (figure, assessment->row->unit)
                                 : tare_format_change (figure);
}

char *
tare_assessment_format_figures (const TareAssessment *assessment)
{
  if (!isfinite (assessment->interval.low) || assessment->interval.low == assessment->interval.high)
    return format_figure (assessment, assessment->interval.change);

  return tare_format_span (format_figure (assessment, assessment->interval.low),
                           format_figure (assessment, assessment->interval.high));
}

static char *
format_welch_basis (const TareRow *row)
{
  const TareWelchResult *welch = &row->welch;
  g_autofree char *p = tare_format_p (welch->p);
  gboolean is_trimmed = FALSE;

  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    is_trimmed |=
        welch->n[side] < (welch->over_runs ? row->summary[side].n_runs : row->summary[side].n_samples);

  gsize before = welch->n[TARE_SIDE_BASELINE], after = welch->n[TARE_SIDE_CANDIDATE];
  /* Translators: how many of the baseline and of the candidate. The plural follows the second number. */
  g_autofree char *counts = g_strdup_printf (
      welch->over_runs
          ? (is_trimmed ? ngettext ("%'zu and %'zu run kept", "%'zu and %'zu runs kept", after)
                        : ngettext ("%'zu and %'zu run", "%'zu and %'zu runs", after))
          : (is_trimmed ? ngettext ("%'zu and %'zu sample kept", "%'zu and %'zu samples kept", after)
                        : ngettext ("%'zu and %'zu sample", "%'zu and %'zu samples", after)),
      before, after);

  return tare_join (", ", counts, p);
}

static char *
format_paired_basis (const TareBootstrapResult *bootstrap)
{
  guint n = bootstrap->n_pairs;

  if (!bootstrap->is_paired)
    return g_strdup (_ ("Needs several values on each side, and a baseline above zero."));
  if (bootstrap->n_excluded > 0)
    return g_strdup_printf (ngettext ("%u pair, %u left out", "%u pairs, %u left out", n), n,
                            bootstrap->n_excluded);
  return g_strdup_printf (ngettext ("%u pair", "%u pairs", n), n);
}

static char *
format_sequential_basis (const TareSequentialResult *sequential)
{
  guint n = sequential->n_pairs;

  if (n == 0)
    return g_strdup (_ ("Needs pairs of runs."));
  return g_strdup_printf (sequential->state == TARE_SEQUENTIAL_OPEN
                              ? ngettext ("unsettled after %u pair", "unsettled after %u pairs", n)
                              : ngettext ("settled after %u pair", "settled after %u pairs", n),
                          n);
}

static char *
format_calibrated_basis (const TareCalibratedResult *calibrated)
{
  g_autofree char *spread = tare_format_share (fmax (calibrated->side[0].spread, calibrated->side[1].spread));

  return g_strdup_printf (calibrated->is_stable ? _ ("%.2f× the throughput, stable (spread %s)")
                                                : _ ("%.2f× the throughput, not stable (spread %s)"),
                          calibrated->ratio, spread);
}

static char *
format_screen_basis (const TareScreenResult *screen)
{
  guint n = screen->n_earlier_runs;

  if (n == 0)
    return g_strdup (screen->has_suite ? _ ("from the other benchmarks")
                                       : _ ("unknown, with one run to go by"));
  return g_strdup_printf (screen->has_suite ? ngettext ("from other benchmarks and %u earlier run",
                                                        "from other benchmarks and %u earlier runs", n)
                                            : ngettext ("from %u earlier run", "from %u earlier runs", n),
                          n);
}

static char *
format_opinion_basis (const TareRow *row, TareOpinion opinion)
{
  gsize n = row->in_order.n_pairs;

  switch (opinion)
    {
    case TARE_OPINION_IN_ORDER:
      return g_strdup_printf (
          row->in_order.over_runs
              ? ngettext ("%'zu run, paired in order", "%'zu runs, paired in order", n)
              : ngettext ("%'zu sample, paired in order", "%'zu samples, paired in order", n),
          n);
    case TARE_OPINION_UNPAIRED:
      return g_strdup (row->bootstrap.over_runs ? _ ("median of the runs") : _ ("median of the samples"));
    case TARE_OPINION_SCREEN:
      return format_screen_basis (&row->screen);
    case TARE_OPINION_NONE:
    default:
      return g_strdup (_ ("no interval"));
    }
}

char *
tare_assessment_format_basis (const TareAssessment *assessment)
{
  const TareRow *row = assessment->row;

  switch (assessment->method)
    {
    case TARE_METHOD_WELCH:
      return tare_assessment_is_empty (assessment)
                 ? g_strdup (_ ("Needs several values on each side, and some variation."))
                 : format_welch_basis (row);
    case TARE_METHOD_PAIRED:
      return format_paired_basis (&row->bootstrap);
    case TARE_METHOD_CALIBRATED:
      return format_calibrated_basis (&row->calibrated);
    case TARE_METHOD_SEQUENTIAL:
      return format_sequential_basis (&row->sequential);
    case TARE_METHOD_EXACT:
      return g_strdup (_ ("no variation"));
    case TARE_METHOD_NONE:
    default:
      return format_opinion_basis (row, assessment->opinion);
    }
}

const char *
tare_assessment_get_role (const TareAssessment *assessment)
{
  if (tare_assessment_is_empty (assessment) || assessment->opinion == TARE_OPINION_SCREEN
      || (assessment->method == TARE_METHOD_NONE && assessment->opinion == TARE_OPINION_NONE))
    return NULL;

  /* Translators: what a method does: it gives the verdict, or is only a second opinion. */
  return assessment->decides ? _ ("decides") : _ ("informs only");
}

char *
tare_assessment_format_caption (const TareAssessment *assessment)
{
  g_autofree char *basis = tare_assessment_format_basis (assessment);

  return tare_join (TARE_PART_SEPARATOR, tare_assessment_get_role (assessment), basis);
}

static char *
describe_position (const TareAssessment *assessment)
{
  TareInterval interval = assessment->interval;
  TareBand band = assessment->band;
  g_autofree char *low = tare_format_threshold (band.low);
  g_autofree char *high = tare_format_threshold (band.high);

  if (assessment->is_absolute)
    return g_strdup (
        _ ("The baseline is not above zero, so there is no percentage to hold against a threshold."));
  if (assessment->method == TARE_METHOD_SEQUENTIAL)
    return tare_row_describe_finding (assessment->row);
  if (!isfinite (interval.low) || interval.low == interval.high)
    return g_strdup_printf (_ ("There is no interval around it. The thresholds are %s and %s."), low, high);
  if (assessment->decides && assessment->row->reason == TARE_REASON_BELOW_RESOLUTION)
    return tare_row_describe_reason (assessment->row);
  if (assessment->method == TARE_METHOD_WELCH && assessment->verdict == TARE_VERDICT_NO_CHANGE)
    {
      g_autofree char *quiet = tare_format_share (assessment->row->settings->threshold);

      return g_strdup_printf (_ ("The whole interval lies within %s of the baseline, and clears neither the "
                                 "%s nor the %s threshold."),
                              quiet, low, high);
    }
  if (interval.low >= band.high)
    return g_strdup_printf (_ ("The whole interval lies above the %s threshold."), high);
  if (interval.high <= band.low)
    return g_strdup_printf (_ ("The whole interval lies below the %s threshold."), low);
  if (interval.low >= band.low && interval.high <= band.high)
    return g_strdup_printf (_ ("The whole interval lies between the %s and %s thresholds."), low, high);
  if (interval.low < band.low && interval.high > band.high)
    return g_strdup_printf (
        _ ("The interval reaches past both thresholds, %s and %s, so the change could go either way."), low,
        high);
  if (assessment->method == TARE_METHOD_WELCH && assessment->verdict == TARE_VERDICT_REGRESSION
      && isfinite (assessment->row->settings->welch_far_end))
    {
      g_autofree char *far_end = tare_format_share (assessment->row->settings->welch_far_end);

      return g_strdup_printf (
          _ ("The interval rules out no change and reaches beyond %s worse, which this test "
             "counts as a regression."),
          far_end);
    }
  return g_strdup_printf (
      _ ("The interval crosses the %s threshold, so the change could lie on either side of it."),
      interval.high > band.high ? high : low);
}

/* An interval covers only the kind of noise that its values have seen. */
static char *
describe_reach (const TareAssessment *assessment)
{
  const TareRow *row = assessment->row;
  g_autofree char *confidence = tare_format_share (row->settings->confidence);
  gboolean is_over_runs = assessment->opinion == TARE_OPINION_IN_ORDER   ? row->in_order.over_runs
                          : assessment->opinion == TARE_OPINION_UNPAIRED ? row->bootstrap.over_runs
                                                                         : row->welch.over_runs;

  if (assessment->method == TARE_METHOD_SEQUENTIAL)
    return g_strdup (_ ("This interval covers the noise between pairs of runs, wherever measuring stops."));
  if (assessment->method == TARE_METHOD_PAIRED || assessment->method == TARE_METHOD_CALIBRATED)
    return g_strdup_printf (_ ("This %s interval covers the noise between pairs of runs."), confidence);
  return g_strdup_printf (
      is_over_runs ? _ (
          "This %s interval covers the noise between runs, but not a machine that drifted between the sides.")
                   : _ ("This %s interval covers only the scatter of these samples. Another run may well "
                        "land outside it."),
      confidence);
}

static char *
describe_screen (const TareAssessment *assessment)
{
  g_autofree char *change = tare_format_change (assessment->interval.change);
  g_autofree char *low = tare_format_threshold (assessment->band.low);
  g_autofree char *high = tare_format_threshold (assessment->band.high);

  return g_strdup_printf (
      assessment->row->screen.passed != TARE_SCREEN_TEST_NONE
          ? _ ("The median moved by %s\nThat stands out, since one run’s luck seldom goes beyond %s or %s "
               "here.")
          : _ (
              "The median moved by %s\nThis comparison cannot tell a change between %s and %s from one run’s "
              "luck. More runs can."),
      change, low, high);
}

char *
tare_assessment_describe (const TareAssessment *assessment)
{
  if (tare_assessment_is_empty (assessment))
    return tare_row_describe_reason (assessment->row);
  if (assessment->opinion == TARE_OPINION_SCREEN)
    return describe_screen (assessment);

  g_autofree char *change = format_figure (assessment, assessment->interval.change);
  g_autofree char *low = format_figure (assessment, assessment->interval.low);
  g_autofree char *high = format_figure (assessment, assessment->interval.high);
  g_autofree char *position = describe_position (assessment);
  g_autofree char *caption = tare_assessment_format_caption (assessment);
  g_autofree char *reach = describe_reach (assessment);

  if (!(assessment->interval.low < assessment->interval.high))
    return g_strdup_printf ("%s\n%s", change, position);

  /* Translators: a change, and the ends of its interval. */
  g_autofree char *heading = g_strdup_printf (_ ("%s, between %s and %s"), change, low, high);
  g_autofree char *method = tare_join (TARE_PART_SEPARATOR, tare_assessment_get_title (assessment), caption);

  return tare_join ("\n", heading, position, reach, method);
}

char *
tare_assessment_describe_band (const TareAssessment *assessment)
{
  if (assessment->opinion == TARE_OPINION_SCREEN)
    return describe_screen (assessment);

  g_autofree char *low = tare_format_threshold (assessment->band.low);
  g_autofree char *high = tare_format_threshold (assessment->band.high);

  if (assessment->method == TARE_METHOD_SEQUENTIAL)
    return g_strdup_printf (
        _ ("Change to find: %s or %s\nA row is settled once it is shown to lie within the "
           "shaded band, or to one side of the line in it, which marks no change."),
        low, high);

  const char *meaning =
      assessment->row->better == TARE_BETTER_HIGHER
          ? _ ("An interval wholly to its left is worse, and one wholly to its right is better.")
          : _ ("An interval wholly to its right is worse, and one wholly to its left is better.");

  return g_strdup_printf (
      _ ("Thresholds: %s and %s\nChanges within the shaded band are too small to count, and the "
         "line in it marks no change. %s"),
      low, high, assessment->row->better != TARE_BETTER_UNKNOWN ? meaning : "");
}
