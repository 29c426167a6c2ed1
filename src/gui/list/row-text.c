/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/list/row-text.h"

#include <glib/gi18n.h>
#include <math.h>

#include "gui/widgets/joiner.h"
#include "wording/evidence.h"
#include "wording/notes.h"
#include "wording/numbers.h"
#include "wording/reason.h"

#define LONGEST_REPEATED_UNIT 3

const char *
tare_row_text_symbol (const TareRow *row)
{
  if (row->is_accepted)
    return TARE_ACCEPTED_SYMBOL;
  if (tare_row_is_skipped (row))
    return TARE_SKIPPED_SYMBOL;
  if (tare_row_is_led_by_tail (row))
    return TARE_WORSE_TAIL_SYMBOL;
  return tare_verdict_get_symbol (row->verdict);
}

static gboolean
has_verdict_title (const TareRow *row)
{
  return row->verdict != TARE_VERDICT_NONE || tare_row_is_skipped (row);
}

static gboolean
has_median (const TareRow *row, TareSide side)
{
  return row->series[side] != NULL && row->series[side]->failure == NULL
         && tare_series_has_values (row->series[side]);
}

/* Some harnesses record nothing but a mean. */
static char *
format_median (const TareRow *row, TareSide side)
{
  const TareSideSummary *summary = &row->summary[side];

  if (!has_median (row, side))
    return tare_format_value (NAN, row->unit);
  return tare_format_value (isnan (summary->median) ? summary->mean : summary->median,
                            row->series[side]->unit);
}

static char *
describe_samples (const TareRow *row)
{
  const TareSideSummary *summary = &row->summary[TARE_SIDE_CANDIDATE];

  if (summary->is_summary_only)
    return g_strdup (_ ("summary only"));
  return g_strdup_printf (ngettext ("%'zu sample", "%'zu samples", summary->n_samples), summary->n_samples);
}

static void
add_qualifiers (TareJoiner *phrases, const TareRow *row)
{
  if (tare_row_fails_budget (row))
    tare_joiner_add (phrases, _ ("over budget"));
  if (tare_row_hides_worse_tail (row))
    tare_joiner_add (phrases, _ ("worse tail"));
  if (row->is_accepted)
    tare_joiner_add (phrases, _ ("accepted"));
  if (row->evidence == TARE_EVIDENCE_SINGLE_RUN)
    tare_joiner_add (phrases, tare_evidence_get_title (row->evidence));
}

/* Cuts a long unit off @first if @second repeats it, as in "48 → 54 allocs/op". */
static void
drop_repeated_unit (char *first, const char *second)
{
  char *unit = strchr (first, ' ');

  if (unit != NULL && g_utf8_strlen (unit + 1, -1) > LONGEST_REPEATED_UNIT && g_str_has_suffix (second, unit))
    *unit = '\0';
}

char *
tare_row_text_medians (const TareRow *row)
{
  TareJoiner phrases = { " · " };

  if (row->verdict == TARE_VERDICT_NONE)
    tare_joiner_take (&phrases, describe_samples (row));
  else
    {
      g_autofree char *baseline = format_median (row, TARE_SIDE_BASELINE);
      g_autofree char *candidate = format_median (row, TARE_SIDE_CANDIDATE);

      drop_repeated_unit (baseline, candidate);
      /* Translators: the baseline's median, then the candidate's. */
      tare_joiner_take (&phrases, g_strdup_printf (_ ("%s → %s"), baseline, candidate));
    }
  add_qualifiers (&phrases, row);
  return tare_joiner_finish (&phrases);
}

char *
tare_row_text_figure (const TareRow *row)
{
  if (row->verdict == TARE_VERDICT_NONE)
    return format_median (row, TARE_SIDE_CANDIDATE);
  if (!isnan (row->shown.change))
    return tare_format_change (row->shown.change);
  if (!isnan (row->difference))
    return tare_format_difference (row->difference, row->unit);
  return g_strdup ("");
}

char *
tare_row_text_range (const TareRow *row)
{
  if (!isnan (row->shown.low))
    return tare_format_interval (row->shown.low, row->shown.high);
  if (has_verdict_title (row))
    return g_strdup (tare_row_get_verdict_title (row));
  if (!isnan (row->budget.used))
    {
      g_autofree char *share = tare_format_share (row->budget.used);

      /* Translators: %s is a percentage. */
      return g_strdup_printf (_ ("%s of budget"), share);
    }
  return g_strdup ("");
}

char *
tare_row_text_spoken (const TareRow *row)
{
  TareJoiner phrases = { ", " };
  guint n_notes = tare_notes_count (row->notes);

  tare_joiner_take (&phrases, g_strjoin (" · ", row->name, row->has_siblings ? row->metric : NULL, NULL));
  if (has_verdict_title (row))
    tare_joiner_add (&phrases, tare_row_get_verdict_title (row));
  tare_joiner_take (&phrases, tare_row_text_figure (row));
  if (has_median (row, TARE_SIDE_BASELINE) && has_median (row, TARE_SIDE_CANDIDATE))
    {
      g_autofree char *baseline = format_median (row, TARE_SIDE_BASELINE);
      g_autofree char *candidate = format_median (row, TARE_SIDE_CANDIDATE);

      /* Translators: the baseline's median, then the candidate's. */
      tare_joiner_take (&phrases, g_strdup_printf (_ ("from %s to %s"), baseline, candidate));
    }
  add_qualifiers (&phrases, row);
  if (n_notes > 0)
    tare_joiner_take (&phrases, g_strdup_printf (ngettext ("%u note", "%u notes", n_notes), n_notes));
  return tare_joiner_finish (&phrases);
}

char *
tare_row_text_explain_verdict (const TareRow *row)
{
  TareJoiner phrases = { "\n" };

  if (has_verdict_title (row))
    tare_joiner_add (&phrases, tare_row_get_verdict_title (row));
  tare_joiner_take (&phrases, tare_row_describe_reason (row));
  if (row->evidence == TARE_EVIDENCE_SINGLE_RUN)
    tare_joiner_add (&phrases, tare_evidence_get_explanation (row->evidence));
  return tare_joiner_finish (&phrases);
}

char *
tare_row_text_explain_medians (const TareRow *row)
{
  g_autofree char *baseline = format_median (row, TARE_SIDE_BASELINE);
  g_autofree char *candidate = format_median (row, TARE_SIDE_CANDIDATE);

  if (has_median (row, TARE_SIDE_BASELINE) && has_median (row, TARE_SIDE_CANDIDATE))
    return g_strdup_printf (_ ("The typical value (the median) went from %s in the baseline to %s in the "
                               "candidate."),
                            baseline, candidate);
  if (has_median (row, TARE_SIDE_BASELINE) || has_median (row, TARE_SIDE_CANDIDATE))
    return g_strdup_printf (_ ("The typical value (the median) is %s: half of the samples lie below it."),
                            has_median (row, TARE_SIDE_BASELINE) ? baseline : candidate);
  return tare_row_describe_reason (row);
}

char *
tare_row_text_explain_figure (const TareRow *row)
{
  g_autofree char *change = NULL;
  g_autofree char *low = NULL;
  g_autofree char *high = NULL;

  if (row->verdict == TARE_VERDICT_NONE)
    return tare_row_text_explain_medians (row);
  if (isnan (row->shown.low))
    return tare_row_describe_reason (row);

  change = tare_format_change (row->shown.change);
  low = tare_format_change (row->shown.low);
  high = tare_format_change (row->shown.high);
  return g_strdup_printf (
      _ ("The best estimate of the change is %s. Given the noise, the true change is likely "
         "to lie between %s and %s."),
      change, low, high);
}

char *
tare_row_text_explain_notes (const TareRow *row, const TareComparison *comparison)
{
  TareJoiner phrases = { "\n" };

  if (tare_notes_count (row->notes) == 0)
    return NULL;
  for (guint i = 0; i < row->notes->len; i++)
    tare_joiner_take (&phrases,
                      tare_note_describe (&g_array_index (row->notes, TareNote, i), comparison, row));
  return tare_joiner_finish (&phrases);
}
