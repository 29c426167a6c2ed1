/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "wording/row.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "base/join.h"
#include "base/terminal.h"
#include "wording/evidence.h"
#include "wording/names.h"
#include "wording/numbers.h"
#include "wording/phrases.h"
#include "wording/reason.h"

#define LONGEST_REPEATED_UNIT 3

char *
tare_row_format_level (const TareRow *row, TareSide side)
{
  return isfinite (row->level[side]) ? tare_format_value (row->level[side], row->series[side]->unit) : NULL;
}

char *
tare_row_format_change (const TareRow *row)
{
  if (isfinite (row->shown.change))
    return tare_format_change (row->shown.change);
  return tare_row_format_difference (row);
}

char *
tare_row_format_difference (const TareRow *row)
{
  return isfinite (row->difference) ? tare_format_difference (row->difference, row->unit) : NULL;
}

char *
tare_row_format_interval (const TareRow *row)
{
  gboolean has_width =
      isfinite (row->shown.low) && isfinite (row->shown.high) && row->shown.low != row->shown.high;

  return has_width ? tare_format_interval (row->shown.low, row->shown.high) : NULL;
}

char *
tare_format_figure_change (const TareRow *row, double before, double after)
{
  double change = tare_row_has_percentages (row) ? tare_share_of (after - before, before) : NAN;

  if (row->verdict == TARE_VERDICT_INCOMPARABLE || row->verdict == TARE_VERDICT_FAILED)
    return tare_format_change (NAN);
  return isnan (change) ? tare_format_difference (after - before, row->unit) : tare_format_change (change);
}

char *
tare_row_format_work (const TareRow *row, TareSide side)
{
  const TareSeries *series = row->series[side];

  return tare_format_value (series->work, series->work_unit != NULL ? series->work_unit : TARE_UNIT_NONE);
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

static char *
count_pairs_so_far (const TareRow *row)
{
  guint n_needed = row->settings->min_pairs;

  if (row->reason != TARE_REASON_TOO_FEW_PAIRS)
    return NULL;
  return g_strdup_printf (ngettext ("%u of %u pair", "%u of %u pairs", n_needed), row->bootstrap.n_pairs,
                          n_needed);
}

static char *
list_qualifiers (const TareRow *row, const char *separator, gboolean names_evidence)
{
  g_autofree char *pairs = count_pairs_so_far (row);

  return tare_join (separator, tare_row_fails_budget (row) ? _ ("over budget") : NULL,
                    tare_row_hides_worse_tail (row) ? _ ("worse tail") : NULL,
                    row->is_accepted ? _ ("accepted") : NULL,
                    names_evidence && row->evidence == TARE_EVIDENCE_SINGLE_RUN && !tare_row_is_change (row)
                        ? tare_evidence_get_title (row->evidence)
                        : NULL,
                    pairs == NULL && row->is_over_pairs ? _ ("change over pairs") : pairs);
}

static char *
format_levels (const TareRow *row)
{
  g_autofree char *before = tare_row_format_level (row, TARE_SIDE_BASELINE);
  g_autofree char *after = tare_row_format_level (row, TARE_SIDE_CANDIDATE);
  char *unit = before != NULL && after != NULL ? strchr (before, ' ') : NULL;

  /* A long unit is written once, as in "48 → 54 allocs/op". */
  if (unit != NULL && g_utf8_strlen (unit + 1, -1) > LONGEST_REPEATED_UNIT && g_str_has_suffix (after, unit))
    *unit = '\0';
  /* Translators: the baseline's value, then the candidate's. */
  return g_strdup_printf (_ ("%s → %s"), before != NULL ? before : "–", after != NULL ? after : "–");
}

static char *
summarize (const TareRow *row, gboolean names_evidence)
{
  const TareSideSummary *summary = &row->summary[TARE_SIDE_CANDIDATE];
  g_autofree char *qualifiers = list_qualifiers (row, TARE_PART_SEPARATOR, names_evidence);
  g_autofree char *figures = NULL;

  if (row->verdict != TARE_VERDICT_NONE)
    figures = format_levels (row);
  else if (summary->is_summary_only)
    figures = g_strdup (_ ("summary only"));
  else
    figures = tare_format_samples (summary->n_samples);
  return tare_join (TARE_PART_SEPARATOR, figures,
                    row->certainty == TARE_CERTAINTY_LIKELY ? C_ ("certainty", "likely") : NULL,
                    row->certainty == TARE_CERTAINTY_POSSIBLE ? C_ ("certainty", "possible") : NULL,
                    qualifiers);
}

char *
tare_row_summarize (const TareRow *row)
{
  return summarize (row, TRUE);
}

char *
tare_row_summarize_briefly (const TareRow *row)
{
  return summarize (row, FALSE);
}

char *
tare_row_speak (const TareRow *row)
{
  guint n = tare_notes_count (row->notes);
  g_autofree char *title = tare_row_format_title (row);
  g_autofree char *before = tare_row_format_level (row, TARE_SIDE_BASELINE);
  g_autofree char *after = tare_row_format_level (row, TARE_SIDE_CANDIDATE);
  g_autofree char *change = tare_row_format_change (row);
  g_autofree char *difference = isfinite (row->shown.change) ? tare_row_format_difference (row) : NULL;
  /* Translators: the baseline's value, then the candidate's. */
  g_autofree char *levels =
      before != NULL && after != NULL ? g_strdup_printf (_ ("from %s to %s"), before, after) : NULL;
  g_autofree char *qualifiers = list_qualifiers (row, ", ", TRUE);
  g_autofree char *notes = n > 0 ? g_strdup_printf (ngettext ("%u note", "%u notes", n), n) : NULL;

  return tare_join (", ", title, tare_row_has_verdict_title (row) ? tare_row_get_verdict_title (row) : NULL,
                    row->verdict == TARE_VERDICT_NONE ? after : change, levels, difference, qualifiers,
                    notes);
}

char *
tare_row_explain_levels (const TareRow *row)
{
  g_autofree char *before = tare_row_format_level (row, TARE_SIDE_BASELINE);
  g_autofree char *after = tare_row_format_level (row, TARE_SIDE_CANDIDATE);
  g_autofree char *difference = tare_format_difference (row->difference, row->unit);

  if ((before == NULL) != (after == NULL))
    return g_strdup_printf (_ ("The typical value (the median) is %s: half of the samples lie below it."),
                            before != NULL ? before : after);
  if (before == NULL || !isfinite (row->difference))
    return tare_row_describe_reason (row);
  if (row->is_over_pairs)
    return g_strdup_printf (_ ("The median run went from %s to %s. The change is estimated pair by pair, so "
                               "it can differ from the ratio of these two."),
                            before, after);
  return g_strdup_printf (row->welch.on_logarithms ? _ (
                              "The geometric mean went from %s in the baseline to %s in the candidate (%s).")
                                                   : _ ("The mean, without any stray worst values, went from "
                                                        "%s in the baseline to %s in the candidate (%s)."),
                          before, after, difference);
}

char *
tare_row_explain_change (const TareRow *row)
{
  if (row->verdict == TARE_VERDICT_NONE)
    return tare_row_explain_levels (row);
  if (isnan (row->shown.low))
    return tare_row_describe_reason (row);

  g_autoptr (TarePhrases) phrases = tare_phrases_new ();

  return g_strdup_printf (
      row->evidence == TARE_EVIDENCE_SINGLE_RUN
          ? _ ("The best estimate of the change is %s. The noise within the run allows %s to %s, and another "
               "run may fall outside that.")
          : _ ("The best estimate of the change is %s. Given the noise, the true change is "
               "likely to lie between %s and %s."),
      tare_phrases_change (phrases, row->shown.change), tare_phrases_change (phrases, row->shown.low),
      tare_phrases_change (phrases, row->shown.high));
}
