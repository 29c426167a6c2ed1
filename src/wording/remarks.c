/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "wording/remarks.h"

#include <glib/gi18n.h>

#include "wording/advice.h"
#include "wording/finding.h"
#include "wording/noise.h"
#include "wording/notes.h"
#include "wording/numbers.h"
#include "wording/reason.h"
#include "wording/row.h"

/* Why a row is inconclusive, without the figures that stand beside it. NULL if that takes more.
 */
static const char *
get_brief_finding (const TareRow *row)
{
  switch (row->reason)
    {
    case TARE_REASON_ONE_SAMPLE:
      return _ ("One sample says nothing about noise.");
    case TARE_REASON_NO_DEVIATION:
      return _ ("No deviation is recorded with the value.");
    case TARE_REASON_DIRECTION_UNKNOWN:
      return _ ("Nothing says which way is better.");
    case TARE_REASON_BASELINE_NOT_POSITIVE:
      return _ ("A baseline that is not positive gives no percentage.");
    case TARE_REASON_TIMER_TICK:
      return _ ("The change is just one tick of the timer.");
    default:
      return NULL;
    }
}

/* An interval that holds 0 speaks for itself. */
static char *
describe_welch_doubt (const TareRow *row)
{
  TareInterval worse = tare_row_orient (row, row->shown);
  gboolean is_time = tare_unit_is_time (row->unit);

  if (worse.low <= 0 && worse.high >= 0)
    return NULL;

  gboolean is_gain = worse.high < 0;
  g_autofree char *limit =
      tare_format_share (is_gain ? row->settings->welch_improvement : row->settings->welch_regression);

  if (is_gain)
    return g_strdup_printf (
        is_time ? _ ("Faster, but not shown to reach %s.") : _ ("Better, but not shown to reach %s."), limit);
  return g_strdup_printf (
      is_time ? _ ("Slower, but not shown to reach %s.") : _ ("Worse, but not shown to reach %s."), limit);
}

static char *
describe_doubt (const TareRow *row)
{
  const char *finding = get_brief_finding (row);

  if (row->decided_by == TARE_METHOD_WELCH && row->reason == TARE_REASON_INTERVAL)
    return describe_welch_doubt (row);
  if (finding == NULL)
    return tare_row_describe_reason (row);

  g_autofree char *next_step = tare_row_describe_next_step (row);

  return g_strjoin (" ", finding, next_step, NULL);
}

static char *
describe_acceptance (const TareSettings *settings)
{
  g_autofree char *limit = tare_format_share (settings->accept);

  if (settings->accept_reason == NULL)
    return g_strdup_printf (_ ("Accepted up to %s."), limit);
  return g_strdup_printf (_ ("Accepted up to %s: “%s”."), limit, settings->accept_reason);
}

static char *
describe_verdict (const TareRow *row)
{
  if (row->is_accepted)
    return describe_acceptance (row->settings);
  /* The row's own figures say the rest, and one sentence can stand for many rows. */
  if (row->reason == TARE_REASON_RECORDED_CHANGE)
    return g_strdup (
        _ ("Nothing is known of the noise, so the recorded change is held against the threshold."));
  if (tare_row_is_failed (row) || tare_row_is_skipped (row) || row->reason == TARE_REASON_SKIPPED_BEFORE
      || row->reason == TARE_REASON_BELOW_RESOLUTION || row->verdict == TARE_VERDICT_INCOMPARABLE
      || row->decided_by == TARE_METHOD_CALIBRATED || row->reason == TARE_REASON_BELOW_MIN_CHANGE)
    return tare_row_describe_reason (row);
  if (row->reason == TARE_REASON_SEQUENTIAL && row->verdict == TARE_VERDICT_NO_CHANGE
      && row->sequential.state != TARE_SEQUENTIAL_WITHIN)
    return tare_row_describe_finding (row);
  return row->verdict == TARE_VERDICT_INCONCLUSIVE ? describe_doubt (row) : NULL;
}

static const char *
get_doubt (const TareRow *row)
{
  if (row->is_accepted || row->doubt == TARE_DOUBT_NONE)
    return NULL;
  if (row->doubt == TARE_DOUBT_CONTROL)
    return row->is_moved_control ? _ ("This is a control, which no change should touch.")
                                 : _ ("A control moved as much.");
  return row->doubt == TARE_DOUBT_NOISE
             ? _ ("Other rows or earlier runs moved as much.")
             : _ ("There are no other rows or earlier runs to hold one run against.");
}

static gboolean
wants_calibrated (const TareRow *row, const TareComparison *comparison)
{
  return row->calibrated.margin != TARE_MARGIN_NONE || row->settings->min_speedup > 0
         || g_strcmp0 (comparison->sets[TARE_SIDE_CANDIDATE]->format, "calibrated") == 0;
}

/* Beside another method's verdict, calibrated evidence says whether the measurement was steady. */
static char *
describe_calibrated (const TareRow *row)
{
  if (row->calibrated.verdict == TARE_VERDICT_NONE || row->decided_by == TARE_METHOD_CALIBRATED
      || row->is_extra)
    return NULL;

  g_autofree char *finding = tare_row_describe_calibrated_finding (row);

  /* Translators: a verdict, and whole sentences that explain it. */
  return g_strdup_printf (_ ("Calibrated evidence: %s. %s"), tare_verdict_get_title (row->calibrated.verdict),
                          finding);
}

static void
take_remark (GPtrArray *remarks, char *sentence)
{
  if (sentence != NULL)
    g_ptr_array_add (remarks, sentence);
}

gboolean
tare_note_calls_for_action (const TareNote *note, const TareRow *row)
{
  switch (note->kind)
    {
    case TARE_NOTE_LOGARITHMS:
    case TARE_NOTE_OUTLIERS_REMOVED:
      return FALSE;
    case TARE_NOTE_TWO_MODES:
    case TARE_NOTE_DRIFT:
      return row->verdict != TARE_VERDICT_NO_CHANGE && row->verdict != TARE_VERDICT_IMPROVEMENT
             && row->evidence != TARE_EVIDENCE_EXACT;
    default:
      return TRUE;
    }
}

gboolean
tare_row_has_warning (const TareRow *row)
{
  for (guint i = 0; i < tare_notes_count (row->notes); i++)
    if (tare_note_calls_for_action (&g_array_index (row->notes, TareNote, i), row))
      return TRUE;
  return FALSE;
}

GPtrArray *
tare_row_list_remarks (const TareRow *row, const TareComparison *comparison, gboolean wants_all)
{
  GPtrArray *remarks = g_ptr_array_new_with_free_func (g_free);

  take_remark (remarks, describe_verdict (row));
  take_remark (remarks, g_strdup (get_doubt (row)));
  if (wants_all || wants_calibrated (row, comparison))
    take_remark (remarks, describe_calibrated (row));
  if (tare_notes_find (row->notes, TARE_NOTE_SLOW_FRAMES) == NULL)
    take_remark (remarks, tare_row_describe_frames (row));
  if (tare_comparison_is_self_check (comparison))
    take_remark (remarks, tare_noise_describe_row (row));
  for (guint i = 0; i < tare_notes_count (row->notes); i++)
    {
      const TareNote *note = &g_array_index (row->notes, TareNote, i);

      if (!wants_all && note->kind == TARE_NOTE_CANNOT_TELL)
        take_remark (remarks, g_strdup (_ ("So few runs cannot tell a move of this size from luck.")));
      else if (wants_all || tare_note_calls_for_action (note, row))
        take_remark (remarks, tare_note_describe (note, comparison, row));
    }
  return remarks;
}
