/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "wording/advice.h"

#include <glib/gi18n.h>
#include <math.h>

#include "profile/recorded.h"
#include "wording/finding.h"

/* For the reasons that always call for the same step. */
static const char *const fixed_advice[] = {
  [TARE_REASON_NO_BASELINE] = N_ ("Store a baseline, change the code and run the benchmarks again."),
  [TARE_REASON_FAILED] = N_ ("Fix it and run it again."),
  [TARE_REASON_SKIPPED_BEFORE] = N_ ("Store a new baseline to follow it."),
  [TARE_REASON_ONE_SIDE] = N_ ("Check that it still runs, or store a new baseline if it is gone for good."),
  [TARE_REASON_NO_VALUES] = N_ ("Check that the benchmark still measures something."),
  [TARE_REASON_UNITS_DIFFER] = N_ ("Measure the baseline again with the same benchmark."),
  [TARE_REASON_VERSIONS_DIFFER] = N_ ("Measure the baseline again with the same benchmark."),
  [TARE_REASON_WORK_DIFFERS] = N_ ("Measure the baseline again with the same benchmark."),
  [TARE_REASON_DIRECTIONS_DIFFER] = N_ ("Set “better” to lower or higher in a rule of tare.ini."),
  [TARE_REASON_DIRECTION_UNKNOWN] = N_ ("Set “better” to lower or higher in a rule of tare.ini."),
  [TARE_REASON_ZERO_TIME] = N_ ("Find the cause, or set “min-change” in tare.ini."),
  [TARE_REASON_BASELINE_NOT_POSITIVE] = N_ ("Judge it by the difference, or give it a budget."),
  [TARE_REASON_RECORDED_CHANGE] = N_ ("This is provisional, as nothing is known of the noise."),
  [TARE_REASON_TIMER_TICK] = N_ ("Time more work in each sample."),
  [TARE_REASON_BELOW_MIN_CHANGE] = N_ ("Nothing needs doing."),
  [TARE_REASON_BELOW_RESOLUTION] = N_ ("Nothing needs doing."),
  [TARE_REASON_NO_PAIRS] = N_ ("Use “tare measure”, or pair the runs in order."),
  [TARE_REASON_LOW_COVERAGE] =
      N_ ("Compare without the pairs whose capture was cut short, or lower --min-coverage."),
  [TARE_REASON_DIAGNOSTICS] = N_ ("Measure again without diagnostics."),
  [TARE_REASON_INCOMPLETE_BATCH] = N_ ("Measure again with whole batches of longer slots."),
  [TARE_REASON_INSUFFICIENT_TIMING] = N_ ("Measure again with whole batches of longer slots."),
  [TARE_REASON_UNSTABLE] = N_ ("Measure again on a quieter machine."),
};

static char *
ask_for_pairs (const TareRow *row)
{
  guint n = row->bootstrap.n_pairs_needed;

  if (n == 0)
    return g_strdup (
        _ ("It lies too near the threshold for more pairs to settle it, so judge it by its size."));
  return g_strdup_printf (
      ngettext ("Measure afresh with about %u pair.", "Measure afresh with about %u pairs.", n), n);
}

static char *
ask_for_samples (const TareRow *row)
{
  if (row->samples_flag != NULL)
    return g_strdup_printf (_ ("Get more samples with “%s”, or have it judged as it is by setting "
                               "--threshold, or “threshold” in tare.ini."),
                            row->samples_flag);
  return g_strdup (_ ("Record several samples or runs of each side, or have it judged as it is by setting "
                      "--threshold, or “threshold” in tare.ini."));
}

static char *
advise_on_verdict (const TareRow *row)
{
  guint n_runs = row->settings->min_runs;

  if (row->verdict == TARE_VERDICT_INCONCLUSIVE && row->decided_by == TARE_METHOD_PAIRED)
    return ask_for_pairs (row);
  if (row->verdict == TARE_VERDICT_INCONCLUSIVE && row->decided_by == TARE_METHOD_SEQUENTIAL)
    return g_strdup (row->sequential.n_pairs < row->bootstrap.n_pairs
                         ? _ ("There are further pairs: raise --max-pairs to use them.")
                         : _ ("Continue measuring, or look for a larger change."));
  if (row->verdict == TARE_VERDICT_INCONCLUSIVE && row->decided_by == TARE_METHOD_CALIBRATED)
    return g_strdup (_ ("Measure afresh with more batches."));
  if (row->evidence == TARE_EVIDENCE_SINGLE_RUN)
    return g_strdup_printf (ngettext ("This is provisional until each side has %u run.",
                                      "This is provisional until each side has %u runs.", n_runs),
                            n_runs);
  if (row->verdict == TARE_VERDICT_INCONCLUSIVE)
    return g_strdup (row->bootstrap.is_paired ? _ ("Add runs, or let the paired bootstrap decide.")
                                              : _ ("Add runs, or settle it with “tare measure”."));
  if (row->verdict == TARE_VERDICT_NO_CHANGE)
    return g_strdup (_ ("Nothing needs doing."));
  if (row->evidence == TARE_EVIDENCE_REPEATED)
    return g_strdup (_ ("Confirm it with interleaved runs from “tare measure”."));
  if (row->verdict == TARE_VERDICT_IMPROVEMENT)
    return g_strdup (_ ("Store it as the baseline to keep the gain."));
  return g_strdup (_ ("Find the cause, or accept it in tare.ini."));
}

static const char *
get_fixed_advice (const TareRow *row)
{
  TareReason reason = row->reason;

  if (reason == TARE_REASON_FAILED && !tare_row_has_failed_on (row, TARE_SIDE_CANDIDATE)
      && row->series[TARE_SIDE_BASELINE]->failure == NULL)
    return _ ("Measure the baseline again.");
  if (reason == TARE_REASON_SKIPPED)
    return tare_row_was_skipped_before (row) ? _ ("If that is for good, “ignore” it in tare.ini.") : "";
  if (reason == TARE_REASON_ONE_SIDE && row->verdict == TARE_VERDICT_ADDED)
    return _ ("Store a new baseline to follow it.");
  if (reason == TARE_REASON_BELOW_RESOLUTION && !(tare_row_get_resolution (row) > 0))
    return _ ("Time more work in each sample.");
  return reason < G_N_ELEMENTS (fixed_advice) && fixed_advice[reason] != NULL ? _ (fixed_advice[reason])
                                                                              : NULL;
}

char *
tare_describe_acceptance (const char *reason)
{
  return reason != NULL ? g_strdup_printf (_ ("tare.ini accepts it: “%s”."), reason)
                        : g_strdup (_ ("tare.ini accepts it."));
}

char *
tare_row_describe_next_step (const TareRow *row)
{
  const char *advice = get_fixed_advice (row);

  if (row->is_accepted)
    return tare_describe_acceptance (row->settings->accept_reason);
  if (tare_notes_find (row->notes, TARE_NOTE_CREEP) != NULL && row->verdict != TARE_VERDICT_REGRESSION)
    return g_strdup (_ ("It has been creeping, though: “tare trend” tells since when."));
  if (advice != NULL)
    return g_strdup (advice);
  if (row->reason == TARE_REASON_ONE_SAMPLE || row->reason == TARE_REASON_NO_DEVIATION)
    return ask_for_samples (row);
  if (row->reason == TARE_REASON_TOO_FEW_PAIRS || row->reason == TARE_REASON_TOO_FEW_BATCHES)
    return g_strdup_printf (
        ngettext ("Measure at least %u pair.", "Measure at least %u pairs.", row->bootstrap.n_pairs_needed),
        row->bootstrap.n_pairs_needed);
  return advise_on_verdict (row);
}

/* Lower comes first; 0 for a row that asks for nothing. */
static guint
rank_urgency (const TareRow *row)
{
  const gboolean claims[] = {
    row->verdict == TARE_VERDICT_REGRESSION && row->certainty == TARE_CERTAINTY_CONFIRMED,
    tare_row_is_failed (row),
    row->verdict == TARE_VERDICT_REGRESSION,
    tare_notes_find (row->notes, TARE_NOTE_CANNOT_TELL) != NULL,
    row->verdict == TARE_VERDICT_IMPROVEMENT,
    row->verdict == TARE_VERDICT_INCONCLUSIVE && !row->is_extra,
  };

  for (guint i = 0; i < G_N_ELEMENTS (claims) && !row->is_accepted; i++)
    if (claims[i])
      return i + 1;
  return 0;
}

const TareRow *
tare_comparison_find_pressing_row (const TareComparison *comparison)
{
  const TareRow *pressing = NULL;
  guint best = G_MAXUINT;

  for (const TareRow *row = comparison->rows; row < comparison->rows + comparison->n_rows; row++)
    {
      guint rank = rank_urgency (row);

      if (rank > 0 && rank < best)
        {
          pressing = row;
          best = rank;
        }
    }
  return pressing;
}

char *
tare_comparison_describe_next_step (const TareComparison *comparison)
{
  const TareRow *row = tare_comparison_find_pressing_row (comparison);

  if (row != NULL && tare_row_is_failed (row))
    return g_strdup (_ ("Fix what failed, and run it again."));
  if (comparison->sets[TARE_SIDE_BASELINE] == NULL)
    return g_strdup (_ (fixed_advice[TARE_REASON_NO_BASELINE]));
  if (comparison->n_moved_controls > 0)
    return g_strdup (_ ("Run both sides again on a quieter machine."));
  if (row == NULL)
    return NULL;
  if (tare_row_calls_for_profiles (row) && tare_comparison_has_profiles (comparison))
    return g_strdup (_ ("Fix the cause, or accept it in tare.ini."));
  if (row->evidence != TARE_EVIDENCE_SINGLE_RUN || row->decided_by == TARE_METHOD_SEQUENTIAL)
    return tare_row_describe_next_step (row);

  guint n = row->settings->min_runs;

  return g_strdup_printf (
      ngettext ("One run’s luck can look like a change, or hide one. Collect %u run of each side.",
                "One run’s luck can look like a change, or hide one. Collect %u runs of each side.", n),
      n);
}

char *
tare_describe_rerun (double seconds)
{
  if (isnan (seconds))
    return g_strdup (_ ("This measures what is in doubt in pairs, until it is settled:"));

  gboolean is_brief = seconds < 100;
  guint n = (guint) CLAMP (ceil (is_brief ? seconds : seconds / 60), 1, G_MAXINT);

  return g_strdup_printf (is_brief ? ngettext ("This measures it afresh in pairs, in about %'u second:",
                                               "This measures it afresh in pairs, in about %'u seconds:", n)
                                   : ngettext ("This measures it afresh in pairs, in about %'u minute:",
                                               "This measures it afresh in pairs, in about %'u minutes:", n),
                          n);
}
