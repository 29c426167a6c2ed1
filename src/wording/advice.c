/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "wording/advice.h"

#include <glib/gi18n.h>

#include "wording/finding.h"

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
  switch (row->reason)
    {
    case TARE_REASON_NO_BASELINE:
      return _ ("Store a baseline, change the code and run the benchmarks again.");
    case TARE_REASON_FAILED:
      if (!tare_row_has_failed_on (row, TARE_SIDE_CANDIDATE)
          && row->series[TARE_SIDE_BASELINE]->failure == NULL)
        return _ ("Measure the baseline again.");
      return _ ("Fix it and run it again.");
    case TARE_REASON_SKIPPED:
      return tare_row_was_skipped_before (row) ? _ ("If that is for good, “ignore” it in tare.ini.") : "";
    case TARE_REASON_SKIPPED_BEFORE:
    case TARE_REASON_ONE_SIDE:
      return row->verdict == TARE_VERDICT_ADDED
                 ? _ ("Store a new baseline to follow it.")
                 : _ ("Check that it still runs, or store a new baseline if it is gone for good.");
    case TARE_REASON_NO_VALUES:
      return _ ("Check that the benchmark still measures something.");
    case TARE_REASON_UNITS_DIFFER:
    case TARE_REASON_VERSIONS_DIFFER:
    case TARE_REASON_WORK_DIFFERS:
      return _ ("Measure the baseline again with the same benchmark.");
    case TARE_REASON_DIRECTIONS_DIFFER:
    case TARE_REASON_DIRECTION_UNKNOWN:
      return _ ("Set “better” to lower or higher in a rule of tare.ini.");
    case TARE_REASON_BASELINE_NOT_POSITIVE:
      return _ ("Judge it by the difference, or give it a budget.");
    case TARE_REASON_ZERO_TIME:
      return _ ("Find the cause, or set “min-change” in tare.ini.");
    case TARE_REASON_RECORDED_CHANGE:
      return _ ("This is provisional, as nothing is known of the noise.");
    case TARE_REASON_BELOW_RESOLUTION:
      return tare_row_get_resolution (row) > 0 ? _ ("Nothing needs doing.")
                                               : _ ("Time more work in each sample.");
    case TARE_REASON_TIMER_TICK:
      return _ ("Time more work in each sample.");
    case TARE_REASON_BELOW_MIN_CHANGE:
      return _ ("Nothing needs doing.");
    case TARE_REASON_NO_PAIRS:
      return _ ("Use “tare measure”, or pair the runs in order.");
    case TARE_REASON_LOW_COVERAGE:
      return _ ("Repeat the pairs whose capture was cut short.");
    case TARE_REASON_DIAGNOSTICS:
      return _ ("Measure again without diagnostics.");
    case TARE_REASON_INCOMPLETE_BATCH:
    case TARE_REASON_INSUFFICIENT_TIMING:
      return _ ("Measure again with whole batches of longer slots.");
    case TARE_REASON_UNSTABLE:
      return _ ("Measure again on a quieter machine.");
    default:
      return NULL;
    }
}

char *
tare_row_describe_next_step (const TareRow *row)
{
  const char *advice = get_fixed_advice (row);

  if (row->is_accepted)
    return row->settings->accept_reason != NULL
               ? g_strdup_printf (_ ("tare.ini accepts it: “%s”."), row->settings->accept_reason)
               : g_strdup (_ ("tare.ini accepts it."));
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
